"""Reads a Hexographer `.hxm`: tabbed lines of styles, then hexes column by column, then lines and labels."""

import re

from hexkit.core import limits
from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.core.problems import InputError, refusal
from hexkit.importers.maps.inkwell import hex_at, terrain_name
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import Bounds, FileReading, ImportedEntry, ImportedText, Run, Stray, too_wide
from hexkit.importers.vocabulary import path_kind

_HEAD = re.compile(r"([0-9]{1,9}),([0-9]{1,9}),.{0,200}Hexographer", re.I)
_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,20})?"
_POINT = re.compile(rf"(?<![\w.,])({_NUMBER}), ?({_NUMBER})(?![\w.])")
_AGAIN = "save it again from Hexographer"


def is_hexographer(text: str) -> bool:
    return bool(_HEAD.match(text))


def read_hexographer(file: str, text: str) -> FileReading:
    head, lines = _HEAD.match(text), text.split("\n")
    start = next((at for at, line in enumerate(lines, 1) if line.split("\t")[0].strip() == "hexes"), None)
    if head is None or start is None:
        raise InputError(f"this Hexographer file holds no map ({_AGAIN})")
    columns, rows = int(head[1]), int(head[2])
    if max(columns, rows) > limits.MAP_SIDE:
        raise InputError(too_wide(f"a side of {max(columns, rows)}"))
    layout = Layout(pointed="truerows" in lines[0].lower())
    reading = FileReading(file, "a Hexographer map", layout)
    hex, others = None, []
    for number, line in enumerate(lines[start:], start + 1):
        name, *fields = (field.strip() for field in line.split("\t"))
        if fields and fields[0].startswith("elevation:"):
            if len(reading.terrain) == columns * rows:
                raise refusal(file, number, f"this is past the last of {columns} × {rows} hexes ({_AGAIN})")
            hex = Hex(MAIN, *divmod(len(reading.terrain), rows))
            reading.terrain[hex] = terrain_name(name)
        elif name.lower() == "feature" and hex:
            reading.entries.append(_feature(hex, number, fields))
        elif name:
            others.append((number, line))
    if not reading.terrain or len(reading.terrain) < columns * rows:
        raise InputError(f"this file is cut short, after {len(reading.terrain)} hexes ({_AGAIN})")
    bounds = Bounds(file, reading.terrain)
    for number, line in others:
        points = list(
            dict.fromkeys(hex_at(float(x), float(y), layout.pointed) for x, y in _POINT.findall(line))
        )
        kind = path_kind(line) if line.lower().startswith("line\t") else None
        if kind and any(map(bounds.is_far_from, points)):
            raise refusal(file, number, too_wide(f"this {kind}"))
        if kind and len(points) > 1:
            reading.runs.append(Run(kind, layout.through(points, reading.terrain)))
        else:
            words = " ".join([*line.split(), *(f"(in {point.number})" for point in points[:1])])
            reading.strays.append(Stray(number, "not a hex, feature, river, road or trail", words))
    return reading


def _feature(hex: Hex, line: int, fields: list[str]) -> ImportedEntry:
    """Its third field says what it is. Any other words in it are kept for the GM."""
    values = [bare_name(field.split(":", 1)[-1]) for field in fields]
    kind = "".join(values[2:3]) or "Feature"
    words = [value for value in values if value != kind and re.search("[A-Z]", value) and not value.isupper()]
    return ImportedEntry(hex, line, kind, (ImportedText(", ".join(words), label="On the map"),), kind=kind)
