"""Tells which column of a hex key is which, from the header or else from the cells."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Record
from hexkit.core.names import fold, words_in
from hexkit.importers.keys.hex_labels import Numbering, is_plainly_hex, signed_numbers
from hexkit.importers.vocabulary import nearest_terrain

# For each part, the headings that mean it, best first.
_HEADINGS = {
    "hex": r"hex(?:es|agon)?"
    r"(?: ?(?:no|nr|num|number|id|key|ref|code|coords?|coordinates?|location|xxyy))?"
    r"|(?:coord|coordinate)s?|xxyy|ccrr|grid(?: ref)?",
    "x": r"(?:hex )?(?:x|xx|col|column)",
    "y": r"(?:hex )?(?:y|yy|row)",
    "q": r"(?:hex |axial |cube )?q(?: coord(?:inate)?| axis)?",
    "r": r"(?:hex |axial |cube )?r(?: coord(?:inate)?| axis)?",
    "s": r"(?:hex |axial |cube )?[sz](?: coord(?:inate)?| axis)?",
    "axial": r"(?:hex )?(?:(?:axial|cube)(?: coord(?:inate)?s?)?|q ?r(?: ?s)?)",
    "terrain": r"(?:hex |primary |main |base )?(?:terrain|biome|landscape|geography|environment)s?(?: type)?",
    "name": r"(?:(?:place|site|location|feature|landmark|settlement|poi|hex) )?(?:name|title)s?"
    r"|(?:feature|settlement|landmark|place|site|location)s?|poi|points? of interest",
    "text": r"(?:(?:gm|dm|hex|poi|short|long|full) )?"
    r"(?:desc|description|detail|text|content|note|entry|summary)s?",
    "region": r"regions?",
}
_AXIAL = ("q", "r", "s", "axial")
_SAMPLE = 200  # rows are judged by this many


class Columns(Struct, frozen=True):
    head: Record | None = None
    hex: int | None = None
    x: int | None = None
    y: int | None = None
    terrain: int | None = None
    name: int | None = None
    text: int | None = None
    region: int | None = None
    is_axial: bool = False  # `x` and `y`, or the two numbers in `hex`, are q and r
    s: int | None = None  # the third of cube coordinates, which says nothing more


def find_columns(records: list[Record], needs_header: bool = False) -> Columns | None:
    """None where no column holds hexes."""
    for index, record in enumerate(records[:_SAMPLE]):
        parts, body = _parts(record), records[index + 1 : index + _SAMPLE]
        is_axial = _settle_axial(record, parts, body)
        if (
            "hex" in parts
            and not is_axial
            and not any(Numbering().read(row.cell(parts["hex"])) for row in body)
        ):
            del parts["hex"]
        if ("hex" in parts or {"x", "y"} <= parts.keys()) and not any(map(is_plainly_hex, record.cells)):
            return replace(_completed(record, parts, body), is_axial=is_axial)
    return None if needs_header else _from_cells(records[:_SAMPLE])


def name_columns(columns: Columns) -> list[int]:
    """A key may have a column for each kind of place. The first that a row fills names it."""
    head = columns.head.cells if columns.head else ()
    taken = columns.hex, columns.x, columns.y, columns.terrain, columns.name, columns.text, columns.region
    others = [
        at
        for at, cell in enumerate(head)
        if at not in taken and re.fullmatch(_HEADINGS["name"], _words(cell))
    ]
    return [] if columns.name is None else [columns.name, *others]


def _words(heading: str) -> str:
    return " ".join(words_in(fold(heading[:60]).partition("(")[0]))


def _parts(head: Record) -> dict[str, int]:
    words = list(map(_words, head.cells))
    parts = {}
    for part, pattern in _HEADINGS.items():
        matching = [column for column, word in enumerate(words) if re.fullmatch(pattern, word)]
        if matching:  # `Name` comes before `Feature`, and `Description` before `Notes`
            parts[part] = min(matching, key=lambda column: not re.search("name|desc", words[column]))
    return parts


def _settle_axial(head: Record, parts: dict[str, int], body: list[Record]) -> bool:
    """Whether hexes are given only as q and r. If so, `parts` gets them as `x` and `y`, or as `hex`."""
    q, r, s, axial = (parts.pop(part, None) for part in _AXIAL)
    if "hex" in parts and re.search(r"axial|cube|\bq\W+r\b", fold(head.cell(parts["hex"]))):
        axial = parts.pop("hex")
    if "hex" in parts and any(is_plainly_hex(row.cell(parts["hex"])) for row in body) and q is None:
        return False
    if "hex" in parts and any(re.match("[0-9]{3}", row.cell(parts["hex"])) for row in body):
        return False
    if {"x", "y"} <= parts.keys():
        cubes = [signed_numbers(" ".join(map(row.cell, (parts["x"], parts["y"], s)))) for row in body]
        if s is None or any(sum(cube) for cube in cubes if cube):
            return False
        q, r = parts["x"], s
        s = parts["y"]
    if q is not None and r is not None:
        parts.pop("hex", None)
        parts |= {"x": q, "y": r} | ({} if s is None else {"s": s})
    elif axial is not None:
        parts["hex"] = axial
    else:
        return False
    return True


def is_headed_hex(columns: Columns) -> bool:
    return columns.head is not None and _parts(columns.head).get("hex") == columns.hex


def _share(rows: list[Record], column: int, test: Callable[[str], object]) -> float:
    """Of the cells that are filled."""
    cells = [cell for row in rows if (cell := row.cell(column))]
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def _from_cells(records: list[Record]) -> Columns | None:
    """With no header, or one in words that are not known."""
    columns = range(max((len(record.cells) for record in records), default=0))
    counts = [sum(is_plainly_hex(record.cell(column)) for record in records) for column in columns]
    parts: dict[str, int]
    if 2 * max(counts, default=0) >= max(1, len(records) - 3):
        parts = {"hex": counts.index(max(counts))}
        body = [record for record in records if is_plainly_hex(record.cell(parts["hex"]))]
    else:
        parts = {"x": 0, "y": 1}
        body = [
            record for record in records if all(re.fullmatch("[0-9]{1,3}", record.cell(at)) for at in (0, 1))
        ]
        if 2 * len(body) <= len(records) or len({row.cell(0) for row in body}) == len(body):
            return None
    above = records[: records.index(body[0])]
    filled = above[-1].filled if above else []
    head = (
        above[-1]
        if len(filled) > 1 and max(map(len, filled)) < 40 and not re.search("[0-9]|XX", "".join(filled))
        else None
    )
    if head:
        named = _parts(head).items()
        parts = {part: at for part, at in named if at not in parts.values() and part not in _AXIAL} | parts
    if "hex" in parts:
        hexes = [Numbering().read(row.cell(parts["hex"])) for row in body]
        for part, axis in ("x", 1), ("y", 2):
            for column in (column for column in columns if column not in parts.values()):
                same = (
                    hex and row.cell(column).lstrip("0") == str(hex[axis]).lstrip("0")
                    for row, hex in zip(body, hexes, strict=True)
                )
                if sum(map(bool, same)) > 0.9 * len(body):
                    parts.setdefault(part, column)
    return _completed(head, parts, body, guess_name=True)


def _completed(
    head: Record | None, parts: dict[str, int], body: list[Record], guess_name: bool = False
) -> Columns:
    """Adds the parts that no heading names."""
    used = range(max((len(row.cells) for row in body), default=0))

    def free() -> list[int]:
        return [at for at in used if at not in parts.values() and any(row.cell(at) for row in body)]

    def is_short(cell: str) -> bool:
        return len(cell) < 40 and not cell.endswith(".")

    if "terrain" not in parts:
        unnamed = [
            at
            for at in free()
            if guess_name or (head and fold(head.cell(at)) in ("type", "land", "hex type"))
        ]
        scores = {
            at: _share(body, at, lambda cell: is_short(cell) and nearest_terrain(cell)) for at in unnamed
        }
        if scores and max(scores.values()) > 0.5:
            parts["terrain"] = max(scores, key=scores.__getitem__)
    if guess_name:
        lengths = {at: sum(len(row.cell(at)) for row in body) for at in free()}
        if lengths:
            parts.setdefault("text", max(lengths, key=lengths.__getitem__))
        for at in free():
            cells = [cell for row in body if (cell := row.cell(at))]
            varied = (
                2 * len(set(cells)) > len(cells)
                and _share(body, at, lambda cell: is_short(cell) and not cell.isdigit()) > 0.8
            )
            if varied and at < parts.get("text", at + 1):
                parts.setdefault("name", at)
    return replace(Columns(head), **parts)
