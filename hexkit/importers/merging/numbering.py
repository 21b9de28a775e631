"""Gives hexes numbers that hexkit can use. Neighbours stay neighbours."""

from collections.abc import Callable

from msgspec.structs import replace

from hexkit.core import limits
from hexkit.core.hexes import Hex, Layout
from hexkit.core.problems import refusal
from hexkit.importers.keys.hex_labels import doubled_layout
from hexkit.importers.reading import Bounds, FileReading, Run

_MIXED = (
    "q and r may be axial, or the columns and rows of the other hexes "
    "(head them x and y if they are, or else import this key by itself)"
)


def renumber(
    maps: list[FileReading], keys: list[FileReading], guesses: list[str]
) -> tuple[Layout, dict[Hex, Hex]]:
    """Changes the readings in place. Gives the layout, and the new number of each hex that has one."""
    moved: dict[Hex, Hex] = {}
    entries = [entry for reading in keys for entry in reading.entries]
    lettered = any(entry.typed[:1].isalpha() for entry in entries)
    if lettered:
        guesses.append("Columns A, B, C are 01, 02, 03. Each hex keeps its old number as its name.")
    stated = next((reading for reading in maps if reading.layout), None)
    layout = stated.layout if stated else None
    if not maps and not any(entry.note for entry in entries):  # a note keeps its number
        layout = doubled_layout({entry.hex for entry in entries}, lettered)
    halved = layout is not None and not maps
    if axial := next((reading for reading in keys if reading.is_axial), None):
        if maps or not all(reading.is_axial for reading in keys):
            raise refusal(axial.file, 0, _MIXED)
        layout, halved = axial.layout, False
    if halved:
        guesses.append("The key counts rows in twos, so each row number is halved.")
    bounds = Bounds("")
    for reading in maps or keys:
        if stated and reading.layout not in (layout, None):
            raise refusal(
                reading.file,
                0,
                f"its hexes tile unlike those of {stated.file} (import it by itself, or with --map NAME)",
            )
        bounds.file = reading.file
        for hex, line in [(hex, 0) for hex in reading.terrain] or [(e.hex, e.line) for e in reading.entries]:
            bounds.add(hex._replace(row=hex.row // 2) if halved else hex, line)
    # An even shift leaves the same columns low.
    right, down = (_even_shift(side) for side in (bounds.columns, bounds.rows))
    if right or down:
        moves = f"columns move by {right:+} and rows by {down:+}"
        guesses.append(f"Hex numbers run from 0 to {limits.HEX_NUMBER}, so {moves}.")

    def move(hex: Hex) -> Hex:
        moved[hex] = Hex(hex.map, hex.column + right, (hex.row // 2 if halved else hex.row) + down)
        return moved[hex]

    if right or down or halved:
        for reading in *maps, *keys:
            _move(reading, move)
    if layout is None:
        layout = Layout(odd_shifted=bounds.columns.start == bounds.rows.start == 0)
        low, other = ("odd", "even") if layout.odd_shifted else ("even", "odd")
        guesses.append(
            f'A key does not say which columns sit lower: {low} here. If not, set low_columns = "{other}".'
        )
    return layout, moved


def _even_shift(side: range) -> int:
    return -(side.start // 2 * 2) if side.start < 0 or side.stop - 1 > limits.HEX_NUMBER else 0


def _move(reading: FileReading, move: Callable[[Hex], Hex]) -> None:
    reading.terrain = {move(hex): terrain for hex, terrain in reading.terrain.items()}
    reading.entries = [replace(entry, hex=move(entry.hex)) for entry in reading.entries]
    reading.runs = [Run(run.kind, tuple(map(move, run.hexes))) for run in reading.runs]
