"""How good the class's forecasts were: when we said 70%, how often did it happen?"""

from fractions import Fraction
from math import sqrt

from tiles_widget.classroom.classes.forecasts import Band, calibration
from tiles_widget.classroom.rooms.activities.game import ClassGame
from tiles_widget.drawing.axes import Scale, grid, line
from tiles_widget.drawing.svg import ACCENT, FONT, MUTED, WARM, Node, el, text
from tiles_widget.text import number, percent, say

_WIDTH, _HEIGHT = 420, 290
_LEFT, _TOP, _RIGHT, _BOTTOM = 74, 16, 396, 236
_MOST_NAMES = 5


def picture(playing: ClassGame, lang: str) -> Node:
    bands = calibration(playing.lifts, playing.forecasts)
    forecast_lifts = sum(bool(playing.forecasts[lift.turn]) for lift in playing.lifts)
    commonest = sorted(bands, key=lambda band: -band.given)[:2]
    told = {*commonest, *sorted(bands, key=_surprise)[-1:]}
    return el(
        "div",
        el("h4", say("room.calibration", lang)),
        _chart(bands, lang),
        *(el("p", _sentence(band, lang)) for band in sorted(told)),
        el("p", say("room.calibration_help", lang, count=forecast_lifts), class_="tw-muted"),
        class_="tw-calibration",
    )


def _surprise(band: Band) -> float:
    """How far it lies from the line, allowing for how few forecasts it may have."""
    return abs(band.came_true / band.given - band.said / 100) * sqrt(band.given)


def _sentence(band: Band, lang: str) -> str:
    return say(
        "room.when_we_said",
        lang,
        said=percent(Fraction(band.said, 100), lang),
        hits=band.came_true,
        count=band.given,
        share=percent(Fraction(band.came_true, band.given), lang, 0),
    )


def _chart(bands: list[Band], lang: str) -> Node:
    across, up = Scale(0, 1, _LEFT, _RIGHT), Scale(0, 1, _BOTTOM, _TOP)
    marks = {quarter / 4: percent(Fraction(quarter, 4), lang) for quarter in range(5)}
    nodes = grid(marks, up, _LEFT, _RIGHT, 14, width=0.7)
    nodes += [text(across.at(value), _BOTTOM + 20, label, 14, MUTED) for value, label in marks.items()]
    nodes.append(text((_LEFT + _RIGHT) / 2, _HEIGHT - 12, say("room.axis_said", lang), 15, MUTED))
    turned = f"translate(10 {(_TOP + _BOTTOM) // 2}) rotate(-90)"
    nodes.append(text(0, 0, say("room.axis_happened", lang), 15, MUTED, transform=turned))
    nodes.append(line([(_LEFT, _BOTTOM), (_RIGHT, _TOP)], {"stroke": WARM, "stroke_dasharray": "6 4"}))
    most = max((band.given for band in bands), default=1)
    for said, given, came_true in bands:
        x, y = across.at(said / 100), up.at(came_true / given)
        nodes.append(el("circle", cx=x, cy=y, r=max(3.0, 11 * sqrt(given / most)), fill=ACCENT, opacity=0.85))
    spoken = " ".join(_sentence(band, lang) for band in bands)
    return el(
        "svg", *nodes, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", font_family=FONT, role="img", aria_label=spoken
    )


def best_forecasters(playing: ClassGame, lang: str) -> Node:
    totals = [(sum(playing.scores(student.id)), student.name) for student in playing.members.students]
    best = sorted((entry for entry in totals if entry[0]), key=lambda entry: -entry[0])[:_MOST_NAMES]
    listed = ", ".join(f"{name} ({number(total, lang)})" for total, name in best)
    return el("p", say("room.best_forecasters", lang, names=listed))
