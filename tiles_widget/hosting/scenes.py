"""What every widget adds to its scene."""

from typing import TypedDict


class ShellWords(TypedDict):
    busy: str
    dead: str
    offline: str
    unheard: str
    no_reply: str
    projector: str


class Cover(TypedDict):
    """What stands in for a widget while the questions before it are open."""

    words: str
    questions: list[str]
    skip: str


class NameWords(TypedDict):
    name: str
    start: str
    ask_name: str
    pick_name: str
    or_type_name: str
    give_name: str


class NameChoice(TypedDict):
    """Under a journal, a page shows and takes the work of `name` only if it is one of `visits`."""

    name: str
    visits: list[str]
    students: list[str]
    longestName: int
    words: NameWords


class LiveScene(TypedDict):
    """What is added to every widget's scene. With a `cover`, this is all that is sent."""

    lang: str
    shell: ShellWords
    warning: str
    cover: Cover | None
    nameChoice: NameChoice | None
