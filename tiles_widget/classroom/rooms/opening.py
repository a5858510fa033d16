"""`tw.room`: which class a room opens on, and at which address."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from IPython.display import display

from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder, checked_class_name
from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.hosting.session import session
from tiles_widget.support import notebook
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.text import Phrase
from tiles_widget.text.catalogue import ENGLISH, find_language

from . import which_class
from .members import checked_roster
from .open_room import OpenRoom
from .service import RoomService
from .widget import Room

_LARGEST_PORT = 65535


def room(
    roster: Any = None,
    host: str | None = None,
    port: int | None = None,
    *,
    name: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Room:
    """Open a room that the class joins from their phones, on your own network and with no internet.

    While it is open, every prediction and experiment has an "Ask the class" button. Running this again, even
    next week, brings a class back with everything in it. With no name, the room asks whether it is the same
    class as last time, and is empty until you say.

    Args:
        roster: The names of the class, to pick from: a list, a text with a name on each line, or a
            spreadsheet. Left out, students type their names.
        host: The one address of this computer to listen on. Left out, it is all of them. With "127.0.0.1",
            only this computer can join.
        port: The number after the colon in the address. Left out, it is the last one used, or a free one.
        name: The class, such as "9C". Each has its own students and record.
        folder: Where the classes are kept. Left out, it is your own data folder, which the Class tab names.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`, or else the one that
            the room had last. A phone can switch for itself.

    Returns:
        The room. Its QR code shows under the cell at once.

    Example:
        >>> room = tw.room(["Ana", "Bruno"], host="127.0.0.1", name="9C")
        >>> room.url.startswith("http://127.0.0.1:"), room.students
        (True, [])
    """
    lang = optional_language(lang)
    names = None if roster is None else checked_roster(read_roster(roster))
    host, port = checked_address(host, port)
    name = None if name is None else checked_class_name(name)
    opened = open_room(ClassFolder(folder), name, host, port, lang)
    if names is not None:
        opened.follow_roster(names)
    if notebook.kernel():
        display(opened.widget)
    return cast(Room, opened.widget)


def checked_address(host: object, port: object) -> tuple[str | None, int | None]:
    if host is not None and not (isinstance(host, str) and host.strip()):
        raise WrongType("room.host", value=shown(host))
    return host, None if port is None else whole("port", port, 0, _LARGEST_PORT)


def _language(given: str | None, settings: Mapping[str, Any]) -> str:
    """After a restart the room's cell may be run alone, before the one that sets the language."""
    chosen = checked_language(None)
    return given or (chosen == ENGLISH and find_language(settings.get("lang"))) or chosen


def open_room(
    classes: ClassFolder, name: str | None, host: str | None, port: int | None, lang: str | None
) -> OpenRoom:
    notices = moving.take_in_old_records(classes, Path.cwd()) if classes.is_the_usual_one else []
    before = session.room if isinstance(session.room, OpenRoom) else None
    in_use = before.record.settings if before and before.service.server else None
    if not (before and before.classes.path == classes.path) and (name is None or port is None):
        which_class.free_the_port(classes)
    last = which_class.last_settings(classes)
    if name is None:
        lang = _language(lang, last)
        notices += [each.fault for each in classes.every() if each.fault]  # it may have been the last one
    earlier = which_class.last_class(classes) if name is None else None
    opened = _room_for(before, classes, name, lang)
    service = opened.service
    try:
        service.tell(notices)
        opened.widget.lang = lang = _language(lang, opened.record.settings)
        opened.record.put_setting("lang", lang)
        opened.ask_which_class(earlier)
        opened.follow_lesson()
        service.serve(host, port, lang, in_use or {**last, **opened.record.settings})
    except BaseException:
        service.close(Phrase("room.is_closed"))
        raise
    finally:
        service.on_change()
    return opened


def _room_for(before: OpenRoom | None, classes: ClassFolder, name: str | None, lang: str | None) -> OpenRoom:
    """The room that is open goes on, unless another class or folder is named."""
    path, lang = None if name is None else classes.path_for(name), checked_language(lang)
    if before and before.classes.path == classes.path and path in (None, before.service.path):
        if path is None:
            before.start_fresh(lang)
        return before
    if before:
        before.close()
        which_class.drop_if_empty(before.service.path)
    Room(RoomService(path or which_class.fresh_class(classes, lang)), classes, lang)
    return cast(OpenRoom, session.room)
