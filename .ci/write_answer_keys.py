"""Write the answers of the lessons that ship, for the marks. A test fails while they are out of date."""

from tiles_widget.classroom.lessons import answer_keys
from tiles_widget.classroom.lessons.screens import open_lesson
from tiles_widget.classroom.lessons.source import shipped
from tiles_widget.text import LANGUAGES


def keys() -> bytes:
    lessons = (open_lesson(n, lang) for lang in LANGUAGES for n in range(1, len(shipped(lang)) + 1))
    return answer_keys.to_bytes(row for lesson in lessons for row in answer_keys.rows_of(lesson))


if __name__ == "__main__":
    answer_keys.SHIPPED.write_bytes(keys())
