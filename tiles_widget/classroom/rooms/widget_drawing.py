"""The room's own widget as a scene: the way in, what the class is doing, and who is here."""

from tiles_widget.game.seats import names_of, peoples_seats
from tiles_widget.support.names import folded
from tiles_widget.support.notebook import IN_BROWSER
from tiles_widget.text import Phrase, say, words

from .activities.game import ClassGame
from .activities.teams import WATCHING
from .qr import qr_picture
from .scenes.scene_types import MenuChoice
from .scenes.stage import stage_scene
from .service import RoomService
from .serving.addresses import is_this_computer_only, out_of_reach
from .widget_scene import JoinPanel, RoomScene, RoomWords, StudentRow, StudentsPanel, Tab

_ADVICE = ("same_network", "firewall", "hotspot", "hands")


def room_scene(service: RoomService, tab: Tab, lang: str) -> RoomScene:
    state = service.state
    join = _join_panel(service, lang) if tab == "join" else None
    notices, how_to_join = _notices(service), joining(service, lang)
    with state.lock:
        current = state.current if state.is_open else None
        return {
            "tab": tab,
            "isOpen": state.is_open,
            "isEmpty": not state.members.connected,
            "isLocked": state.members.is_locked,
            "count": _count(service, lang),
            "notices": [notice.text(lang) for notice in notices],
            "joining": how_to_join,
            "join": join,
            "stage": stage_scene(state, current, lang) if current and tab == "now" else None,
            "students": _students_panel(service, lang) if tab == "students" else None,
            "words": words(RoomWords, "room.", lang),
        }


def joining(service: RoomService, lang: str) -> str:
    """A line for latecomers."""
    address = service.short_address
    if not address or service.state.members.is_locked:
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
    return [*([reach] if reach else []), *service.notices]


def _join_panel(service: RoomService, lang: str) -> JoinPanel | None:
    url, address = service.url, service.short_address
    if not url or not address:
        return None
    return {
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
    here, absent, free = members.connected, members.absent(), members.free_names()
    rows: list[StudentRow] = [
        {
            "name": each.name,
            "isHere": each.id in here,
            "isFree": each.name in free,
            "seat": str(seat_of.get(each.id, WATCHING)),
        }
        for each in sorted(members.students, key=lambda each: folded(each.name))
    ]
    return {
        "rows": rows,
        "seats": seats,
        "absent": say("room.absent", lang, names=", ".join(absent)) if absent else "",
        "kept": "" if IN_BROWSER else say("room.kept", lang, path=service.path),
    }
