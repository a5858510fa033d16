import pytest

from tiles_widget.classroom.markbook.gradebook.markbook import labelled


@pytest.mark.parametrize(
    ("wordings", "columns"),
    [
        (["A. Odd?", "1. Even?"], [("A", "Odd?"), ("1", "Even?")]),
        (["Odd?", "Even?"], [("1", "Odd?"), ("2", "Even?")]),
        (["Why?", "A. Odd?", "1. Even?"], [("#1", "Why?"), ("A", "Odd?"), ("1", "Even?")]),
        (["A. Odd?", "1. Even?", "Why?"], [("A", "Odd?"), ("1", "Even?"), ("Last", "Why?")]),
        (["1. Odd?", "1. Even?"], [("1", "1. Odd?"), ("2", "1. Even?")]),
    ],
)
def test_columns_keep_the_teachers_labels_and_the_lessons_order(wordings, columns):
    assert list(labelled({words: words for words in wordings}, "en").values()) == columns
