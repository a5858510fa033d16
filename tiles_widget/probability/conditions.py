"""How likely a question's conditions were, which is what a conditional probability divides by."""

from fractions import Fraction

from .answers import Question
from .setting import Setting


def chance_of_conditions(setting: Setting) -> Fraction:
    chance = Fraction(1)
    # Each is averaged given the ones before it, which may be what keeps it from dividing by zero.
    for index, condition in enumerate(setting.conditions):
        so_far = setting._replace(conditions=setting.conditions[:index])
        chance *= Question(so_far, condition, "mean").answer()
    return chance
