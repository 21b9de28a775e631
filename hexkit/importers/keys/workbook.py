"""Reads the keys on the sheets of an xlsx or ods workbook."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from hexkit.campaign.table_reading.cells import MOST_COLUMNS, Record
from hexkit.core import limits
from hexkit.core.decoding import printable
from hexkit.core.problems import InputError
from hexkit.importers.keys.hex_labels import is_plainly_hex, lettered_column
from hexkit.importers.keys.rows import MOST_ROWS, NO_HEXES, read_rows
from hexkit.importers.reading import FileReading, Stray, too_large

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_TALLEST_MERGE = 100
_MOST_CELLS = 5_000_000
_UNREADABLE = "this is not an xlsx or ods workbook, or it is damaged (save it again, or as CSV)"
_XLSX_CELL = re.compile(rb"<(?:\w+:)?c\s([^<>]*[^/<>])>(?:<(?:\w+:)?v>([0-9]{1,9})<)?")
_XLSX_PLACE = re.compile(rb"""\br=["']([A-Za-z]{1,9})([0-9]{1,12})""")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^<>]*|)>")
_ODS_COUNT = re.compile(rb"""(?:-repeated|text:c)=["']([0-9]{1,18})""")


def read_workbook(file: str, parts: dict[str, bytes]) -> FileReading:
    reading = FileReading(file, "a hex key")
    for name, records in _sheets(parts):
        if not read_rows(reading, records):
            reason = f'the sheet "{name}" has no hex numbers'
            reading.strays += (Stray(row.line, reason, " | ".join(row.filled)) for row in records)
    if not reading.entries and not reading.terrain:
        raise InputError(NO_HEXES)
    return reading


def unzip(data: bytes, bytes_left: int) -> dict[str, bytes]:
    """No part is read past the size that it declares."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > bytes_left:
                raise too_large()
            parts = {}
            for part in archive.infolist():
                with archive.open(part) as stream:
                    parts[part.filename] = stream.read(part.file_size)
            return parts
    except (BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise InputError(_UNREADABLE) from error


def _sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, list[Record]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    is_xlsx = "xl/workbook.xml" in parts
    if not is_xlsx and "content.xml" not in parts:
        raise InputError(_UNREADABLE)
    _refuse_what_would_swell(parts)
    checked = io.BytesIO()  # the library is given just the bytes that were measured
    with ZipFile(checked, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name or "_", content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(checked.getvalue()))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=is_xlsx)
                yield about.name, _records(sheet, is_xlsx)
    except CalamineError as error:
        raise InputError(_UNREADABLE) from error


def _records(sheet: "CalamineSheet", knows_merges: bool) -> list[Record]:
    """A hex number in a cell that is merged down several rows belongs to each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in (knows_merges and sheet.merged_cell_ranges) or ():
        if top < len(rows) and left < len(rows[top]) and is_plainly_hex(_text(rows[top][left])):
            for row in rows[top + 1 : min(bottom, top + _TALLEST_MERGE) + 1]:
                row[left] = rows[top][left]
    filled = ((line, row) for line, row in enumerate(rows, 1) if row.count("") < len(row))
    records = (Record(line, tuple(map(_text, row))) for line, row in filled)
    return [record for record in records if any(record.cells)]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return printable(str(value)).strip()


def _refuse_what_would_swell(parts: dict[str, bytes]) -> None:
    """A sheet is read as a full rectangle, with every repeated or shared text copied out."""
    if any(b"<!ENTITY" in content for content in parts.values()):
        raise InputError("this workbook declares XML entities, which no key needs (save it again, or as CSV)")
    strings = b"".join(
        content for name, content in parts.items() if name.lower().endswith("sharedstrings.xml")
    )
    lengths = [len(string) for string in re.split(rb"<(?:\w+:)?si\b", strings)[1:]]
    size = 0
    for name, content in parts.items():
        width = height = 0
        for column, row, length in (
            _ods_cells(content) if name == "content.xml" else _xlsx_cells(content, lengths)
        ):
            width, height, size = max(width, column), max(height, row), size + length
            if size > limits.INPUT_BYTES:
                raise too_large()
            if width > MOST_COLUMNS or height > MOST_ROWS or width * height > _MOST_CELLS:
                raise InputError(
                    f"a cell in row {row:,}, column {column:,} is past the limit of {MOST_ROWS:,} rows, "
                    f"{MOST_COLUMNS} columns or {_MOST_CELLS:,} cells (delete what lies outside the key)"
                )


def _xlsx_cells(xml: bytes, lengths: list[int]) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each cell that is filled."""
    for match in _XLSX_CELL.finditer(xml) if b"sheetData" in xml else ():
        place = _XLSX_PLACE.search(match[1])
        column, row = (lettered_column(place[1].decode()), int(place[2])) if place else (0, 0)
        shared = match[2] and b't="s"' in match[1] and int(match[2]) < len(lengths)
        yield column, row, lengths[int(match[2])] if shared else 0


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int, int]]:
    row = column = rows = 0
    tags = _ODS_PART.finditer(xml)
    following = next(tags, None)
    while tag := following:
        following = next(tags, None)
        repeats = sum(map(int, _ODS_COUNT.findall(tag[2]))) or 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column, rows = row + repeats, 0, repeats
        else:
            column += repeats
            content = xml[tag.end() : following.start() if following else len(xml)]
            if b"value" in tag[2] or b"<text:p" in content:
                length = len(tag[2]) + len(content) + sum(map(int, _ODS_COUNT.findall(content)))
                yield column, row, length * repeats * rows
