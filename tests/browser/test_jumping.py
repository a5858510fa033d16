from playwright.sync_api import expect

BOARD = "tw.play(rules=tw.Rules(board=tw.Board(jumps={4: 12, 20: 8})), deals=[(1, 4, 6, 2, 3, 5)])"
# The pawn's animation is held at each of these times, and the space under the pawn is read off.
SPACES_AT = """(root, times) => {
    const pawn = root.querySelector('[data-pawn="0"]'), [walk] = pawn.getAnimations();
    const table = pawn.closest("svg").getBoundingClientRect();
    const cell = (along) => Math.floor((along / table.width * 880 - 42) / 99.5);
    return times.map((time) => {
        walk.currentTime = time;
        const { x, y, width, height } = pawn.getBoundingClientRect();
        return [cell(x + width / 2 - table.x), cell(y + height / 2 - table.y)];
    });
}"""
HOLD_ANIMATIONS = """root => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        if (root.contains(this)) animation.pause();
        return animation;
    };
}"""


def test_the_pawn_rests_where_the_jump_starts_and_then_crosses_to_its_end(lab):
    widget = lab.widget(BOARD)
    lab.page.emulate_media(reduced_motion="no-preference")
    widget.evaluate(HOLD_ANIMATIONS)
    widget.locator("[data-slot=B]").click()
    expect(widget.locator(".tw-board")).to_have_attribute("data-step", "1")
    start, rest, still_resting, crossing, end = widget.evaluate(SPACES_AT, [0, 1170, 1400, 1750, 2059])
    assert (start, rest, still_resting, end) == ([0, 0], [4, 0], [4, 0], [7, 5])
    assert all(0 < cell < 7 for cell in crossing)
    widget.evaluate("root => root.getAnimations({ subtree: true }).forEach(each => each.finish())")
    expect(widget.get_by_role("status")).to_contain_text("moved to space 4 and jumped to 12: yellow!")
    assert lab.errors == []
