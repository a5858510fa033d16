"""On a projector of 1280 by 720, all that a lesson shows is in view, with no scrolling.

The widget is painted in a blank page, from the scenes that Python makes.
"""

import json

import pytest
from fitting import FONTS
from phones import HOST, Phone
from viewing import order, tell

import tiles_widget as tw
from tiles_widget.classroom.rooms import guards
from tiles_widget.hosting.widget import static_file

_START = """async ([bundle, scene]) => {
    const view = await import(URL.createObjectURL(new Blob([bundle], { type: "text/javascript" })));
    const traits = { backdrop: "{}" }, listeners = [];
    const on = (name, listener) => name === "change:scene" && listeners.push(listener);
    const frame = () => new Promise(requestAnimationFrame);
    window.show = async scene => {
        traits.scene = `[${scene}]`;
        for (const listener of listeners) listener();
        await frame(), await frame();
    };
    await show(scene);
    const model = { get: name => traits[name], on, off() {}, send() {} };
    view.default.render({ model, el: document.querySelector("main") });
}"""
_FAULTS = """() => {
    const found = [], shell = document.querySelector(".tw:fullscreen"), fit = shell.querySelector(".tw-fit");
    for (const box of [shell, fit, ...fit.querySelectorAll("*")]) {
        const scrolls = /auto|scroll/.test(getComputedStyle(box).overflow) || box === shell;
        const over = Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
        if (scrolls && over > 1 && !box.matches(".tw-moves")) found.push(`scrolls: ${box.className}`);
    }
    const size = parseFloat(getComputedStyle(fit.firstElementChild).fontSize);
    return size < 14 ? [...found, `${size} px`] : found;
}"""
REASON = "Because there are six tiles, and one of them has been seen already"


@pytest.fixture
def projector(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce") as context:
        page = context.new_page()
        style = f"body{{--jp-ui-font-family:'{FONTS['wide']}'}}{static_file('widgets.css')}"
        page.set_content(f"<!doctype html><style>{style}</style><main></main>")

        def showing(widget, bundle):
            page.evaluate(_START, [static_file(bundle), json.dumps(widget.scene)])
            page.get_by_title(widget.scene["shell"]["projector"]).click()
            page.wait_for_selector(".tw:fullscreen")

            def faults():
                widget.redraw()
                page.evaluate("scene => show(scene)", json.dumps(widget.scene))
                return page.evaluate(_FAULTS)

            return faults

        yield showing


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(guards, "MESSAGES_AT_ONCE", 1000)
    return tw.room(host=HOST, port=0, name="9C")


@pytest.fixture
def join(room):
    phones = []

    def joined(count):
        phones.extend(Phone(room.url).join(f"Student {number}") for number in range(count))
        return phones

    yield joined
    for phone in phones:
        phone.socket.close()


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize("number", range(1, 11))
def test_every_screen_of_a_lesson(projector, room, join, number, lang):
    room.lang, phones, lesson = lang, join(5), tw.lesson(number, lang)
    faults, found = projector(room.teach(lesson), "room.js"), []
    while room.scene["deck"]["next"]:
        room.next()
        shown, at = phones[0].sees(), room.scene["deck"]["at"]
        if shown["question"] and not shown["result"]:
            guesses = [each["value"] for each in shown["question"]["choices"]] or [
                "1/2",
                "1/6",
                "2/3",
                "1",
                "0",
            ]
            if blanks := lesson.content.screens[at].quiz.blanks:
                right = [each.answer.spelling for each in blanks]
                guesses = ["; ".join(right[turn:] + right[:turn]) for turn in range(len(right))]
            for place, phone in enumerate(phones):
                assert phone.answer(guesses[place % len(guesses)], REASON) is None
        elif shown["experiment"]:
            order(room, "run", count=100)
        elif room.scene["screen"]["kind"] == "experiment":
            tell(room, type="work", screen=at, message={"type": "run", "count": 100})
        found += [f"screen {at + 1}, {fault}" for fault in faults()]
    room.own_pace = True
    assert found + faults() == []


@pytest.mark.parametrize("in_a_lesson", [True, False])
def test_five_kinds_of_hands_and_the_reasons_of_thirty(projector, room, join, in_a_lesson):
    lesson = tw.lesson(2)
    question = next(each for each in lesson.questions if each.quiz.ask_why)
    if in_a_lesson:
        room.teach(lesson)
        tell(room, type="jump", screen=[each.prediction for each in lesson.content.screens].index(question))
    else:
        room.ask(question)
    faults = projector(room, "room.js")
    for place, phone in enumerate(join(30)):
        phone.answer(f"1/{place % 4 + 1}", REASON if place else REASON * 7)
    order(room, "open", "hands")
    for guess in "1/2", "2/5", "1/3", "3/5", "1":
        order(room, "add_hands", guess, 2)
    found = faults()
    for name, value in ("tally", ""), ("open", "reasons"), ("reveal", ""), ("open", "reasons"):
        assert order(room, name, value) is None
        found += [f"{name} {value}: {fault}" for fault in faults()]
    assert found == []
