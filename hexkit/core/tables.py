"""Roll tables: their rows, their exact odds, and rolling on them through any nesting."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain
from math import inf

from msgspec import Struct

from hexkit.core import limits
from hexkit.core.dice import DICE_PATTERN, Dice, parse_dice
from hexkit.core.linear import solve
from hexkit.core.names import fold
from hexkit.core.plurals import joined
from hexkit.core.problems import InputError, Where
from hexkit.core.regex import regex
from hexkit.core.rolls import Rolls

_ATTEMPTS = 5
_MOST_DIGITS = 100  # of a roll of dice
_NUMBER_APPEARING = regex(rf"([*_`]{{0,3}})({DICE_PATTERN})(?=[*_`]{{0,3}}(?:\s|$))")
# Escapes and links are matched first so that their brackets are passed over.
_BRACKETS = regex(r"\\.|\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]+)\]")
_LOOKS_LIKE_DICE = regex(r"\s*[0-9]*[dD][0-9%][-+−x×X*0-9dD%,\s]*|\s*[0-9]+[dD]\s*")


class Row(Struct, frozen=True):
    """Markdown `text` for the totals from `low` to `high`."""

    low: int
    high: int
    text: str
    where: Where

    @property
    def numbers(self) -> str:
        """`4`, `1–3` or `−2 to −1`."""
        joint = " to " if self.low < 0 else "–"
        return (str(self.low) if self.low == self.high else f"{self.low}{joint}{self.high}").replace("-", "−")


class Table(Struct, frozen=True):
    """Rows in rising order, which between them cover each total of `dice` once."""

    name: str
    dice: Dice
    rows: tuple[Row, ...]
    where: Where
    aliases: tuple[str, ...] = ()  # what rows written for another program call it

    def odds(self) -> list[Fraction]:
        """The chance of each row."""
        chances = self.dice.odds()
        totals = list(chances)
        spans = (totals[bisect_left(totals, row.low) : bisect_right(totals, row.high)] for row in self.rows)
        return [sum((chances[total] for total in span), Fraction()) for span in spans]

    def pick(self, rolls: Rolls) -> Row:
        return self.rows[bisect_left(self.rows, self.dice.roll(rolls), key=lambda row: row.high)]


class Nested(Struct, frozen=True):
    """`[name]` in a row: a roll on another table."""

    name: str


Piece = str | Dice | Nested


class Result(Struct, frozen=True):
    """Finished Markdown, and the rows that made it, outermost first."""

    text: str
    rows: tuple[Row, ...]


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[Piece, ...]:
    """Splits text into what stays as typed, dice to roll and tables to roll on."""
    found: list[Piece] = []
    position = 0
    if opening := _NUMBER_APPEARING.match(text):
        found += [opening[1], parse_dice(opening[2])] if opening[1] else [parse_dice(opening[2])]
        position = opening.end()
    for match in _BRACKETS.finditer(text, position):
        if (inside := match[1]) and inside.strip():
            rolled = parse_dice(inside) if _LOOKS_LIKE_DICE.fullmatch(inside) else Nested(inside.strip())
            found += text[position : match.start()], rolled
            position = match.end()
    return (*found, text[position:])


def final_odds(table: Table, tables: Mapping[str, Table]) -> dict[Row, Fraction]:
    """The chance of ending on each row of any table, following the rows that say only `[name]`."""
    names, rows = [fold(table.name)], []
    for index, name in enumerate(names):
        for row, chance in zip(tables[name].rows, tables[name].odds(), strict=True):
            parts = [piece for piece in pieces(row.text) if piece != ""]
            onward = fold(parts[0].name) if len(parts) == 1 and isinstance(parts[0], Nested) else None
            names += [onward] if onward and onward not in names else []
            rows.append((index, row, chance, onward))
    # How often each table is rolled on: once for the first, and once each time that a row leads to it.
    equations = [[Fraction(each == name) for each in (*names, names[0])] for name in names]
    for index, _, chance, onward in rows:
        if onward:
            equations[names.index(onward)][index] -= chance
    visits = solve(equations)
    return {row: visits[index] * chance for index, row, chance, onward in rows if not onward}


def roll_table(table: Table, tables: Mapping[str, Table], rolls: Rolls) -> Result:
    """`tables` is keyed by folded name."""
    return _finish((Nested(table.name),), tables, rolls)


def roll_text(text: str, tables: Mapping[str, Table], rolls: Rolls) -> Result:
    """Rolls the dice and tables in a line that is written like a row."""
    return _finish(pieces(text), tables, rolls)


def may_pass_limits(tables: Mapping[str, Table], texts: Iterable[str] = ()) -> bool:
    """Whether the worst of luck could take a roll on any table, or of any of the texts, past a limit."""

    def longest(text: str, depth: int) -> float:
        return sum(
            longest_of(fold(part.name), depth)
            if isinstance(part, Nested)
            else (_MOST_DIGITS if isinstance(part, Dice) else len(part))
            for part in pieces(text)
        )

    @cache
    def longest_of(name: str, depth: int) -> float:
        if depth == limits.TABLE_DEPTH:
            return inf
        return 1 + max((longest(row.text, depth + 1) for row in tables[name].rows), default=0)

    lengths = chain((longest_of(name, 0) for name in tables), (longest(text, 0) for text in texts))
    return any(length > limits.RESULT_CHARACTERS for length in lengths)


def _finish(start: tuple[Piece, ...], tables: Mapping[str, Table], rolls: Rolls) -> Result:
    # A table that may roll on itself can pass a limit by bad luck alone, which should not stop a build.
    for _ in range(_ATTEMPTS - 1):
        with suppress(RollTooLarge):
            return _attempt(start, tables, rolls)
    return _attempt(start, tables, rolls)


def _attempt(start: tuple[Piece, ...], tables: Mapping[str, Table], rolls: Rolls) -> Result:
    rows: list[Row] = []

    def expand(parts: tuple[Piece, ...], depth: int) -> Iterator[str]:
        for part in parts:
            if isinstance(part, Nested):
                row = tables[fold(part.name)].pick(rolls)
                rows.append(row)
                if depth == limits.TABLE_DEPTH:
                    raise RollTooLarge(rows[0], f"tables nested {limits.TABLE_DEPTH} deep")
                yield from expand(pieces(row.text), depth + 1)
            else:
                yield str(part.roll(rolls)) if isinstance(part, Dice) else part

    words, length = [], 0
    for word in expand(start, 0):
        words.append(word)
        length += len(word)
        if rows and max(length, len(rows)) > limits.RESULT_CHARACTERS:
            raise RollTooLarge(rows[0], f"{limits.RESULT_CHARACTERS:,} characters in one result")
    return Result(joined(words), tuple(rows))


class RollTooLarge(InputError):
    def __init__(self, row: Row, limit: str) -> None:
        super().__init__(f"this row rolls past the limit of {limit} (make it lead to fewer tables)")
        self.where = row.where
