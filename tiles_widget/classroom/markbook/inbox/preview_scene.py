"""What the preview of a class list or a form shows, and what its view sends back."""

from typing import Literal, TypedDict


class PreviewWords(TypedDict):
    check: str
    sheet: str
    headings: str
    row: str
    reads_as: str
    names: str
    answers: str
    join: str
    leave: str


class PreviewOption(TypedDict):
    value: str
    label: str
    isChosen: bool


class PreviewColumn(TypedDict):
    """`hasAnswers` is None in a class list."""

    at: int
    heading: str
    hasNames: bool
    hasAnswers: bool | None


class PreviewRow(TypedDict):
    number: int
    counts: bool
    readsAs: str
    cells: list[str]


class PreviewScene(TypedDict):
    """`key` tells this table from any other. `use` is the label of the button that confirms it."""

    key: str
    title: str
    doubt: str
    sheets: list[PreviewOption]
    headings: list[PreviewOption]
    joins: list[PreviewOption]
    columns: list[PreviewColumn]
    rows: list[PreviewRow]
    moreRows: str
    use: str
    canUse: bool
    words: PreviewWords


class PreviewMessage(TypedDict):
    """`value` is an option's, a column's place or a row's number. `on` says whether that one counts."""

    type: Literal["preview"]
    key: str
    action: Literal["sheet", "heading", "join", "names", "answers", "row", "use", "leave", "open"]
    value: str
    on: bool
