"""Works out the edits that add an import to a campaign. What is there stays, and a difference is a clash."""

from collections import defaultdict
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from hexkit.campaign.folder import Folder, is_toml
from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Cell, Landmark
from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.new_toml import document_text
from hexkit.campaign.writing.painting import paint
from hexkit.campaign.writing.saving import Change
from hexkit.core.hexes import Hex
from hexkit.core.names import fold, listing
from hexkit.core.problems import Keys, Problems, Where
from hexkit.importers.merging.merge import Imported
from hexkit.importers.writing import Table, hex_table, introduction, map_file, numbers, terrain_table


class Addition:
    def __init__(self, folder: Folder, land: Geography, problems: Problems) -> None:
        """`problems` are those of loading the campaign, and get the clashes."""
        self._folder, self._land, self._problems = folder, land, problems
        self._editors: dict[str, TomlEditor] = {}
        self._values: dict[str, dict[Keys, Any]] = defaultdict(dict)
        self._new_files: dict[str, bytes] = {}

    def add_maps(self, maps: list[Imported], key_file: str) -> None:
        """Hexes that have no entry yet go in a new file, named like `key_file`."""
        top = self._editor(self._folder.campaign_file)
        for name, table in terrain_table(maps).items():
            if top.get(("terrain", name)) is None:
                top.set(("terrain", name), table)
        old, new = top.get(("gm",), ""), introduction(maps)
        if new not in old:
            top.set(("gm",), f"{old.rstrip()}\n\n{new}\n" if old else new)
        hexes: Table = {}
        for imported in maps:
            if imported.name in self._land.maps:
                self._add_land(imported)
                hexes |= self._add_key(imported)
            else:
                name, text = map_file(imported)
                self.add_file(name, text.encode())
        if hexes:
            self.add_numbered(key_file, document_text({"hex": hexes}).encode())

    def add_file(self, name: str, data: bytes) -> None:
        name = self._as_spelled(name)
        if self._on_disk(name) is None:
            self._new_files[name] = data
        elif self._on_disk(name) != data:
            self._problems.error(Where(name), "the import has another file of this name (rename one of them)")

    def add_numbered(self, name: str, data: bytes) -> str:
        """Under the first name that is free or has the same in it: `a.txt`, `a-2.txt` and so on."""
        path = PurePosixPath(self._as_spelled(name))
        names = (str(path.with_stem(f"{path.stem}-{number}") if number > 1 else path) for number in count(1))
        name = next(name for name in names if self._on_disk(name) in (None, data))
        self.add_file(name, data)
        return name

    def changes(self) -> dict[str, Change]:
        for file, values in self._values.items():
            self._editor(file).update(values)
        changes = {
            file: Change(self._folder.files[file], each.to_bytes()) for file, each in self._editors.items()
        }
        changes |= {name: Change(None, data) for name, data in self._new_files.items()}
        return {name: change for name, change in changes.items() if change.before != change.after}

    def _add_land(self, imported: Imported) -> None:
        where = self._land.maps[imported.name].where
        editor = self._editor(where.file)
        painted, clashes = dict[Hex, str | None](), []
        for hex, ground in imported.terrain.items():
            cell = self._land.cells.get(hex._replace(map=imported.name))
            if cell and fold(cell.terrain.name) == fold(ground.name):
                continue
            if cell is None or cell.terrain.name == UNMAPPED:
                painted[hex] = ground.name
            else:
                clashes.append(f"{hex.number} is {cell.terrain.name} and not {ground.name}")
        if clashes:
            fix = "make them agree, or add the file as a map of its own with --map NAME"
            self._problems.error(where.at("grid"), f"here {listing(clashes, most=5)} ({fix})")
        elif painted:
            paint(editor, painted)
        for kind in dict.fromkeys(run.kind for run in imported.runs):
            old = editor.get(("map", f"{kind}s"), [])
            first = len(old) if isinstance(old, list) else 1
            for at, run in enumerate((run for run in imported.runs if run.kind == kind), first):
                self._values[where.file]["map", f"{kind}s", at] = numbers(run.hexes)
        for name, hexes in imported.regions.items():
            region = self._land.regions.get(fold(name))
            place = region.where.at("hexes") if region else Where(where.file, ("region", name, "hexes"))
            inside = set(region.hexes if region else ())
            added = [
                str(placed) for hex in hexes if (placed := hex._replace(map=imported.name)) not in inside
            ]
            if added:
                old = self._editor(place.file).get(place.keys, "")
                self._values[place.file][place.keys] = " ".join([old.rstrip(), *added]).lstrip()

    def _add_key(self, imported: Imported) -> Table:
        """Gives what belongs to hexes that have no entry in a TOML file."""
        new = {}
        for hex, keyed in imported.key.items():
            hex, table = hex._replace(map=imported.name), hex_table(keyed)
            cell = self._land.cells.get(hex)
            if cell:
                table = self._not_yet_in(cell, table)
            if cell and cell.where.keys[:1] == ("hex",) and is_toml(cell.where.file):
                self._extend(cell.where, table)
            elif table:
                new[str(hex)] = table
        return new

    def _not_yet_in(self, cell: Cell, table: Table) -> Table:
        landmarks = {fold(name): each for each in cell.landmarks for name in (each.alias, *each.link_names)}
        landmarks |= {fold(each.name): each for each in cell.landmarks}
        places = []
        for place in table.pop("landmarks", ()):
            if landmark := landmarks.get(fold(place["name"])):
                texts = {key: place[key] for key in ("players", "gm") if key in place}
                self._extend(landmark.where, self._lacked(landmark, f'"{landmark.name}"', texts))
            else:
                places.append(place)
        if cell.name:
            table.pop("name", None)  # which is only the hex's old number
        return self._lacked(cell, f"hex {cell.hex}", table) | ({"landmarks": places} if places else {})

    def _lacked(self, thing: Cell | Landmark, called: str, texts: Table) -> Table:
        lacked = {}
        for key, text in texts.items():
            old = getattr(thing, key)
            if not old.strip() and (isinstance(thing, Cell) or is_toml(thing.where.file)):
                lacked[key] = text
            elif " ".join(text.split()) not in " ".join(old.split()):
                words = " ".join(text.split())[:40]
                cause = f'{called} has other {key} text than the import\'s "{words}"'
                self._problems.error(thing.where.at(key), f"{cause} (make them agree, or remove one)")
        return lacked

    def _extend(self, where: Where, table: Table) -> None:
        for key, value in table.items():
            path = (*where.keys, key)
            if isinstance(value, list):
                old = self._editor(where.file).get(path, [])
                first = len(old) if isinstance(old, list) else 1
                self._values[where.file] |= {(*path, at): item for at, item in enumerate(value, first)}
            else:
                self._values[where.file][path] = value

    def _editor(self, file: str) -> TomlEditor:
        if file not in self._editors:
            self._editors[file] = TomlEditor(file, self._folder.files[file])
        return self._editors[file]

    def _as_spelled(self, name: str) -> str:
        """The campaign may have `Key/` for `key/`."""
        folder, slash, rest = name.partition("/")
        beside = (each.name for each in self._folder.root.iterdir() if slash and each.is_dir())
        return next((each for each in beside if each.casefold() == folder), folder) + slash + rest

    def _on_disk(self, name: str) -> bytes | None:
        path = self._folder.root / name
        return path.read_bytes() if path.exists() else None
