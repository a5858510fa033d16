"""What a page of the site is told when it is built."""

from typing import TypedDict


class Download(TypedDict):
    address: str
    size: int


class Downloads(TypedDict):
    """Files in Pyodide's folder. `onFirstUse` has wheels by the name that imports them."""

    interpreter: Download
    library: Download
    wheels: list[Download]
    onFirstUse: dict[str, Download]


class PageWords(TypedDict):
    downloading: str
    starting: str
    running: str
    downloading_more: str
    stalled: str
    not_downloaded: str
    not_started: str
    not_served: str
    try_again: str
    run_again: str
    cell_failed: str
    only_in_notebook: str


class PageScene(TypedDict):
    """A lesson. `cells` has the code of each `.cell` in the page, and addresses start from the page."""

    cells: list[str]
    worker: str
    loader: str
    notebook: str
    downloads: Downloads
    words: PageWords
