"""The heavy libraries, any of which a browser-only kernel may lack."""

import sys
from importlib.util import find_spec


def installed(library: str) -> bool:
    """Whether it could be imported. Asking does not load it."""
    if library in sys.modules:
        return sys.modules[library] is not None
    return find_spec(library) is not None
