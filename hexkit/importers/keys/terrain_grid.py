"""Reads a map that is drawn in a spreadsheet or a table, with the terrain of a hex in each cell."""

import re
from functools import lru_cache

from hexkit.campaign.reading.grid import NO_HEX
from hexkit.campaign.reading.terrain import UNMAPPED, built_in_letters
from hexkit.campaign.table_reading.cells import Record
from hexkit.core.hexes import MAIN, Hex
from hexkit.importers.keys.hex_labels import Numbering
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import Bounds, FileReading, ImportedEntry, ImportedText, Stray
from hexkit.importers.vocabulary import is_kind_of_land, nearest_terrain

_SAMPLE = 20  # rows are judged by this many


def read_terrain_grid(reading: FileReading, records: list[Record], markdown: bool) -> bool:
    """Whether the rows are such a map. Columns and rows may be numbered along its top and left."""
    rows = [
        Record(row.line, tuple(bare_name(cell, markdown) for cell in row.cells)) for row in records[:_SAMPLE]
    ]
    top = next((at for at, row in enumerate(rows) if len(row.filled) > 1), None)
    if top is None or reading.terrain:
        return False
    ruler = _ruler(rows[top])
    body = rows[top + 1 :] if ruler else rows[top:]
    labels = [number for row in body if (number := _number(row.cell(0), "row|y|r")) is not None]
    is_labelled = 2 * len(labels) > len(body) and labels == sorted(set(labels))
    left = min(ruler) if ruler else int(is_labelled)
    if is_labelled and not left:  # the ruler has no corner cell
        ruler, left = {at + 1: column for at, column in ruler.items()}, 1
    cells = [cell for row in body for cell in row.cells[left:] if cell not in ("", NO_HEX)]
    known = sum(map(_is_land, cells))
    if not known or (3 * known < len(cells) if ruler and is_labelled else 5 * known < 4 * len(cells)):
        return False
    if not ruler and len(body) < 2:
        return False
    reading.introduction += (ImportedText(" ".join(row.filled), markdown) for row in records[:top])
    body = records[top + 1 :] if ruler else records[top:]
    width = max(at + 1 for row in body for at, cell in enumerate(row.cells) if cell)
    columns = ruler or {at: at - left + 1 for at in range(left, width)}
    bounds = Bounds(reading.file)
    for place, record in enumerate(body, 1):
        row = _number(bare_name(record.cell(0), markdown), "row|y|r") if is_labelled else place
        unlabelled = enumerate(record.cells[1:], 1) if is_labelled else enumerate(record.cells)
        beside = [cell for at, cell in unlabelled if cell and at not in columns]
        if row is None or beside:
            words = record.filled if row is None else beside
            reading.strays.append(Stray(record.line, "outside the grid", " | ".join(words)))
        for at, column in columns.items():
            cell = bare_name(record.cell(at), markdown)
            if row is not None and cell != NO_HEX:
                bounds.add(hex := Hex(MAIN, column, row), record.line)
                reading.terrain[hex] = built_in_letters().get(cell.upper(), cell or UNMAPPED)
                if len(cell) > 2 and not _is_land(cell):
                    reading.entries.append(ImportedEntry(hex, record.line, terrain=cell))
    reading.format = "a grid of terrain"
    if not (ruler and is_labelled):
        reading.guesses.append("Where the grid does not number its columns or rows, they count from 01.")
    return True


@lru_cache(maxsize=4096)
def _is_land(cell: str) -> bool:
    return cell.upper() in built_in_letters() or (bool(nearest_terrain(cell)) and is_kind_of_land(cell))


def _number(cell: str, words: str) -> int | None:
    """Such as `3`, `03`, `3.0` or `Row 3`."""
    match = re.fullmatch(rf"(?:(?:{words})\.? ?)?(-?[0-9]{{1,3}})(?:[.,]0+|:)?", cell, re.I)
    return int(match[1]) if match else None


def _ruler(row: Record) -> dict[int, int]:
    """The number of each column, by its place in the row; none unless they go up in ones, or A, B, C."""
    numbers = {}
    for at, cell in enumerate(row.cells):
        lettered = Numbering().read(f"{cell}1") if cell.isalpha() else None
        number = lettered.column if lettered else _number(cell, "column|col|x|c")
        if number is not None and (at or not lettered or number == 1):
            numbers[at] = number
    is_straight = len({number - at for at, number in numbers.items()}) == 1
    return numbers if is_straight and len(numbers) >= max(2, len(row.filled) - 1) else {}
