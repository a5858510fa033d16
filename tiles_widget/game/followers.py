"""Whoever wants to hear of every change to a game."""

import weakref
from collections.abc import Callable


class Followers:
    """Bound methods, each for as long as its object lives. A game never keeps a board alive."""

    def __init__(self) -> None:
        self._methods: list[weakref.WeakMethod[Callable[[], None]]] = []

    def add(self, method: Callable[[], None]) -> None:
        self._methods = [*(alive for alive in self._methods if alive()), weakref.WeakMethod(method)]

    def remove(self, method: Callable[[], None]) -> None:
        self._methods = [kept for kept in self._methods if kept() != method]

    def notify(self) -> None:
        for reference in self._methods:
            if method := reference():
                method()
