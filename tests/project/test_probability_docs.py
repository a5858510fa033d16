import doctest
from pathlib import Path


def test_the_examples_of_the_probability_page_run():
    page = Path(__file__).parents[2] / "docs/probability.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert not failed
    assert attempted == page.read_text(encoding="utf-8").count(">>> ")
