"""What an experiment's apparatus shows is what its trial drew."""

import re
from math import atan2, degrees

import pytest
from viewing import text_in

import tiles_widget as tw
from tiles_widget.drawing.colours import colour_named
from tiles_widget.drawing.pictures import picture as picture_of

MARBLES = tw.bag({"red": 4, "blue": 3})
RED, BLUE = colour_named("red")[0], colour_named("blue")[0]
SHELLS = tw.position(rules=tw.Rules(tiles=(1, 1, 6))).belief()


def nodes(node, kind):
    """Those with this tag, or with this class."""
    if isinstance(node, str):
        return []
    is_one = node[0] == kind or kind in node[1].get("class", "").split()
    return [*([node] if is_one else []), *(each for child in node[2] for each in nodes(child, kind))]


def latest(trying):
    trying.run(1)
    return trying.scene["shown"][-1]["picture"]


def colours(picture, kind):
    return [nodes(each, "circle")[0][1]["fill"] for each in nodes(picture, kind)]


def test_marbles_that_stay_out_are_gone_from_the_bag():
    trying = tw.experiment(MARBLES.draw(3).count("red"), seed=1)
    for _ in range(20):
        picture = latest(trying)
        reds = trying.values[-1]
        assert sorted(colours(picture, "tw-thing")) == sorted([RED] * reds + [BLUE] * (3 - reds))
        assert sorted(colours(picture, "tw-is-gone")) == sorted(colours(picture, "tw-thing"))
    assert "none is put back" in text_in(picture) and not nodes(picture, "tw-returns")


def test_marbles_that_are_put_back_are_seen_to_go_back():
    picture = latest(tw.experiment(MARBLES.draw(9, replace=True).count("red"), seed=1))
    assert colours(picture, "tw-returns") == colours(picture, "tw-thing")
    assert len(nodes(picture, "tw-is-away")) == 9 and not nodes(picture, "tw-is-gone")


def test_the_pips_add_up_to_the_total():
    trying = tw.experiment(tw.die(6).draw(3).total, seed=1)
    for _ in range(20):
        assert len(nodes(latest(trying), "circle")) == trying.values[-1]


def test_a_spinner_has_true_sectors_and_stops_in_the_one_that_came_up():
    trying = tw.experiment(tw.bag({1: 0.6, 2: 0.3, 3: 0.1}).draw(), seed=1)
    sectors = {1: (0, 216), 2: (216, 324), 3: (324, 360)}
    for _ in range(30):
        picture = latest(trying)
        [arrow] = nodes(picture, "tw-spins")
        start, end = sectors[trying.values[-1]]
        assert start < float(re.search(r"rotate\((.*)deg", arrow[1]["style"])[1]) % 360 < end
    corners = [re.match(r"M0 0L(\S+) (\S+?)A", each[1]["d"]) for each in nodes(picture, "path")[:3]]
    assert [round(degrees(atan2(float(at[1]), -float(at[2])))) % 360 for at in corners] == [0, 216, 324]


def test_only_the_urn_that_was_picked_is_shown():
    urn = tw.where(tw.coin().draw() == "heads", tw.bag({"red": 2}), tw.bag({"blue": 2}))
    trying = tw.experiment(urn.draw() == "red", seed=1)
    for _ in range(10):
        fills = {each[1]["fill"] for each in nodes(latest(trying), "circle")}
        assert fills & {RED, BLUE} == {RED if trying.values[-1] else BLUE}


@pytest.mark.parametrize("news", [SHELLS.host("B", picked="A", prize=6), SHELLS.given(tw.tile("B") == 1)])
def test_one_prize_is_under_one_cup_and_she_lifts_the_others(news):
    trying = tw.experiment(news.p(tw.tile("C") == 6), seed=1)
    for _ in range(20):
        picture = latest(trying)
        under = [text_in(each) for each in nodes(picture, "tw-thing")]
        assert under == (["1", "1", "6"] if trying.values[-1] else ["6", "1", "1"])
        assert [box[1]["aria-label"] for box in nodes(picture, "input")] == ["Lift cup A", "Lift cup C"]
    assert trying.scene["shown"][-1]["waits"]
    trying.run(10)
    assert not any(each["waits"] for each in trying.scene["shown"])


def test_tiles_with_no_prize_have_no_cups():
    picture = latest(trying := tw.experiment(tw.tile("C"), seed=1))
    assert not nodes(picture, "tw-cup")
    assert [text_in(each) for each in nodes(picture, "tw-thing")] == [str(trying.values[-1])]


def test_the_cards_are_those_of_the_hand():
    trying = tw.experiment(tw.deck().draw(13).suit.count("hearts"), seed=1)
    for _ in range(10):
        cards = [text_in(each) for each in nodes(latest(trying), "tw-thing")]
        assert (len(set(cards)), sum("♥" in card for card in cards)) == (13, trying.values[-1])


def test_a_wait_shows_no_draw_that_it_does_not_know():
    for_an_ace = tw.experiment(tw.bag({"ace": 4, "other": 8}).until("ace"), seed=1)
    for_a_six, for_three = (tw.experiment(tw.die(6).until(6, count), seed=1) for count in (1, 3))
    for _ in range(20):
        aces, six, three = (
            [text_in(each) for each in nodes(latest(trying), "tw-thing")]
            for trying in (for_an_ace, for_a_six, for_three)
        )
        assert aces == ["O"] * (for_an_ace.values[-1] - 1) + ["A"]
        assert six in (["no"] * (for_a_six.values[-1] - 1) + ["yes"], [f"{for_a_six.values[-1]} rolls"])
        assert three == [f"{for_three.values[-1]} rolls"]


def test_a_bag_alone_shows_every_marble_with_a_letter_for_print():
    drawn = picture_of(tw.bag({"black": 2, "blue": 3, "red": 1}))
    marks = [text_in(each) for each in nodes(drawn, "text")]
    assert marks[:6] == ["A", "A", "U", "U", "U", "R"] and marks[6:10] == ["A", "black", "U", "blue"]
    assert len(nodes(picture_of(tw.die(6)), "circle")) == 21
    assert len(nodes(picture_of(tw.deck()), "rect")) == 52 + 1  # one is the paper
    assert picture_of(tw.die(1_000_000)) is None


def test_a_batch_speeds_up_and_its_count_keeps_pace():
    trying = tw.experiment(tw.die(6).draw() <= 3, seed=1)
    trying.run(100)
    shown = trying.scene["shown"]
    seconds = [each["seconds"] for each in shown]
    assert seconds == sorted(seconds, reverse=True) and seconds[0] >= 1 and sum(seconds) < 4
    for count, each in enumerate(shown[1:], 1):
        assert each["before"].startswith(f"{sum(trying.values[:count])} of {count} trial")
    assert "Trial 100:" in text_in(shown[-1]["picture"])


@pytest.mark.parametrize(
    "question",
    [
        tw.bag([f"<b>name {each}</b>" for each in range(40)]).draw(30)[0] == "<b>name 1</b>",
        tw.die(1_000_000).draw(1000).mean,
        tw.coin().draw(1000).count("heads"),
        tw.deck().draw(40).suit.count("hearts"),
        sum(tw.die(2).draw() for _ in range(12)),
    ],
)
def test_too_many_things_make_a_short_row(question):
    picture = latest(tw.experiment(question, seed=1))
    assert 0 < len(nodes(picture, "tw-thing")) <= 40 and "…" in text_in(picture)
