"""A class on its way: to another laptop as one file, or from beside a notebook to the folder of classes."""

import hashlib
import io
import shutil
import tempfile
import zipfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from tiles_widget.support.errors import BadFile, TilesError
from tiles_widget.support.files import write_whole
from tiles_widget.support.names import file_safe
from tiles_widget.text import Phrase

from .class_list import ClassList
from .folder import ENDING, ClassFolder, opened
from .phone_work import TEACHER
from .record import Record
from .record_file import RecordFile

OLD_FOLDER = "class-rooms"  # where an earlier release kept its records, beside the notebook
_OLD_UNNAMED = "room"
_MOST_BYTES = 200_000_000


def as_one_file(path: Path) -> tuple[str, bytes]:
    """The name and the content of a zip that holds a class's record."""
    packed = io.BytesIO()
    with opened(path) as record, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        record.put_setting("name", record.name)
        archive.writestr(f"class{ENDING}", record.as_bytes())
    return f"{file_safe(record.name)}.zip", packed.getvalue()


def take_in_file(classes: ClassFolder, content: bytes) -> str:
    """Add a class that was saved, zipped or not, and return its name. No class here is replaced."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"class{ENDING}")
        path.write_bytes(_unzipped(content) or b"nothing")
        try:
            with opened(path) as record:
                record.check()
                return _copy_into(classes, record)
        except BadFile:
            raise BadFile("classes.not_a_class") from None


def _unzipped(content: bytes) -> bytes:
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            [member] = [each for each in archive.infolist() if each.filename.endswith(ENDING)]
            if member.file_size > _MOST_BYTES:
                raise BadFile("sources.too_many_bytes", megabytes=_MOST_BYTES // 1_000_000)
            return archive.read(member)
    except TilesError:
        raise
    except Exception:  # a damaged zip can raise nearly anything
        raise BadFile("classes.not_a_class") from None


def _copy_into(classes: ClassFolder, record: Record) -> str:
    """The name that the copy has. A record that was taken in before, just as it is, is not copied again."""
    content = _fingerprint(record)
    for known in classes.every():
        with suppress(BadFile), opened(known.path) as other:
            if other.settings.get("taken_from") == content:
                return known.name
    name = classes.free_name(record.name)
    path = classes.free_path(name)
    write_whole(path, record.as_bytes())
    with opened(path) as copy:
        copy.put_setting("name", name)
        copy.put_setting("taken_from", content)
    return name


def _fingerprint(record: Record) -> str:
    return hashlib.sha256(record.as_bytes()).hexdigest()


def take_in_old_records(classes: ClassFolder, beside: Path) -> list[Phrase]:
    """Move the records that an earlier release left in this folder of notebooks, and say what was done."""
    old = beside / OLD_FOLDER
    if not old.is_dir() or old.resolve() == classes.path.resolve():
        return []
    notices = []
    for path in sorted(old.glob(f"*{ENDING}")):
        try:
            notices.append(_take_in_old(classes, path))
        except (TilesError, OSError) as error:
            cause = error if isinstance(error, TilesError) else error.strerror
            notices.append(Phrase("classes.not_moved", path=str(path), cause=cause))
    with suppress(OSError):
        for damaged in old.glob(f"*{ENDING}.damaged-*"):  # these hold names too
            shutil.move(damaged, _free(classes, damaged.name))
        for lock in old.glob(f".*{ENDING}.lock"):
            lock.unlink()
        old.rmdir()
    return notices


def _free(classes: ClassFolder, name: str) -> Path:
    classes.path.mkdir(parents=True, exist_ok=True)
    paths = (classes.path / f"{name}{'+' * number}" for number in count())
    return next(path for path in paths if not path.exists())


def _take_in_old(classes: ClassFolder, path: Path) -> Phrase:
    file = RecordFile(path)  # a kernel of the earlier release may have it open
    try:
        with opened(path) as record:
            record.check()
            namesake = None if record.name == _OLD_UNNAMED else classes.find(record.name)
            name = _copy_into(classes, record)
            if namesake and not namesake.fault and namesake.name != name:
                with opened(namesake.path) as target:
                    _add_work(record, target)
                classes.archive(name, True)
                notice = Phrase("classes.joined", path=str(path), name=namesake.name, copy=name)
            else:
                notice = Phrase("classes.moved", path=str(path), name=name)
        path.unlink()
        return notice
    finally:
        file.release()


def _add_work(source: Record, target: Record) -> None:
    """Add one record's students, activities and responses to another of the same class.

    An activity that both have is added under a new id, as if the class had been given it twice.
    """
    with target.at_once():
        class_list, mark = ClassList(target), source.settings.get("id", "")
        if mark in target.items("joined record"):
            return
        students = source.students()
        new = {student.id for student in students if not class_list.find(student.name)}
        were_removed = [student for student in class_list.everyone.values() if student.removed]
        ids = {TEACHER: TEACHER}
        for student, added in zip(students, class_list.add(each.name for each in students), strict=True):
            ids[student.id] = added.id
            class_list.change(added, phone=added.phone or student.phone)
            if student.removed and student.id in new:
                class_list.change(added, removed=True)
        for student in were_removed:
            class_list.change(student, removed=True)
        taken = {activity.id for activity in target.activities()}
        for activity in source.activities():
            copy = activity._replace(id=f"{activity.id}-{mark}" if activity.id in taken else activity.id)
            if "seats" in copy.state:
                copy.state["seats"] = {str(ids[int(key)]): at for key, at in copy.state["seats"].items()}
            target.put_activity(copy)
            for response in source.responses(activity.id):
                target.put_response(copy.id, response._replace(student=ids[response.student]))
        target.put_item("joined record", mark, True)
