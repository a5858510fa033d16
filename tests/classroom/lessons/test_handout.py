import json
import zipfile

from tiles_widget import cli


def test_a_hand_out_has_the_lessons_and_nothing_else(tmp_path):
    mine, handout = tmp_path / "mine", tmp_path / "lessons.zip"
    cli.main(["--folder", str(mine), "--copy-only"])
    for name in "journals/Lesson 1 - Ana.json", "class-rooms/room.sqlite", "marks.ipynb":
        (mine / "lessons" / name).parent.mkdir(exist_ok=True)
        (mine / "lessons" / name).write_text("Zuleika")
    taught = mine / "lessons/1-is-it-a-die.ipynb"
    notebook = json.loads(taught.read_bytes())
    notebook["cells"][1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Zuleika"}]
    taught.write_text(json.dumps(notebook))
    for _ in range(2):
        cli.main(["handout", str(handout), "--folder", str(mine / "lessons")])
    with zipfile.ZipFile(handout) as archive:
        assert len(archive.namelist()) == 8 and "1-is-it-a-die.ipynb" in archive.namelist()
        assert not any(b"Zuleika" in archive.read(name) for name in archive.namelist())
