"""A picture of each kind of result that a belief gives."""

from collections.abc import Collection
from fractions import Fraction
from functools import singledispatch
from heapq import nlargest
from typing import Any

from tiles_widget.drawing.board import odds
from tiles_widget.drawing.board.flowing import odds_table
from tiles_widget.drawing.flowing import column
from tiles_widget.drawing.sheet import WIDTH, Bar, Sheet
from tiles_widget.drawing.svg import ACCENT, MUTED, WARM, Node
from tiles_widget.probability.answers import Answer, Question
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.beside_die import BesideDie
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.draws.assumptions import separate_draws
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.weighing import order_of
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.working.explanation import Explanation
from tiles_widget.probability.working.notation import Notation
from tiles_widget.probability.working.tables import Independence, TwoWayTable
from tiles_widget.probability.working.tree import Tree
from tiles_widget.probability.working.venn import Venn
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms, bar_caption, percent

from .counts import place_census, place_frequencies
from .histogram import place_histogram, suits_a_histogram
from .tree import TreeLayout
from .two_way import TableLayout
from .venn import place_venn

_MOST_BARS, _MOST_CELLS = 60, 900


def picture(result: object) -> Node | None:
    sheet = sheet_of(result)
    return sheet.card() if sheet else None


def context(setting: Setting, lang: str | None, *quantities: Quantity) -> str:
    """The position and the assumptions that a question is asked under. It gives no answer away."""
    sentences = setting.situation(lang, *quantities)
    return " ".join([*sentences, say("ask.assumes", lang, whose=setting.assumes(lang, *quantities))])


def advice_on_draws(setting: Setting, lang: str | None, *quantities: Quantity) -> str:
    """How to ask about the same draws twice, if the question has separate ones that look alike."""
    separate = separate_draws((*quantities, *setting.conditions))
    if not separate:
        return ""
    key = "bags.name_the_run" if separate[0].repeated else "bags.name_the_draws"
    return say(key, lang, size=max(2, *(source.size for source in separate)))


def _finished(sheet: Sheet, setting: Setting, *quantities: Quantity, with_advice: bool = True) -> Sheet:
    sheet.write(context(setting, setting.lang, *quantities), 15, MUTED)
    if with_advice:
        sheet.write(advice_on_draws(setting, setting.lang, *quantities), 15, WARM)
    return sheet


def _headed(question: Question, width: float = WIDTH) -> Sheet:
    sheet = Sheet(width, WIDTH)
    sheet.write(question.text(question.setting.lang), 18, bold=True)
    return sheet


def _answered(question: Question, value: Fraction, width: float = WIDTH) -> Sheet:
    sheet = _headed(question, width)
    sheet.write(all_forms(value, question.setting.lang, question.kind == "p"), 28, ACCENT, bold=True)
    return sheet


def _place_distribution(
    sheet: Sheet, chances: Distribution, favourable: Collection[Any] | None = None
) -> None:
    _place_chances(sheet, chances, favourable)
    if chances.rest:
        lang = chances.setting.lang
        sheet.write(say("ask.and_so_on", lang, chance=percent(chances.rest, lang, 2)), 15, MUTED)


def _place_chances(sheet: Sheet, chances: Distribution, favourable: Collection[Any] | None) -> None:
    lang = chances.setting.lang
    if suits_a_histogram(chances):
        place_histogram(sheet, chances, lang, marked=favourable or None, axis=chances.quantity.text(lang))
        return
    shown, rows = _likeliest(dict(chances.items())), []
    notation = Notation.of(chances.setting, chances.quantity).among(shown.values())
    for value, chance in shown.items():
        caption = (
            notation.written(chance) if notation.in_decimals else bar_caption(chance, shown.values(), lang)
        )
        bar = Bar(chance, caption, ACCENT)
        if favourable and value in favourable:
            bar = bar._replace(caption=f"{bar.caption} ✓")
        elif favourable:
            bar = bar._replace(colour=MUTED)
        rows.append((value_text(value, lang), [bar]))
    sheet.bars(rows)
    if left_out := len(chances) - len(shown):
        rest = percent(1 - sum(shown.values()), lang)
        sheet.write(say("figures.left_out", lang, count=number(left_out, lang), chance=rest), 15, MUTED)


def _likeliest(chances: dict[Any, Fraction]) -> dict[Any, Fraction]:
    """As many values as there can be bars, in their own order."""
    kept = set(nlargest(_MOST_BARS, chances, key=chances.__getitem__))
    return {value: chance for value, chance in chances.items() if value in kept}


def _place_both(sheet: Sheet, sides: list[tuple[str, Distribution, str]], lang: str | None) -> None:
    """Two distributions of one quantity, each with its name and its colour."""
    values = list(dict.fromkeys(value for _, side, _ in sides for value in side))
    if len(values) > _MOST_BARS:
        for name, side, _ in sides:
            sheet.write(name, bold=True)
            _place_distribution(sheet, side)
        return
    rows = []
    for value in sorted(values, key=order_of(sides[0][1].quantity)):
        bars = [
            Bar(side[value], f"{name}: {bar_caption(side[value], side.values(), lang)}", ink)
            for name, side, ink in sides
        ]
        rows.append((value_text(value, lang), bars))
    sheet.bars(rows)


def _table_sheet(table: TwoWayTable, verdict: list[str]) -> Sheet | None:
    if len(table.rows) * len(table.columns) > _MOST_CELLS:
        return None
    setting, lang, layout = table.setting, table.setting.lang, TableLayout(table.grid())
    sheet = Sheet(max(WIDTH, layout.width), WIDTH)
    if verdict:
        headline, reason = verdict
        sheet.write(headline, 24, ACCENT, bold=True)
        sheet.write(reason)
    else:
        sheet.write(say("ask.table", lang), 18, bold=True)
    sheet.write(say("ask.rows", lang, first=table.rows.quantity, second=table.columns.quantity))
    layout.place_on(sheet)
    if setting.conditions:
        sheet.write(say("ask.also_known", lang, known=setting.known(lang)), 15, MUTED)
    return _finished(sheet, setting, table.rows.quantity, table.columns.quantity)


@singledispatch
def sheet_of(result: object) -> Sheet | None:
    return None


@sheet_of.register
def _(answer: Answer) -> Sheet | None:
    question = answer.question
    return _finished(_answered(question, answer), question.setting, question.quantity) if question else None


@sheet_of.register
def _(belief: Belief) -> Sheet:
    setting, sheet = belief.setting, Sheet(odds.GRID_WIDTH)
    data = odds.grid(belief, setting.lang)
    if setting.die:
        data |= {"title": say("ask.a_die", setting.lang), "evidence": context(setting, setting.lang)}
    sheet.place(*odds.grid_nodes(data), odds.described(data), gap=5, live=column(*odds_table(data)))
    if setting.conditions:
        sheet.write(say("ask.also_known", setting.lang, known=setting.known(setting.lang)), 15, MUTED)
    if setting.looks_ahead([]):
        sheet.write(context(setting, setting.lang), 15, MUTED)
    return sheet


@sheet_of.register
def _(chances: Distribution) -> Sheet:
    sheet = _headed(Question(chances.setting, chances.quantity, "distribution"))
    _place_distribution(sheet, chances)
    return _finished(sheet, chances.setting, chances.quantity)


@sheet_of.register
def _(both: BesideDie) -> Sheet:
    lang, tiles, die = both.setting.lang, both.tiles, both.die
    names = say("ask.tiles", lang), say("ask.a_die", lang)
    sides: list[tuple[str, Any, str]] = [(names[0], tiles, ACCENT), (names[1], die, WARM)]
    if isinstance(tiles, Distribution) and isinstance(die, Distribution):
        sheet = _headed(Question(both.setting, both.quantity, "distribution"))
        _place_both(sheet, sides, lang)
    else:
        sheet = _headed(Question(both.setting, both.quantity))
        sheet.bars([(name, [Bar(chance, all_forms(chance, lang), ink)]) for name, chance, ink in sides])
    for name, (setting, quantity, _) in zip(names, both.questions, strict=True):
        sheet.write(f"{name}. {context(setting, lang, quantity)}", 15, MUTED)
    return sheet


@sheet_of.register
def _(table: TwoWayTable) -> Sheet | None:
    return _table_sheet(table, [])


@sheet_of.register
def _(verdict: Independence) -> Sheet | None:
    return _table_sheet(verdict.table, verdict.sentences())


@sheet_of.register
def _(venn: Venn) -> Sheet:
    sheet = Sheet()
    sheet.write(say("ask.venn", venn.setting.lang), 18, bold=True)
    place_venn(sheet, venn, venn.setting.lang)
    return _finished(sheet, venn.setting, *venn.events)


@sheet_of.register
def _(tree: Tree) -> Sheet:
    layout = TreeLayout(tree)
    sheet = _answered(tree.question, tree.answer, layout.width)
    layout.place_on(sheet)
    for note in tree.notes():
        sheet.write(note)
    return _finished(sheet, tree.question.setting, tree.question.quantity)


@sheet_of.register
def _(why: Explanation) -> Sheet:
    try:
        return _working(why)
    except Exception:  # a class that is waiting for the answer must go on
        sheet, lang = _answered(why.question, why.answer), why.question.setting.lang
        sheet.write(say("explain.no_working", lang))
        return sheet


def _working(why: Explanation) -> Sheet:
    setting, quantity, _ = why.question
    layout = TreeLayout(why.tree) if why.tree else None
    table = TableLayout(why.grid) if why.grid else None
    sheet = _answered(
        why.question, why.answer, layout.width if layout else max(WIDTH, table.width if table else 0)
    )
    for sentence in why.sentences:
        sheet.write(sentence)
    if layout:
        layout.place_on(sheet)
    if why.venn:
        place_venn(sheet, why.venn, setting.lang)
    if table:
        table.place_on(sheet)
    elif why.distribution:
        _place_distribution(sheet, why.distribution, why.favourable)
    if why.frequencies and why.frequencies.happens is not None:
        place_frequencies(sheet, why.frequencies, quantity, setting.lang)
    elif why.census:
        place_census(sheet, why.census, why.question)
    # Students are shown this on their phones, and the advice is about Python.
    return _finished(sheet, setting, quantity, with_advice=False)
