"""Click to the whole new position in JupyterLab, beside a widget that does nothing, and the bundle's size.

Needs the `test` extra and Chromium. The widgets take turns, so that a noisy machine slows all alike.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/helpers"))

from lab import Lab, jupyterlab, launch  # noqa: E402

CLICKS = 30
ANIMATED_MOVES, SLOWED = 10, 4
NOISE = 1.1  # two medians of the same thing differ by less than this

NOTHING = '''
import anywidget, traitlets
class Nothing(anywidget.AnyWidget):
    step = traitlets.Int(0).tag(sync=True)
    _esm = """export default { render({ model, el }) {
        el.innerHTML = `<p class="tw">
            <button class="tw-board" data-slot aria-disabled="false">0</button>`;
        const button = el.querySelector("button");
        button.onclick = () => model.send({});
        model.on("change:step", () => { button.textContent = button.dataset.step = model.get("step") });
    } }"""
nothing = Nothing()
nothing.on_msg(lambda *_: setattr(nothing, "step", nothing.step + 1))
nothing
'''
# No chip is ever taken, so the game runs as long as needed.
BOARD = """
def start_again(game, step, lines):
    game.follow(game.lines[0], step)
    for line in game.lines[lines:]:  # the timed clicks' own
        game.delete(line)
{name} = tw.Game(rules=tw.Rules({options}), seed=1)
while {name}.at({name}.step).moves < {moves} or {name}.state.phase == "collect":
    seen = {name}.observation()
    {name}.act("leave" if seen.phase == "collect" else seen.choice(seen.legal_actions()))
{name}_start = {name}.step
others = [(step, action) for step in range({name}_start) for action in {name}.at(step).state.legal_actions()]
for step, action in others[::-1]:
    if len({name}.lines) < {lines}:
        {name}.follow({name}.lines[0], step)
        {name}.act(action)
assert len({name}.lines) == {lines}
{name}.follow({name}.lines[0], {name}_start)
tw.play({name})
"""
SWAPS = "tiles=range(1, 9), secret_swaps=1, reshuffle_after=None"
CASES = {
    "move_10": ("", 10, 1),
    "move_2000": ("", 2000, 1),
    "lines_50": ("", 16, 50),
    "swaps_10": (SWAPS, 10, 1),
    "swaps_200": (SWAPS, 200, 1),
}
# From the click to just after the first frame that shows the whole new position.
TIME_A_CLICK = """root => new Promise(done => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(root.querySelector(".tw-board"), { attributeFilter: ["data-step"] });
    const caps = root.querySelectorAll("[data-slot][aria-disabled=false], [data-action=leave]");
    const start = performance.now();
    caps[Math.floor(Math.random() * caps.length)].dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


SKIP_AHEAD = """root => root.querySelector(".tw-status")?.click()"""
# The time between frames, for as long as a move's animations run.
TIME_THE_FRAMES = """root => new Promise(done => {
    const gaps = [];
    let last = null;
    function frame(now) {
        const isMoving = root.getAnimations({ subtree: true }).length > 0;
        if (isMoving && last !== null) gaps.push(now - last);
        if (!isMoving && last !== null) return done(gaps);
        if (isMoving) last = now;
        requestAnimationFrame(frame);
    }
    requestAnimationFrame(frame);
    const cap = root.querySelector("[data-slot][aria-disabled=false]");
    cap.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def frame_gaps(lab: Lab) -> list[float]:
    """In milliseconds, with the processor slowed as on a school Chromebook."""
    widget = lab.widget(
        "slow = tw.play(rules=tw.Rules(collect='forced', reshuffle_after=None), seed=1); slow"
    )
    slowing = lab.page.context.new_cdp_session(lab.page)
    slowing.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    gaps = []
    for _ in range(ANIMATED_MOVES):
        widget.evaluate(SKIP_AHEAD)
        lab.page.wait_for_timeout(1000)
        gaps += widget.evaluate(TIME_THE_FRAMES)
    return gaps


def median_times(lab: Lab, clicks: int) -> dict[str, float]:
    widgets = {"nothing": lab.widget(NOTHING)}
    for name, (options, moves, lines) in CASES.items():
        widgets[name] = lab.widget(BOARD.format(name=name, options=options, moves=moves, lines=lines))
    times: dict[str, list[float]] = {name: [] for name in widgets}
    for click in range(clicks):
        for name, widget in widgets.items():
            if name in CASES and click % 5 == 0:
                lab.value(f"start_again({name}, {name}_start, {CASES[name][2]})")
            widget.scroll_into_view_if_needed()
            lab.page.wait_for_timeout(300)
            times[name].append(widget.evaluate(TIME_A_CLICK))
            # Let the saved picture catch up, as it does between a person's clicks.
            lab.page.wait_for_timeout(500)
            widget.evaluate(SKIP_AHEAD)
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=CLICKS, help="how many to time on each widget")
    clicks = parser.parse_args().clicks
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        jupyterlab(Path(folder)) as url,
    ):
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        lab = Lab(page, url, Path(folder)).load()
        ms, gaps = median_times(lab, clicks), frame_gaps(lab)
    for name in ms:
        print(f"{name}: {ms[name]:.0f} ms")
    slowest = statistics.quantiles(gaps, n=20)[-1]
    rate = 1000 / statistics.mean(gaps)
    print(
        f"slowed {SLOWED} times: {rate:.0f} frames a second, and 19 frames in 20 take under {slowest:.0f} ms"
    )
    bundle = [ROOT / "tiles_widget/static" / name for name in ("board.js", "widgets.css")]
    kilobytes = sum(path.stat().st_size for path in bundle) / 1000
    checks = [
        ("board / nothing", ms["move_10"] / ms["nothing"], 2),
        ("move 2,000 / move 10", ms["move_2000"] / ms["move_10"], NOISE),
        ("50 lines / one line", ms["lines_50"] / ms["move_10"], NOISE),
        ("8 tiles with swaps, move 200 / move 10", ms["swaps_200"] / ms["swaps_10"], NOISE),
        ("bundle in KB", kilobytes, 80),
    ]
    for name, value, most in checks:
        verdict = "met" if value <= most else "MISSED"
        print(f"{name}: {value:.2f} (at most {most}: {verdict})")
    sys.exit(any(value > most for _, value, most in checks))


if __name__ == "__main__":
    main()
