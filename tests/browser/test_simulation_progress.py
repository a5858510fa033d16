from playwright.sync_api import expect


def test_a_long_run_shows_a_bar_and_the_stop_button_keeps_its_games(lab):
    output = lab.run("tw.simulate([tw.bots.Planner()] * 4, games=50_000_000, threads=2)", wait=False)
    expect(output).to_contain_text("of 50,000,000 games", timeout=90_000)
    expect(output.locator("progress")).to_be_visible()
    lab.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Interrupted after")
    expect(output.locator("table").first).to_contain_text("Player 4: Planner()")
    expect(output.locator("progress")).to_have_count(0)
    assert (
        lab.run("_.plot()").locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
        > 900
    )
