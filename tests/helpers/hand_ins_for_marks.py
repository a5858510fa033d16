"""Journals and codes as a class would hand them in."""

import base64
import random
import zipfile

import tiles_widget as tw
from tiles_widget.classroom.codes import encode, find_codes
from tiles_widget.classroom.experiments.game_trials import game_code
from tiles_widget.classroom.journals import journal_file
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.hosting.work import Piece, Try

FIRST_NAMES = "Ana Bruno Caio Débora Elisa Fábio Gabi Heitor Íris João Kátia Luís Marta Nuno Olga Pedro"
SURNAMES = "Lima Souza Dias Araújo Reis Moreira Costa Nunes Prado Vieira Melo Rocha Teixeira"


def answer(question, *guesses, minute=0, reason="", slip=None, feedback="", wording=None):
    """The right answer is always 1/4. With no guess, the question was skipped."""
    tries = tuple(
        Try(guess, guess, reason, True)
        if guess == "1/4"
        else Try(guess, guess, reason, False, slip, feedback)
        for guess in guesses
    )
    saved = f"2026-03-09T{10 + minute // 60}:{minute % 60:02}:00.000+00:00"
    return Piece("prediction", question, wording or question, tries, not guesses, version=1, saved=saved)


def journal(name, *pieces, title="Lesson 2", fresh_starts=0):
    return HandIn(title, name, fresh_starts, pieces)


def code_of(work, name="", count="yellow"):
    """The MOX1 code of a prediction, an experiment or a game, as students of earlier releases sent it."""
    if isinstance(work, tw.Game):
        return encode(game_code(work, count)._replace(name=name))
    [found] = find_codes(work._piece().code)
    return encode(found.code._replace(name=name))


def chosen(name, content):
    """A file as the page sends it."""
    return {"name": name, "base64": base64.b64encode(content).decode()}


def write_files(folder, files):
    for name, work in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(journal_file.to_bytes(work) if isinstance(work, HandIn) else work)
    return folder


def write_moodle_zip(path, journals):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, work in enumerate(journals, 100):
            inside = f"{work.name}_{number}_assignsubmission_file/{work.title} - {work.name}.json"
            archive.writestr(inside, journal_file.to_bytes(work))
    return path


def a_class(students, questions, answered=0.95):
    """Up to 208 students, with every kind of mark."""
    chance = random.Random(1)
    names = [f"{first} {surname}" for surname in SURNAMES.split() for first in FIRST_NAMES.split()][:students]
    attempts = [["1/4"]] * 5 + [["3/4"], ["3/4"], ["1/6"], ["3/4", "1/4"], []]

    def piece(number):
        reason = f"I counted {chance.randrange(2, 30)} ways out of all the arrangements."
        guesses = chance.choice(attempts)
        slip = "complement" if "3/4" in guesses else None
        wording = f"What is the chance that move {number + 1} lands on a yellow space?"
        return answer(f"q{number}", *guesses, minute=number, reason=reason, slip=slip, wording=wording)

    return [
        journal(name, *(piece(n) for n in range(questions) if chance.random() < answered)) for name in names
    ]
