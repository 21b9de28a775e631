"""Changes the terrain of hexes in a map's `grid`, and grows it, keeping its rulers, comments and spacing."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from hexkit.campaign.reading.grid import NO_HEX, cell_marks
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.grid import choose_tokens
from hexkit.campaign.writing.new_toml import Inline
from hexkit.core.hexes import MAIN, Hex, parse_hex


class _Line(Struct):
    """A row or a ruler; any other line is all `label`. Each cell has the spaces and marks before it."""

    label: str
    cells: list[str] = []
    end: str = ""
    is_row: bool = False


def paint(editor: TomlEditor, terrain: Mapping[Hex, str | None]) -> None:
    """Edits the file's [map], which must load. None makes a gap, and a hex past an edge grows the grid."""
    legend = editor.get(("map", "legend"), {})
    tokens, added = choose_tokens(dict.fromkeys(filter(None, terrain.values())), legend)
    lines, marks, old = _read(editor)
    first = _grow(lines, old, [old, *terrain], marks)
    rows = [line for line in lines if line.is_row]
    for hex, name in terrain.items():
        cells, at = rows[hex.row - first.row].cells, hex.column - first.column
        cells[at] = _cell(cells[at], tokens[name] if name else NO_HEX, marks)
    if added:
        editor.set(("map", "legend"), Inline(legend | added))
    _write(editor, lines, old, first)


def move_numbers(editor: TomlEditor, across: int, down: int) -> None:
    """Adds to each column's and row's number, in `first` and the rulers. An odd step would shear the map."""

    def added(step: int, text: str) -> str:
        return re.sub("[0-9]+", lambda digits: f"{int(digits[0]) + step:0{len(digits[0])}}", text)

    lines, _, old = _read(editor)
    for line in lines:
        if not line.is_row:
            line.cells = [added(across, cell) for cell in line.cells]
        elif line.cells:
            line.label = added(down, line.label)
    _write(editor, lines, old, Hex(MAIN, old.column + across, old.row + down))


def _read(editor: TomlEditor) -> tuple[list[_Line], str, Hex]:
    """The grid's lines, the marks that part its cells, and its top left hex."""
    marks = r"\s" + cell_marks(editor.get(("map", "legend"), {}))
    first = parse_hex(str(editor.get(("map", "first"), "0000")))
    assert first, "the map loads"
    return [_split(line, marks) for line in editor.get(("map", "grid")).split("\n")], marks, first


def _write(editor: TomlEditor, lines: list[_Line], old: Hex, first: Hex) -> None:
    editor.set(("map", "grid"), "\n".join(line.label + "".join(line.cells) + line.end for line in lines))
    if first[1:] != old[1:]:
        editor.set(("map", "first"), first.number)
        pointed = editor.get(("map", "tops"), "").casefold() == "pointed"
        shifted = ("map", "right_rows" if pointed else "low_columns")
        editor.set(shifted, editor.get(shifted, "odd"))


def _split(text: str, marks: str) -> _Line:
    label = re.match(rf"[{marks}]*(?:(#)|[^{marks}]*:(?=[{marks}]))", text)
    start = label.end() if label else 0
    cells = re.findall(rf"[{marks}]*+[^{marks}]+", text[start:])
    is_row = not (label and label[1])
    if not cells or not (is_row or re.fullmatch(rf"[0-9{marks}]+", text[start:])):
        return _Line(text)
    return _Line(text[:start], cells, text[start + sum(map(len, cells)) :], is_row)


def _cell(like: str, token: str, marks: str) -> str:
    """The token, ending where the old one did if there is room."""
    before = re.sub(rf"[^{marks}]+", "", like)
    return (
        f" {token}".rjust(len(like)) if before.startswith(" ") and not before.strip(" ") else before + token
    )


def _grow(lines: list[_Line], old: Hex, hexes: list[Hex], marks: str) -> Hex:
    """Adds gaps until the grid holds the hexes, and gives its new top left corner."""
    places = [at for at, line in enumerate(lines) if line.is_row]
    top, bottom = lines[places[0]], lines[places[-1]]
    first = Hex(MAIN, min(hex.column for hex in hexes), min(hex.row for hex in hexes))
    left = range(first.column, old.column)
    right = range(old.column + len(top.cells), max(hex.column for hex in hexes) + 1)
    for line in (line for line in lines if line.cells and (left or right)):
        inner = line.cells[-1] if line.cells[1:] else f" {line.cells[0].strip()}"
        cells = [re.sub(f"[{marks}]", "", cell) for cell in line.cells]
        fill: Callable[[int], str] = (lambda _: NO_HEX) if line.is_row else f"{{:0{len(cells[0])}}}".format
        if left:
            opening, *others = [*map(fill, left), cells[0]]
            line.cells[:1] = [
                _cell(line.cells[0], opening, marks),
                *(_cell(inner, each, marks) for each in others),
            ]
        line.cells += [_cell(inner, fill(column), marks) for column in right]

    def blank(like: _Line, row: int) -> _Line:
        label = re.sub("[0-9]+", lambda digits: f"{row:0{len(digits[0])}}", like.label)
        return _Line(label, [_cell(cell, NO_HEX, marks) for cell in like.cells], like.end, is_row=True)

    below = range(old.row + len(places), max(hex.row for hex in hexes) + 1)
    lines[places[-1] + 1 : places[-1] + 1] = [blank(bottom, row) for row in below]
    lines[places[0] : places[0]] = [blank(top, row) for row in range(first.row, old.row)]
    return first
