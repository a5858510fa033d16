import io
import zipfile

import pandas as pd
import pytest
from hand_ins_for_marks import code_of
from places import SAMPLES

import tiles_widget as tw
from tiles_widget.classroom.codes import ClassCode, code_starts
from tiles_widget.classroom.journals import journal_code, journal_file
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.markbook.reading import containers, found
from tiles_widget.classroom.markbook.reading.sources import Typed, read
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.text import Phrase

JOURNAL = (SAMPLES / "journal-v1.json").read_bytes()
GAME = (SAMPLES / "game-v1.json").read_bytes()
JOURNAL_CODE = journal_code.encode(journal_file.from_bytes(JOURNAL))
CODE = code_of(tw.experiment(tw.tile("C") == 3, trials=20, seed=1))
KINDS = {HandIn: "journal", ClassCode: "code", tw.Game: "game"}


def outline(source):
    """Each name, with a ? if it is guessed, and the kind of work, the answer or the key of the fault."""

    def what(work):
        if isinstance(work, Phrase):
            return work.key.partition(".")[2]
        return work.text if isinstance(work, Typed) else KINDS[type(work)]

    return [(each.name + ("?" if each.name_is_guessed else ""), what(each.work)) for each in read(source)]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inside in files.items():
            archive.writestr(name, inside)
    return content.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


MOODLE = {
    "Ana Lima_12345_assignsubmission_file_/Lesson 2 - aninha.json": JOURNAL,
    "Bia Reis_2_assignsubmission_onlinetext_/onlinetext.html": f"<p>Hi!</p><p>{JOURNAL_CODE}<br></p>",
    "Caio_3_assignsubmission_file_/work.zip": zipped({"game.json": GAME, "__MACOSX/._game.json": b"\0"}),
    "Duda_4_assignsubmission_file_/photo.jpg": b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0",
    "Duda_4_assignsubmission_file_/~$notes.docx": b"\0",
    "Eva_5_assignsubmission_file_cut.json": JOURNAL[:200],
    "Gil_6_assignsubmission_file_/a.docx": zipped({"word/document.xml": f"<w:p><w:t>{CODE}</w:t></w:p>"}),
    "Ivo_7_assignsubmission_file_/a.ipynb": '{"cells": [{"cell_type": "code"}], "nbformat": 4}',
    "Lia_8_assignsubmission_file_/a.zip": zipped({"a.json": JOURNAL})[:60],
    ".DS_Store": b"\0",
}


@pytest.mark.parametrize("packed", [True, False])
def test_moodle_with_its_litter_and_its_bad_files(tmp_path, packed):
    written(tmp_path, {"all.zip": zipped(MOODLE)} if packed else MOODLE)
    assert outline(tmp_path / "all.zip" if packed else tmp_path) == [
        ("Ana Lima", "journal"),
        ("Bia Reis", "journal"),
        ("Caio", "game"),
        ("Duda", "foreign"),
        ("Eva", "truncated"),
        ("Gil", "code"),
        ("Ivo", "notebook"),
        ("Lia", "bad_zip"),
    ]


def test_a_name_is_guessed_from_a_file_or_its_folder(tmp_path):
    files = ["7B/Ana.json.txt", "7B/Bia Reis (1).json", "Caio Luz/final.json", "Duda/final.json"]
    written(tmp_path, dict.fromkeys([*files, "Eva Paz - Lesson 2.json"], GAME))
    (tmp_path / "Gil").mkdir()
    names = ["Ana?", "Bia Reis?", "Caio Luz?", "Duda?", "Eva Paz?"]
    assert outline(tmp_path) == [*((name, "game") for name in names), ("Gil?", "empty_folder")]


FORMS = {
    "google": (["Timestamp", "Username", "What is your name?", "Paste it"], ["10:32", "a@b.c", "João Luz"]),
    "google-pt": (["Carimbo de data/hora", "Turma", "Nome", "Sobrenome", "Cole"], ["1", "7B", "João", "Luz"]),
    "microsoft": (["ID", "Email", "Name", "Name2", "Work"], ["1", "anonymous", "", "João Luz"]),
    "microsoft-pt": (["Hora de início", "Nome", "Seu nome completo", "Cole"], ["1", "anônimo", "João Luz"]),
    "surname-first": (["Last name", "First name", "Code"], ["Luz", "João"]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_form_with_a_title_and_a_wrapped_code(tmp_path, form, separator, encoding):
    headings, cells = FORMS[form]
    wrapped = f'"{JOURNAL_CODE[:50]}\n{JOURNAL_CODE[50:]}"'
    rows = [["Class 7B"], [], headings, [*cells, wrapped], [*cells, ""]]
    (tmp_path / "a.csv").write_text("\n".join(map(separator.join, rows)), encoding, newline="\r\n")
    assert outline(tmp_path / "a.csv") == [("João Luz", "journal"), ("João Luz", "blank")]


@pytest.mark.parametrize(
    "form",
    [
        "Nome do(a) aluno(a),Qual é a chance?\nAna Lima,1/4",
        "Carimbo de data/hora;Qual é o seu nome?;Qual é o seu sobrenome?;Palpite\n1;Ana;Lima;1/4",
        "Last name,First name,State,Grade/10.00,Response 1\nLima,Ana,Finished,7.50,1/4",
        'Sobrenome,Nome,Estado,"Avaliar/10,00",Resposta 1\nLima,Ana,Finalizada,"7,50",1/4',
    ],
)
def test_a_form_with_plain_headings(form):
    assert outline(form) == [("Ana Lima", "1/4")]


def test_no_response_is_passed_over_for_its_name():
    assert outline("Name,Answer,Remarks\nTest,1/4,late\nAluno,1/2,") == [("Test", "1/4"), ("Aluno", "1/2")]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("Name,Attempt,Response\nAna,2,1/4", "has the answers. It could be 'Attempt', 'Response'"),
        ("Name,Question 1,Response 1\nAna,Heads?,1/4", "has the answers"),
        ("Name,Grade\nAna,7", "No column seems to have answers"),
        ("Timestamp,Como te chamam?,Chance?\n1,Ana,1/4", "names. The columns are 'Timestamp', 'Como te"),
    ],
)
def test_an_unclear_form_is_refused_with_its_choices_and_the_way_to_say(form, cause):
    with pytest.raises(tw.TilesError, match=f"{cause}.*Choose files"):
        read(form)


def test_a_workbook_is_refused_only_if_two_sheets_could_be_the_form(tmp_path):
    form, notes = pd.DataFrame({"Name": ["Ana"], "Answer": ["1/4"]}), pd.DataFrame({"To do": ["Print"]})
    for name, first in ("plain", notes), ("two", form):
        with pd.ExcelWriter(tmp_path / f"{name}.xlsx") as book:
            first.to_excel(book, sheet_name="9B", index=False)
            form.to_excel(book, sheet_name="9C", index=False)
    assert outline(tmp_path) == [("Ana", "1/4"), ("", "unclear_form")]
    with pytest.raises(tw.TilesError, match="Several sheets could be the one: '9B', '9C'"):
        read(tmp_path / "two.xlsx")


def test_a_workbook_and_a_frame(tmp_path):
    answers = [0.5, "1/4", None, pd.Timestamp("2026-01-02")]
    frame = pd.DataFrame({"Name": ["Ana", "Bia", "Caio", "Duda"], "Chance of a 3?": answers})
    frame.to_excel(tmp_path / "a.xlsx", startrow=2)
    expected = [("Ana", "0.5"), ("Bia", "1/4"), ("Caio", "blank"), ("Duda", "became_a_date")]
    assert outline(tmp_path / "a.xlsx") == outline(frame) == outline(frame.set_index("Name")) == expected


def test_what_a_notebook_may_hold(tmp_path):
    path = written(tmp_path, {"Ana.json": GAME}) / "Ana.json"
    by_name = {"Bia": path, "Caio": CODE, "Duda": 0.25, "Eva": None, "Gil": tw.Game(), "Ivo": 3j}
    kinds = ["game", "code", "0.25", "blank", "game", "what"]
    assert outline(by_name) == outline(pd.Series(by_name)) == list(zip(by_name, kinds, strict=True))
    assert outline([path, tw.Game(), f"Caio: {CODE}", JOURNAL.decode()]) == [
        ("Ana?", "game"),
        ("", "game"),
        ("Caio", "code"),
        ("", "journal"),
    ]
    assert outline([("Ana", CODE), ("Bia", "1/2")]) == [("Ana?", "code"), ("Bia?", "1/2")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'"2026/03/09 2:10:05 PM EST","Ana Lima","{CODE}"', [("Ana Lima?", "code")]),
        (f"1,3/9/26 14:10,anonymous,,{CODE}", [("", "code")]),
        (f"here is mine\n{CODE}", [("", "code")]),
        (f"Ana Lima  10:32 AM\nhere is mine\n{CODE}", [("Ana Lima?", "code")]),
        (f"Ana: 1/2\n{CODE}", [("Ana", "1/2"), ("", "code")]),
        (f"Ana: {JOURNAL_CODE[:-30]}\nBia: {JOURNAL_CODE}", [("Ana", "damaged"), ("Bia", "journal")]),
        (f"Ana: {JOURNAL_CODE[20:]}", [("Ana", "damaged")]),
        (CODE.replace("MOX1", "MOXI") + "\n" + CODE.replace("MOX1", "MOXL").lower(), [("", "code")] * 2),
        ("[10:32, 25/12/2026] Ana: 1/2\n25/12/2026 10:33 - Bia: 0,5", [("Ana", "1/2"), ("Bia", "0,5")]),
        ("10:32:01 From Ana Lima to Everyone:\n\t25%", [("Ana Lima", "25%")]),
        ("Ana Lima 10:32\n1/2\nBia - 1 in 4\n1/3", [("Ana Lima?", "1/2"), ("Bia?", "1 in 4"), ("", "1/3")]),
        ("Ana\n1/2\nBia Reis\n10:33 AM\n1/3", [("Ana?", "1/2"), ("Bia Reis?", "1/3")]),
        ("Ana: 1/2", [("Ana", "1/2")]),
        ("09/03/2026 10:00 - Ana Lima: 1/4 <Mensagem editada>", [("Ana Lima", "1/4")]),
        ("[10:32, 25/12/2026] Ana: 1/2 \u200e<This message was edited>", [("Ana", "1/2")]),
        ("Ana: 1/2 (edited)\nBia: 1/4 (25%)", [("Ana", "1/2"), ("Bia", "1/4 (25%)")]),
        ("10:32:01\tFrom Ana:\t1/2\n10:32:05\tFrom Bia:\t1/3", [("Ana", "1/2"), ("Bia", "1/3")]),
        ("10:32\tAna\t1/2\n10:33\tBia\t1/3", [("Ana?", "1/2"), ("Bia?", "1/3")]),
        ("x" * 350 + "\n", [("", "no_code")]),
    ],
    ids=range(19),
)
def test_chats(text, expected):
    assert outline(text) == expected


@pytest.mark.slow
def test_two_hundred_journals_of_fifty_questions_are_within_the_limits():
    pieces = tuple(Piece("prediction", str(n), f"Q{n}", (Try("1", "1", f"{7**n} " * 5),)) for n in range(50))
    code = journal_code.encode(HandIn("Quiz", "Ana", pieces=pieces))
    assert outline("Name,Code\n" + f"Ana,{code}\n" * 200) == [("Ana", "journal")] * 200


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n" + "MOX1-" * 59000, "too many codes"),
        ("x" * 350, "no code found"),
        ("x\n" * 100_001, "too long"),
        (3.5, "can be a folder"),
    ],
    ids=range(4),
)
def test_refusals(source, message):
    with pytest.raises(tw.TilesError, match=message):
        read(source)


def test_a_zip_that_unpacks_too_far_is_refused_alone_and_named_among_others(tmp_path, monkeypatch):
    monkeypatch.setattr(containers, "MAX_TOTAL_BYTES", found.MEGABYTE)
    written(tmp_path, {"Ana.zip": zipped({"a.txt": b" " * 2 * found.MEGABYTE}), "Bia.json": GAME})
    with pytest.raises(tw.TilesError, match=r"Ana\.zip.*unpacks to more than the limit of 1 MB"):
        read(tmp_path / "Ana.zip")
    assert outline(tmp_path) == [("Ana?", "unpacks_too_large"), ("Bia?", "game")]


def test_a_zip_that_understates_its_size_is_damaged(tmp_path):
    content = zipped({"Ana.txt": b"x" * 100_000})
    written(tmp_path, {"a.zip": content.replace((100_000).to_bytes(4, "little"), (9).to_bytes(4, "little"))})
    assert outline(tmp_path / "a.zip") == [("Ana?", "bad_zip")]


def test_zips_are_opened_three_deep(tmp_path):
    content = zipped({"Ana.json": GAME})
    for _ in range(3):
        content = zipped({"Ana.zip": content})
    assert outline(written(tmp_path, {"a.zip": content})) == [("Ana?", "too_deep")]


def test_all_that_is_unpacked_counts_towards_one_limit(monkeypatch):
    monkeypatch.setattr(found, "MAX_TOTAL_BYTES", 2 * len(JOURNAL))
    with pytest.raises(tw.TilesError, match="too large"):
        read(f"{JOURNAL_CODE}\n" * 5)


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "// mine\n{}", "<p>{}</p>"])
def test_a_journal_that_was_pasted_whole(wrapping):
    assert outline(wrapping.format(JOURNAL.decode())) == [("", "journal")]


def test_what_copying_leaves_in_a_table(tmp_path):
    written(tmp_path, {"a.csv": f"```csv\nName,Code\n\x1b[32mAna\x1b[0m\0,{CODE}\n```\n"})
    assert outline(tmp_path / "a.csv") == [("Ana", "code")]


def test_a_long_run_of_groups_is_one_damaged_code():
    assert outline("\n" + "AAAAA-" * 50_000 + "A" * 9) == [("", "damaged")]


@pytest.mark.parametrize("inside", ["7M0X1-ABCDE-", "7M0X2-123456-", "7\nM0X5-ABCDE-", "7\nM0X2-ABCDEFGH"])
def test_letters_like_a_prefix_do_not_end_a_code(inside):
    assert len(code_starts(f"MOX2-000100-{inside}")) == 1


def test_a_zero_may_stand_for_the_o_of_a_prefix():
    text = f"{CODE}\n{JOURNAL_CODE}".replace("MOX", "M0X")
    assert outline(text) == [("", "code"), ("", "journal")]
