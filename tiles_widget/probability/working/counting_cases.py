"""The working where cases are counted by eye: one draw, a table, a Venn diagram, or a grid for two dice."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.rewriting import parts_within, readings_in
from tiles_widget.probability.questions.contents import Contents, listing
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.sources import Reading, Source, read_from
from tiles_widget.probability.questions.wording import chance_in_notation, in_notation, value_text
from tiles_widget.text import number, say

from .formulas import quotient
from .grids import Grid, Look, of_a_table
from .notation import Notation
from .venn import Venn, circles_in, shaded_for

_MOST_THINGS, _MOST_FACES, _MOST_NAMED = 20_000, 12, 6


class Working(NamedTuple):
    sentences: list[str]
    grid: Grid | None = None
    venn: Venn | None = None


def _looks(question: Question, columns: dict[Any, Sequence[Any]]) -> list[Look | None]:
    """For each case: whether it is wanted, or faint because the condition rules it out."""
    fits, *conditions = (each.values(columns) for each in (question.quantity, *question.setting.conditions))
    cases = zip(fits, *conditions, strict=True)
    return [("wanted" if holds else None) if all(known) else "faint" for holds, *known in cases]


def _columns(question: Question, results: list[dict[Source, list[Any]]]) -> dict[Any, Sequence[Any]]:
    readings = readings_in([question.quantity, *question.setting.conditions])
    return {
        reading: [read_from(reading, result[reading.source]) for result in results] for reading in readings
    }


def ratio(hits: int, total: int, lang: str | None) -> str:
    """The counts as a fraction, and then in lowest terms if that is shorter."""
    counted, simplest = f"{number(hits, lang)}/{number(total, lang)}", Fraction(hits, total)
    return counted if simplest.denominator == total > 1 else f"{counted} = {Notation(lang).written(simplest)}"


def _conclusion(question: Question, hits: int, left: int) -> str:
    setting, event, _ = question
    asked = chance_in_notation(event, setting.conditions, setting.lang)
    return say("cases.so", setting.lang, asked=asked, sum=ratio(hits, left, setting.lang))


def of_one_draw(question: Question) -> Working | None:
    (setting, event, _), contents, lang = question, question.contents, question.setting.lang
    if not contents or len(contents.weights) > _MOST_THINGS:
        return None
    [source], notation = event.sources, Notation.of(setting, event)
    things = [thing for thing, held in contents.weights.items() if held]
    looks = dict(
        zip(things, _looks(question, _columns(question, [{source: [each]} for each in things])), strict=True)
    )
    circles = circles_in([event, *setting.conditions])
    if contents.kind == "table":
        grid, venn = (
            of_a_table(contents, notation, {thing: look for thing, look in looks.items() if look}),
            None,
        )
    else:
        grid, venn = None, shaded_for(question, circles) if len(circles) in (2, 3) else None
    wanted = [thing for thing in things if looks[thing] == "wanted"]
    left = [thing for thing in things if looks[thing] != "faint"]
    if event.op == "|" and len(circles) == 2 and not setting.conditions:
        sentences = _by_the_addition_rule(question, contents, notation)
    elif contents.noun == "spinner":
        sentences = _adding_chances(question, contents, wanted, left, notation)
    else:
        sentences = _counting(question, contents, wanted, left, lang)
    return Working(sentences, grid, venn)


def _counting(
    question: Question, contents: Contents, wanted: list[Any], left: list[Any], lang: str | None
) -> list[str]:
    def counted(things: list[Any]) -> str:
        held = [number(contents.weights[thing], lang) for thing in things]
        total = number(contents.count_of(things), lang)
        return (
            f"{' + '.join(held)} = {total}"
            if contents.kind != "die" and 1 < len(held) <= _MOST_NAMED and set(held) != {"1"}
            else total
        )

    setting, event, _ = question
    sentences = [say(f"cases.all_of_{contents.kind}", lang, size=number(contents.size, lang))]
    if setting.conditions:
        sentences.append(say("cases.left", lang, known=setting.known(lang), count=counted(left)))
    are_named = 0 < len(wanted) <= _MOST_NAMED and not any(isinstance(thing, str) for thing in wanted)
    fields = {"what": event, "count": counted(wanted), "things": listing(wanted, lang)}
    sentences.append(say("cases.fit_named" if are_named else "cases.fit", lang, **fields))
    return [*sentences, _conclusion(question, contents.count_of(wanted), contents.count_of(left))]


def _adding_chances(
    question: Question, contents: Contents, wanted: list[Any], left: list[Any], notation: Notation
) -> list[str]:
    def added(event: Quantity, things: list[Any]) -> str:
        chances = [contents.chance_of([thing]) for thing in things] or [Fraction(0)]
        total = notation.sum_of(chances, among=chances)
        key = "cases.add" if len(chances) > 1 else "cases.given"
        return say(key, notation.lang, asked=chance_in_notation(event, (), notation.lang), sum=total)

    setting, event, _ = question
    if len(setting.conditions) != 1:
        return [quotient(question)] if setting.conditions else [added(event, wanted)]
    [known] = setting.conditions
    return [added(known, left), added(event & known, wanted), quotient(question)]


def _by_the_addition_rule(question: Question, contents: Contents, notation: Notation) -> list[str]:
    (setting, event, _), lang = question, notation.lang
    first, second = event.parts
    parts = [first, second, first & second]
    chances: list[Fraction] = [Question(setting, part).answer() for part in parts]
    names = [chance_in_notation(part, (), lang) for part in (event, *parts)]
    if contents.noun == "spinner":
        terms, result = [notation.written(chance) for chance in chances], notation.written(question.answer())
    else:
        terms = [
            f"{number(chance * contents.size, lang)}/{number(contents.size, lang)}" for chance in chances
        ]
        result = ratio(int(question.answer() * contents.size), contents.size, lang)
    if not chances[2]:
        worked = f"{names[0]} = {names[1]} + {names[2]} = {terms[0]} + {terms[1]} = {result}"
        return [say("cases.exclusive", lang), f"{worked}."]
    worked = (
        f"{names[0]} = {names[1]} + {names[2]} − {names[3]} = {terms[0]} + {terms[1]} − {terms[2]} = {result}"
    )
    return [say("cases.overlap", lang, both=in_notation(parts[2], lang)), f"{worked}."]


def on_a_grid(question: Question) -> Working | None:
    """For two rolls, or any two draws of numbers that are all equally likely."""
    setting, event, _ = question
    asked, lang = (event, *setting.conditions), setting.lang
    sources = sorted(frozenset().union(*(each.sources for each in asked)), key=lambda source: source.serial)
    rolls = [(source, nth) for source in sources for nth in range(min(source.size, 3))]
    if len(rolls) != 2 or not all(map(_has_faces, sources)) or all(each.noun == "coin" for each in sources):
        return None
    if any(part.op == "where" and isinstance(part.parts[1], Quantity) for part in parts_within(asked)):
        return None  # stages have their tree
    rows, columns = (
        [face for face, held in _faces(source).items() for _ in range(held)] for source, _ in rolls
    )
    keeps = sources[0].manner == "keeping" and len(sources) == 1
    places = [(r, c) for r, c in product(range(len(rows)), range(len(columns))) if not (keeps and r == c)]
    results = [
        {sources[0]: [rows[r], columns[c]]}
        if len(sources) == 1
        else {sources[0]: [rows[r]], sources[1]: [columns[c]]}
        for r, c in places
    ]
    read = _columns(question, results)
    looks, shown = _looks(question, read), _shown_on_a_grid(event)
    values = [value_text(each, lang) for each in shown.values(read)] if shown is not None else []
    lines = [["", *(value_text(face, lang) for face in columns)]]
    lines += [[value_text(face, lang), *["–"] * len(columns)] for face in rows]
    for case, (r, c) in enumerate(places):
        lines[r + 1][c + 1] = values[case] if values else "✓" if looks[case] == "wanted" else "·"
    grid = Grid(lines, {(r + 1, c + 1): look for (r, c), look in zip(places, looks, strict=True) if look})

    size = f"{len(rows)} × {len(columns) - keeps} = {len(places)}"
    sentences = [say("cases.grid", lang, size=size)]
    if shown is not None:
        sentences[0] += " " + say("cases.grid_shows", lang, what=shown)
    hits, left = looks.count("wanted"), len(looks) - looks.count("faint")
    if setting.conditions:
        sentences.append(say("cases.left", lang, known=setting.known(lang), count=left))
    return Working(
        [*sentences, say("cases.fit", lang, what=event, count=hits), _conclusion(question, hits, left)], grid
    )


def _faces(source: Source) -> dict[Any, int]:
    return source.contents.weights if source.contents else {}


def _has_faces(source: Source) -> bool:
    contents = source.contents
    if not contents or source.repeated or source.is_a_wait or contents.size > _MOST_FACES:
        return False
    return contents.kind in ("die", "coin") or (not contents.has_labels and not source.in_decimals)


def _shown_on_a_grid(event: Quantity) -> Quantity | None:
    """The total, the product or the like, if the event is about just one such number."""
    inner = [part for part in event.parts if isinstance(part, Quantity)]
    if len(inner) != 1 or inner[0].is_event:
        return _shown_on_a_grid(inner[0]) if len(inner) == 1 else None
    shown = inner[0].parts[0] if inner[0].op == "%" and isinstance(inner[0].parts[0], Quantity) else inner[0]
    is_one_roll = isinstance(reading := shown.parts[0], Reading) and reading.measure in ("item", "different")
    return None if is_one_roll else shown
