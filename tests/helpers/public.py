"""The public interface: every export, the types that calls give back, and their members."""

import inspect
from functools import cached_property

import tiles_widget as tw
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.journals.widget import Journal
from tiles_widget.classroom.markbook.gradebook.widget import Marks
from tiles_widget.classroom.markbook.pooling.widget import Pool
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.classroom.rooms.widget import Room
from tiles_widget.coach.skill import SkillTest
from tiles_widget.designer.widget import Designer
from tiles_widget.hosting.widget import Widget
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.draws.bags import Bag, Draws
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.working.explanation import Explanation
from tiles_widget.simulation import Comparison, Search, Tournament
from tiles_widget.simulation.landing_counts import Landings

# Users hold these, and never write their names.
HELD = (
    Quantity,
    Distribution,
    Bag,
    Draws,
    Explanation,
    Designer,
    Experiment,
    Prediction,
    Pool,
    Journal,
    Marks,
    Room,
    Landings,
    Comparison,
    Tournament,
    Search,
    SkillTest,
)


def exports():
    """Functions and classes, by how they are written after `tw.`"""
    found = {}
    for name in tw.__all__:
        thing = getattr(tw, name)
        if inspect.ismodule(thing):
            found |= {f"{name}.{inner}": getattr(thing, inner) for inner in thing.__all__}
        else:
            found[name] = thing
    return found


def members(cls):
    """The methods and properties that this package gives a class, but for those that serve a library."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("tiles_widget") and base is not Widget]
    theirs = [base for base in cls.__mro__ if base not in ours]
    found = {}
    for base in reversed(ours):
        for name, member in vars(base).items():
            is_member = isinstance(member, property | cached_property | staticmethod | classmethod)
            is_inherited = any(name in vars(other) for other in theirs)
            if (is_member or inspect.isfunction(member)) and not (name[0] == "_" or is_inherited):
                found[name] = getattr(cls, name)
    return found
