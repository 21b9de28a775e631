"""Changes the text of a map's paths and of an area's hexes. What stays is left as it was typed."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import groupby, pairwise

from hexkit.campaign.reading.maps import AREA, as_runs, waypoints_in
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.core.hexes import Hex, box_round, column_runs, numbers_text, parse_hex

# From waypoints to every hex of the path through them.
Fill = Callable[[list[Hex]], Sequence[Hex]]


def add_run(editor: TomlEditor, key: str, hexes: Sequence[Hex]) -> None:
    """`key` is such as `roads`."""
    _set_runs(editor, key, [*_runs(editor, key), numbers_text(hexes)])


def cut_runs(editor: TomlEditor, key: str, home: str, fill: Fill, stroke: Sequence[Hex]) -> None:
    """Takes out the steps that the stroke goes along, either way; or all those into a lone hex."""
    along = {frozenset(step) for step in pairwise(stroke)}

    def is_cut(step: tuple[Hex, Hex]) -> bool:
        return frozenset(step) in along if along else stroke[0] in step

    kept = []
    for run in _runs(editor, key):
        steps = list(pairwise(fill([hex for word in waypoints_in(run) if (hex := parse_hex(word, home))])))
        if not any(map(is_cut, steps)):
            kept.append(run)
            continue
        pieces = (list(piece) for cut, piece in groupby(steps, is_cut) if not cut)
        kept += (numbers_text([piece[0][0], *(end for _, end in piece)]) for piece in pieces)
    _set_runs(editor, key, kept)


def area_hexes(text: str, home: str, land: Collection[Hex]) -> list[Hex]:
    return [hex for match in AREA.finditer(text) for hex in _covered(match, home, land)]


def changed_area(text: str, home: str, land: Collection[Hex], add: set[Hex], remove: set[Hex]) -> str:
    def without(match: re.Match[str]) -> str:
        hexes = {*_covered(match, home, land)}
        return _area_text(hexes - remove, home) or "\0" if hexes & remove else match[0]

    kept = re.sub(r"[ ,;]*\0", "", AREA.sub(without, text))
    kept = kept.lstrip(" ,;") if kept != text else text
    new = _area_text(add - {*area_hexes(kept, home, land)}, home)
    words = kept.rstrip()
    return f"{words} {new}".lstrip(" ") + kept[len(words) :] if new else kept


def _runs(editor: TomlEditor, key: str) -> list[str]:
    typed = editor.get(("map", key), [])
    runs = typed if isinstance(typed, list) else filter(str.strip, str(typed).split("\n"))
    return as_runs([" ".join(map(str, run)) if isinstance(run, list) else str(run) for run in runs])


def _set_runs(editor: TomlEditor, key: str, runs: list[str]) -> None:
    typed = editor.get(("map", key))
    if runs != _runs(editor, key):
        as_text = "\n".join(runs) + ("\n" if str(typed).endswith("\n") else "")
        editor.set(("map", key), (as_text if isinstance(typed, str) else runs) if runs else None)


def _covered(match: re.Match[str], home: str, land: Collection[Hex]) -> list[Hex]:
    start = parse_hex(match[1] or match[3], home)
    end = start and parse_hex(match[2] or match[3], start.map)
    return [hex for hex in box_round([start, end]) if hex in land] if start and end else []


def _area_text(hexes: set[Hex], home: str) -> str:
    """A rectangle for each run down a column."""
    words = []
    for top, bottom in column_runs(sorted(hexes)):
        start = top.as_typed_on(home)
        words.append(start if top == bottom else f"{start}-{bottom.number}")
    return " ".join(words)
