"""The room's own widget as a scene: the way in, what the class is doing, and who is here."""

from collections import Counter

from tiles_widget.classroom.classes.record import Record
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.game.seats import names_of, peoples_seats
from tiles_widget.support.names import folded
from tiles_widget.text import Phrase, say, words

from .activities.game import ClassGame
from .activities.teams import WATCHING
from .deck import deck_scene, projected
from .deck_scene import DeckWords
from .members import Members
from .qr import qr_picture
from .scenes.scene_types import MenuChoice
from .scenes.stage import stage_scene
from .service import RoomService
from .serving.addresses import is_this_computer_only, out_of_reach
from .teachers_view import teacher_scene
from .teaching import Teaching
from .which_class import WhichClass, is_unnamed
from .widget_scene import (
    JoinPanel,
    RequestRow,
    RoomScene,
    RoomWords,
    StudentRow,
    StudentsPanel,
    Tab,
    WhichClassPanel,
)

_ADVICE = ("same_network", "firewall", "hotspot", "hands")


def room_scene(
    service: RoomService,
    which: WhichClass | None,
    chooser: ClassChooser,
    tab: Tab,
    is_watched: bool,
    lang: str,
) -> RoomScene:
    """It `is_watched` while the teacher's own window is open."""
    state = service.state
    is_taught = bool(state.is_open and state.taught and state.taught.lesson)
    join = _join_panel(service, lang) if tab == "join" or is_taught else None
    corner = [join["address"], join["code"]] if join and not state.members.is_locked else []
    notices, how_to_join = _notices(service), joining(service, lang)
    classes = chooser.scene(service.path, lang) if tab == "class" and state.is_open else None
    with state.lock:
        asking = len(state.members.requests)
        current = state.current if state.is_open else None
        teaching = Teaching(state) if is_taught and state.is_open and state.taught else None
        screen, stage = projected(teaching, lang) if teaching else (None, None)
        if current and tab == "now" and not teaching:
            stage = stage_scene(state, current, lang)
        return {
            "tab": tab,
            "isOpen": state.is_open,
            "isEmpty": not state.members.connected,
            "isLocked": state.members.is_locked,
            "classTab": class_label(state.record, lang),
            "needsName": is_unnamed(state.record) and not which and tab != "now",
            "which": _which_panel(service, which, lang) if which else None,
            "count": _count(service, lang),
            "asking": say("room.asking_in", lang, count=asking) if asking else "",
            "notices": [notice.text(lang) for notice in notices],
            "joining": how_to_join,
            "join": join,
            "stage": stage if tab == "now" else None,
            "students": _students_panel(service, lang) if tab == "students" else None,
            "classes": classes,
            "requests": _requests(state.members, lang) if teaching else [],
            "deck": deck_scene(teaching, corner, lang) if teaching else None,
            "screen": screen,
            "teacher": teacher_scene(teaching, lang) if teaching and is_watched else None,
            "words": words(RoomWords, "room.", lang),
            "deckWords": words(DeckWords, "deck.", lang),
        }


def class_label(record: Record, lang: str) -> str:
    return record.name if is_unnamed(record) else say("room.tab_class", lang, name=record.name)


def _which_panel(service: RoomService, which: WhichClass, lang: str) -> WhichClassPanel:
    waiting = service.phones_on_hold
    notes = [say("room.until_you_say" if which.earlier else "room.name_or_pick", lang)]
    notes += [say("room.phones_wait", lang, count=waiting)] if waiting else []
    return {
        "question": say("room.which_class" if which.earlier else "room.which_other", lang),
        "same": say("room.same_class", lang, name=which.earlier.name) if which.earlier else "",
        "note": " ".join(notes),
    }


def alert(service: RoomService, lang: str) -> str:
    """What needs the teacher, for the questions' own widgets to say."""
    if failure := service.failure:
        return failure.text(lang)
    if waiting := service.phones_on_hold:
        return say("room.go_and_say", lang, count=waiting)
    with service.state.lock:
        requests = _requests(service.state.members, lang)
    if not requests:
        return ""
    strays = [_from_class(each["name"], each["otherClass"], lang) for each in requests if each["otherClass"]]
    return " ".join([*strays[:1], say("room.go_and_let_in", lang, count=len(requests))])


def _from_class(name: str, other: str, lang: str) -> str:
    return say("room.from_class", lang, name=name, other=other)


def joining(service: RoomService, lang: str) -> str:
    """A line for latecomers."""
    address = service.short_address
    if not address or service.failure or service.state.members.is_locked:
        return ""
    return say("room.joining", lang, address=address, code=_spaced(service.state.code))


def _spaced(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}"


def _count(service: RoomService, lang: str) -> str:
    members = service.state.members
    here, away = len(members.connected), len(members.students) - len(members.connected)
    return say("room.here_and_away" if away else "room.here", lang, count=here, away=away)


def _notices(service: RoomService) -> list[Phrase]:
    if service.ending:
        return [service.ending]
    reach = out_of_reach()
    if not reach and service.server and is_this_computer_only(service.addresses[0]):
        reach = Phrase("room.this_computer_only" if service.server.host else "room.no_network")
    notices = [*([reach] if reach else []), *service.notices]
    if (left := service.left_behind) and left[0].exists():
        notices.append(Phrase("room.left_behind", name=left[1]))
    return notices


def _join_panel(service: RoomService, lang: str) -> JoinPanel | None:
    url, address = service.url, service.short_address
    if not url or not address or service.failure:
        return None
    return {
        "className": class_label(service.state.record, lang),
        "qr": qr_picture(url, say("room.qr", lang)),
        "address": address,
        "code": _spaced(service.state.code),
        "others": service.addresses[1:],
        "advice": [say(f"room.try_{each}", lang) for each in _ADVICE],
    }


def _students_panel(service: RoomService, lang: str) -> StudentsPanel:
    members, current = service.state.members, service.state.current
    seats: list[MenuChoice] = []
    seat_of: dict[int, int] = {}
    if isinstance(current, ClassGame) and current.game:
        players, seat_of = current.game.players, current.seats
        names = names_of(players, lang)
        seats = [{"value": str(seat), "label": names[seat]} for seat in peoples_seats(players)]
        seats.append({"value": str(WATCHING), "label": say("room.watches", lang)})
    here = members.connected
    rows: list[StudentRow] = [
        {
            "name": each.name,
            "isHere": each.id in here,
            "hasJoined": bool(each.phone),
            "isRemoved": each.removed,
            "seat": str(seat_of.get(each.id, WATCHING)),
        }
        for each in sorted(members.everyone.values(), key=lambda each: folded(each.name))
        if not each.removed or each.id in members.just_removed
    ]
    return {"rows": rows, "seats": seats, "requests": _requests(members, lang)}


def _requests(members: Members, lang: str) -> list[RequestRow]:
    """Oldest first, so that a new one moves no button."""
    askers, here = Counter(map(members.name_in, members.requests.values())), members.connected
    rows: list[RequestRow] = []
    for phone, request in members.requests.items():
        name = members.name_in(request)
        student, former = members.class_list.find(name), members.owners.owner_of(phone)
        other = members.other_class_of(phone)
        other_class = other.name if other and not other.stood_in else ""
        cautions = {
            "room.came_early": other and other.stood_in,
            "room.was_removed": student and student.removed,
            "room.is_here_already": student and student.id in here,
            "room.several_ask": askers[name] > 1,
        }
        said = [say(key, lang) for key, applies in cautions.items() if applies]
        if former and request.with_its_work:
            said.append(say("room.brings_work", lang, name=former.name))
        if other_class:
            said.insert(0, _from_class(name, other_class, lang))
        rows.append(
            {
                "name": name,
                "number": request.number,
                "caution": " ".join(said),
                "otherClass": other_class,
                "move": other_class and say("room.move_to", lang, other=other_class),
            }
        )
    return rows
