import csv
import io
from fractions import Fraction

import pytest

from tiles_widget.classroom.markbook.csv_files import csv_bytes


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text", ["Ana;=1+1;", "Ana,=1+1,", "=1+1", " @x", 'a;"=1', "a\n-1+2", "a\t+1"])
def test_no_cell_is_a_formula_under_any_separator(lang, separator, text):
    written = csv_bytes([["Ana", text, text]], lang).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))] == []


def test_numbers_follow_the_language_and_texts_stay_texts():
    row = ["João", Fraction(-1, 4), "1/4", True, None, "a, b"]
    assert csv_bytes([row], "en").decode() == '\ufeffJoão,-0.25,\'1/4,1,,"a, b"\r\n'
    assert csv_bytes([row], "pt-BR").decode() == '\ufeffJoão;-0,25;\'1/4;1;;"a, b"\r\n'
