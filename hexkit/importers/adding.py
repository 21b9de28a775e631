"""Works out the edits that add an import to a campaign. What is there stays, and a difference is a clash."""

from hexkit.campaign.folder import Folder, is_toml
from hexkit.campaign.geography import Geography
from hexkit.campaign.places import Cell, Landmark
from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.campaign.writing.folder_editor import FolderEditor
from hexkit.campaign.writing.new_toml import document_text
from hexkit.campaign.writing.painting import paint
from hexkit.core.hexes import Hex, numbers_text
from hexkit.core.names import fold, listing
from hexkit.core.problems import Problems, Where
from hexkit.importers.merging.merge import Imported
from hexkit.importers.writing import TomlTable, hex_table, introduction, map_file, terrain_table


class Addition:
    def __init__(self, folder: Folder, land: Geography, problems: Problems) -> None:
        """`problems` are those of loading the campaign, and get the clashes."""
        self._folder, self._land, self._problems = folder, land, problems
        self.files = FolderEditor(folder)

    def add_maps(self, maps: list[Imported], key_file: str) -> None:
        """Hexes that have no entry yet go in a new file, named like `key_file`."""
        top = self.files.editor(self._folder.campaign_file)
        for name, table in terrain_table(maps).items():
            if top.get(("terrain", name)) is None:
                top.set(("terrain", name), table)
        old, new = top.get(("gm",), ""), introduction(maps)
        if new not in old:
            top.set(("gm",), f"{old.rstrip()}\n\n{new}\n" if old else new)
        hexes: TomlTable = {}
        for imported in maps:
            if imported.name in self._land.maps:
                self._add_land(imported)
                hexes |= self._add_key(imported)
            else:
                name, text = map_file(imported)
                self.add_file(name, text.encode())
        if hexes:
            self.files.add_numbered(key_file, document_text({"hex": hexes}).encode())

    def add_file(self, name: str, data: bytes) -> None:
        name = self.files.as_spelled(name)
        if self.files.on_disk(name) is None:
            self.files.new_files[name] = data
        elif self.files.on_disk(name) != data:
            self._problems.error(Where(name), "the import has another file of this name (rename one of them)")

    def _add_land(self, imported: Imported) -> None:
        where = self._land.maps[imported.name].where
        editor = self.files.editor(where.file)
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
            self._extend(
                where, {f"{kind}s": [numbers_text(run.hexes) for run in imported.runs if run.kind == kind]}
            )
        for name, hexes in imported.regions.items():
            region = self._land.regions.get(fold(name))
            place = region.where.at("hexes") if region else Where(where.file, ("region", name, "hexes"))
            inside = set(region.hexes if region else ())
            added = [
                str(placed) for hex in hexes if (placed := hex._replace(map=imported.name)) not in inside
            ]
            if added:
                old = self.files.editor(place.file).get(place.keys, "")
                self.files.set_later(place.file, place.keys, " ".join([old.rstrip(), *added]).lstrip())

    def _add_key(self, imported: Imported) -> TomlTable:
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

    def _not_yet_in(self, cell: Cell, table: TomlTable) -> TomlTable:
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

    def _lacked(self, thing: Cell | Landmark, called: str, texts: TomlTable) -> TomlTable:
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

    def _extend(self, where: Where, table: TomlTable) -> None:
        for key, value in table.items():
            path = (*where.keys, key)
            old = self.files.editor(where.file).get(path) if isinstance(value, list) else None
            if old is not None:
                for at, item in enumerate(value, len(old) if isinstance(old, list) else 1):
                    self.files.set_later(where.file, (*path, at), item)
            else:
                self.files.set_later(where.file, path, value)
