"""Reads the terrain of each hex from a map's grid."""

import re
from collections import Counter
from collections.abc import Collection

from hexkit.campaign.places import Terrain
from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN, Terrains, built_in_letters
from hexkit.campaign.schema.key import MapEntry
from hexkit.core import limits
from hexkit.core.hexes import Hex
from hexkit.core.names import count
from hexkit.core.problems import Problems, Where

NO_HEX = "-"


def read_grid(
    entry: MapEntry, first: Hex, where: Where, terrains: Terrains, problems: Problems
) -> tuple[dict[Hex, Terrain], dict[str, Terrain]]:
    """Each hex's terrain, and each letter's.

    `where` is the [map] table. The hexes come in key order, or not at all if the grid is unusable.
    """
    grid = where.at("grid")
    rows, rulers = _split(entry, first, grid, problems)
    widths = Counter(len(tokens) for _, tokens in rows)
    width = widths.most_common(1)[0][0] if rows else 0
    if rulers and len(rulers[0][1]) in widths:
        width = len(rulers[0][1])
    if not _fits(max(widths, default=0), len(rows), first, grid, problems):
        return {}, {}
    _check_column_rulers(rulers, first.column, width, problems)
    tokens_read = _Tokens(entry, where, terrains)
    by_row = []
    for line, tokens in rows:
        if len(tokens) != width:
            size = count(len(tokens), "hex", "hexes")
            problems.error(line, f'this row has {size} and the grid is {width} wide (write "-" for no hex)')
        row = [tokens_read.terrain(token, line) for token in tokens]
        by_row.append(row + [terrains.lookup(DEFAULT_TERRAIN)] * (width - len(row)))
    hexes = {
        Hex(first.map, first.column + column, first.row + row): terrain
        for column in range(width)
        for row, terrains_in_row in enumerate(by_row)
        if (terrain := terrains_in_row[column])
    }
    if not hexes:
        problems.error(grid, 'the grid has no hexes (give it a line for each row, such as ". . F H")')
    return hexes, tokens_read.letters


def cell_marks(legend: Collection[str]) -> str:
    """A grid pasted from a spreadsheet has these between its cells, unless the legend uses them."""
    return "".join(mark for mark in ",;|" if not any(mark in token for token in legend))


_Lines = list[tuple[Where, list[str]]]


def _split(entry: MapEntry, first: Hex, grid: Where, problems: Problems) -> tuple[_Lines, _Lines]:
    """The rows, and the rulers of column numbers."""
    marks = cell_marks(entry.legend)
    separators = str.maketrans(dict.fromkeys(marks, " "))
    rows: _Lines = []
    rulers: _Lines = []
    for number, typed in enumerate(entry.grid.split("\n"), 1):
        text = typed.translate(separators)
        line, tokens = grid.on_line(number), text.split()
        if not tokens:
            continue
        if tokens[0].startswith("#"):
            numbers = text.strip().lstrip("#").split()
            if numbers and all(re.fullmatch("[0-9]{1,9}", each) for each in numbers):
                rulers.append((line, numbers))
            continue
        if tokens[0].endswith(":"):
            label, row = tokens.pop(0)[:-1], first.row + len(rows)
            if re.fullmatch("[0-9]{1,9}", label) and int(label) != row:
                problems.error(
                    line, f"the ruler says row {label}, but this is row {row:02} (correct it, or first)"
                )
        if any(mark * 2 in "".join(typed.split()).rstrip(mark) for mark in marks):
            problems.error(line, 'an empty cell would shift the rest of this row (write "-" for no hex)')
        rows.append((line, tokens))
        if len(rows) > limits.MAP_SIDE:
            break
    return rows, rulers


def _fits(width: int, height: int, first: Hex, grid: Where, problems: Problems) -> bool:
    if max(width, height) > limits.MAP_SIDE:
        side = limits.MAP_SIDE
        problems.error(
            grid, f"the grid is past the limit of {side} × {side} hexes (split it into files in maps/)"
        )
    elif max(first.column + width, first.row + height) - 1 > limits.HEX_NUMBER:
        problems.error(
            grid, f"the grid runs past the limit of column and row {limits.HEX_NUMBER} (lower first)"
        )
    else:
        return True
    return False


def _check_column_rulers(rulers: _Lines, first: int, width: int, problems: Problems) -> None:
    for line, numbers in rulers:
        if list(map(int, numbers)) != list(range(first, first + width)):
            says, has = f"{numbers[0]} to {numbers[-1]}", f"{first:02} to {first + width - 1:02}"
            problems.error(
                line, f"the ruler has columns {says}, but the grid has {has} (correct it, or first)"
            )


class _Tokens:
    """Reads each distinct token once, so an unknown one is reported where it first stands."""

    def __init__(self, entry: MapEntry, where: Where, terrains: Terrains) -> None:
        self._terrains = terrains
        self._letters = {letter: terrains.lookup(name) for letter, name in built_in_letters().items()}
        self._letters[NO_HEX] = None
        own = {token: terrains.find(name, where.at("legend", token)) for token, name in entry.legend.items()}
        self._read = self._letters | own
        self.letters = {token: terrain for token, terrain in self._read.items() if terrain}
        self._any_case = {token.casefold(): terrain for token, terrain in self._read.items()}

    def terrain(self, token: str, line: Where) -> Terrain | None:
        if token not in self._read:
            if token.casefold() in self._any_case:
                self._read[token] = self._any_case[token.casefold()]
            else:
                self._read[token] = self._terrains.find(token, line, self._fix(token))
        return self._read[token]

    def _fix(self, token: str) -> str:
        if len(token) > 1 and all(letter in self._letters for letter in token):
            return "put a space between hexes"
        return f'add it to the legend, such as legend = {{ "{token}" = "forest" }}' if len(token) < 3 else ""
