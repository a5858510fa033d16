"""A game on a phone and on the projector. Both are drawn as the board draws them, from what is in view."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from tiles_widget.classroom.classes.forecasts import EVENTS, points
from tiles_widget.classroom.rooms.activities.game import ClassGame
from tiles_widget.classroom.rooms.activities.teams import WATCHING
from tiles_widget.drawing.board.scene import moving_frame
from tiles_widget.drawing.board.tabletop import Badge
from tiles_widget.drawing.svg import Node, el
from tiles_widget.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import fraction_and_percent

from . import calibration, parts
from .parts import button, note, switch
from .scene_types import PhoneActivity, SeatPanel, SharedBoard, StageButton, StageMenu, StageScene


def on_phone(playing: ClassGame, student: int, lang: str) -> PhoneActivity:
    game = playing.game
    if game is None:
        return {"note": say("phone.wait", lang)}
    seat = playing.seats.get(student, WATCHING)
    votes = playing.voting_seat == seat
    board = playing.drawn_once((lang, votes), lambda: _board(playing, game, lang, may_act=votes))
    scene: PhoneActivity = {"board": board, "seat": _seat_panel(playing, game, student, lang)}
    if _shows_scores(playing):
        scene["calibration"] = playing.drawn_once(lang, lambda: calibration.picture(playing, lang))
    return scene


def _shows_scores(playing: ClassGame) -> bool:
    return bool(playing.lifts) and (playing.is_over or playing.state["revealed"])


def _board(
    playing: ClassGame, game: Game, lang: str, *, may_act: bool, votes: Counter[str] | None = None
) -> SharedBoard:
    badges = {action: Badge(str(count), best=False) for action, count in (votes or {}).items()}
    if playing.chosen:
        badges = {playing.chosen: Badge("?", best=False, ringed=True)}
    view = replace(playing.view, lang=lang, only_watches=not may_act, badges=badges)
    if _shows_scores(playing):  # they take the odds' place
        view = replace(view, show_odds=False)
    frame = moving_frame(game, view, stepped=playing.has_stepped)
    if playing.chosen:
        name = names_of(game.players, lang)[game.state.player]
        frame["prompt"] = say("room.will_lift", lang, name=name, slot=playing.chosen)
    return {**frame, "revision": playing.turn, "pin": say("controls.pin", lang)}


def _forecast_question(playing: ClassGame, lang: str) -> str:
    return say(f"room.chance_{playing.event}", lang, slot=playing.chosen)


def _seat_panel(playing: ClassGame, game: Game, student: int, lang: str) -> SeatPanel:
    seat = playing.seats.get(student, WATCHING)
    team = playing.team(seat)
    who = say("phone.watching", lang)
    if seat != WATCHING:
        name = names_of(game.players, lang)[seat]
        who = say("phone.in_team" if len(team) > 1 else "phone.in_seat", lang, name=name, count=len(team))
    given = playing.forecasts[playing.turn].get(student) if playing.chosen else None
    said = ""
    if given is not None:
        said = say("phone.forecast_given", lang, percent=percent(Fraction(given, 100), lang))
    elif playing.voting_seat == seat:
        said = _about_the_vote(playing, game, student, len(team), lang)
    return {
        "team": who,
        "note": said,
        "forecast": _forecast_question(playing, lang) if playing.chosen and given is None else "",
        "score": playing.drawn_once((lang, "score", student), lambda: _score(playing, student, lang)),
    }


def _about_the_vote(playing: ClassGame, game: Game, student: int, team_size: int, lang: str) -> str:
    if (vote := playing.votes.get(student)) is None:
        return say("phone.your_vote" if team_size > 1 else "phone.your_move", lang)
    action = vote if vote in game.rules.slots else say(f"phone.vote_{vote}", lang)
    return say("phone.voted", lang, action=action)


def _score(playing: ClassGame, student: int, lang: str) -> list[str]:
    scores = playing.scores(student)
    if not scores:
        return []
    lines = [say("phone.points", lang, points=number(sum(scores), lang), count=len(scores))]
    latest = playing.lifts[-1]
    if _was_just_lifted(playing) and (given := playing.forecasts[latest.turn].get(student)) is not None:
        said = say(
            "phone.scored",
            lang,
            percent=percent(Fraction(given, 100), lang),
            points=number(points(given, latest.happened), lang),
        )
        lines.insert(0, f"{_outcome(playing, lang)} {said}")
    return lines


def _was_just_lifted(playing: ClassGame) -> bool:
    """Whether the latest lift that the class forecast is the one whose tile is on view."""
    if not playing.lifts or not playing.game or playing.chosen:  # it would be taken for the next one's chance
        return False
    since = playing.turn - playing.lifts[-1].turn
    return since == 1 or (since == 2 and playing.game.at(playing.game.step).action in ("take", "leave"))


def _outcome(playing: ClassGame, lang: str) -> str:
    lift = playing.lifts[-1]
    what = say(f"room.{'was' if lift.happened else 'was_not'}_{lift.event}", lang, slot=lift.slot)
    return f"{what} {say('room.chance_was', lang, exact=fraction_and_percent(lift.exact, lang))}"


def on_stage(playing: ClassGame, lang: str) -> StageScene:
    game, stage = playing.game, parts.empty_stage(playing)
    if game is None:
        return {**stage, "content": [note(say("room.run_the_games_cell", lang))]}
    connected, votes = playing.members.connected, playing.counted_votes()
    done: set[int] = set()
    expected: set[int] = set()
    if playing.chosen:
        done = set(playing.forecasts[playing.turn])
        expected = connected | done
        stage["title"] = _forecast_question(playing, lang)
    elif playing.voting_seat is not None:
        done = set(votes)
        expected = connected.intersection(playing.team(playing.voting_seat)) | done
    if expected:
        key = "room.have_forecast" if playing.chosen else "room.have_voted"
        stage["count"] = say(key, lang, count=len(done), total=len(expected))
        stage["share"] = len(done) / len(expected)
    return {
        **stage,
        "board": _board(playing, game, lang, may_act=not playing.chosen, votes=Counter(votes.values())),
        "content": [*_content(playing, game, lang), *parts.awaited(playing, expected - done, lang)],
        "forecast": _forecast_menu(playing, lang),
        "buttons": _buttons(playing, lang),
    }


def _content(playing: ClassGame, game: Game, lang: str) -> list[Node]:
    content = [el("p", playing.trouble.text(lang), class_="tw-notice")] if playing.trouble else []
    if _shows_scores(playing):
        if "names" in playing.opened:
            content.append(calibration.best_forecasters(playing, lang))
        return [*content, calibration.picture(playing, lang)]
    if _was_just_lifted(playing) and (given := playing.forecasts[playing.lifts[-1].turn]):
        average = percent(Fraction(sum(given.values()), 100 * len(given)), lang, 0)
        said = say("room.class_said", lang, percent=average)
        content.append(el("p", f"{_outcome(playing, lang)} {said}", class_="tw-outcome-of-lift"))
    if "names" in playing.opened:
        for seat, name in enumerate(names_of(game.players, lang)):
            if team := playing.team(seat):
                content.append(el("p", el("b", f"{name}: "), parts.names(playing, team)))
    return content


def _forecast_menu(playing: ClassGame, lang: str) -> StageMenu:
    return {
        "label": say("room.forecast", lang),
        "value": playing.event or "none",
        "choices": [
            {"value": each, "label": say(f"room.forecast_{each}", lang)} for each in ("none", *EVENTS)
        ],
    }


def _buttons(playing: ClassGame, lang: str) -> list[StageButton]:
    buttons = []
    if playing.chosen:
        buttons.append(button("go_on", say("room.lift_now", lang, slot=playing.chosen), primary=True))
    elif playing.counted_votes():
        buttons.append(button("go_on", say("room.close_vote", lang), primary=True))
    if playing.lifts and not playing.is_over:
        is_shown = bool(playing.state["revealed"])
        scores = button("hide_scores" if is_shown else "reveal", say("room.show_calibration", lang))
        buttons.append({**scores, "pressed": is_shown})
    return [*buttons, switch(playing, "names", lang)]
