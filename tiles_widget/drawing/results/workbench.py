"""A picture of each kind of result that a belief gives."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import partial, singledispatch
from math import lcm
from typing import Any

from tiles_widget.drawing.board import odds
from tiles_widget.drawing.sheet import WIDTH, Sheet, boxed
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, WARM, Node, image, text, text_width
from tiles_widget.probability.answers import Answer, Question
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.explanation import Explanation
from tiles_widget.probability.expressions import Quantity
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.tables import BesideDie, Distribution, Independence, TwoWayTable
from tiles_widget.probability.tree import Tree
from tiles_widget.probability.wording import value_text
from tiles_widget.text import fraction, percent, say
from tiles_widget.text.numbers import all_forms

from .reasons import TreeLayout, place_census, place_frequencies

_MOST_BARS, _MOST_CELLS = 60, 900


def html(result: object) -> str | None:
    """None for a result with too many numbers to draw, which then shows as text."""
    drawn = picture(result)
    return image(drawn) if drawn else None


def context(setting: Setting, lang: str | None, *quantities: Quantity) -> str:
    """The position and the assumptions that a question is asked under. It gives no answer away."""
    seen, sentences = setting.observation, []
    if (sightings := setting.sightings()) and not setting.die:
        sentences.append(
            say("ask.seen_swapped" if seen.rules.secret_swaps else "ask.seen", lang, sightings=sightings)
        )
    if setting.looks_ahead(quantities):
        sentences.append(say("ask.pawn", lang, space=seen.positions[seen.player]))
    return " ".join([*sentences, say("ask.assumes", lang, whose=setting.assumes(lang, *quantities))])


def _finished(sheet: Sheet, setting: Setting, *quantities: Quantity) -> Node:
    sheet.write(context(setting, setting.lang, *quantities), 15, MUTED)
    return sheet.card()


def _headed(question: Question, width: float = WIDTH) -> Sheet:
    sheet = Sheet(width)
    sheet.write(question.text(question.setting.lang), 18, bold=True)
    return sheet


def _answered(question: Question, value: Fraction, width: float = WIDTH) -> Sheet:
    sheet = _headed(question, width)
    sheet.write(all_forms(value, question.setting.lang, question.kind == "p"), 28, ACCENT, bold=True)
    return sheet


def _over(chance: Fraction, among: Iterable[Fraction], lang: str | None) -> str:
    """One denominator throughout, so that chances can be compared and visibly add up."""
    common = lcm(*(each.denominator for each in among))
    return (
        f"{chance * common}/{common}" if chance and 1 < common <= 99_999 else fraction(chance, lang, 99_999)
    )


def _caption(chances: Distribution, value: Any) -> str:
    chance, lang = chances[value], chances.setting.lang
    exact, rounded = _over(chance, chances.values(), lang), percent(chance, lang)
    return exact if "%" in exact else f"{exact} {'=' if 1000 % chance.denominator == 0 else '≈'} {rounded}"


def _place_bars(sheet: Sheet, chances: Distribution, favourable: Collection[Any] | None = None) -> None:
    rows = []
    for value, chance in chances.items():
        fits = value in (favourable or ())
        bar = chance, _caption(chances, value) + " ✓" * fits, ACCENT if fits or not favourable else MUTED
        rows.append((value_text(value, chances.setting.lang), [bar]))
    sheet.bars(rows)


@singledispatch
def picture(result: object) -> Node | None:
    return None


@picture.register
def _(answer: Answer) -> Node | None:
    question = answer.question
    return _finished(_answered(question, answer), question.setting, question.quantity) if question else None


@picture.register
def _(belief: Belief) -> Node:
    setting, sheet = belief.setting, Sheet(odds.GRID_WIDTH)
    data = odds.grid(belief, setting.lang)
    if setting.die:
        data |= {"title": say("ask.a_die", setting.lang), "evidence": context(setting, setting.lang)}
    sheet.place(*odds.grid_nodes(data), odds.described(data), gap=5)
    if setting.conditions:
        sheet.write(say("ask.also_known", setting.lang, known=setting.known(setting.lang)), 15, MUTED)
    if setting.looks_ahead([]):
        sheet.write(context(setting, setting.lang), 15, MUTED)
    return sheet.card()


@picture.register
def _(chances: Distribution) -> Node | None:
    if len(chances) > _MOST_BARS:
        return None
    sheet = _headed(Question(chances.setting, chances.quantity, "distribution"))
    _place_bars(sheet, chances)
    return _finished(sheet, chances.setting, chances.quantity)


@picture.register
def _(both: BesideDie) -> Node | None:
    lang, tiles, die = both.setting.lang, both.tiles, both.die
    names = say("ask.tiles", lang), say("ask.a_die", lang)
    sides = list(zip(names, (tiles, die), (ACCENT, WARM), strict=True))
    if isinstance(tiles, Distribution) and isinstance(die, Distribution):
        if len(values := sorted({*tiles, *die})) > _MOST_BARS:
            return None
        sheet = _headed(Question(both.setting, both.quantity, "distribution"))
        pairs = [(names[0], tiles, ACCENT), (names[1], die, WARM)]
        rows = [(v, [(d[v], f"{name}: {_caption(d, v)}", ink) for name, d, ink in pairs]) for v in values]
        sheet.bars([(value_text(value, lang), bars) for value, bars in rows])
    else:
        sheet = _headed(Question(both.setting, both.quantity))
        sheet.bars(
            [(name, [(p, all_forms(p, lang), ink)]) for name, p, ink in sides if isinstance(p, Answer)]
        )
    for name, die_used in zip(names, (False, True), strict=True):
        sheet.write(f"{name}. {context(both.setting._replace(die=die_used), lang, both.quantity)}", 15, MUTED)
    return sheet.card()


@picture.register
def _(table: TwoWayTable) -> Node | None:
    return _table_picture(table, [])


@picture.register
def _(verdict: Independence) -> Node | None:
    return _table_picture(verdict.table, verdict.sentences())


def _table_picture(table: TwoWayTable, verdict: list[str]) -> Node | None:
    if len(table.rows) * len(table.columns) > _MOST_CELLS:
        return None
    setting, lang, first, second = (
        table.setting,
        table.setting.lang,
        table.rows.quantity,
        table.columns.quantity,
    )
    cell = partial(_over, among=set(table.cells.values()), lang=lang)
    rows, columns = (
        sorted(side, reverse=isinstance(min(side), bool)) for side in (table.rows, table.columns)
    )
    total = say("ask.total", lang)
    lines = [["", *(value_text(c, lang) for c in columns), total]]
    lines += [[value_text(r, lang), *(cell(table[r, c]) for c in columns), cell(table.rows[r])] for r in rows]
    lines += [[total, *(cell(table.columns[c]) for c in columns), "1"]]
    width = max(76, *(text_width(words, 17) + 14 for line in lines for words in line))
    sheet, nodes = Sheet(max(WIDTH, width * len(lines[0]))), []
    if verdict:
        sheet.write(verdict[0], 24, ACCENT, bold=True)
        sheet.write(verdict[1])
    else:
        sheet.write(say("ask.table", lang), 18, bold=True)
    sheet.write(say("ask.rows", lang, first=first, second=second))
    for row, line in enumerate(lines):
        for column, words in enumerate(line):
            x, y = column * width, 14 + row * 32
            if row and column and row < len(lines) - 1 and column < len(line) - 1:
                nodes += boxed(x + 2, y, width - 4, [words], 17, PANEL, MUTED if words == "0" else INK)
            else:
                nodes.append(
                    text(x + width / 2, y, words, 17, ACCENT if row and column else INK, font_weight=700)
                )
    sheet.place(nodes, 32 * len(lines) - 4, "; ".join(", ".join(line) for line in lines))
    if setting.conditions:
        sheet.write(say("ask.also_known", lang, known=setting.known(lang)), 15, MUTED)
    return _finished(sheet, setting, first, second)


@picture.register
def _(tree: Tree) -> Node:
    layout = TreeLayout(tree)
    sheet = _answered(tree.question, tree.answer, layout.width)
    layout.place_on(sheet)
    for note in tree.notes():
        sheet.write(note)
    return _finished(sheet, tree.question.setting, tree.question.quantity)


@picture.register
def _(why: Explanation) -> Node:
    setting, quantity, _ = why.question
    layout = TreeLayout(why.tree) if why.tree else None
    sheet = _answered(why.question, why.answer, layout.width if layout else WIDTH)
    for sentence in why.sentences:
        sheet.write(sentence)
    if layout:
        layout.place_on(sheet)
    if why.distribution and len(why.distribution) <= _MOST_BARS:
        _place_bars(sheet, why.distribution, why.favourable)
    if why.frequencies and why.frequencies.happens is not None:
        place_frequencies(sheet, why.frequencies, quantity, setting.lang)
    elif why.census:
        place_census(sheet, why.census, why.question)
    return _finished(sheet, setting, quantity)
