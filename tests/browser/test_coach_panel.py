from playwright.sync_api import expect

SLOW = 120_000  # compiling and solving


def test_the_coach_values_the_caps_and_its_review_jumps_to_a_costly_move(lab):
    board = lab.widget(
        'board = tw.play(tw.position({"B": 2, "E": 6}, pawn=23, chips=[1, 2, 4], seed=1)); board'
    )
    board.get_by_role("button", name="Coach").click()
    panel = board.locator(".tw-coach")
    expect(panel).to_contain_text("★ B1.00")
    expect(board.get_by_role("button", name="★1.00")).to_have_count(1)
    lab.run(
        "board.game.uncover('B'); board.game.leave()\nwhile not board.game.state.winners:\n"
        "    board.game.act(tw.solve().best_action(board.game))"
    )
    expect(panel).to_contain_text("Luck or choice?")
    for theme in "dark", "light":
        lab.set_theme(theme)
        assert lab.serious_violations(board) == []
    panel.get_by_role("button", name="Leave instead of Take").click()
    expect(panel).to_contain_text("★ Take")
    assert lab.value("board.game.step") == "1"
    assert lab.errors == []


def test_the_board_plays_on_while_two_players_are_solved(lab, tmp_path):
    lab.run(f"import os\nos.environ['TILES_WIDGET_CACHE'] = {str(tmp_path)!r}")  # where nothing is solved yet
    board = lab.widget(
        'board = tw.play(["Ana", tw.bots.Perfect()], deals=[(4, 2, 3, 6, 1, 5)], coach=True); board'
    )
    panel = board.locator(".tw-coach")
    expect(panel).to_contain_text("Solving the game")
    lab.value("board.game.uncover('D')")
    expect(board).to_contain_text("Step 1 of 1")
    expect(panel).to_contain_text("Solving the game")
    expect(panel).to_contain_text("Ana: chance of winning", timeout=SLOW)
    assert int(lab.value("board.game.step")) > 1
    lab.value("board.game.goto(0)")
    expect(panel).to_contain_text("53.5%")


def test_three_players_get_a_labelled_estimate_in_portuguese(lab):
    panel = lab.widget('tw.play(3, lang="pt-BR", coach=True)').locator(".tw-coach")
    expect(panel).to_contain_text("≈", timeout=SLOW)
    for words in "estimativa", "robô especialista":
        expect(panel).to_contain_text(words)


def test_solving_shows_progress_and_can_be_interrupted(lab):
    output = lab.run('tw.solve(tw.Rules(board="corners"), players=2)', wait=False)
    expect(output).to_contain_text("Solving the game", timeout=SLOW)
    lab.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(output).not_to_contain_text("Solving the game")
    assert lab.value("tw.solve()") == "Solution(expected_turns=7.6316)"
