"""Keyed rolls: each is a hash of what it is for, so no roll can move another.

Printed kits depend on these values. They are pinned in tests and never change.
"""

import unicodedata
from _blake2 import blake2b  # the same as hashlib's, which would load OpenSSL for every command
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Rolls:
    """The run of rolls that belongs to one key, such as (seed, session, sheet, row, purpose)."""

    def __init__(self, *key: str | int) -> None:
        parts = (unicodedata.normalize("NFC", str(part)).encode(errors="surrogatepass") for part in key)
        self._prefix = b"".join(b"%d:%b" % (len(part), part) for part in parts)
        self._made = 0

    def of(self, *key: str | int) -> "Rolls":
        """The separate run for a longer key."""
        longer = Rolls(*key)
        longer._prefix = self._prefix + longer._prefix
        return longer

    def die(self, sides: int) -> int:
        """The next roll, from 1 to `sides`."""
        digest = blake2b(b"%b#%d" % (self._prefix, self._made), digest_size=32).digest()
        self._made += 1
        return int.from_bytes(digest, "big") % sides + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.die(len(left)) - 1) for _ in options]
