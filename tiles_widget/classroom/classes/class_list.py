"""A class's students. One who is removed stays in the record, with her work, and can be added again."""

from collections.abc import Iterable, Sequence

from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.names import MAX_STUDENT_NAME, tidy

from .names import Roster, told_apart
from .record import Record, Student

MAX_STUDENTS = 1000  # with those who were removed
FORMER_NAME = "former name"  # a kind of item: by a name that was changed, the student who had it


class ClassList:
    """`everyone` is by id, as the record had it at the latest change or `reload`."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.reload()

    def reload(self) -> None:
        self.everyone = {student.id: student for student in self._record.students()}
        self._by_name = {student.name: student for student in self.everyone.values()}
        self._roster = Roster(list(self._by_name))

    @property
    def students(self) -> list[Student]:
        return [student for student in self.everyone.values() if not student.removed]

    def find(self, name: str) -> Student | None:
        """Whoever is called this, even if removed. Capitals and a missing accent make no difference."""
        places = [name] if name in self._by_name else self._roster.places_for(name)
        return self._by_name[places[0]] if places else None

    def named(self, name: object) -> Student:
        if not isinstance(name, str):
            raise WrongType("print.name", value=shown(name))
        student = self.find(tidy(name))
        if student is None or student.removed:
            raise BadArgument("room.no_such_student", value=shown(name))
        return student

    def add(self, names: Iterable[str]) -> list[Student]:
        """Put these on the list, unless they are there. A name that is given twice is numbered."""
        wanted = told_apart(map(checked_student_name, names))
        with self._record.at_once():
            self.reload()
            known = self._known(wanted)
            if len(self.everyone) + len(wanted) - len(known) > MAX_STUDENTS:
                raise BadArgument("classes.too_many_students", most=MAX_STUDENTS)
            for student in known.values():
                if student.removed:
                    self._record.change_student(student.id, removed=False)
            ids = [(known.get(name) or self._record.add_student(name)).id for name in wanted]
        self.reload()
        return [self.everyone[key] for key in ids]

    def _known(self, names: Sequence[str]) -> dict[str, Student]:
        """No two names of one list are the same student, so an exact spelling comes first."""
        known = {name: self._by_name[name] for name in names if name in self._by_name}
        for name in names:
            if name not in known and (student := self.find(name)) and student not in known.values():
                known[name] = student
        return known

    def follow_roster(self, names: Sequence[str]) -> None:
        """Take in how a cell's list has changed since it was last given, so that clicks since then stand."""
        names = told_apart(names)
        with self._record.at_once():
            self._record.catch_up()
            before = self._record.settings.get("roster", [])
            self.add([name for name in names if name not in before])
            still_listed = self._known(names).values()
            for student in self._known([name for name in before if name not in names]).values():
                if not student.phone and student not in still_listed:
                    self._record.change_student(student.id, removed=True)
            self._record.put_setting("roster", names)
        self.reload()

    def rename(self, name: str, new_name: str) -> None:
        with self._record.at_once():
            self.reload()
            student, new_name = self.named(name), checked_student_name(new_name)
            if self.find(new_name) not in (None, student):
                raise BadArgument("room.name_in_use", name=new_name)
            self._record.put_item(FORMER_NAME, student.name, student.id)
            self.change(student, name=new_name)

    def remove(self, name: str) -> None:
        self.change(self.named(name), removed=True)

    def change(self, student: Student, **fields: object) -> Student:
        self._record.change_student(student.id, **fields)
        self.reload()
        return self.everyone[student.id]


def checked_student_name(typed: object) -> str:
    if not isinstance(typed, str):
        raise WrongType("print.name", value=shown(typed))
    name = tidy(typed)
    if not any(letter.isalnum() for letter in name) or len(name) > MAX_STUDENT_NAME:
        raise BadArgument("phone.bad_name", most=MAX_STUDENT_NAME)
    return name
