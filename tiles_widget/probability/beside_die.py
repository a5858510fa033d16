"""One question, answered for the tiles and for a fair die."""

from tiles_widget.support.display import Drawn
from tiles_widget.text import say

from .answers import Answer, Question
from .distributions import Distribution
from .questions.expressions import Quantity
from .runs import asked_in
from .setting import Setting


class BesideDie(Drawn):
    """One question answered twice. Get it from `belief.beside_die(...)`.

    `tiles` and `die` are the two answers for an event, or the two distributions for a quantity.
    """

    def __init__(self, setting: Setting, quantity: Quantity) -> None:
        self.questions = [_question(setting._replace(die=die), quantity) for die in (False, True)]
        self.setting, self.quantity, _ = self.questions[0]
        self.tiles, self.die = map(_result, self.questions)

    def __repr__(self) -> str:
        lang = self.setting.lang
        return f"{say('ask.tiles', lang)}: {self.tiles!r}\n{say('ask.a_die', lang)}: {self.die!r}"


def _question(setting: Setting, quantity: Quantity) -> Question:
    setting, [quantity] = asked_in(setting, quantity)
    return Question(setting, quantity)


def _result(question: Question) -> Answer | Distribution:
    setting, quantity, _ = question
    return question.answer() if quantity.is_event else Distribution(setting, quantity)
