"""What to do where matplotlib or pandas is missing, as on the students' site."""

from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from typing import Any, TypeVar

from tiles_widget.support.errors import TilesError
from tiles_widget.text import say

Method = TypeVar("Method", bound=Callable[..., Any])


def or_its_table(plot: Method) -> Method:
    """With no matplotlib, say so and give back the answer itself, so that a notebook runs on."""

    @wraps(plot)
    def checked(answer: Any) -> Any:
        if find_spec("matplotlib"):
            return plot(answer)
        print(say("simulation.no_matplotlib"))
        return answer

    return checked  # type: ignore[return-value]


def require_pandas() -> None:
    if not find_spec("pandas"):
        raise TilesError("simulation.no_pandas")
