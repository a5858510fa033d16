"""numba's set-up and its cache. Importing this does not load numba: compiling does."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
# The loops allocate nothing, and counting references to arrays would cost more than their arithmetic.
OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parents[1]
_unregistered: list[Callable[..., Any]] = []
_lock = threading.RLock()


def has_compiler() -> bool:
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def jitable(function: Function) -> Function:
    """Marks a function on whole numbers. It stays plain Python, and a compiled loop may call it too."""
    _unregistered.append(function)
    return function


def fingerprint(*patterns: str) -> str:
    """A digest of some of the package's source files.

    numba's cache watches only the file of the function that it compiles, but its key takes in whatever that
    function closes over. So a loop that calls into other files closes over their fingerprint.
    """
    digest = hashlib.sha256()
    for pattern in patterns:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def compiled(
    function: Callable[..., Any],
    signature: tuple[Any, ...],
    *,
    short_loops: bool = False,
    on_compile: Callable[[], None] = lambda: None,
) -> Callable[..., Any]:
    """`function` as machine code, from numba's cache if it can be. If not, `on_compile` hears of the wait.

    `short_loops` is for the game's own steps, which index and divide with no checks and are not vectorised.
    """
    from numba import njit

    options = OPTIONS | {"error_model": "numpy"} if short_loops else OPTIONS
    with _lock, _telling(on_compile), _light_optimisation() if short_loops else nullcontext():
        _register_all()
        try:
            kernel = njit(cache=True, **options)(function)
            try:
                kernel.compile(signature)
            except Exception:  # a damaged cache can fail in any way, and this empties it
                kernel.recompile()
                kernel.compile(signature)
        except (OSError, RuntimeError):  # there is nowhere to keep a cache
            kernel = njit(**options)(function)
            kernel.compile(signature)
    kernel.disable_compile()
    return kernel  # type: ignore[no-any-return]


def compiled_for_calling(function: Callable[..., Any], signature: Any) -> Any:
    """`function` as machine code that a compiled loop can call, at its `address`. No cache keeps it."""
    from numba import cfunc

    with _lock, _light_optimisation():
        _register_all()
        options: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
        return cfunc(signature, **options)(function)


def _register_all() -> None:
    from numba.extending import register_jitable

    while _unregistered:
        inline = register_jitable(forceinline=True, error_model="numpy", no_cfunc_wrapper=True)
        inline(_unregistered.pop())


def compiled_on_first_call(function: Callable[..., Any], *, short_loops: bool = False) -> Callable[..., Any]:
    """As `compiled`, for the types of the first arguments that it gets."""
    kernel: Callable[..., Any] | None = None

    def call(*arguments: Any) -> Any:
        nonlocal kernel
        if kernel is None:
            from numba import typeof

            kernel = compiled(function, tuple(map(typeof, arguments)), short_loops=short_loops)
        return kernel(*arguments)

    return call


@contextmanager
def _light_optimisation() -> Iterator[None]:
    """Unrolling and vectorising loops of 8 steps at most would lengthen the wait, and gain nothing."""
    from numba.core import config
    from numba.core.compiler_lock import global_compiler_lock

    settings = vars(config)
    with global_compiler_lock:
        usual = {name: settings[name] for name in ("OPT", "LOOP_VECTORIZE")}
        settings.update(OPT=type(usual["OPT"])(1), LOOP_VECTORIZE=0)
        try:
            yield
        finally:
            settings.update(usual)


@contextmanager
def _telling(on_compile: Callable[[], None]) -> Iterator[None]:
    from numba.core import event

    class Notice(event.Listener):
        def on_start(self, _: Any) -> None:
            on_compile()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Notice()):
        yield
