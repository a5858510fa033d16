"""On a phone 360 px wide, all that a lesson can show is whole, and no text is under 12 px.

The student's view is painted in a blank page, from the scenes that Python makes.
"""

import json

import nbformat
import pytest
from fitting import FONTS

import tiles_widget as tw
from tiles_widget.classroom.lessons.pictures import as_html
from tiles_widget.hosting.widget import static_file

VISIT = "a visit"
_START = """async ([bundle, visit]) => {
    globalThis.tilesWidgetVisit = visit;
    const view = await import(URL.createObjectURL(new Blob([bundle], { type: "text/javascript" })));
    let leave;
    window.show = scene => {
        const traits = { scene: JSON.stringify([JSON.parse(scene)]), backdrop: "{}" };
        const model = { get: name => traits[name], on() {}, off() {}, send() {} };
        leave?.();
        leave = view.default.render({ model, el: document.querySelector("main") });
    };
}"""
# The list of moves is a strip that is meant to scroll.
_FAULTS = """() => {
    const found = [], slack = 1.5, root = document.querySelector(".tw-screen");
    const counts = box => box.checkVisibility({ visibilityProperty: true }) && !box.closest(".tw-spoken");
    for (const box of [document.documentElement, root, ...root.querySelectorAll("*")]) {
        const scrolls = box.contains(root) || /auto|scroll/.test(getComputedStyle(box).overflowX);
        if (scrolls && counts(box) && !box.matches(".tw-moves") && box.scrollWidth > box.clientWidth + slack)
            found.push(`scrolls: ${box.className} ${box.textContent.slice(0, 40)}`);
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
        const { data, parentElement: parent } = texts.currentNode;
        range.selectNodeContents(texts.currentNode);
        const drawn = range.getBoundingClientRect();
        if (!data.trim() || !drawn.width || !counts(parent)) continue;
        const zoom = parent.getScreenCTM?.() ?? { a: 1, b: 0 };
        const size = parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(zoom.a, zoom.b);
        if (size < 11.995) found.push(`${size.toFixed(1)} px: ${data}`);
        for (let box = parent; root.contains(box) && !parent.closest(".tw-moves"); box = box.parentElement) {
            const { display, overflow } = getComputedStyle(box);
            const { left, right } = box.getBoundingClientRect();
            const isBox = box instanceof SVGElement
                ? overflow === "hidden" : !/^(inline|contents)$/.test(display);
            if (isBox && !box.closest("math") && (drawn.left < left - slack || drawn.right > right + slack))
                found.push(`cut off: ${data}`);
        }
    }
    return [...new Set(found)];
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        style = f"body{{margin:7px;--jp-ui-font-family:'{FONTS['wide']}'}}{static_file('widgets.css')}"
        page.set_content(f"<!doctype html><style>{style}</style><main></main>")
        page.evaluate(_START, [static_file("lesson.js"), VISIT])

    def faults(self, scene):
        """A board is looked at with the odds of a cap on it, and with each of its panels."""
        self.page.evaluate("scene => show(scene)", json.dumps(scene))
        found = self._look()
        if scene["screen"]["kind"] == "board":
            for each in self.page.locator("[data-slot][aria-disabled=false]").all()[:1]:
                each.dispatch_event("pointerover")
                found += self._look()
            for tab in self.page.locator(".tw-tabs button").all()[1:]:
                tab.dispatch_event("click")
                found += self._look()
        return found

    def _look(self):
        return self.page.evaluate(_FAULTS)


@pytest.fixture(scope="module")
def phone(browser):
    window = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}
    with browser.new_context(**window) as context:
        yield Phone(context.new_page())


@pytest.fixture(autouse=True)
def in_a_folder_for_journals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def signed_in(view):
    view.carry_out({"type": "sign_in", "name": "Ana", "visit": VISIT})
    return view


def scenes_of(view, most_trials=100):
    """Every screen as she comes to it, and after each thing that she does there."""
    for index, screen in enumerate(view.content.screens):
        view.carry_out({"type": "go", "screen": index, "visit": VISIT})
        yield view.scene
        for message in work_on(screen, lambda: view.scene["screen"]["activity"], most_trials):
            view.carry_out({"type": "work", "screen": index, "message": message, "visit": VISIT})
            yield view.scene


def work_on(screen, shown, most_trials):
    if screen.kind == "question":
        answer = screen.quiz.right_choice or screen.quiz.answer
        yield {"type": "commit", "guess": answer.spelling, "reason": "I counted the ways that it can happen."}
        assert shown()["result"]
    elif screen.kind == "experiment":
        for count in 1, min(most_trials, shown()["batches"][-1]["count"]):
            yield {"type": "run", "count": count}
        for menu in shown()["menus"]:
            charts = menu["options"][1:] if menu["name"] == "chart" else []
            yield from ({"type": "choose", "name": "chart", "value": each["value"]} for each in charts)
    elif screen.kind == "board":
        for key in [each["key"] for each in shown()["ready"]][:1]:
            yield {"type": "pin", "key": key, "pinned": True}
        for slot in list(shown()["landings"])[:1]:
            yield {"type": "act", "action": slot, "revision": shown()["revision"]}
        yield {"type": "set", "as_percent": True}


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize("number", range(1, 11))
def test_every_screen_of_a_lesson(phone, number, lang):
    found = {
        f"screen {scene['screen']['index'] + 1}, {fault}"
        for scene in scenes_of(signed_in(tw.lesson(number, lang)))
        for fault in phone.faults(scene)
    }
    assert sorted(found) == []


TEACHERS_CELLS = [
    "import tiles_widget as tw",
    "tw.experiment(tw.die(6).draw(10).mean)",
    "game = tw.Game([tw.bots.Greedy()] * 3, seed=1)\ngame.play_bots()\ntw.play(game)",
]


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_samples_and_a_finished_game_with_its_coach(phone, tmp_path, lang):
    cells = [nbformat.v4.new_code_cell(each) for each in TEACHERS_CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "own.ipynb")
    view = signed_in(tw.lesson(tmp_path / "own.ipynb", lang))
    found = [fault for scene in scenes_of(view, 10_000) for fault in phone.faults(scene)]
    view.carry_out({"type": "go", "screen": 1, "visit": VISIT})
    for message, part in (
        ({"type": "set", "coach": True}, ".tw-coach > svg"),
        ({"type": "skill", "open": True}, ".tw-skill-result"),
    ):
        view.carry_out({"type": "work", "screen": 1, "message": message, "visit": VISIT})
        found += phone.faults(view.scene)
        assert phone.page.locator(part).is_visible()
    assert found == []


def _belief():
    return tw.Game(seed=1).belief()


def _skill():
    game = tw.Game([tw.bots.Greedy(), tw.bots.Random()], seed=1)
    game.play_bots()
    return tw.skill_test(game, 0)


def _simulated():
    return tw.simulate(2, games=200, seed=1)


def _compared():
    return tw.compare(
        {"As in the box": tw.Rules(), "With no extra move at all": tw.Rules(extra_move="none")},
        games=100,
        seed=1,
    )


SMALL = tw.Rules(tiles=[1, 2, 3])
TEACHERS_PICTURES = {
    "ring": tw.Board,
    "rules": lambda: tw.Rules(secret_swaps=1, extra_move="none"),
    "game": lambda: tw.Game(["Maria Eduarda dos Santos", "Bruno"], seed=1),
    "odds": _belief,
    "deep tree": lambda: _belief().tree(tw.moves(3).all_yellow),
    "shallow tree": lambda: _belief().tree(tw.tile("B") <= 4),
    "arrangements": lambda: (
        _belief().given(tw.tile("B") == 1).given(tw.tile("C") == 2).explain(tw.tile("D") > 4)
    ),
    "table of 6 by 6": lambda: _belief().table(tw.tile("B"), tw.tile("C")),
    "histogram": lambda: _belief().distribution(tw.die(6).draw(3).total),
    "long histogram": lambda: _belief().distribution(tw.die(6).draw(30).total),
    "skill": _skill,
    "simulation": _simulated,
    "heat map": lambda: _simulated().landings,
    "plot": lambda: _simulated().plot(),
    "comparison": _compared,
    "plot of a comparison": lambda: _compared().plot(),
    "solution": lambda: tw.solve(SMALL, players=1),
    "turns by number": lambda: tw.solve(SMALL, players=1).turns_by_number(),
}


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_a_teachers_own_pictures(phone, lang):
    scene, found = signed_in(tw.lesson(2, lang)).scene, []
    tw.set_language(lang)
    for name, make in TEACHERS_PICTURES.items():
        picture = as_html(make())
        assert picture.startswith('<div class="tw-sheet">'), name  # the type in an image cannot be measured
        screen = {**scene["screen"], "kind": "picture", "picture": picture}
        found += [f"{name}, {fault}" for fault in phone.faults({**scene, "screen": screen})]
    assert found == []
