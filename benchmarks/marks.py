"""200 students with 50 questions each, from their hand-ins to the drawn scene and the CSV. The target is 5 s.

Each run is a new process, so the first imports are timed too.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

STUDENTS, QUESTIONS = 200, 50
TARGET_SECONDS = 5
RUNS = 3


def write_sources(folder):
    from hand_ins_for_marks import a_class, write_moodle_zip

    from tiles_widget.classroom.journals import journal_code

    journals = a_class(STUDENTS, QUESTIONS, answered=1)
    (folder / "roster.txt").write_text("\n".join(work.name for work in journals), encoding="utf-8")
    with (folder / "form.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [["2026/03/09 2:10:05 PM EST", work.name, journal_code.encode(work)] for work in journals]
        csv.writer(file).writerows([["Timestamp", "Name", "Code"], *rows])
    return [write_moodle_zip(folder / "moodle.zip", journals), folder / "form.csv"]


def mark(source):
    """Prints the CPU time and the wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    import tiles_widget as tw

    marks = tw.marks(source, source.with_name("roster.txt"))
    json.dumps(marks.scene)
    marks.to_csv(source.with_name("marks.csv"))
    print(time.process_time() - cpu, time.perf_counter() - wall)
    assert (len(marks.scene["rows"]), len(marks.scene["columns"])) == (STUDENTS, QUESTIONS)
    assert not marks.problems, marks.problems
    assert source.with_name("marks.csv").read_bytes().count(b"\n") == 1 + STUDENTS * QUESTIONS


def timed(source):
    printed = subprocess.check_output([sys.executable, __file__, source], text=True)
    return tuple(map(float, printed.split()))


def main():
    slowest = 0
    with tempfile.TemporaryDirectory() as folder:
        for source in write_sources(Path(folder)):
            runs = sorted((timed(source) for _ in range(RUNS)), key=lambda run: run[1])
            cpu, wall = runs[RUNS // 2]
            print(f"{source.name}: {cpu:.2f} s of CPU, {wall:.2f} s on the clock (the median of {RUNS} runs)")
            slowest = max(slowest, wall)
    return slowest < TARGET_SECONDS


if __name__ == "__main__":
    if len(sys.argv) > 1:
        mark(Path(sys.argv[1]))
    elif not main():
        sys.exit(f"The target of {TARGET_SECONDS} s was missed.")
