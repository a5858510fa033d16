"""Which picture each of the model's objects shows as."""

from functools import singledispatch
from typing import Any, cast

from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import PublicState
from tiles_widget.game import Game
from tiles_widget.support.display import Result

from .apparatus import draws  # noqa: F401  (it registers the sheet of a bag)
from .board import stills
from .board.scene import View
from .results import skill, workbench  # noqa: F401  (skill registers its sheet)
from .svg import Node, PictureHtml, image, markup


@singledispatch
def picture(thing: object) -> Node | None:
    """None for a result with too many numbers to draw, which then shows as text. Widgets add their own."""
    return _of_the_game(thing, live=False) or workbench.picture(thing)


def _of_the_game(thing: object, *, live: bool) -> Node | None:
    match thing:
        case Board():
            return stills.ring_picture(thing, live)
        case Rules():
            return stills.rules_picture(thing, live=live)
        case PublicState():
            return stills.state_picture(thing.public, live)
        case Game():
            is_fair = thing.is_from_a_save and thing.fairness is not None
            return stills.game_picture(thing, View(thing.lang, show_odds=not is_fair), live)
    return None


def _own_html(thing: object) -> PictureHtml | None:
    show = None if isinstance(thing, type) else getattr(thing, "_repr_html_", None)
    shown = show() if show else None
    return shown if isinstance(shown, PictureHtml) else None


def behind_html(thing: object) -> Node | None:
    """The picture of something that draws itself, as a solution or a simulation does."""
    shown = _own_html(thing)
    return shown.picture if shown else None


def live_html(thing: object) -> str | None:
    """One of the package's results for a live view, where it fits any width. None for anything else."""
    if sheet := workbench.sheet_of(thing):
        drawn: Node | None = sheet.flowing()
    elif isinstance(thing, Result) and hasattr(thing, "savefig"):
        from .results.plots import flowing_plot

        drawn = flowing_plot(cast(Any, thing))
    else:
        drawn = _of_the_game(thing, live=True)
        if not drawn and type(thing).__module__.startswith("tiles_widget.") and (shown := _own_html(thing)):
            drawn = shown.flowing
    return markup(drawn) if drawn else None


def html(thing: object) -> str | None:
    drawn = picture(thing)
    return image(drawn) if drawn else None
