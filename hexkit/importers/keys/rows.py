"""Reads the rows of a hex key, from CSV, a workbook or a Markdown table."""

import re

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import MOST_COLUMNS, Record, find_delimiter, read_records
from hexkit.campaign.table_reading.ranges import is_date
from hexkit.core import limits
from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.core.problems import refusal
from hexkit.importers.keys.columns import Columns, find_columns, is_headed_hex, name_columns
from hexkit.importers.keys.hex_labels import (
    Numbering,
    annotation,
    numbering_of,
    shared_out,
    signed_numbers,
    trimmed,
)
from hexkit.importers.keys.terrain_grid import read_terrain_grid
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import FileReading, ImportedEntry, ImportedText, NoHexes, Stray

MOST_ROWS = 3 * limits.MAP_SIDE**2
NO_HEXES = (
    'no hex numbers were found (give the key a column headed "Hex", with numbers such as 0304; '
    'in a grid of terrain, write words such as "forest")'
)
_NOTHING = ("", "-", "--", "—", "–", "n/a", "none")
_LONGEST_NAME = 60


def read_delimited(file: str, text: str) -> FileReading:
    reading, records = FileReading(file, "a hex key"), list[Record]()
    for record in read_records(text, find_delimiter(text)):
        if len(records) == MOST_ROWS or any(record.cells[MOST_COLUMNS:]):
            limit = f"{MOST_ROWS:,} rows or {MOST_COLUMNS} columns"
            raise refusal(file, record.line, f"the key is past the limit of {limit} (import a part of it)")
        records.append(Record(record.line, record.cells[:MOST_COLUMNS]))
    if not read_rows(reading, records):
        raise NoHexes(NO_HEXES)
    return reading


def read_rows(reading: FileReading, records: list[Record], markdown: bool = False) -> bool:
    """Whether the rows are a key, or a map drawn in cells. If they are not, nothing is added."""
    if find_columns(records, needs_header=True) is None and read_terrain_grid(reading, records, markdown):
        return True
    columns = find_columns(records, needs_header=markdown)
    if columns is None:
        return False
    head = columns.head
    body = [row for row in records if head is None or (row.line > head.line and row.cells != head.cells)]
    labels = [row.cell(columns.hex) for row in body]
    if all(re.fullmatch("[1-9][0-9]?|", trimmed(label)) for label in labels):
        labels = [""] * len(body)  # hexes that are counted 1, 2, 3 have no known place
    numbering = numbering_of(labels)
    hexes = [_hex(row, label, columns, numbering) for row, label in zip(body, labels, strict=True)]
    if not any(hexes):
        return False
    first = head or next(row for row, hex in zip(body, hexes, strict=True) if hex)
    for row in records:
        if row.line < first.line and (head or len(row.filled) < 3):
            reading.introduction.append(ImportedText(" ".join(row.filled), markdown))
    names = name_columns(columns)
    for row, hex in zip(body, hexes, strict=True):
        if hex:
            named = next((at for at in names if row.cell(at).casefold() not in _NOTHING), columns.name)
            entry = _entry(hex, row, replace(columns, name=named), markdown)
            reading.entries += shared_out(entry, row.cell(columns.hex))
        elif row.line > first.line or len(row.filled) > 2:
            label = row.cell(columns.x if columns.hex is None else columns.hex)
            reason = (
                "a spreadsheet has made its hex into a date" if is_date(label) else "no usable hex number"
            )
            reading.strays.append(Stray(row.line, reason, " | ".join(row.filled)))
    if columns.is_axial:
        reading.layout, reading.is_axial = Layout(), True
        reading.guesses.append(
            "q and r are axial, and each hex keeps them as its name. "
            "If they are columns and rows, head them x and y."
        )
    elif head is None:
        parts = (
            f"{at + 1} is the {part}"
            for part in ("hex", "terrain", "name", "text")
            if (at := getattr(columns, part)) is not None
        )
        reading.guesses.append(f"With no header, column {', '.join(parts)}.")
    elif columns.hex is not None and not is_headed_hex(columns):
        reading.guesses.append(f'The column "{head.cell(columns.hex)}" holds the hex numbers.')
    if numbering.decimal and any(re.fullmatch(r"[0-9]+[.,][1-9]", trimmed(label)) for label in labels):
        reading.guesses.append("A hex such as 5.2 is 05.20, shortened by a spreadsheet.")
    return True


def _hex(row: Record, label: str, columns: Columns, numbering: Numbering) -> Hex | None:
    if columns.is_axial:
        numbers = _axial(row, columns)
        return Layout().from_axial(MAIN, *numbers) if len(numbers) == 2 else None
    if hex := numbering.read(label):
        return hex
    x, y = (re.sub(r"[.,]0+$", "", trimmed(row.cell(at))) for at in (columns.x, columns.y))
    if re.fullmatch("-?[0-9]{1,9}", x) and re.fullmatch("-?[0-9]{1,9}", y):
        return Hex(MAIN, int(x), int(y))
    return Numbering().read(x + y) if x.isalpha() else None


def _axial(row: Record, columns: Columns) -> list[int]:
    if columns.hex is not None:
        return signed_numbers(row.cell(columns.hex))[:2]
    # `(1)` and `1-` may be a spreadsheet's -1, so they are not taken for 1.
    cells = (row.cell(at) for at in (columns.x, columns.y))
    return [
        signed_numbers(cell)[0] for cell in cells if re.fullmatch(r"[-−–+]?[0-9０-９]{1,9}(?:[.,]0+)?", cell)
    ]


def _entry(hex: Hex, row: Record, columns: Columns, markdown: bool) -> ImportedEntry:
    def cell(at: int | None) -> str:
        return "" if row.cell(at).casefold() in _NOTHING else row.cell(at)

    def heading(at: int | None) -> str:
        return bare_name(columns.head.cell(at), markdown) if columns.head else ""

    name = bare_name(cell(columns.name), markdown)
    texts = [ImportedText(cell(columns.text), markdown, heading=heading(columns.text))]
    if len(name) > _LONGEST_NAME or (name.endswith(".") and name.count(" ") > 3):
        # It is a description, and the players would read it as the landmark's name.
        name, texts = "", [ImportedText(cell(columns.name), markdown), *texts]
    if annotation(row.cell(columns.hex)):
        texts.append(ImportedText(row.cell(columns.hex), markdown, "Hex"))
    placed = (columns.hex, columns.x, columns.y, columns.terrain, columns.name, columns.text, columns.region)
    others = (at for at in range(len(row.cells)) if at not in (*placed, columns.s))
    texts += (ImportedText(cell(at), markdown, heading(at)) for at in others)
    typed = trimmed(row.cell(columns.hex) or f"{row.cell(columns.x)}.{row.cell(columns.y)}")
    return ImportedEntry(
        hex,
        row.line,
        name,
        tuple(text for text in texts if text.words),
        terrain=bare_name(cell(columns.terrain), markdown),
        region=bare_name(cell(columns.region), markdown),
        typed=str(tuple(_axial(row, columns))) if columns.is_axial else typed,
        is_row=True,
    )
