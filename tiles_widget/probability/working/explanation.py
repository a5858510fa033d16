"""Why an answer is what it is: a count of arrangements where they are equally likely, or else of games."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import prod
from operator import and_
from typing import Any

from tiles_widget.engine.ring import jump_taken
from tiles_widget.probability.answers import Question
from tiles_widget.probability.arrangements import KINDS
from tiles_widget.probability.distributions import Distribution
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import EVERY_TILE, Quantity
from tiles_widget.probability.questions.grammar import of
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.tiles.coming_moves import move
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, OutOfReach
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms, equals

from . import formulas, run_reasons
from .counting_cases import of_one_draw, on_a_grid
from .counts import Census, Frequencies, census_of, frequencies_of
from .from_facts import from_facts
from .grids import Grid, of_values
from .notation import MOST_TERMS, Notation, bracketed, first_and_last, sign
from .patterns import of_alike
from .tree import Branch, Tree
from .venn import Venn
from .ways import of_ways

_MOST_ENDS, _MOST_LEVELS = 9, 4  # a tree with more is taller or wider than a slide
_MOST_ALIKE = 3  # more equal terms than this are multiplied
_MOST_IMAGINED = 10**7
_MOST_VALUES = 11  # in a table of values


class Explanation(Drawn):
    """The working behind an answer, in words and as a picture. Get it from `answer.explain()`.

    A question about the tiles is explained by counting arrangements, or imagined games where those are not
    equally likely. One about moves is explained by its tree. One about draws gets the method that a mark
    scheme would use: a table, a grid, a Venn diagram, a tree or a formula.

    `sentences` is the reasoning, and `answer` its result. The pictures are drawn from `census`,
    `frequencies`, `tree`, `grid`, `venn` and `distribution`, each of which is None where it does not apply.

    Args:
        question: What was asked: an answer's `question`.

    Example:
        >>> belief = tw.position(seen={"B": 2, "E": 6}).belief()
        >>> why = belief.p(tw.tile("C") == 3).explain()
        >>> why.sentences[1]
        'Seeing B = 2, E = 6 rules out 696 and leaves 24.'
    """

    def __init__(self, question: Question) -> None:
        self.question = question._replace(setting=question.setting.around(question.quantity))
        self.answer = question.answer()
        self.sentences: list[str] = []
        self.census: Census | None = None
        self.frequencies: Frequencies | None = None
        self.tree: Tree | None = None
        self.grid: Grid | None = None
        self.venn: Venn | None = None
        self.distribution: Distribution | None = None
        self.favourable: list[Any] | None = None  # the values of the distribution that make the event true
        try:
            self._explain()
        except Exception as error:  # the answer stands, and a class that is waiting for it must go on
            self.sentences = []
            self.census = self.frequencies = self.tree = self.grid = self.venn = self.distribution = None
            key = "by_cases" if isinstance(error, OutOfReach) else "no_working"
            self._say(key, worked=equals(self.answer, self._lang))

    def _explain(self) -> None:
        setting, quantity, kind = self.question
        if kind in KINDS:
            self.sentences = of_ways(self.question)
        elif kind != "p":
            self._explain_average()
        elif any(each.sources for each in (quantity, *setting.conditions)):
            self._explain_draws()
        else:
            self.frequencies = frequencies_of(setting, quantity)
            if self.frequencies.happens is not None:
                self._explain_news(self.frequencies, self.frequencies.happens)
            elif faces := self._faces_that_fit():
                self._explain_a_roll(faces, self.frequencies)
            elif setting.die or setting.looks_ahead([quantity]):
                self._explain_stages(self.frequencies)
            else:
                self._explain_tiles(self.frequencies)

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, repr(self.answer)])

    # The kinds of explanation.

    def _explain_average(self) -> None:
        setting, quantity, kind = self.question
        self.sentences += run_reasons.of_an_average(self.question) if quantity.sources else []
        try:
            self.distribution = Distribution(setting, quantity)
        except OutOfReach:
            if not self.sentences:
                self._say("by_cases", worked=equals(self.answer, self._lang))
            return
        if self.sentences:
            return
        if quantity.facts and setting.observation.rules.secret_swaps and setting.sightings():
            self._say("after_swaps", sightings=setting.sightings())
        chances, notation = self.distribution, self._notation
        if not quantity.sources and kind == "mean":
            self._say("mean", sum=_weighted(chances, 1, self.answer, notation))
            return
        if len(chances) <= _MOST_VALUES and not chances.rest:
            self.grid = of_values(chances, notation)
        mean = chances.mean
        self._say("let_x")
        self._say("mean_of_x", sum=_weighted(chances, 1, mean, notation))
        if kind == "variance":
            squares = self.answer + mean**2
            self._say("mean_of_squares", sum=_weighted(chances, 2, squares, notation))
            worked = f"{notation.written(squares)} − {notation.power(mean, 2)}"
            worked += f" {notation.equals(self.answer, squares, mean)}"
            self.sentences.append(f"Var(X) = E(X²) − μ² {sign(squares, mean)} {worked}.")

    def _explain_draws(self) -> None:
        setting = self.question.setting
        is_plain = all(
            each.is_event and not each.facts and not each.may_fail
            for each in (self.question.quantity, *setting.conditions)
        )
        for method in (from_facts, of_one_draw, on_a_grid) if is_plain else ():
            if worked := method(self.question):
                self.sentences, self.grid, self.venn = worked
                return
        with suppress(BadArgument):  # too large to draw
            self.tree = Tree(setting, self.question.quantity)
        is_small = self.tree is not None and _fits_a_slide(self.tree)
        if is_plain and (sentences := of_alike(self.question, only_equal_groups=is_small)):
            self.sentences, self.tree = sentences, None
            return
        is_small &= not any(
            source.called == "card" and source.size > 2 for source in self.question.quantity.sources
        )
        if not is_small or formulas.is_at_least_one(self.question):
            self.sentences += formulas.working(self.question)
        if self.sentences:
            if not is_small:
                self.tree = None
                self._chart_the_count()
        elif self.tree:
            self._follow_tree(self.tree)
        elif setting.conditions:
            self.sentences.append(formulas.quotient(self.question))
        else:
            self._count_a_run()
        if setting.conditions:
            counts = frequencies_of(setting, self.question.quantity)
            if counts.games <= _MOST_IMAGINED:
                self._say(
                    "trials_given", games=counts.games, fitting=counts.hits + counts.misses, hits=counts.hits
                )

    def _chart_the_count(self) -> None:
        count = formulas.only_reading(self.question.quantity)
        if count is not None and count.parts[0].measure != "tries" and not self.question.setting.conditions:
            self._chart(count)

    def _count_a_run(self) -> None:
        event, compared = self.question.quantity, _compared_quantity(self.question.quantity)
        is_a_wait = any(source.manner == "until" for source in event.sources)
        if not is_a_wait and compared is not None and 0 < self.answer < 1:
            with suppress(OutOfReach):
                self._add_favourable_values(compared)
        if not self.sentences:
            self._say("by_cases", worked=equals(self.answer, self._lang))

    def _explain_news(self, counts: Frequencies, happens: int) -> None:
        """Bayes' rule, in imagined games."""
        others = counts.games - happens
        self._say("prior", games=counts.games, happens=happens, others=others)
        hits = self._share(counts.hits, happens)
        misses = self._share(counts.misses, others)
        self._say("news_comes", happens=happens, others=others, hits=hits, misses=misses)
        self._say("posterior", fitting=counts.hits + counts.misses, hits=counts.hits)
        self._conclude_from_games(counts)

    def _faces_that_fit(self) -> list[int]:
        """If the question is only about what a die shows next, and so has nothing to do with the board."""
        setting, event, _ = self.question
        shown = move(1).number
        if not setting.die or setting.conditions or event.facts != shown.facts:
            return []
        joint = outcomes(setting, shown, event).chances(shown, event)
        faces = sorted(setting.observation.rules.tiles)
        fitting = [face for face in faces if (face, True) in joint]
        return fitting if len(fitting) == self.answer * len(faces) else []  # or the round may end first

    def _explain_a_roll(self, fitting: list[int], counts: Frequencies) -> None:
        setting, event, _ = self.question
        faces = len(setting.observation.rules.tiles)
        if not isinstance(event.label, str):  # the teacher's own name for it stays
            roll = say("explain.roll", self._lang, numbers=_either([*dict.fromkeys(fitting)], self._lang))
            self.question = self.question._replace(quantity=event.named(roll))
        self._say("roll_faces", faces=faces)
        self._say("roll_fits", count=len(fitting), faces=faces, ratio=self._ratio(len(fitting), faces))
        self._say("rolls", games=counts.games, hits=counts.hits)

    def _explain_stages(self, counts: Frequencies) -> None:
        """Moves, or rolls of a die."""
        with suppress(BadArgument):  # too large to draw
            self.tree = Tree(self.question.setting, self.question.quantity)
        if self.tree:
            self._follow_tree(self.tree)
        else:
            self._do_without_tree()
        self._imagine_games(counts)

    def _explain_tiles(self, counts: Frequencies) -> None:
        setting, event, _ = self.question
        self.census = census_of(setting, event)
        self._count_arrangements(self.census)
        self._imagine_games(counts)
        if setting.conditions:
            self.sentences.append(formulas.quotient(self.question))
        elif not self.census.equally_likely:
            self._conclude_from_games(counts)

    # Their steps.

    def _count_arrangements(self, census: Census) -> None:
        setting = self.question.setting
        seen = census.after_sightings
        left = len(census.remaining)
        hits = sum(census.remaining.values())
        self._say("total", total=census.total)
        if seen < census.total:
            key = "seen_swapped" if setting.observation.rules.secret_swaps else "seen"
            self._say(key, sightings=setting.sightings(), out=census.total - seen, left=seen)
        if setting.conditions:
            self._say("known" if left < seen else "known_nothing", out=seen - left, left=left)
        if census.equally_likely:
            key = "count" if left > 1 else "count_one"
            self._say(key, hits=hits, left=left, ratio=self._ratio(hits, left))
        else:
            self._say("unequal", hits=hits, left=left)

    def _follow_tree(self, tree: Tree) -> None:
        for part in tree.levels[0]:
            if part.is_event and part.facts and all(fact.stage == 1 for fact in part.facts):
                with suppress(BadArgument):  # the round may be over, and then no number comes up
                    self._justify_first_fork(tree.setting, part)
                break
        paths = list(tree.root.paths())
        failing = [path for path in paths if not path[-1].value]
        is_of_draws = bool(self.question.quantity.sources) and not self.question.setting.conditions
        if is_of_draws and len(failing) == 1 and len(paths) > _MOST_ALIKE:
            self._take_path_from_one(tree, failing[0])
            return
        event_and_conditions = reduce(and_, tree.shown, self.question.quantity)
        self._add_paths(tree, event_and_conditions, [path for path in paths if path[-1].value])
        if tree.shown:
            not_ruled_out = [path for path in paths if path[-1].value is not None]
            self._add_paths(tree, reduce(and_, tree.shown), not_ruled_out)
        self.sentences += tree.notes()

    def _take_path_from_one(self, tree: Tree, path: tuple[Branch, ...]) -> None:
        opposite = ~self.question.quantity
        self.sentences.append(say("reasons.complement", self._lang, opposite=opposite))
        self._add_paths(tree, opposite, [path])
        self.sentences.append(formulas.taken_from_one(1 - self.answer, self._notation))

    def _justify_first_fork(self, setting: Setting, event: Quantity) -> None:
        """Where the chances of the first fork come from, if the number that comes up decides it."""
        asked = (move(1).number, move(1).space, event)
        landings = outcomes(setting, *asked).chances(*asked)
        chances = {shown: chance for (shown, _, _), chance in landings.items()}
        if len(chances) < len(landings):  # one number can lead to two results
            return
        self._list_numbers(chances)
        on_view = setting.observation.shown
        if on_view and on_view not in chances:
            self._say("on_view", number=on_view)
        hits = [self._to_space(shown, space) for shown, space, favourable in landings if favourable]
        if hits:
            self._say("numbers_fit", what=event, numbers=_either(hits, self._lang))
        else:
            self._say("no_number_fits", what=event)

    def _to_space(self, shown: int, space: int) -> str:
        seen = self.question.setting.observation
        jump = jump_taken(seen.rules.ring, seen.positions[seen.player], shown)
        if jump and jump.end == space and set(seen.legal_actions()) <= set(seen.rules.slots):
            return say("explain.by_jump", self._lang, number=shown, start=jump.start, space=space)
        return say("explain.to_space", self._lang, number=shown, space=space)

    def _list_numbers(self, chances: dict[int, Fraction]) -> None:
        distinct_chances = set(chances.values())
        if len(chances) > 1 and len(distinct_chances) == 1:
            numbers = _either(list(chances), self._lang)
            self._say("numbers_alike", numbers=numbers, chance=self._notation.stated(distinct_chances.pop()))
            return
        with_chances = [
            say("explain.with_chance", self._lang, number=shown, chance=self._notation.stated(chance))
            for shown, chance in chances.items()
        ]
        self._say("numbers", numbers=_either(with_chances, self._lang))

    def _add_paths(self, tree: Tree, event: Quantity, paths: list[tuple[Branch, ...]]) -> None:
        if not paths:
            self._say("no_path", what=event)
        elif len(paths) == 1:
            [path] = paths
            self._say("one_path" if len(path) > 1 else "one_branch", what=event, sum=tree.product_text(path))
        else:
            terms = [prod(branch.chance for branch in path) for path in paths]
            if event.sources and len(terms) > _MOST_ALIKE and len(set(terms)) == 1:
                each, total = self._notation.factor(terms[0]), self._notation.equals(sum(terms), terms[0])
                self._say("paths_alike", what=event, count=len(paths), sum=f"{len(paths)} × {each} {total}")
            else:
                added = self._notation.sum_of(terms)
                if event.sources and len(paths) <= _MOST_ALIKE and min(map(len, paths)) > 1:
                    products = (" × ".join(branch.written for branch in path) for path in paths)
                    added = f"{' + '.join(products)} {sign(*terms)} {added}"
                self._say("paths", what=event, count=len(paths), sum=added)

    def _do_without_tree(self) -> None:
        self._say("no_tree")
        if self.question.setting.conditions:
            self.sentences.append(formulas.quotient(self.question))
            return
        compared = _compared_quantity(self.question.quantity)
        if compared is not None and self.answer != 0:
            with suppress(BadArgument):  # a move that may not be played has no distribution
                self._add_favourable_values(compared)
                return
        self._say("paths_total", value=self._notation.stated(self.answer))

    def _chart(self, compared: Quantity) -> tuple[list[Fraction], list[Fraction]]:
        """Show a quantity's distribution. Gives the chances of the values that fit, and of the others."""
        setting, event, _ = self.question
        joint = outcomes(setting, compared, event).chances(compared, event)
        chances = {value: chance for (value, _), chance in joint.items()}
        self.distribution = Distribution(setting, compared, chances)
        self.favourable = [value for value, is_favourable in joint if is_favourable]
        others = [chances[value] for value, is_favourable in joint if not is_favourable]
        return [chances[value] for value in self.favourable], others

    def _add_favourable_values(self, compared: Quantity) -> None:
        """An event about one quantity is a sum over that quantity's distribution."""
        fitting, others = self._chart(compared)
        by_complement = bool(compared.sources) and len(others) <= MOST_TERMS < len(fitting)
        total = self._notation.sum_of(others if by_complement else fitting, among=[*fitting, *others])
        if not compared.sources:
            self._say("values_fit", quantity=compared, sum=total)
            return
        self._say("by_counting")
        if by_complement:
            self._say("complement", sum=total, worked=self._notation.equals(self.answer, *others))
        else:
            self._say("values_of_draws_fit", of_what=of(compared.text(self._lang), self._lang), sum=total)

    def _imagine_games(self, counts: Frequencies) -> None:
        key = "games_given" if self.question.setting.conditions else "games"
        key += _none_or_all(self.answer, 1)
        self._say(key, games=counts.games, fitting=counts.hits + counts.misses, hits=counts.hits)

    def _conclude_from_games(self, counts: Frequencies) -> None:
        if counts.rounded:
            self._say("so_rounded", value=all_forms(self.answer, self._lang))
        else:
            self._say("so", ratio=self._ratio(counts.hits, counts.hits + counts.misses))

    # Their wording.

    @property
    def _lang(self) -> str | None:
        return self.question.setting.lang

    @property
    def _notation(self) -> Notation:
        return Notation.of(self.question.setting, self.question.quantity)

    def _say(self, key: str, **fields: Any) -> None:
        """Add a sentence. Any may name the event, as `what`, and the conditions, as `known`."""
        setting, quantity, _ = self.question
        filled = {"what": quantity, "known": setting.known(self._lang) if setting.conditions else ""}
        for name, value in fields.items():
            filled[name] = number(value, self._lang) if type(value) is int else value
        self.sentences.append(say(f"explain.{key}", self._lang, **filled))

    def _share(self, part: int, whole: int) -> str:
        return say(f"explain.share{_none_or_all(part, whole)}", self._lang, count=number(part, self._lang))

    def _ratio(self, hits: int, total: int) -> str:
        """The counts as a fraction, and then the answer if that is simpler."""
        is_simplest = total > 1 and (hits, total) == self.answer.as_integer_ratio()
        return f"{hits}/{total}" if is_simplest else f"{hits}/{total} {equals(self.answer, self._lang)}"


def _weighted(chances: Distribution, power: int, total: Fraction, notation: Notation) -> str:
    """The sum of each value, or of its square, times its chance."""
    terms, values = [], []
    for value, chance in first_and_last(list(chances.items())):
        written = bracketed(
            value_text(Fraction(value), notation.lang)
        )  # an event's yes or no counts as 1 or 0
        if power == 2:
            written = f"({written})²" if "/" in written and written[0] != "(" else f"{written}²"
        terms.append(f"{written} × {notation.factor(chance)}")
        values.append(value)
    return notation.sum(terms, total, chances.values(), chances.rest, values)


def _fits_a_slide(tree: Tree) -> bool:
    paths = list(tree.root.paths())
    return len(paths) <= _MOST_ENDS and max(map(len, paths)) <= _MOST_LEVELS


def _compared_quantity(event: Quantity) -> Quantity | None:
    """The quantity in an event such as `total > 12`, which compares just one with plain numbers."""
    quantities = [part for part in event.parts if isinstance(part, Quantity)]
    if len(quantities) != 1 or quantities[0].is_event or EVERY_TILE in event.facts:
        return None
    return quantities[0]


def _either(options: Sequence[Any], lang: str | None) -> str:
    *others, last = map(str, options)
    return say("events.or", lang, first=", ".join(others), second=last) if others else last


def _none_or_all(part: int | Fraction, whole: int) -> str:
    """The ending of a catalogue key, since "0 of 40" and "40 of 40" are better said in words."""
    if part == 0:
        return "_none"
    return "_all" if part == whole else ""
