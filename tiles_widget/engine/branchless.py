"""Choices with no branch, for conditions that a processor cannot guess, such as landing on yellow.

A condition is 1 or 0. Use these only where a measurement pays for it: docs/internals/speed.md has them.
"""

from tiles_widget.support.compiler import jitable


@jitable
def only_if(condition: int, value: int) -> int:
    """`value if condition else 0`"""
    return condition * value


@jitable
def both(one: int, other: int) -> int:
    """`one and other`"""
    return one & other
