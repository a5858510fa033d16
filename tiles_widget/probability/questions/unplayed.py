"""The number and the space of a move that is never played, because the round ends first."""

import math
from typing import Any

# NaN is equal to nothing and above or below nothing, and stays so through arithmetic.
UNPLAYED = math.nan


def is_unplayed(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)
