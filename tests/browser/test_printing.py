import re

import pytest
from playwright.sync_api import expect

import tiles_widget as tw
from tiles_widget.classroom.paper.topics import TOPICS
from tiles_widget.support.checks import MAX_NAME_LENGTH

WORDIEST = tw.Rules(
    tiles=(-20, 1, 2, 6, 9, 9, 13, 20),
    extra_move="optional",
    secret_swaps=2,
    finishers=2,
    house_rule=tw.house_rules.send_home,
)


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_pages_fit_both_papers(browser, tmp_path, lang):
    where = {"path": tmp_path, "lang": lang}
    names = ["W" * MAX_NAME_LENGTH, "Ana", "Bruno"]
    expected = {tw.worksheets(lesson, names, seed=1, **where).path: 3 for lesson in range(1, 11)}
    for topic in TOPICS:
        given = int(topic) if topic.isdigit() else topic
        expected[tw.worksheets([given], names, problems=6, seed=1, **where).path] = 6
    expected[tw.print_board(WORDIEST, **where).path] = 2
    expected[tw.print_board(tw.Rules(board=tw.Board(length=120)), **where).path] = 6
    with browser.new_page() as page:
        for path, count in expected.items():
            page.goto(path.as_uri())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, (path, paper)


# The numbers, whole or not, whose characters are on more than one line.
BROKEN_NUMBERS = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        for (const number of walker.currentNode.data.matchAll(/[0-9]+([.,/-][0-9]+)*%?/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, number.index);
            range.setEnd(walker.currentNode, number.index + number[0].length);
            if (range.getClientRects().length > 1) broken.push(number[0]);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_no_number_breaks_on_paper(browser, tmp_path, lang):
    where = {"path": tmp_path, "lang": lang}
    names = ["W" * MAX_NAME_LENGTH, *["Maria Eduarda de Albuquerque Vasconcelos"] * 11]
    quiz = [tw.predict(2598960, "W" * 200, feedback={"1/649740": "word " * 90}, working="word " * 200)]
    with browser.new_page() as page:
        page.emulate_media(media="print")
        for lesson in [*range(1, 11), quiz, [3, 5, 6, "cards", "binomial", "expectation"]]:
            printed = tw.worksheets(lesson, names, seed=1, **where)
            for path in printed.path, printed.key_path:
                page.goto(path.as_uri())
                assert page.locator("body").evaluate(BROKEN_NUMBERS) == [], path
                assert page.locator("section").first.evaluate(
                    "page => page.scrollWidth <= page.clientWidth + 1"
                )


def test_the_link_in_the_cell_opens_the_sheets(lab):
    lab.run('tw.worksheets(1, ["Zoë"], path="for 7B")').get_by_text("for 7B.html").click()
    expect(lab.page.frame_locator(".jp-HTMLViewer iframe").get_by_text("Name: Zoë")).to_be_visible()
