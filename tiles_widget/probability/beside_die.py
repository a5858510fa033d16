"""One question, answered for the tiles and for a fair die."""

from tiles_widget.support.display import Drawn
from tiles_widget.text import say

from .answers import Answer, Question
from .distributions import Distribution
from .expressions import Quantity
from .setting import Setting


class BesideDie(Drawn):
    """One question answered twice. Get it from `belief.beside_die(...)`.

    `tiles` and `die` are the two answers for an event, or the two distributions for a quantity.
    """

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        self.setting = setting._replace(die=False)
        self.quantity = quantity
        self.tiles = _result(self.setting, quantity)
        self.die = _result(setting._replace(die=True), quantity)

    def __repr__(self) -> str:
        lang = self.setting.lang
        return f"{say('ask.tiles', lang)}: {self.tiles!r}\n{say('ask.a_die', lang)}: {self.die!r}"


def _result(setting: Setting, quantity: Quantity) -> Answer | Distribution:
    return Question(setting, quantity).answer() if quantity.is_event else Distribution(setting, quantity)
