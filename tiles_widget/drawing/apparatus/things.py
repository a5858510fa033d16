"""One marble, die, coin, card or cup, drawn round the origin. Each bears a mark, so none needs its colour."""

from functools import lru_cache
from typing import Any, NamedTuple

from tiles_widget.drawing.board.pieces import BLACK, CREAM, GOLD
from tiles_widget.drawing.colours import colour_named
from tiles_widget.drawing.svg import MUTED, Node, el, text
from tiles_widget.probability.questions.contents import Contents
from tiles_widget.probability.questions.wording import value_text

MOST_KINDS = 12  # that colours and letters can tell apart
LEAST_TYPE = 13
_WHITE, _RED = "#ffffff", "#c92a2a"
# For labels that name no colour. None of these is plainly red, blue or green.
_TINTS = ("#9adbd3", "#f6d9a8", "#c9c3f0", "#f3c1c6", "#cfd8dc", "#dbe7a4", "#b5d8f3", "#e2c7b0")
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places on a grid of three by three
_SUITS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
_AS_TEXT = "\ufe0e"  # or a phone would draw a suit as an emoji


class Look(NamedTuple):
    fill: str
    ink: str
    mark: str


def name_of(thing: Any, lang: str | None) -> str:
    return str(thing.text(lang)) if hasattr(thing, "text") else value_text(thing, lang)


def look_of(thing: Any, contents: Contents, lang: str | None) -> Look:
    if len(contents.weights) > MOST_KINDS:
        return Look(CREAM, BLACK, name_of(thing, lang))
    return _looks(contents, tuple(name_of(each, lang) for each in contents.things))[thing]


@lru_cache(maxsize=64)
def _looks(contents: Contents, names: tuple[str, ...]) -> dict[Any, Look]:
    """Beside things with real colours, or on a die, a tint would be taken to mean something."""
    named = [colour_named(name) for name in names]
    is_tinted = not any(named) and (
        contents.kind == "spinner" or (contents.kind == "bag" and contents.has_labels)
    )
    marks = [
        _initials(name, names, is_tight=contents.kind == "bag") if isinstance(thing, str | bool) else name
        for thing, name in zip(contents.things, names, strict=True)
    ]
    if len(set(marks)) < len(marks):
        marks = [chr(ord("A") + place) for place in range(len(marks))]
    looks = {}
    for place, thing in enumerate(contents.things):
        plain = _TINTS[place % len(_TINTS)] if is_tinted else _WHITE if contents.kind == "die" else CREAM
        looks[thing] = Look(*(named[place] or (plain, BLACK)), marks[place])
    return looks


def _initials(name: str, names: tuple[str, ...], *, is_tight: bool) -> str:
    """Its first letter. If another starts alike, then also or only the first letter that the other lacks."""
    if max(map(len, names)) <= 2:
        return name
    rivals = "".join(
        other.lower() for other in names if other != name and other[0].lower() == name[0].lower()
    )
    own = (letter for letter in name[1:].lower() if letter.isalnum() and letter not in rivals)
    letters = name[0] + (next(own, name[1:2]) if rivals else "")
    return letters[-1].upper() if is_tight else letters.capitalize()


def _marked(look: Look, room: float) -> Node:
    size = room * (1.1 if len(look.mark) == 1 else 0.9 if len(look.mark) == 2 else 0.75)
    return text(0, 0, look.mark, max(size, LEAST_TYPE), look.ink, font_weight=700)


def marble(look: Look, radius: float) -> Node:
    shine = el("circle", cx=-0.45 * radius, cy=-0.5 * radius, r=0.2 * radius, fill=_WHITE, opacity=0.55)
    return el(
        "g",
        el("circle", r=radius, fill=look.fill, stroke=MUTED),
        shine if radius > 15 else None,
        _marked(look, radius),
    )


def die_face(look: Look, half: float, *, with_pips: bool) -> Node:
    box = {"x": -half, "y": -half, "width": 2 * half, "height": 2 * half, "rx": 0.3 * half}
    face = el("rect", **box, fill=look.fill, stroke=MUTED, stroke_width=1.5)
    if not with_pips:
        return el("g", face, _marked(look, half))
    places = (divmod(int(place), 3) for place in _PIPS[int(look.mark)])
    step = 0.52 * half
    pips = (el("circle", cx=(x - 1) * step, cy=(y - 1) * step, r=0.18 * half, fill=BLACK) for y, x in places)
    return el("g", face, *pips)


def coin_face(mark: str, radius: float, *, is_heads: bool) -> Node:
    look = Look("#f5cf5b" if is_heads else "#d5dade", BLACK, mark)
    rim = el("circle", r=0.82 * radius, fill="none", stroke=GOLD if is_heads else "#8d979f")
    return el("g", el("circle", r=radius, fill=look.fill, stroke=MUTED), rim, _marked(look, 0.9 * radius))


def playing_card(card: Any, half: float) -> Node:
    """Face down for None. `half` is half its width."""
    box = {"x": -half, "y": -1.4 * half, "width": 2 * half, "height": 2.8 * half, "rx": 0.22 * half}
    if card is None:
        border = el("rect", **box, fill="none", stroke=_WHITE, transform="scale(0.8)")
        return el("g", el("rect", **box, fill="#28508f", stroke=MUTED), border)
    ink, size = _RED if card.suit in ("hearts", "diamonds") else BLACK, max(half, LEAST_TYPE)
    rank = card.rank[0].upper() if isinstance(card.rank, str) else card.rank
    return el(
        "g",
        el("rect", **box, fill=_WHITE, stroke=MUTED),
        text(0, -0.62 * half, rank, size, ink, font_weight=700),
        text(0, 0.55 * half, _SUITS[card.suit] + _AS_TEXT, 1.35 * size, ink),
    )


def cup() -> Node:
    """Upside down, and 64 across."""
    return el(
        "g",
        el("path", d="M-30 24L-22-28Q-21-34-15-34H15Q21-34 22-28L30 24z", fill="#c8452c"),
        el("path", d="M-16-27L-21 15", stroke="#f0a08f", stroke_width=4, stroke_linecap="round"),
        el("rect", x=-33, y=20, width=66, height=8, rx=4, fill="#8f2c1a"),
    )


def piece(thing: Any, contents: Contents, size: float, lang: str | None) -> Node:
    """What came up, `size` from its middle to its side. None is a die or a coin that is yet to be thrown."""
    if contents.kind == "deck":
        return playing_card(thing, size)
    look = Look(_WHITE, BLACK, "?") if thing is None else look_of(thing, contents, lang)
    if contents.kind == "coin":
        return coin_face(look.mark, size, is_heads=thing != "tails")
    if contents.kind == "die":
        is_usual = contents.size <= 6 and all(
            type(face) is int and face in _PIPS for face in contents.weights
        )
        return die_face(look, size, with_pips=is_usual and thing is not None)
    return marble(look, size)
