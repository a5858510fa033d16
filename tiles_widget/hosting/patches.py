"""A scene as its difference from a backdrop that the view has already. `js/src/patches.ts` undoes this."""

from typing import Any


def patch(old: Any, new: Any) -> Any:
    """Either `[new]`, or a dict with a patch for each entry that differs.

    >>> patch({"ring": [1, 2, 3], "words": "a"}, {"ring": [1, 5, 3], "words": "a", "step": 4})
    {'ring': {1: [5]}, 'step': [4]}
    """
    if isinstance(old, dict) and isinstance(new, dict) and old and old.keys() <= new.keys():
        return {
            key: patch(old[key], part) if key in old else [part]
            for key, part in new.items()
            if key not in old or _differ(old[key], part)
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return {place: patch(was, part) for place, (was, part) in pairs if _differ(was, part)}
    return [new]


def _differ(one: object, other: object) -> bool:
    return one is not other and one != other
