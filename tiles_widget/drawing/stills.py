"""Pictures that need no widget and no kernel."""

from ..probability.belief import Belief
from . import odds
from .svg import card, el, image

_MARGIN = 16


def belief_image(belief: Belief) -> str:
    data = odds.grid(belief, belief.observation.lang)
    nodes, height = odds.grid_nodes(data)
    placed = el("g", *nodes, transform=f"translate({_MARGIN} {_MARGIN})")
    return image(card(odds.GRID_WIDTH + 2 * _MARGIN, height + 2 * _MARGIN, odds.described(data), [placed]))
