"""How long a class's gradebook takes to open: 40 students with 30 lessons, and two classes ten times that.

The targets are 2 s, and no more than ten times as long. Each opening is a new process, with its imports.
A lesson has 10 questions. Half of the lessons were handed in, and half were answered by phone.
"""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

SIZES = (40, 30), (400, 30), (40, 300)  # students and lessons
QUESTIONS = 10
TARGET_SECONDS, TARGET_RATIO = 2, 10
RUNS = 3


def write_class(folder, students, lessons):
    from hand_ins_for_marks import a_class

    import tiles_widget as tw
    from tiles_widget.classroom.classes.folder import ClassFolder, opened
    from tiles_widget.classroom.classes.record import Response
    from tiles_widget.classroom.rooms.activities.question import ClassQuestion

    forty = a_class(40, QUESTIONS)
    names = [f"{forty[at % 40].name} {'ABCDEFGHIJ'[at // 40]}ento" for at in range(students)]
    journals = [replace(forty[at % 40], name=name) for at, name in enumerate(names)]
    handed = [replace(work, title=f"Lesson {at}") for at in range(0, lessons, 2) for work in journals]
    tw.marks(handed, names, name="9C", folder=folder)
    quizzes = [tw.predict(0.25, f"{at + 1}. What is the chance?").activity.quiz for at in range(QUESTIONS)]
    with opened(ClassFolder(folder).path_for("9C")) as record, record.at_once():
        for lesson in range(1, lessons, 2):
            for at, quiz in enumerate(quizzes):
                record.put_activity(ClassQuestion.new(f"{lesson}-q{at}", quiz, f"Lesson {lesson}"))
            for student, work in zip(record.students(), journals, strict=True):
                for piece in work.pieces:
                    for turn, given in enumerate(piece.tries, 1):
                        content = {"try": asdict(given), "late": False}
                        record.put_response(
                            f"{lesson}-{piece.id}", Response(turn, student.id, "answer", content)
                        )


def open_class(folder):
    """Prints the seconds with the imports and without them, and the size of what was drawn."""
    start = time.perf_counter()
    import tiles_widget as tw

    marks_of = tw.marks
    imported = time.perf_counter()
    scene = marks_of(name="9C", folder=folder).scene
    json.dumps(scene)
    end = time.perf_counter()
    print(end - start, end - imported, len(scene["rows"]), len(scene["columns"]))


def timed(students, lessons):
    with tempfile.TemporaryDirectory() as folder:
        write_class(folder, students, lessons)
        runs = [subprocess.check_output([sys.executable, __file__, folder]).split() for _ in range(RUNS)]
    assert all((int(rows), int(columns)) == (students, lessons) for _, _, rows, columns in runs)
    return [median(float(run[part]) for run in runs) for part in (0, 1)]


def main():
    times = [timed(*size) for size in SIZES]
    for (students, lessons), (whole, own) in zip(SIZES, times, strict=True):
        print(f"{students} students, {lessons} lessons: {whole:.2f} s", end=" ")
        print(f"({whole / times[0][0]:.1f} times the first);", end=" ")
        print(f"without the imports {own:.2f} s ({own / times[0][1]:.1f} times)")
    return times[0][0] < TARGET_SECONDS and all(whole <= TARGET_RATIO * times[0][0] for whole, _ in times)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        open_class(sys.argv[1])
    elif not main():
        sys.exit(f"The target of {TARGET_SECONDS} s, or of {TARGET_RATIO} times as long, was missed.")
