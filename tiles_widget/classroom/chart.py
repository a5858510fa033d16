"""Each student's result beside the class's and the exact value."""

from collections.abc import Sequence
from fractions import Fraction

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, WARM, Node, el, text, text_width
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .codes import Entry

_WIDTH, _ROW = 760, 25
_NAMES, _FIGURES, _CHART = 190, 420, 445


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
    sheet = Sheet(_WIDTH)
    sheet.write(title, 19, bold=True)
    sheet.write(assumes, 15, MUTED)
    if whole is None:
        sheet.write(say("pool.nothing_yet", lang), fill=MUTED)
        return sheet.card()
    for words, colour in zip(summary(entries, whole, lang), (ACCENT, WARM), strict=True):
        sheet.write(words, 19, colour, bold=True)
    rows = [whole._replace(name=say("pool.whole_class", lang)), *entries]
    values = [value for row in rows for value in (row.frequency, row.exact)]
    low, spread = min(values), (max(values) - min(values)) or 1

    def x(value: Fraction) -> float:
        return _CHART + (_WIDTH - _CHART - 14) * float((value - low) / spread)

    nodes, spoken = [], []
    for index, row in enumerate(rows):
        y, is_class = _ROW * (index + 0.5), index == 0
        colour, weight = (ACCENT, 700) if is_class else (INK, None)
        if row.kind == "prediction":
            detail = "" if is_class else say("pool.right" if row.correct else "pool.wrong", lang)
        else:
            detail = f"{number(row.total, lang, 2)} / {number(row.trials, lang)}"
        value = _value(row.frequency, row, lang)
        spoken.append(f"{row.name}: {detail}, {value}")
        nodes += [
            el("rect", y=y - _ROW / 2, width=_WIDTH, height=_ROW, rx=4, fill="none" if index % 2 else PANEL),
            text(8, y, _fitted(row.name), 16, colour, "start", font_weight=weight),
            text(_FIGURES - 80, y, detail, min(15, 140 / text_width(detail or " ", 1)), MUTED, "end"),
            text(_FIGURES, y, value, 16, colour, "end", font_weight=weight),
            el("path", d=f"M{x(row.exact):.1f} {y - _ROW / 2:g}v{_ROW}", stroke=WARM, stroke_width=3),
            el("circle", cx=x(row.frequency), cy=y, r=9 if is_class else 6, fill=colour),
        ]
    for end, anchor in {min(values): "start", max(values): "end"}.items():
        nodes.append(text(x(end), _ROW * (len(rows) + 0.5), _value(end, whole, lang), 14, MUTED, anchor))
    sheet.place(nodes, _ROW * (len(rows) + 1), "; ".join(spoken))
    sheet.write(say("pool.legend", lang), 14, MUTED)
    return sheet.card()


def _value(value: Fraction, entry: Entry, lang: str | None) -> str:
    return percent(value, lang) if entry.is_chance else number(value, lang, 2)


def _fitted(name: str) -> str:
    while text_width(name, 16) > _NAMES:
        name = name[:-2] + "…"
    return name
