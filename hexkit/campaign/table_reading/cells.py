"""Splits CSV, TSV and Markdown text into rows of cells, each with its line. Hex keys use this too."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from hexkit.campaign.table_reading.ranges import read_spans
from hexkit.core import limits
from hexkit.core.regex import regex

MOST_COLUMNS = 200
_DELIMITERS = "\t;,|"
_RULE = regex(r"\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?")
_PIPE = regex(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")  # not the one in [[page|label]]
_BREAK = regex(r"<br\s*/?>", re.I)


class Line(Struct, frozen=True):
    number: int
    text: str


class Record(Struct, frozen=True):
    """One row of a sheet."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def with_cells(self, start: int, end: int, cell: str) -> "Record":
        """With one cell in place of those from `start` up to `end`."""
        before = (self.cell(column) for column in range(start))
        return Record(self.line, (*before, cell, *self.cells[end:]))


def numbered_lines(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]


def find_delimiter(text: str) -> str:
    """The one that gives the most rows of one width."""
    if stated := re.match(r'"?sep=([^\w\s"]|\t)', text):
        return stated[1]
    sample = text[:100_000].split("\n")

    def regularity(delimiter: str) -> int:
        records = islice(_records(sample, delimiter), 200)
        widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
        # Prose has commas too, but a space follows each of them.
        tight = sum(bool(re.search(rf"{re.escape(delimiter)}(?! )", line)) for line in sample[:200])
        return max(widths.values(), default=0) + tight

    return max(_DELIMITERS, key=regularity)


def read_records(text: str, delimiter: str) -> Iterator[Record]:
    """The rows that are not blank."""
    for record in _records(text.split("\n"), delimiter):
        if any(record.cells) and not (record.line == 1 and record.cells[0].startswith("sep=")):
            yield record


def _records(lines: list[str], delimiter: str) -> Iterator[Record]:
    import csv

    csv.field_size_limit(limits.INPUT_BYTES)
    start = 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        read = 0
        try:
            for cells in reader:
                yield Record(start + read + 1, tuple(cell.strip() for cell in cells))
                read = reader.line_num
            return
        except csv.Error:
            # Typed by hand: the quotation marks on this line are part of its text.
            start += read + 1
            yield Record(start, tuple(map(_unquoted, _loose_cells(lines[start - 1], delimiter))))


def _loose_cells(line: str, delimiter: str) -> list[str]:
    mark = re.escape(delimiter)
    return re.findall(rf'( *"(?:[^"]|"")*" *|[^{mark}]*){mark}', line + delimiter)


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell.strip())
    return (quoted[1].replace('""', '"') if quoted else cell).strip()


def split_pipe_tables(lines: list[Line]) -> tuple[list[list[Record]], list[Line]]:
    """The Markdown tables, each with its header first, and all the other lines."""
    tables: list[list[Record]] = []
    others: list[Line] = []
    inside = False
    for index, line in enumerate(lines):
        below = lines[index + 1].text if index + 1 < len(lines) else ""
        if "|" not in line.text:
            inside = False
        elif not inside and "|" in below and _is_rule(below):
            inside = True
            tables.append([])
        if not inside:
            others.append(line)
        elif len(tables[-1]) != 1 or not _is_rule(line.text):
            tables[-1].append(Record(line.number, _pipe_cells(line.text)))
    return [rows[1:] if _is_headed_below(rows) else rows for rows in tables], others


def _is_headed_below(rows: list[Record]) -> bool:
    """Word processors export a blank header, with the true one above the first numbered row."""
    numbered = [bool(read_spans(row.cell(0))) for row in rows[1:3]]
    return not any(rows[0].cells) and numbered == [False, True]


def _is_rule(text: str) -> bool:
    return len(text) < 5000 and bool(_RULE.fullmatch("".join(text.split()).lstrip(">")))


def _pipe_cells(text: str) -> tuple[str, ...]:
    cells = _PIPE.split(text.lstrip("> \t").rstrip().removeprefix("|"), maxsplit=MOST_COLUMNS)
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return tuple(_BREAK.sub("\n", cell).replace("\\|", "|").strip() for cell in cells)
