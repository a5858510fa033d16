"""What a pool shows: the class's result in words, and a row for each student."""

from collections.abc import Sequence
from fractions import Fraction

from tiles_widget.drawing.results.class_chart import WIDTH, Row, place_class_chart
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, MUTED, WARM, Node
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .codes import Entry


def summary(entries: Sequence[Entry], whole: Entry, lang: str | None) -> tuple[str, str]:
    """The class's result and the exact value, in words."""
    fields = {"students": len(entries), "value": _value(whole.frequency, whole, lang)}
    if whole.kind == "prediction":
        result = say("pool.class_guesses", lang, right=sum(entry.correct for entry in entries), **fields)
    else:
        counts = {"total": number(whole.total, lang, 2), "trials": number(whole.trials, lang)}
        result = say(f"pool.class_{whole.kind if whole.is_chance else 'mean'}", lang, **fields, **counts)
    if whole.kind == "game":
        return result, say("pool.exact_game", lang, value=percent(whole.exact, lang))
    return result, say("pool.exact", lang, value=all_forms(whole.exact, lang, whole.is_chance))


def picture(
    title: str, assumes: str, entries: Sequence[Entry], whole: Entry | None, lang: str | None
) -> Node:
    sheet = Sheet(WIDTH)
    sheet.write(title, 19, bold=True)
    sheet.write(assumes, 15, MUTED)
    if whole is None:
        sheet.write(say("pool.nothing_yet", lang), fill=MUTED)
        return sheet.card()
    for words, colour in zip(summary(entries, whole, lang), (ACCENT, WARM), strict=True):
        sheet.write(words, 19, colour, bold=True)
    class_detail = "" if whole.kind == "prediction" else _detail(whole, lang)
    rows = [Row(say("pool.whole_class", lang), class_detail, whole.frequency, whole.exact)]
    rows += [Row(entry.name, _detail(entry, lang), entry.frequency, entry.exact) for entry in entries]
    place_class_chart(sheet, rows, lambda value: _value(value, whole, lang))
    sheet.write(say("pool.legend", lang), 14, MUTED)
    return sheet.card()


def _value(value: Fraction, entry: Entry, lang: str | None) -> str:
    return percent(value, lang) if entry.is_chance else number(value, lang, 2)


def _detail(entry: Entry, lang: str | None) -> str:
    if entry.kind == "prediction":
        return say("pool.right" if entry.correct else "pool.wrong", lang)
    return f"{number(entry.total, lang, 2)} / {number(entry.trials, lang)}"
