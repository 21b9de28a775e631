"""Weather strips: reading one, and moving along it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from hexkit.core.problems import InputError

Wrap = Literal["keyed", "carry"]
DEFAULT_STRIP = "default"
STANDARD_ROWS = (
    *("Storm <", "Rain", "Fog", "Rain", "Mild", "Mild <"),
    *("Mild >", "Mild", "Hot", "Hot", "Hot", "Storm >"),
)


class Strip(Struct, frozen=True):
    """Rows are numbered from 1 at the top. A move past an end lands on `past_top` or `past_bottom`."""

    name: str
    weathers: tuple[str, ...]
    past_top: int
    past_bottom: int
    start: int

    def move(self, row: int, up: int, down: int, wrap: Wrap = "keyed") -> int:
        """One net move. `carry` spends what is left of it after wrapping; `keyed` stops there."""
        step = 1 if down > up else -1
        for _ in range(abs(down - up)):
            row += step
            if not 1 <= row <= len(self.weathers):
                row = self.past_top if step < 0 else self.past_bottom
                if wrap == "keyed":
                    break
        return row


def parse_strip(name: str, rows: Sequence[str]) -> Strip:
    """An end marked `<` or `>` wraps to the inner row with the same mark. An unmarked end stops a move."""
    weathers = tuple(row.strip().strip("<> ") for row in rows)
    if not all(weathers):
        raise InputError('a row of this strip has no weather (write it like "Mild <")')

    def landing(end: int) -> int:
        marks = [mark for mark in "<>" if mark in rows[end - 1]]
        inner = [row for row in range(2, len(rows)) if marks and marks[0] in rows[row - 1]]
        if marks and len(inner) != 1:
            fix = f'mark one row between the ends with "{marks[0]}", where a move past that end lands'
            raise InputError(f'"{rows[end - 1]}" has {len(inner)} rows to wrap to ({fix})')
        return inner[0] if marks else end

    return Strip(name, weathers, landing(1), landing(len(rows)), start=(len(rows) + 1) // 2)
