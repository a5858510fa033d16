"""The designer's menus and tools: what each offers, and what using it does to a draft."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tiles_widget.drawing.board import layout, pieces
from tiles_widget.engine.ring import BOARDS, DIGITS, Board
from tiles_widget.engine.rules import OPTIONS
from tiles_widget.support.checks import one_of, whole
from tiles_widget.support.errors import TilesError, code_name
from tiles_widget.text import number, say

from .draft import LENGTHS, TILE_NUMBERS, Draft, menu_options
from .scene import DesignMenu, DesignSpace, DesignTool

_CHIP_TOOLS = {f"chip_{digit}": digit for digit in DIGITS}
_TOOLS = ("yellow", *_CHIP_TOOLS, "jump")


class Menu(NamedTuple):
    """`choices` has the words for each value, and `edit` gives the draft with one of them."""

    name: str
    label: str
    choices: dict[Any, str]
    value: Any
    is_changed: bool
    edit: Callable[[Any], Draft]

    def scene(self) -> DesignMenu:
        return {
            "name": self.name,
            "label": self.label,
            "choices": list(self.choices.values()),
            "chosen": list(self.choices).index(self.value),
            "isChanged": self.is_changed,
        }


def option_menus(draft: Draft, lang: str) -> list[Menu]:
    length, lengths = draft.ring.length, {each: str(each) for each in LENGTHS}
    is_changed = length != Board().length
    return [
        _ring_menu(draft, lang),
        Menu("length", say("design.length", lang), lengths, length, is_changed, draft.with_length),
        *(_option_menu(draft, name, OPTIONS[name].choices, lang) for name in menu_options()),
        _house_rule_menu(draft, lang),
    ]


def _house_rule_menu(draft: Draft, lang: str) -> Menu:
    choices: dict[str | None, str] = {None: say("design.no_rule", lang)}
    for name, rule in draft.house_rules().items():
        own_name = name or code_name(rule.given)
        choices[name] = say(f"design.rule_{name.split('.')[-1]}", lang) if rule.is_shipped else own_name
    name_now = draft.house_rule.name if draft.house_rule else None
    label = OPTIONS["house_rule"].label(lang)
    return Menu("house_rule", label, choices, name_now, bool(draft.house_rule), draft.with_house_rule)


def _option_menu(draft: Draft, name: str, values: Sequence[Any], lang: str) -> Menu:
    option, value = OPTIONS[name], draft.options[name]
    choices = {each: option.value_label(each, lang) for each in values}
    edit = partial(draft.with_option, name)
    return Menu(name, option.label(lang), choices, value, value != option.default, edit)


def _ring_menu(draft: Draft, lang: str) -> Menu:
    named = _option_menu(draft, "board", list(BOARDS), lang)
    if named.value in BOARDS:
        return named
    return named._replace(choices=named.choices | {named.value: say("rules.is_custom", lang)})


def tile_menus(draft: Draft, lang: str) -> list[Menu]:
    def with_tile(place: int, tile: int) -> Draft:
        return draft.with_tiles([*draft.tiles[:place], tile, *draft.tiles[place + 1 :]])

    choices = {tile: number(tile, lang) for tile in TILE_NUMBERS}
    return [
        Menu(
            f"tile_{at}", say("design.tile", lang, place=at + 1), choices, tile, False, partial(with_tile, at)
        )
        for at, tile in enumerate(draft.tiles)
    ]


def after_choice(draft: Draft, name: str, choice: int, lang: str) -> Draft:
    menus = {menu.name: menu for menu in (*option_menus(draft, lang), *tile_menus(draft, lang))}
    menu = menus[one_of("menu", name, list(menus))]
    value = list(menu.choices)[whole("choice", choice, 0, len(menu.choices) - 1)]
    return draft if value == menu.value else menu.edit(value)


class Toolbox:
    """The tool in hand. A jump takes two clicks."""

    def __init__(self) -> None:
        self._tool = _TOOLS[0]
        self._jump_start: int | None = None
        self._refusal: TilesError | None = None

    def choose(self, tool: str) -> None:
        self._tool = one_of("tool", tool, _TOOLS)
        self.start_over()

    def start_over(self) -> None:
        self._jump_start = self._refusal = None

    def after_click(self, draft: Draft, space: int) -> Draft:
        space = whole("space", space, 0, draft.ring.length - 1)
        if self._tool == "yellow":
            return draft.with_yellow_toggled(space)
        if self._tool in _CHIP_TOOLS:
            return draft.with_chip(_CHIP_TOOLS[self._tool], space)
        start = self._jump_start
        self.start_over()
        if start is not None:
            return draft if start == space else self._after_jump(draft, start, space)
        if space in draft.ring.jumps:
            return draft.without_jump(space)
        self._jump_start = space
        return draft

    def _after_jump(self, draft: Draft, start: int, end: int) -> Draft:
        try:
            return draft.with_jump(start, end)
        except TilesError as error:  # the hint says why, since the next figures would wipe a notice
            self._refusal = error
            return draft

    def tools(self, lang: str) -> list[DesignTool]:
        tools: list[DesignTool] = []
        for key in _TOOLS:
            digit = _CHIP_TOOLS.get(key)
            label = say("design.tool_chip", lang, digit=digit) if digit else say(f"design.tool_{key}", lang)
            icon = pieces.seat_icon(0, digit) if digit else None
            tools.append({"key": key, "label": label, "icon": icon, "isChosen": key == self._tool})
        return tools

    def hint(self, lang: str) -> str:
        if self._refusal:
            return self._refusal.text(lang)
        if self._tool in _CHIP_TOOLS:
            return say("design.hint_chip", lang, digit=_CHIP_TOOLS[self._tool])
        if self._jump_start is not None:
            return say("design.hint_jump_end", lang, space=self._jump_start)
        return say(f"design.hint_{self._tool}", lang)

    def spaces(self, ring: Board, lang: str) -> list[DesignSpace]:
        return [
            {
                "x": round(box.x - box.width / 2, 1),
                "y": round(box.y - box.height / 2, 1),
                "width": round(box.width, 1),
                "height": round(box.height, 1),
                "label": _space_in_words(ring, space, lang),
                "isMarked": space == self._jump_start,
            }
            for space, box in enumerate(layout.spaces(ring.length))
        ]


def _space_in_words(ring: Board, space: int, lang: str) -> str:
    parts = [say("design.space", lang, space=space)]
    if space in ring.yellow:
        parts.append(say("design.space_yellow", lang))
    parts += [say("design.space_chip", lang, digit=d) for d, at in ring.chip_spaces(0).items() if at == space]
    if space in ring.jumps:
        parts.append(say("design.space_jump", lang, end=ring.jumps[space]))
    return ", ".join(parts)
