"""Sets out an import as the tables of a campaign's TOML files."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from hexkit.campaign.folder import CAMPAIGN_FILE
from hexkit.campaign.reading.terrain import DEFAULT_TERRAIN, UNMAPPED, built_in
from hexkit.campaign.writing.grid import write_grid
from hexkit.campaign.writing.new_toml import Commented, Inline, comment_text, document_text
from hexkit.core.colours import mixed
from hexkit.core.hexes import numbers_text
from hexkit.importers.merging.merge import Imported, ImportedHex
from hexkit.importers.reading import FileReading, Stray

NOTES_FILE = "import-notes.txt"
_LONG_KEY = 40  # hexes
_KEY_FILE_COLUMNS = 5
# Mixed into the colour of the terrain that a new one is like, so that the two can be told apart.
_TINTS = ("#b58fc4", "#d9917c", "#6fb3bf", "#d8bd5c", "#8f8f8f", "#dd93b4", "#7f9bd6", "#96a85a")
_PAPER = "#f1eee6"
_NEXT_STEPS = """\
The players know nothing until the party has a place to start:
[party]
start = "{}"

Put encounter tables in tables/, such as tables/wilds.txt, and name one here:
[defaults]
table = "wilds\""""

TomlTable = dict[str, Any]


def campaign_files(maps: list[Imported], title: str, rules: str, seed: str) -> dict[str, str]:
    """The first of the maps is the main one."""
    main = maps[0]
    top: TomlTable = {"title": title, "rules": rules}
    top["seed"] = Commented(seed, "keep this from the players: it decides every roll")
    top |= filled(gm=introduction(maps)) | map_tables(main)
    if terrain := terrain_table(maps):
        top["terrain"] = Commented(terrain, "players read these names once they have seen the terrain")
    keys: dict[str, TomlTable] = defaultdict(dict)
    for hex, keyed in main.key.items():
        first = hex.column - hex.column % _KEY_FILE_COLUMNS
        part = f"key/columns-{first:03}-{first + _KEY_FILE_COLUMNS - 1:03}.toml"
        keys[part if len(main.key) > _LONG_KEY else CAMPAIGN_FILE][hex.number] = hex_table(keyed)
    start = min(main.terrain, key=lambda hex: (main.terrain[hex].name == "water", hex))
    files = {CAMPAIGN_FILE: f"{document_text(top)}\n{comment_text(_NEXT_STEPS.format(start.number))}"}
    for name, hexes in keys.items():
        files[name] = "\n".join(filter(None, (files.get(name), document_text({"hex": hexes}))))
    return files | dict(map(map_file, maps[1:]))


def map_file(imported: Imported) -> tuple[str, str]:
    """The path and text of a further map, with its key."""
    hexes = {hex.number: hex_table(keyed) for hex, keyed in imported.key.items()}
    return f"maps/{imported.name}.toml", document_text(map_tables(imported) | filled(hex=hexes))


def introduction(maps: list[Imported]) -> str:
    return "\n\n".join(filter(None, (imported.introduction for imported in maps)))


def filled(**fields: Any) -> TomlTable:
    return {key: value for key, value in fields.items() if value}


def map_tables(imported: Imported) -> TomlTable:
    grid = write_grid({hex: ground.name for hex, ground in imported.terrain.items()})
    shifted = "odd" if imported.layout.odd_shifted else "even"
    table = filled(title=imported.title, first=grid.first.number)
    table |= (
        {"tops": "pointed", "right_rows": shifted} if imported.layout.pointed else {"low_columns": shifted}
    )
    table["grid"] = grid.text
    for run in imported.runs:
        table.setdefault(f"{run.kind}s", []).append(numbers_text(run.hexes))
    regions = {name: {"hexes": numbers_text(hexes)} for name, hexes in imported.regions.items()}
    return filled(map=table | filled(legend=grid.legend), region=regions)


def terrain_table(maps: list[Imported]) -> TomlTable:
    """The terrains that are not built in."""
    taken = {ground.name for imported in maps for ground in imported.terrain.values()}
    tints = cycle(_TINTS)
    own = {ground.name.casefold(): ground for imported in maps for ground in imported.new_terrain}
    table = {}
    for ground in own.values():
        colour = built_in()[ground.like].colour
        if ground.name == UNMAPPED:
            colour = _PAPER
        elif ground.like in taken or ground.like == DEFAULT_TERRAIN:
            colour = mixed(colour, next(tints), 1 / 3)
        taken.add(ground.like)
        table[ground.name] = Inline(like=ground.like, colour=colour)
    return table


def hex_table(keyed: ImportedHex) -> TomlTable:
    places = [
        filled(name=each.name, icon=each.icon, players=each.players, gm=each.gm) for each in keyed.places
    ]
    return filled(name=keyed.name, players=keyed.players, gm=keyed.gm, landmarks=places)


def notes_text(readings: list[FileReading]) -> str:
    """Empty where everything was placed."""
    strays = "".join(_strays(readings))
    opening = "What the import could not place. hexkit does not read this file: copy out what you want.\n"
    return opening + strays if strays else ""


def _strays(readings: list[FileReading]) -> Iterator[str]:
    for reading in readings:
        for stray in sorted(reading.strays, key=lambda stray: (stray.reason, stray.line)):
            yield f"\n{place_of(reading, stray)}: {stray.reason}\n{stray.text}\n"


def place_of(reading: FileReading, stray: Stray) -> str:
    name = Path(reading.file).name
    return f"{name}:{stray.line}" if stray.line else name
