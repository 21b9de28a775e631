"""Brings a sheet into the usual shape: one table at a time, with each row's numbers in one column."""

import re
from itertools import product

from hexkit.campaign.table_reading.cells import Record
from hexkit.campaign.table_reading.headings import is_die_heading, is_weight_heading, word
from hexkit.campaign.table_reading.ranges import follows, plain, read_spans, split_die
from hexkit.core.regex import regex

_BOUNDS = (("min", "max"), ("from", "to"), ("low", "high"))
_DIGIT = regex(r"|ten|one|unit|(?:1st|2nd|3rd|first|second|third)(?: die| roll)?|(?:die|roll) ?[123]")
_TWO_DICE = regex(r"d(?:44|66|88)\b|d[0-9]+\W+(?:x ?)?1?d[0-9]|d[0-9]+x1?d[0-9]", re.I)


def unstack(records: list[Record]) -> list[tuple[str, list[Record]]]:
    """Splits tables that stand one below another, and gives each with its title, if it has one."""
    key = next((at for record in records[:5] for at, cell in enumerate(record.cells) if _heads(cell)), 0)
    blocks: list[list[Record]] = [[]]
    above: list[Record] = []  # the titles and headers since the last row
    for record in records:
        if _heads(record.cell(key)) or (_is_title(record) and not read_spans(record.cell(key))):
            above.append(record)
            continue
        if above and blocks[-1] and _starts_anew(blocks[-1], above, record, key):
            blocks.append([])
        blocks[-1] += [*above, record]
        above = []
    blocks[-1] += above
    titles = [split_die("".join(block[0].cells))[1] if _is_title(block[0]) else "" for block in blocks]
    return [(title if all(titles) else "", block) for title, block in zip(titles, blocks, strict=True)]


def _heads(cell: str) -> bool:
    return is_die_heading(cell) or is_weight_heading(cell)


def _is_title(record: Record) -> bool:
    return len(record.filled) == 1


def _starts_anew(block: list[Record], above: list[Record], row: Record, key: int) -> bool:
    """A header that is only repeated, as at the top of a page, starts no table."""
    last, first = read_spans(block[-1].cell(key)), read_spans(row.cell(key))
    headed = not _is_title(above[-1])
    repeated = any(record.cells == above[-1].cells for record in block[:5])
    if any(is_weight_heading(each.cell(key)) and not is_die_heading(each.cell(key)) for each in block[:5]):
        return headed and (len(above) > 1 or not repeated)
    if not last or not first or follows(last, first):
        return False
    if headed and not repeated:
        return True
    opening = next(spans for record in block if (spans := read_spans(record.cell(key))))
    return first[0].low < 4 and first[0].low < (last[-1].high or 100) and opening[0].low <= last[0].low


def unroll_grid(records: list[Record]) -> list[Record]:
    """Gives each cell a row of its own, where one die picks the row and another the column."""
    for at, head in enumerate(records[:5]):
        faces, body = [cell for cell in head.cells[1:] if cell], records[at + 1 :]
        spans = [read_spans(face) for face in faces]
        if (
            len(faces) < 2
            or not all(spans)
            or spans[0][0].low != 1
            or not all(map(follows, spans, spans[1:]))
        ):
            continue
        corner = plain(head.cells[0])
        if not (_TWO_DICE.search(corner) or (not corner and len(faces) == len(body))):
            continue
        rows = [
            Record(row.line, (re.sub("(?<=^[1-9])[0x_]$", "", plain(row.cell(0))), face, row.cell(column)))
            if len(body) < 10
            else Record(row.line, (row.cell(0), face, row.cell(column)))
            for row in body
            for column, face in enumerate(faces, 1)
        ]
        return [Record(head.line, ("Die", "Die", "Result")), *rows]
    return records


def join_numbers(head: Record, body: list[Record]) -> tuple[Record, list[Record]]:
    """Makes one column of `Min` and `Max`, or of dice that are read digit by digit."""
    if tuple(map(word, head.cells[:2])) in _BOUNDS:
        rows = [row.with_cells(0, 2, "-".join(filter(None, row.cells[:2]))) for row in body]
        return head.with_cells(0, 2, "Roll"), rows
    dice = [faces for column in range(3) if (faces := _faces(head, body, column))]
    if (
        len(dice) < 2
        or not _faces(head, body, 0)
        or not _faces(head, body, 1)
        or len(set(dice[0])) == len(body)
    ):
        return head, body
    sides = [_sides(head.cell(column), faces) for column, faces in enumerate(dice)]
    base = 10 if max(sides[1:]) < 10 else 100
    places = [base**place for place in reversed(range(len(dice)))]
    die = "d" + "".join(map(str, sides))
    if die not in ("d44", "d66", "d88", "d666"):
        die = "+".join(f"d{side}x{place}" for side, place in zip(sides, places, strict=True)).removesuffix(
            "x1"
        )
    rows = [
        row.with_cells(0, len(dice), str(sum(face * place for face, place in zip(roll, places, strict=True))))
        for row, *faces in zip(body, *dice, strict=True)
        for roll in product(*faces)
    ]
    return head.with_cells(0, len(dice), die), rows


def _faces(head: Record, body: list[Record], column: int) -> list[tuple[int, ...]]:
    """The faces of a small die in each row, if the column is one. A blank repeats the cell above."""
    if not is_die_heading(head.cell(column)) and not _DIGIT.fullmatch(word(head.cell(column))):
        return []
    faces: list[tuple[int, ...]] = []
    for row in body:
        spans = read_spans(row.cell(column))
        if len(spans) == 1 and 0 < spans[0].low <= spans[0].high <= 20 and any(row.cells[column + 1 :]):
            faces.append(tuple(range(spans[0].low, spans[0].high + 1)))
        elif faces and not row.cell(column):
            faces.append(faces[-1])
        else:
            return []
    return faces


def _sides(heading: str, faces: list[tuple[int, ...]]) -> int:
    stated = re.fullmatch("1?[dD]([0-9]|10|12|20)", split_die(heading)[0])
    return int(stated[1]) if stated else max(map(max, faces))
