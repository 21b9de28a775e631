"""Deals the rows of the generator's tables like cards, and keeps each name to one thing."""

import re
from collections.abc import Callable, Iterable

from hexkit.core.names import fold
from hexkit.core.rolls import Rolls
from hexkit.generate.library import COMMON, OWN, RULES, Library, LibraryRow

_VARIES = re.compile(r"[\[${]")
_HEAD_START = {COMMON: 1, RULES: 1.5, OWN: 1000}
_TAGGED_WEIGHT = 3


class Dealer:
    """No row comes twice before all have come once. A GM's own come first, and recur only if they vary."""

    def __init__(self, library: Library, rolls: Rolls, names: Iterable[str] = ()) -> None:
        self.settings, self.tables, self.rolls = library.settings, dict(library.tables), rolls
        self.steps = 0
        self._left: dict[str, list[LibraryRow]] = {}
        self._names = set(map(fold, names))

    def deal(self, table: str, tags: Iterable[str] = ()) -> LibraryRow | None:
        """From `table`, or from `table-TAG` for any of the tags."""
        names = [name for name in (table, *(f"{table}-{tag}" for tag in tags)) if name in self.tables]
        if not names:
            return None
        spent = not any(self._left.get(name, True) for name in names)
        for name in names:
            if name not in self._left:
                self._left[name] = self._shuffled(self.tables[name])
            elif spent:
                again = [
                    entry for entry in self.tables[name] if entry.layer != OWN or _VARIES.search(entry.text)
                ]
                self._left[name] = self._shuffled(again or self.tables[name])
        decks = [(self._left[name], 1 if name == table else _TAGGED_WEIGHT) for name in names]
        decks = [(deck, weight) for deck, weight in decks if deck and deck[-1].layer == OWN] or decks
        if len(decks) == 1:
            return decks[0][0].pop()
        return self.rolls.choice([deck for deck, weight in decks for _ in range(len(deck) * weight)]).pop()

    def thin(self, table: str, rows: int, rolls: Rolls) -> None:
        """Keeps so many rows of the table, one of each of its tagged tables, and all the GM's own."""
        for name, entries in self.tables.items():
            if name.partition("-")[0] == table:
                own = sum(entry.layer == OWN for entry in entries)
                self.tables[name] = self._shuffled(entries, rolls)[-own - (rows if name == table else 1) :]

    def set_aside(self, is_used: Callable[[LibraryRow], bool]) -> None:
        """Leaves rows out of the first time through their tables."""
        for name, entries in self.tables.items():
            self._left[name] = [entry for entry in self._shuffled(entries) if not is_used(entry)]

    def claim(self, name: str) -> bool:
        """Whether the name was free."""
        is_free = fold(name) not in self._names
        self._names.add(fold(name))
        return is_free

    def _shuffled(self, entries: list[LibraryRow], rolls: Rolls | None = None) -> list[LibraryRow]:
        """The next to be dealt is last."""
        if len(entries) == 1:
            return entries[:]
        die = (rolls or self.rolls).die
        return sorted(entries, key=lambda entry: -die(1_000_000) / _HEAD_START[entry.layer])
