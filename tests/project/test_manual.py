import re
from pathlib import Path

import pytest

import tiles_widget as tw

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", tw.__all__)
def test_every_export_exists_and_is_in_the_reference(name):
    assert getattr(tw, name)
    assert re.search(rf"`{name}[`(]", (ROOT / "docs/reference.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_examples_run():
    examples = re.findall(r"^\| [^|]+ \| `(.+)` \|$", PAGES[0].read_text(encoding="utf-8"), re.M)
    assert len(examples) > 5
    names = {"tw": tw, "tile": tw.tile}
    for example in examples:
        # A coach would go on solving in the background, under the other tests.
        exec(example if "coach" not in example else f"{example}.close()", names)
    assert names["belief"].count == 24
