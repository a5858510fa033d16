"""Choices with no branch, for conditions that a processor cannot guess, such as landing on yellow.

A condition is 1 or 0. Use these only where a measurement pays for it: docs/internals/speed.md has them.
They are Python's own operators under other names, since Python calls those faster than a `def`.
"""

import operator
from collections.abc import Callable

only_if: Callable[[int, int], int] = operator.mul  # `value if condition else 0`, given (condition, value)
both: Callable[[int, int], int] = operator.and_  # `one and other`
