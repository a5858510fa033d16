"""What every widget shares. Python is the only truth: it sends a whole `scene` and never reads it back."""

import asyncio
import json
import os
import threading
import weakref
from collections.abc import Mapping
from contextlib import AbstractContextManager
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from tiles_widget.classroom.rooms.scenes.scene_types import ClassCorner
from tiles_widget.drawing import pictures
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node, el, image, markup
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.support.languages import checked_language
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import say, words

from .messages import Download, Reply
from .patches import patch
from .scenes import Cover, LiveScene, NameChoice, ShellWords
from .traits import Checked

Message = TypeVar("Message")

_STILL_DELAY_SECONDS = 0.4
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(.jupyter-widgets):not(:has(.tw))"
    ":has(+ .jp-OutputArea-child .tw-stand-in){display:none}"
)
_displayed: "weakref.WeakSet[LiveWidget[Any]]" = weakref.WeakSet()


def static_file(name: str) -> str | Path:
    """The text of a bundle. Under ANYWIDGET_HMR=1 it is the path, which anywidget watches and reloads."""
    file = files("tiles_widget").joinpath("static", name)
    if os.environ.get("ANYWIDGET_HMR") == "1":
        return Path(str(file))
    return file.read_text(encoding="utf-8")


def _as_one_text(value: object, _widget: object) -> str:
    """Every layer on the way to the view would otherwise walk and copy a scene's thousands of values."""
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _as_a_patch(scene: dict[str, Any], widget: "LiveWidget[Any]") -> str:
    return _as_one_text(patch(widget.backdrop, scene), widget)


class LiveWidget(anywidget.AnyWidget, Generic[Message]):
    """A subclass gives `_esm`, `_draw`, `_handle` and `_still`, and calls `_redraw` on a change."""

    backdrop = traitlets.Dict().tag(sync=True, to_json=_as_one_text)
    scene = traitlets.Dict().tag(sync=True, to_json=_as_a_patch)
    lang = Checked(checked_language, None).tag(sync=True)
    _css = static_file("widgets.css")  # one sheet for all, so that no widget can restyle another
    _download: Download | None = None  # what `_handle` has for the view to save
    _is_live = False  # true from the end of `__init__` until `close`

    def __init__(
        self, lang: str | None = None, lock: AbstractContextManager[Any] | None = None, **traits: Any
    ) -> None:
        # Some kernels handle clicks on another thread while a cell runs.
        self._lock = lock or threading.RLock()
        self._still_is_stale = False
        self._still_timer: asyncio.TimerHandle | None = None
        self._still_output: Any = None
        super().__init__(lang=lang, **traits)
        self.on_msg(self._receive)
        self._is_live = True
        self._redraw()

    def _draw(self) -> Mapping[str, object]:
        """The scene, as plain data."""
        raise NotImplementedError

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        """The parts of a scene that seldom change, and so are not sent each time. None may be secret."""
        return {}

    def _handle(self, message: Message) -> None:
        """Carry out a message from the view. Whatever this raises is shown in the widget."""
        raise NotImplementedError

    def _still(self) -> Node:
        """A `card` that stands in for the widget where there is no kernel."""
        raise NotImplementedError

    def _warning(self) -> str:
        """Something that is wrong until further notice, such as work that could not be saved."""
        return ""

    def _cover(self) -> Cover | None:
        return None

    def _name_choice(self) -> NameChoice | None:
        return None

    def _class_corner(self) -> ClassCorner | None:
        return None

    def _carry_out(self, message: dict[str, Any]) -> None:
        self._handle(cast(Message, message))

    @traitlets.observe("lang")
    def _language_changed(self, _change: object) -> None:
        self._redraw()

    def _redraw(self) -> None:
        if not self._is_live:
            return
        with self._lock:
            shared: LiveScene = {
                "lang": self.lang,
                "shell": _shell_words(self.lang),
                "warning": self._warning(),
                "cover": self._cover(),
                "nameChoice": self._name_choice(),
                "room": None,
            }
            corner = self._class_corner()
            if not shared["cover"]:
                shared["room"] = corner
            scene = {**shared} if shared["cover"] else {**self._draw(), **shared}
            backdrop = {} if shared["cover"] else self._backdrop(scene)
            with self.hold_sync():
                if backdrop != self.backdrop:
                    self.backdrop = backdrop
                    self._states_to_send.add("scene")  # its patch has changed, even if it has not
                self.scene = scene
            self._still_is_stale = True

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the traits that the browser has changed, but never a scene."""
        super().set_state(
            {name: value for name, value in sync_data.items() if name not in ("scene", "backdrop")}
        )

    def close(self) -> None:
        """Take the widget off the page. What it holds can still be read."""
        self._is_live = False
        super().close()

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict):
            return
        reply: Reply = {"id": message.get("id", ""), "error": None}
        scene_before = self.scene
        try:
            with self._lock:
                self._carry_out(message)
                if self._download:
                    reply["file"], self._download = self._download, None
        except TilesError as error:
            reply["error"] = error.text(self.lang)
        except Exception as error:  # otherwise it would vanish into the kernel's log
            reply["error"] = say("widget.failed", self.lang, cause=cause_of(error))
        scene_replies = message.get("quiet") and self.scene != scene_before
        if reply["error"] or "file" in reply or not scene_replies:
            self.send(reply)
        self._update_still_soon()

    def _ipython_display_(self) -> None:
        """The widget, then its still in an output of its own, which the widget's CSS hides."""
        if not self._is_live:
            display({"text/plain": repr(self)}, raw=True)
            return
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle, metadata=metadata, raw=True)
        display_id = self._still_output.display_id if self._still_output else True
        self._still_output = display(self._still_bundle(), raw=True, display_id=display_id)
        _displayed.add(self)
        _follow_each_cell()

    def _still_on_view(self) -> Node:
        with self._lock:
            cover = self._cover()
            return _cover_still(cover) if cover else self._still()

    def _still_to_keep(self) -> Node:
        """The picture that is saved in the notebook, for whoever opens that next."""
        return self._still_on_view()

    def _still_bundle(self) -> dict[str, str]:
        with self._lock:
            self._still_is_stale = False
            picture = self._still_to_keep()
        _tag, attributes, _children = picture
        caption = markup(el("p", say("widget.still", self.lang)))
        html = stand_in(caption + image(picture, "tw-still", self.lang))
        return {"text/html": html, "text/plain": attributes["aria-label"]}

    def _update_still(self) -> None:
        if self._still_output and self._still_is_stale:
            self._still_output.update(self._still_bundle(), raw=True)

    def _update_still_soon(self) -> None:
        """After the clicks pause, so that the still never delays one."""
        if self._still_timer:
            self._still_timer.cancel()
        try:
            loop = asyncio.get_running_loop()
            self._still_timer = loop.call_later(_STILL_DELAY_SECONDS, _update_stills)
        except RuntimeError:  # no event loop in this thread
            _update_stills()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


@pictures.picture.register(LiveWidget)
def _(widget: LiveWidget[Any]) -> Node:
    return widget._still_on_view()


def stand_in(html: str) -> str:
    """A live view hides this. With no kernel, it hides Jupyter's "model not found" above it."""
    return f'<div class="tw-stand-in">{html}</div><style>{_HIDE_DEAD_WIDGET}</style>'


def _shell_words(lang: str) -> ShellWords:
    shell = words(ShellWords, "widget.", lang)
    if IN_BROWSER:  # a lesson's page shows no cells and no kernel
        busy = say("widget.busy_in_browser", lang)
        return {**shell, "busy": busy, "no_reply": busy}
    return shell


def _cover_still(cover: Cover) -> Node:
    sheet = Sheet()
    for line in (cover["words"], *cover["questions"]):
        sheet.write(line)
    return sheet.card()


def _follow_each_cell() -> None:
    shell = get_ipython()
    if shell and _update_stills not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _update_stills)


def _update_stills(_result: object = None) -> None:
    for widget in list(_displayed):
        widget._update_still()
