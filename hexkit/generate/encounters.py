"""What a new campaign rolls in play: each terrain's tables, and the creatures that they name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from hexkit.campaign.writing.new_toml import Inline
from hexkit.core.dice import DICE_PATTERN
from hexkit.core.hexes import Hex
from hexkit.generate.factions import Faction
from hexkit.generate.filling import NUMBERS, Card, Known, Scope
from hexkit.generate.land import WATER
from hexkit.generate.library import Library, LibraryRow
from hexkit.generate.places import Gazetteer

_WITH_OWN_NIGHTS = 3  # the commonest terrains; the rest share their night and winter tables
_ROWS_OF_2D6 = 11
_FACTION_ROW = "[faction row]"
_KINDS = ("band", "pack", "dead", "brute", "shoal", "stray creature")
_MIENS = 6
_DICE = re.compile(rf"\[({DICE_PATTERN})\]")


class Encounters:
    def __init__(self, gazetteer: Gazetteer, terrain: Mapping[Hex, str], factions: list[Faction]) -> None:
        self._gazetteer, self._factions, self._terrain = gazetteer, factions, terrain
        self._dealer = gazetteer.world.dealer
        self._hexes: dict[str, list[Hex]] = defaultdict(list)
        for hex, name in terrain.items():
            self._hexes[name].append(hex)
        self.tables: dict[str, list[str]] = {}

    def by_terrain(self, hazards: bool) -> dict[str, dict[str, Any]]:
        """Makes each terrain's tables, and gives the keys that name them."""
        terrains = [name for name, _ in Counter(self._terrain.values()).most_common()]
        ashore = [name for name in terrains if name != WATER]
        rare = ashore[_WITH_OWN_NIGHTS:] if len(ashore) > _WITH_OWN_NIGHTS + 1 else []
        keys: dict[str, dict[str, Any]] = {}
        for name in terrains:
            group, prefix = (rare, "wilds") if name in rare else ([name], name)
            day, night, snow = (
                ("waves", "dark waves", "cold waves") if name == WATER else ("day", "night", "snow")
            )
            table = Inline(
                default=self._table(name, day, [name]),
                night=self._table(f"{prefix}-night", night, group),
                winter=self._table(f"{prefix}-winter", snow, group),
            )
            keys[name] = {"table": table}
            if hazards:
                keys[name]["hazards"] = self._table(f"{name}-hazards", "hazards", [name])
        return keys

    def add_sheets(self, home: Hex) -> None:
        """The tables that other rows roll on."""
        for sheet in self._dealer.tables["sheet"]:
            source = sheet.fields.get("from", sheet.text)
            cards = (self._in_play(home, ()).deal(source) for _ in range(int(sheet.fields.get("rows", 8))))
            self.tables[sheet.text] = _numbered(list(dict.fromkeys(card.prose() for card in cards)))

    def _table(self, name: str, shape: str, terrains: list[str]) -> str:
        if name not in self.tables:
            held = {
                each: sum(self._terrain[hex] in terrains for hex in each.hexes) for each in self._factions
            }
            local = sorted((each for each in held if held[each]), key=lambda each: -held[each])
            entries = list(self._dealer.tables[shape])
            slots = [entry for entry in entries if entry.text == _FACTION_ROW]
            others = [at for at, entry in enumerate(entries) if entry not in slots]
            for at in others[::-1][: max(0, len(local) - len(slots)) if slots else 0]:
                entries[at] = slots[0]
            rows = [self._row(entry, terrains, local) for entry in entries]
            self.tables[name] = _numbered(rows)
        return name

    def _row(self, entry: LibraryRow, terrains: list[str], local: list[Faction]) -> str:
        if entry.text == _FACTION_ROW and local:
            return local.pop(0).patrol()
        hex = self._dealer.rolls.choice(self._hexes[terrains[0]])
        return Card(entry, self._in_play(hex, terrains if len(terrains) == 1 else ())).sentences()

    def _in_play(self, hex: Hex, tags: Iterable[str]) -> Scope:
        scope = self._gazetteer.scope(hex, tags)
        scope.in_play = True
        return scope


def _numbered(rows: list[str]) -> list[str]:
    return [f"{at:<2} {row}" for at, row in enumerate(rows, 2 if len(rows) == _ROWS_OF_2D6 else 1)]


class Bestiary:
    """All the creatures that the tables hold, whether or not this world keeps them."""

    def __init__(self, library: Library) -> None:
        self._rows = {
            entry.text: (kind, entry)
            for name, entries in library.tables.items()
            if (kind := name.partition("-")[0]) in _KINDS
            for entry in entries
        }
        names = "|".join(map(re.escape, sorted(self._rows, key=len, reverse=True)))
        self._mention = re.compile(rf"(?:[0-9\]]|\b(?i:an?|the|as|{'|'.join(NUMBERS)})) ({names})\b")

    def named_in(self, texts: Iterable[str]) -> list[str]:
        return sorted(set(self._mention.findall("\n".join(texts))))

    def entry(self, name: str, near: Scope) -> dict[str, Any]:
        kind, row = self._rows[name]
        kind = "band" if kind == "stray creature" else kind
        scope = near.child(kind=Known(kind))
        scope.in_play = True
        form = scope.deal("creature").entry
        card = scope.write(form.text, {"stats": form.text, **form.fields, **row.fields})
        keys: dict[str, Any] = {key: card.prose(key) for key in ("stats", "lair_number")}
        keys |= {"loot": card.sentences("loot"), "gm": card.sentences("gm") if "gm" in row.fields else ""}
        keys["gm"] = _DICE.sub(r"\1", keys["gm"])  # nothing rolls them there
        keys["lair"] = int(lair) if (lair := card.prose("lair")).isdigit() else ""
        moods = [entry.text for entry in scope.dealer.tables[f"mien {kind}"]] * _MIENS
        stated = row.fields["mien"].split(", ") if "mien" in row.fields else []
        keys["mien"] = stated or (list(dict.fromkeys(scope.dealer.rolls.shuffled(moods))) * _MIENS)[:_MIENS]
        return {key: keys[key] for key in scope.dealer.settings.creature_keys if keys[key] != ""}
