"""The test of skill that opens on the board at the end of a game."""

from dataclasses import replace

from tiles_widget.coach.skill import SkillTest, skill_test
from tiles_widget.drawing.results.skill import place_chart, write_findings, write_notes
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.game import Game
from tiles_widget.game.game import as_played
from tiles_widget.game.seats import names_of, peoples_seats
from tiles_widget.support.checks import whole
from tiles_widget.text import say

from .messages import SkillMessage
from .scene import SkillScene

_CHART_WIDTH = 400  # narrow, so that its type can still be read on a phone


class BoardSkill:
    """Nothing is worked out until the button is pressed, and then only once for each press."""

    def __init__(self) -> None:
        self._test: SkillTest | None = None
        self._seat = 0
        self._lifters: list[int] = []

    def handle(self, message: SkillMessage, game: Game) -> None:
        if not message["open"] or game.state.phase != "game_over":
            self.close()
            return
        game = as_played(game)
        steps = map(game.at, range(game.step + 1))
        lifters = sorted({step.player for step in steps if step.number})
        people = [seat for seat in peoples_seats(game.players) if seat in lifters]
        seat = whole("seat", message.get("seat", (people or lifters or [0])[0]), 0, len(game.players) - 1)
        self._test, self._seat, self._lifters = skill_test(game, seat), seat, lifters

    def close(self) -> None:
        self._test = None

    def scene(self, game: Game, lang: str) -> SkillScene | None:
        if not self._test:
            return None
        names = names_of(game.players, lang)
        test = replace(self._test, name=names[self._seat], lang=lang)
        words, chart = Sheet(), Sheet(_CHART_WIDTH)
        write_findings(words, test)
        write_notes(words, test)
        if game.line is not game.lines[0]:
            words.write(say("skill.as_played", lang))
        place_chart(chart, test)
        return {
            "players": [{"seat": seat, "name": names[seat]} for seat in self._lifters],
            "seat": self._seat,
            "words": words.flowing(),
            "chart": chart.flowing(),
        }
