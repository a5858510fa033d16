"""What every widget shares. Python is the only truth: it sends a whole `scene` and never reads it back."""

import asyncio
import json
import threading
import weakref
from importlib.resources import files
from typing import Any, ClassVar

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from tiles_widget.drawing.svg import Node, el, image, markup
from tiles_widget.support.errors import TilesError
from tiles_widget.support.languages import checked_language
from tiles_widget.text import say

_STILL_DELAY_SECONDS = 0.4
_shown: "weakref.WeakSet[LiveWidget]" = weakref.WeakSet()


class LiveWidget(anywidget.AnyWidget):
    """A subclass gives `_bundle`, `_draw`, `_handle` and `_still`, and calls `_redraw` on a change."""

    _bundle: ClassVar[str]
    # As one text, because every layer on the way would otherwise walk and copy its thousands of values.
    scene = traitlets.Dict().tag(sync=True, to_json=lambda scene, _: json.dumps(scene, separators=(",", ":")))
    lang = traitlets.Unicode().tag(sync=True)

    def __init__(self, lang: str | None = None, **traits: Any) -> None:
        static = files("tiles_widget").joinpath("static")
        self._esm = static.joinpath(f"{self._bundle}.js").read_text(encoding="utf-8")
        self._css = static.joinpath(f"{self._bundle}.css").read_text(encoding="utf-8")
        # Some kernels handle clicks on another thread while a cell runs.
        self._lock = threading.RLock()
        self._ready = self._still_is_stale = False
        self._still_timer: asyncio.TimerHandle | None = None
        self._still_output: Any = None
        super().__init__(lang=checked_language(lang), **traits)
        self.on_msg(self._receive)
        self._ready = True
        self._redraw()

    def _draw(self) -> dict[str, Any]:
        """The scene, as plain data."""
        raise NotImplementedError

    def _handle(self, message: dict[str, Any]) -> None:
        """Carry out a message from the view. Whatever this raises is shown in the widget."""
        raise NotImplementedError

    def _still(self) -> Node:
        """A `card` that stands in for the widget where there is no kernel."""
        raise NotImplementedError

    @traitlets.validate("lang")
    def _check_lang(self, proposal: Any) -> str:
        return checked_language(proposal.value)

    @traitlets.observe("lang")
    def _redraw(self, _change: object = None) -> None:
        if self._ready:
            with self._lock:
                shell = {name: say(f"widget.{name}", self.lang) for name in ("busy", "dead", "projector")}
                self.scene = self._draw() | {"lang": self.lang, "shell": shell}
                self._still_is_stale = True

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state({name: value for name, value in sync_data.items() if name != "scene"})

    def _receive(self, _widget: object, message: Any, _buffers: object) -> None:
        if not isinstance(message, dict):
            return
        error = None
        try:
            with self._lock:
                self._handle(message)
        except TilesError as cause:
            error = cause.text(self.lang)
        except Exception as cause:  # otherwise it would vanish into the kernel's log
            error = say("widget.failed", self.lang, cause=f"{type(cause).__name__}: {cause}")
        self.send({"id": message.get("id"), "error": error})
        self._update_still_soon()

    def _ipython_display_(self) -> None:
        """The widget, then its still in an output of its own, which the widget's CSS hides."""
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle, metadata=metadata, raw=True)
        display_id = self._still_output.display_id if self._still_output else True
        self._still_output = display(self._still_bundle(), raw=True, display_id=display_id)
        _shown.add(self)
        if (shell := get_ipython()) and _update_stills not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _update_stills)

    def _still_bundle(self) -> dict[str, str]:
        with self._lock:
            self._still_is_stale = False
            picture = self._still()
        caption = markup(el("p", say("widget.still", self.lang)))
        return {"text/html": caption + image(picture, "tw-still"), "text/plain": picture[1]["aria-label"]}

    def _update_still(self) -> None:
        if self._still_output and self._still_is_stale:
            self._still_output.update(self._still_bundle(), raw=True)

    def _update_still_soon(self) -> None:
        """After the clicks pause, so that the still never delays one."""
        if self._still_timer:
            self._still_timer.cancel()
        try:
            self._still_timer = asyncio.get_running_loop().call_later(
                _STILL_DELAY_SECONDS, self._update_still
            )
        except RuntimeError:  # no event loop in this thread
            self._update_still()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def _update_stills(_result: object) -> None:
    for widget in list(_shown):
        widget._update_still()
