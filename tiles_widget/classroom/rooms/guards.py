"""The limits that keep one phone from spoiling the room for the others. See docs/internals/classroom.md."""

import ipaddress
import time

MAX_MESSAGE_BYTES = 8192
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 40, 10
GUESSES_AT_ONCE, GUESSES_A_SECOND = 10, 1 / 5
MAX_TABS = 3  # connections of one student
MAX_STRANGERS = 400  # connections that are no student's, with those that only fetch the page
MAX_CONNECTIONS = 500  # in all, since select() on Windows watches no more than 512 sockets
CROWDED = 300  # connections of students, past which each has only one
MAX_UNREAD_BYTES = 2_000_000
SECONDS_TO_SPEAK = 10


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._counted_at = float(at_once), time.monotonic()

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left < 1

    def spend(self) -> bool:
        """False if there was nothing left."""
        if self.is_spent:
            return False
        self._left -= 1
        return True


def is_our_name(requested: str, host: str | None) -> bool:
    """A web site can point a name of its own at this computer, so only an address will do, or our own name.

    >>> is_our_name("192.168.0.7", None), is_our_name("[::1]", None), is_our_name("games.example", None)
    (True, True, False)
    """
    try:
        ipaddress.ip_address(requested.strip("[]"))
    except ValueError:
        return requested in ("localhost", (host or "localhost").lower())
    return True
