"""The one widget class. Python is the only truth: it sends a whole `scene` and never reads it back."""

import asyncio
import json
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, cast

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from tiles_widget.drawing import pictures
from tiles_widget.drawing.svg import Node
from tiles_widget.support.errors import TilesError, cause_of
from tiles_widget.support.languages import checked_language
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import say, words

from . import stills
from .activity import Activity, Message
from .messages import Download, Reply
from .patches import patch
from .place import Overlay, Place
from .scenes import LiveScene, ShellWords
from .session import Spoils, session
from .traits import Checked
from .work import Piece

_STILL_DELAY_SECONDS = 0.4


def static_file(name: str) -> str | Path:
    """The text of a bundle. Under ANYWIDGET_HMR=1 it is the path, which anywidget watches and reloads."""
    file = files("tiles_widget").joinpath("static", name)
    if os.environ.get("ANYWIDGET_HMR") == "1":
        return Path(str(file))
    return file.read_text(encoding="utf-8")


def _as_one_text(value: object, _widget: object) -> str:
    """Every layer on the way to the view would otherwise walk and copy a scene's thousands of values."""
    return json.dumps(value, separators=(",", ":"), check_circular=False)


def _as_a_patch(scene: dict[str, Any], widget: "Widget[Any]") -> str:
    return _as_one_text(patch(widget.backdrop, scene), widget)


class Widget(anywidget.AnyWidget, Generic[Message]):
    """A subclass gives `_esm`, and either an `activity` or its own `_draw`, `_handle` and `_still`.

    To have a journal keep its work, it calls `_keep_as` and makes each change inside `_changing`.
    """

    backdrop = traitlets.Dict().tag(sync=True, to_json=_as_one_text)
    scene = traitlets.Dict().tag(sync=True, to_json=_as_a_patch)
    lang = Checked(checked_language, None).tag(sync=True)
    activity: Activity[Message] = Activity()
    is_live = False  # true from the end of `__init__` until `close`

    _css = static_file("widgets.css")  # one sheet for all, so that no widget can restyle another
    _spoils: Spoils = "guesses"
    _joins_journal = True
    _can_ask_class = True
    _download: Download | None = None  # what `_handle` has for the view to save
    piece_id = ""  # what a journal keeps its work under

    def __init__(
        self, lang: str | None = None, lock: AbstractContextManager[Any] | None = None, **traits: Any
    ) -> None:
        # Some kernels handle clicks on another thread while a cell runs.
        self._lock = lock or threading.RLock()
        self._journal = session.journal if self._joins_journal else None
        self._place = self._journal.place_for(self, self._spoils) if self._journal else Place()
        self._overlay = Overlay()
        self._room_stamp: object = None
        self._still_is_stale = False
        self._still_timer: asyncio.TimerHandle | None = None
        self._still_output: Any = None
        super().__init__(lang=lang, **traits)
        self.on_msg(self.receive)
        self.is_live = True
        session.widgets.add(self)
        self.redraw()

    def open(self) -> None:
        if not session.is_off_the_page:
            super().open()

    @property
    def model_id(self) -> str:
        """A box of ipywidgets asks for it, even off the page."""
        return str(self.comm.comm_id) if self.comm else ""

    def _draw(self) -> Mapping[str, object]:
        return self.activity.scene(self.lang)

    def _handle(self, message: Message) -> None:
        """Whatever this raises is shown in the widget."""
        with self._changing():
            self._download = self.activity.handle(message, self.lang)

    def _still(self) -> Node:
        return self.activity.still(self.lang)

    def _piece(self) -> Piece:
        return self.activity.piece(self.piece_id, self.lang)

    def _restore(self, piece: Piece | None) -> None:
        self.activity.restore(piece)

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        """The parts of a scene that seldom change, and so are not sent each time. None may be secret."""
        return {}

    def _warning(self) -> str:
        """Something that is wrong until further notice, such as work that could not be saved."""
        return self._overlay.warning

    def _keep_as(self, piece_id: str) -> None:
        self.piece_id = piece_id
        with self._lock:
            self._place.keep(piece_id, self._piece, self._restore)

    @contextmanager
    def _in_step(self) -> Iterator[None]:
        with self._lock, self._place.in_step():
            yield

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Make a change to the latest work. It is written before it is shown."""
        with self._in_step():
            yield
            self._place.save()
            self.redraw()

    @traitlets.observe("lang")
    def _language_changed(self, _change: object) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.is_live:
            return
        with self._lock:
            self._overlay = overlay = self._place.overlay(self.lang)
            shared: LiveScene = {
                "lang": self.lang,
                "shell": _shell_words(self.lang),
                "warning": self._warning(),
                "cover": overlay.cover,
                "nameChoice": overlay.name_choice,
            }
            panel = self._class_panel()
            scene = {**shared, "room": None} if overlay.cover else {**self._draw(), **shared, "room": panel}
            backdrop = {} if overlay.cover else self._backdrop(scene)
            with self.hold_sync():
                if backdrop != self.backdrop:
                    self.backdrop = backdrop
                    self._states_to_send.add("scene")  # its patch has changed, even if it has not
                self.scene = scene
            self._still_is_stale = True

    def catch_up(self) -> None:
        """Show what is new in the journal: another student's work, a lifted cover, a failed write."""
        if self._place.is_behind:
            with self._lock:
                self._place.take_up()
        if self.is_live and self._overlay != self._place.overlay(self.lang):
            self.redraw()

    def _class_panel(self) -> Mapping[str, object] | None:
        room = session.room if self.activity.id else None
        if room:
            room.meet(self.activity)
        self._room_stamp = room and room.stamp_of(self.activity.id)
        return room.panel(self.activity.id, self.lang, can_ask=self._can_ask_class) if room else None

    def follow_room(self) -> None:
        room = session.room
        if self.activity.id and self._room_stamp != (room and room.stamp_of(self.activity.id)):
            self.redraw()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the traits that the browser has changed, but never a scene."""
        super().set_state(
            {name: value for name, value in sync_data.items() if name not in ("scene", "backdrop")}
        )

    def close(self) -> None:
        """Take the widget off the page. What it holds can still be read."""
        if self.is_live:
            self.is_live = False
            self._place.leave()
        super().close()

    def receive(self, _widget: object, message: object, _buffers: object) -> None:
        """Carry out a message from the view, and reply to it."""
        if not isinstance(message, dict):
            return
        reply: Reply = {"id": message.get("id", ""), "error": None}
        scene_before = self.scene
        try:
            if download := self.carry_out(message):
                reply["file"] = download
        except TilesError as error:
            reply["error"] = error.text(self.lang)
        except Exception as error:  # otherwise it would vanish into the kernel's log
            reply["error"] = say("widget.failed", self.lang, cause=cause_of(error))
        scene_replies = message.get("quiet") and self.scene != scene_before
        if reply["error"] or "file" in reply or not scene_replies:
            self.send(reply)
        self._update_stills_soon()

    def carry_out(self, message: dict[str, Any]) -> Download | None:
        """Raise what goes wrong, and give any file that is to be saved."""
        with self._lock:
            self._carry_out(message)
            download, self._download = self._download, None
        return download

    def _carry_out(self, message: dict[str, Any]) -> None:
        if self.activity.id and message.get("type") in ("ask_class", "command"):
            if room := session.room:
                room.handle(message, self.activity, self.lesson_title)
        elif not self._place.takes(message):
            with self._place.in_step():
                self._handle(cast(Message, message))

    @property
    def lesson_title(self) -> str | None:
        """That of the journal under which the widget was made."""
        return self._journal.title if self._journal else None

    def _ipython_display_(self) -> None:
        """The widget, then its still in an output of its own, which the widget's CSS hides."""
        if not self.is_live:
            display({"text/plain": repr(self)}, raw=True)
            return
        self.open()
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle, metadata=metadata, raw=True)
        display_id = self._still_output.display_id if self._still_output else True
        self._still_output = display(self._still_bundle(), raw=True, display_id=display_id)
        shell = get_ipython()
        if shell and session.update_stills not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", session.update_stills)

    def picture(self) -> Node:
        """What is on view, for a file."""
        with self._lock:
            cover = self._overlay.cover
            return stills.note(cover["words"], *cover["questions"]) if cover else self._still()

    def _still_bundle(self) -> dict[str, str]:
        """What is saved in the notebook, for whoever opens that next."""
        with self._lock:
            self._still_is_stale = False
            if self._place.is_private:
                return stills.still_output(stills.note(say("journal.private", self.lang)), self.lang)
            return self._saved_output()

    def _saved_output(self) -> dict[str, str]:
        return stills.still_output(Widget.picture(self), self.lang)

    def update_still(self) -> None:
        if self._still_output and self._still_is_stale:
            self._still_output.update(self._still_bundle(), raw=True)

    def _update_stills_soon(self) -> None:
        """After the clicks pause, so that a still never delays one."""
        if self._still_timer:
            self._still_timer.cancel()
        try:
            loop = asyncio.get_running_loop()
            self._still_timer = loop.call_later(_STILL_DELAY_SECONDS, session.update_stills)
        except RuntimeError:  # no event loop in this thread
            session.update_stills()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


@pictures.picture.register(Widget)
def _(widget: Widget[Any]) -> Node:
    return widget.picture()


def _shell_words(lang: str) -> ShellWords:
    shell = words(ShellWords, "widget.", lang)
    if IN_BROWSER:  # a lesson's page shows no cells and no kernel
        busy = say("widget.busy_in_browser", lang)
        return {**shell, "busy": busy, "no_reply": busy}
    return shell
