"""A campaign that exists, as the generator sees it: its ground, its places, and a safe way to add to it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from hexkit.campaign.folder import is_toml, read_folder
from hexkit.campaign.places import Cell, Landmark
from hexkit.campaign.toml.nested import texts_in
from hexkit.campaign.writing.folder_editor import FolderEditor
from hexkit.campaign.writing.saving import Change, save
from hexkit.core.decoding import decode
from hexkit.core.hexes import Hex
from hexkit.core.names import capital, fold
from hexkit.core.rolls import Rolls
from hexkit.generate.dealing import Dealer
from hexkit.generate.encounters import Bestiary
from hexkit.generate.filling import Known
from hexkit.generate.land import WATER
from hexkit.generate.library import OWN_FOLDER, LibraryRow, read_library, read_own_tables
from hexkit.generate.places import LORE_OF_THE_WORLD, Gazetteer, link, open_world
from hexkit.generate.plan import PlannedPlace
from hexkit.generate.record import RECORD_FILE, GeneratorRecord, outline
from hexkit.generate.sites import PlaceSite
from hexkit.play.game import open_game

SETTLEMENT_ICONS = ("village", "town", "city")
_TERRAINS = ("plains", "forest", "hills", "mountains", "swamp", "desert", "jungle")
_NEAREST_TERRAIN = {"broken": "hills", "scrub": "plains"}
_TAG_OF_PATH = {"road": "road", "trail": "road", "river": "river", "creek": "river"}
_PLAIN_RUN = re.compile(r"[a-z][a-z ,']{28}")
_LINK = re.compile(r"\[\[([^\[\]|]*)")


class Surroundings:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = read_folder(campaign)
        self.game = open_game(self.folder)
        self.land = self.game.geography
        self.record, self._record_before = GeneratorRecord.read(self.folder.root)
        own = read_own_tables(self.folder.root / OWN_FOLDER)
        self._library = read_library(self.game.campaign.rules, own)
        self._bestiary = Bestiary(self._library)
        self._creatures: dict[str, dict[str, Any]] = {}  # so that each has one stat line
        self.files = FolderEditor(self.folder)
        self.neighbours = {hex: self.land.neighbours(hex) for hex in self.land.cells}

    def site(self, hex: Hex, kind: str, *tags: str) -> PlaceSite:
        cell = self.land.cells[hex]
        paths = sorted({_TAG_OF_PATH[edge.kind] for edge in self.land.edges_at.get(hex, ())})
        shore = any(self.land.cells[other].terrain.water for other in self.neighbours[hex])
        return PlaceSite(hex, kind, (terrain_of(cell), *paths, *(["shore"] if shore else []), *tags))

    def gazetteer(self, rolls: Rolls, without: Landmark | None = None) -> Gazetteer:
        """Of the places that are there. Rows that the campaign has had already are dealt last."""
        campaign, landmarks = self.game.campaign, self.land.landmarks()
        named: list[Any] = [
            *landmarks,
            *self.land.regions.values(),
            *self.land.subjects,
            *campaign.creatures.values(),
        ]
        dealer = Dealer(self._library, rolls, [*(each.name for each in named), *campaign.tables])
        known = {fold(each.name) for each in named}
        facts = {word: text for word, text in self.record.facts.items() if _links(text) <= known}
        world = open_world(dealer, Rolls(campaign.seed, "bestiary"), facts)
        self.record.facts |= {word: world.write(f"${word}").prose() for word in LORE_OF_THE_WORLD}
        written = " ".join(" ".join(f"{each.players} {each.gm}" for each in landmarks[:200]).split())
        dealer.set_aside(lambda entry: _is_in(entry, written))
        gazetteer, uses = Gazetteer(world, self.neighbours), Counter(fold(each.name) for each in named)
        for each in landmarks:
            is_plain = uses[fold(each.name)] == 1 and not re.search(r"[\[\]|#]", each.name)
            # A secret place is the GM's to lead to.
            if each is without or each.visibility == "secret" or each.destroyed:
                continue
            if is_plain:
                prize = self._prize_of(each)
                gazetteer.note(each.hex, link(each.name, **prize), each.icon in SETTLEMENT_ICONS)
            elif each.icon in SETTLEMENT_ICONS:  # an imported map calls many of them "Village"
                called = f"the {each.icon} at [[{each.hex}]]"
                gazetteer.note(each.hex, Known(called, name=each.name), is_settlement=True)
        return gazetteer

    def keys_of(self, place: PlannedPlace, gazetteer: Gazetteer) -> dict[str, Any]:
        """Ready to add to a campaign that may be in play, and may lack the creatures that it names."""
        keys = {**place.keys, "gm": self._with_creatures(place.keys["gm"], place.keys, gazetteer, place.hex)}
        if self.game.world.played:
            keys = {"since": self.game.world.session, **keys}
        return keys

    def line_for(self, site: PlaceSite, gazetteer: Gazetteer) -> str:
        """The GM's text for a hex that gets no place."""
        text = gazetteer.scope(site.hex, site.tags).deal(site.kind).sentences()
        return self._with_creatures(text, text, gazetteer, site.hex)

    def _with_creatures(self, text: str, about: Any, gazetteer: Gazetteer, hex: Hex) -> str:
        for name in self._bestiary.named_in(texts_in(about).values()):
            if fold(name) not in self.game.campaign.creatures:
                if name not in self._creatures:
                    self._creatures[name] = self._bestiary.entry(name, gazetteer.scope(hex))
                entry = self._creatures[name]
                text += f"\n\n**{capital(name)}.** {entry['stats']}. {entry.get('gm', '')}".rstrip()
        return text

    def save(self) -> None:
        """Takes it all back if the campaign would not open."""
        record = Change(self._record_before, self.record.text().encode())
        changes = self.files.changes() | {RECORD_FILE: record}
        save(self.folder.root, changes, check=lambda: open_game(read_folder(self._campaign)))

    def as_written(self, thing: Landmark | Cell) -> Mapping[str, Any]:
        """Its entry in its file, with the comments in its text, and before any change in play."""
        file, keys = thing.where.file, thing.where.keys
        entry = self.files.editor(file).get(keys) if is_toml(file) and keys[:1] == ("hex",) else None
        return entry if isinstance(entry, Mapping) else {"gm": entry} if isinstance(entry, str) else {}

    def mentions(self, name: str) -> Collection[str]:
        """The files that have the name in them."""
        return [file for file, data in self.folder.files.items() if fold(name) in fold(decode(data))]

    def _prize_of(self, landmark: Landmark) -> dict[str, str]:
        made = self.record.places.get(outline(self.as_written(landmark)), {}) if self.record.places else {}
        text = fold(" ".join([landmark.gm, *(room.gm for room in landmark.rooms)]))
        return {"prize": made["prize"]} if "prize" in made and fold(made["prize"]) in text else {}


def terrain_of(cell: Cell) -> str:
    """The generator's terrain that it is most like."""
    if cell.terrain.water:
        return WATER
    likes = (_NEAREST_TERRAIN.get(name, name) for name in (cell.terrain.name, *cell.terrain.lineage))
    return next((name for name in likes if name in _TERRAINS), "")


def _links(text: str) -> set[str]:
    return set(map(fold, _LINK.findall(text)))


def _is_in(entry: LibraryRow, written: str) -> bool:
    runs = (
        _PLAIN_RUN.search(text)
        for text in (entry.text, entry.fields.get("look", ""), entry.fields.get("gm", ""))
    )
    return any(run and run[0] in written for run in runs)
