"""The games that pages have open. Each page has a session of its own, as each terminal has."""

import secrets
from threading import Lock

from fiftytwo import freecell
from fiftytwo.errors import FiftyTwoError

_MOST_TABLES = 24


class NoTableError(FiftyTwoError):
    """The page's script knows this by name, and opens its game again from the saved ones."""


class Table:
    """A session, and the lock that lets one request at a time change it."""

    def __init__(self, session: "freecell.Session") -> None:
        self.name = secrets.token_hex(8)
        self.session = session
        self.watched: freecell.Game | None = None
        self.lock = Lock()


class Tables:
    """The tables most lately used. Every move is saved, so one that is dropped loses nothing."""

    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._lock = Lock()

    def add(self, session: "freecell.Session") -> Table:
        table = Table(session)
        with self._lock:
            self._tables[table.name] = table
            if len(self._tables) <= _MOST_TABLES:
                return table
            # A game that could not be saved is nowhere else, so it goes last.
            oldest = min(self._tables.values(), key=lambda each: bool(each.session.trouble))
            del self._tables[oldest.name]
        return table

    def __getitem__(self, name: str) -> Table:
        with self._lock:
            if name not in self._tables:
                raise NoTableError("this game is no longer open: reload the page")
            table = self._tables[name] = self._tables.pop(name)
        return table
