"""The textbook reason for the mean or the variance of many draws or of a wait."""

from fractions import Fraction

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.moments import moments_by_rule, of_one_draw, shrinkage
from tiles_widget.probability.draws.rewriting import parts_within
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.operations import Number
from tiles_widget.probability.questions.sources import Reading
from tiles_widget.text import number, say
from tiles_widget.text.numbers import brief

from .notation import Notation, sign

_MOST_PARTS = 6
_MOST_LISTED = 4  # draws with none put back, for which a table of values is plainer than the rule


def chance_of_a_hit(reading: Reading) -> Fraction | None:
    """The chance of one success, if the reading counts successes."""
    source = reading.source
    counts_hits = reading.measure in ("count", "tries") or (
        reading.measure == "total" and source.repeats_an_event
    )
    one = of_one_draw(reading) if counts_hits else None
    return Fraction(one.mean) if one else None


def of_an_average(question: Question) -> list[str]:
    """By the rule for a sum of draws or for a wait."""
    setting, quantity, kind = question
    lang, by_rule = setting.lang, moments_by_rule(quantity)
    if setting.conditions or by_rule is None or (kind == "variance" and by_rule.variance is None):
        return []
    notation = Notation.of(setting, quantity)
    worked = notation.equals(question.answer())
    if quantity.op != "drawn":
        parts = [part for part in parts_within([quantity]) if part.op == "drawn"]
        if len(parts) == 1:
            return _of_a_multiple(question, parts[0], notation)
        each = {part.text(lang): notation.stated(Question(setting, part, kind).answer()) for part in parts}
        listed = "; ".join(f"{name}: {value}" for name, value in list(each.items())[:_MOST_PARTS])
        listed += "; …" if len(each) > _MOST_PARTS else ""
        return [say(f"bags.why_{kind}_of_parts", lang, parts=listed, worked=worked)]
    reading = quantity.parts[0]
    source, one = reading.source, of_one_draw(reading)
    if source.manner == "keeping_until" and source.contents and kind == "mean":
        held = source.contents.count_of(source.wanted)
        others, times = source.contents.size - held, source.size
        one_gap = f"{others}/{held + 1} + 1"
        total = f"{times} × ({one_gap})" if times > 1 else one_gap
        return [say("bags.why_gaps", lang, held=held, others=others, gaps=held + 1, sum=f"{total} {worked}")]
    if (
        one is None
        or reading.measure == "item"
        or (source.manner == "keeping" and reading.measure == "count" and source.size <= _MOST_LISTED)
    ):
        return []
    if (
        source.size > 1
        and reading.measure != "tries"
        and source.manner != "keeping"
        and (p := chance_of_a_hit(reading))
    ):
        rule, factors = ("E(X) = np", [p]) if kind == "mean" else ("Var(X) = np(1 − p)", [p, 1 - p])
        product = " × ".join([str(source.size), *map(notation.factor, factors)])
        tries = say("bags.why_tries", lang, what=quantity, draws=source.size, chance=notation.stated(p))
        return [tries, f"{rule} {sign(p)} {product} {notation.equals(question.answer(), p)}."]
    if reading.measure == "tries" and source.size > 1:
        of_one_wait = 1 / Fraction(one.mean) if kind == "mean" else (1 - one.mean) / Fraction(one.mean) ** 2
        worked = notation.equals(question.answer(), of_one_wait)
        total = f"{source.size} × {notation.factor(of_one_wait)} {worked}"
        return [
            say(
                f"bags.why_{kind}_waits", lang, chance=notation.stated(one.mean), count=source.size, sum=total
            )
        ]
    if reading.measure == "tries":
        worked = notation.equals(question.answer(), one.mean)
        chance = notation.written(one.mean).strip("()")
        return [say(f"bags.why_{kind}_wait", lang, chance=chance, sign=sign(one.mean), worked=worked)]
    of_one = one.mean if kind == "mean" else one.variance or 0
    return [_of_a_sum(reading, kind, of_one, notation.equals(question.answer(), of_one), notation)]


def _of_a_multiple(question: Question, x: Quantity, notation: Notation) -> list[str]:
    """E(aX + b) and Var(aX + b)."""
    setting, quantity, kind = question
    shift, at_one = map(Fraction, quantity.values({x.parts[0]: [0, 1]}))
    times, of_x = at_one - shift, Question(setting, x, kind).answer()
    added = f" {'+' if shift > 0 else '−'} {notation.written(abs(shift))}" if shift else ""
    if kind == "mean":
        name, rule, worked = "E", "aE(X) + b", f"{notation.factor(times)} × {notation.factor(of_x)}{added}"
    else:
        name, rule, worked = "Var", "a²Var(X)", f"{notation.power(times, 2)} × {notation.factor(of_x)}"
    result = notation.equals(question.answer(), times, shift, of_x)
    return [
        say("bags.why_multiple", notation.lang, what=x, figure=f"{name}(X) {notation.equals(of_x)}"),
        f"{name}(aX + b) = {rule} {sign(times, shift, of_x)} {worked} {result}.",
    ]


def _of_a_sum(reading: Reading, kind: str, of_one: Number, worked: str, notation: Notation) -> str:
    lang = notation.lang
    draws = number(reading.source.size, lang)
    sentences = [say(f"bags.why_{kind}_of_one", lang, one=notation.stated(of_one))]
    product = f"{draws} × {notation.factor(of_one)}"
    if kind == "variance" and shrinkage(reading) != 1:
        sentences.append(say("bags.why_shrinks", lang, factor=brief(shrinkage(reading), lang)))
        product += f" × {brief(shrinkage(reading), lang)}"
    if reading.measure == "mean":
        product += f" ÷ {draws}" + ("²" if kind == "variance" else "")
    key = f"bags.why_{kind}_of_{'mean' if reading.measure == 'mean' else 'sum'}"
    return " ".join([*sentences, say(key, lang, draws=draws, product=product, worked=worked)])
