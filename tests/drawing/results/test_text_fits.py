"""Text is measured here in DejaVu Sans, which matplotlib carries, and which many Linux desktops show."""

import string
from functools import cache
from xml.etree import ElementTree

import pytest
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

import tiles_widget as tw
from tiles_widget import moves, tile
from tiles_widget.drawing.svg import markup, text_width, wrap

pytestmark = pytest.mark.slow
SVG = "{http://www.w3.org/2000/svg}"
LONG_NAME = "o prêmio que todo mundo quer ganhar está mesmo embaixo da tampa marcada com C"


@cache
def font(weight):
    return FT2Font(font_manager.findfont(font_manager.FontProperties(family="DejaVu Sans", weight=weight)))


def measured(words, size, weight="normal"):
    face = font(weight)
    advances = [face.load_char(ord(letter), LoadFlags.NO_SCALE).linearHoriAdvance for letter in words]
    return size * sum(advances) / face.units_per_EM


def extent(text):
    """The left and the right edge of a text."""
    weight = "bold" if int(text.get("font-weight", 400)) >= 600 else "normal"
    width = measured("".join(text.itertext()).strip(), float(text.get("font-size")), weight)
    left = float(text.get("x")) - width * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
    return left, left + width


def overflowing(result):
    """The texts that stick out of the box that they start in, or out of the picture."""
    picture = ElementTree.fromstring(markup(result._repr_html_().picture))
    found = []
    for group in [picture, *picture.findall(f"{SVG}g")]:
        room = float(picture.get("width")) - (0 if group is picture else 16)
        boxes = [box for box in group.findall(f"{SVG}rect") if box.get("rx") == "6"]
        for text in group.findall(f"{SVG}text"):
            (left, right), limits = extent(text), [(-16, room)]
            for box in boxes:
                x, y, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
                if x < float(text.get("x")) < x + width and y < float(text.get("y")) < y + height:
                    limits.append((x, x + width))
            if any(left < low or right > high for low, high in limits):
                found.append("".join(text.itertext()))
    return found


def shells():
    return tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief().host("B", picked="A", prize=6)


RESULTS = {
    "host": lambda: shells().explain((tile("C") == 6).named("o prêmio está em C")),
    "long name": lambda: shells().explain((tile("C") == 6).named(LONG_NAME)),
    "one long word": lambda: shells().explain((tile("C") == 6).named("W" * 60)),
    "arrangements": lambda: (
        tw.position({"B": 2, "E": 6}).belief().explain(tile("C").odd, given=tile("D") > 1)
    ),
    "marks": lambda: tw.position({"B": 2}).belief().explain(tile("C").even, given=tile("E").even),
    "tree": lambda: tw.Game().belief().with_die().tree(moves(3).all_yellow),
    "bars": lambda: tw.Game().belief().beside_die(tile("C") + tile("D")),
    "wide tree": lambda: tw.Game().belief().tree(moves(4).yellows >= 2),
    "histogram": lambda: tw.Game().belief().distribution(tile("A") * tile("B") * 1000 + tile("C")),
    "simulation": lambda: tw.simulate(games=20, seed=1),
    "table": lambda: tw.Game().belief().independent(tile("C").even, tile("D")),
    "solution": lambda: tw.solve(tw.Rules(board=tw.Board(length=8), tiles=(1, 2, 3))),
}


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize("name", RESULTS)
def test_text_stays_in_its_box(name, lang):
    tw.set_language(lang)
    assert overflowing(RESULTS[name]()) == []


def test_no_letter_is_wider_than_its_estimate():
    letters = string.ascii_letters + string.digits + string.punctuation + " áâãçéêíóõúÁÉÇ×÷−≈≠≤≥±→✓…“”"
    assert [letter for letter in letters if measured(letter, 100) > text_width(letter, 100)] == []


def test_a_word_longer_than_a_line_is_cut_and_loses_nothing():
    lines = wrap("m" * 25, 10, 100)
    assert lines == ["m" * 10, "m" * 10, "m" * 5]
