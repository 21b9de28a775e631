"""Fills the empty hexes of a campaign that exists."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.folder import is_toml
from hexkit.campaign.places import Cell
from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.core.hexes import Hex
from hexkit.core.names import count, listing
from hexkit.core.problems import InputError
from hexkit.core.rolls import Rolls
from hexkit.generate.sites import LANDMARKS_A_DUNGEON, PlaceSite
from hexkit.generate.surroundings import SETTLEMENT_ICONS, Surroundings, terrain_of
from hexkit.generate.writing import file_text, key_of, wrapped

_SETTLEMENTS_APART = 5  # hexes
_HABITABLE = ("plains", "forest", "hills")


def stock(campaign: Path, typed: Sequence[str] = (), seed: str = "") -> str:
    """Each hex that is named gets a place. With none named, some do, and the rest a line."""
    here = Surroundings(campaign)
    named = list(dict.fromkeys(here.land.hex_named(text) for text in typed))
    cells = [here.land.cells[hex] for hex in named or here.land.cells]
    empty = [cell.hex for cell in cells if _is_empty(here, cell, bool(named))]
    keyed = [hex for hex in named if hex not in empty]
    left = f"{listing(keyed, most=8)} {'has' if len(keyed) == 1 else 'have'} an entry already"
    if keyed and not empty:
        raise InputError(f"{left} (name an empty hex, or reroll a generated place with --again)")
    if not empty:
        return "There is no empty hex to stock."
    rolls = Rolls(here.game.campaign.seed, "stock", seed, len(here.land.landmarks()), str(empty[0]))
    gazetteer = here.gazetteer(rolls.of("text"))
    sites = _sites(here, empty, bool(named), rolls.of("sites"))
    drafts = [gazetteer.draft(site) for site in sites if site.kind not in ("detail", "afloat")]
    places = [replace(place, safe=False) for place in (draft.finish() for draft in drafts)]
    places = [replace(place, keys=here.keys_of(place, gazetteer)) for place in places]
    document = key_of(places)
    hexes = document.pop("hex", {})
    for site in sites:
        if str(site.hex) not in hexes:
            hexes[str(site.hex)] = {"gm": here.line_for(site, gazetteer)}
    here.record.add(places, [hexes, document])
    new = _without_entries(here, empty, hexes)
    document = ({"hex": new} if new else {}) | document
    text = file_text("Made by `hexkit stock`. Change anything.", document)
    file = here.files.add_numbered("key/stocked.toml", text.encode()) if document else ""
    here.save()
    made = listing(f"{place.name} ({place.hex})" for place in places)
    made = count(len(places), "place") if len(places) > 3 else made or "a line of text"
    done = f"Stocked {count(len(empty), 'hex', 'hexes')}, with {made}{f', in {file}' if new else ''}."
    return f"{done} {left}." if keyed else done


def _is_empty(here: Surroundings, cell: Cell, is_named: bool) -> bool:
    written = here.as_written(cell)
    texts = (cell.name, cell.gm, cell.players, *(written.get(key, "") for key in ("name", "gm", "players")))
    has_text = cell.landmarks or written.get("landmarks") or any(text.strip() for text in texts)
    return not has_text and is_toml(cell.where.file) and (is_named or cell.terrain.name != UNMAPPED)


def _sites(here: Surroundings, empty: list[Hex], is_named: bool, rolls: Rolls) -> list[PlaceSite]:
    """Landmarks keep a hex apart, and settlements further, from the GM's own as from each other."""
    cells, landmarks = here.land.cells, here.land.landmarks()
    crowded = _around(here, (each.hex for each in landmarks), 1)
    peopled = _around(
        here, (each.hex for each in landmarks if each.icon in SETTLEMENT_ICONS), _SETTLEMENTS_APART
    )
    kinds = {hex: "afloat" if cells[hex].terrain.water else "detail" for hex in empty}
    ashore = rolls.shuffled([hex for hex in empty if kinds[hex] == "detail"])
    number, sizes = 0, dict[Hex, list[str]]()
    for hex in sorted(ashore, key=lambda hex: not here.land.edges_at.get(hex)):
        if not is_named and hex not in peopled and terrain_of(cells[hex]) in _HABITABLE:
            kinds[hex], sizes[hex] = "settlement", ["village" if len(sizes) % 4 or landmarks else "town"]
            peopled |= _around(here, [hex], _SETTLEMENTS_APART - 1)
            crowded |= _around(here, [hex], 1)
    for hex in ashore:
        if is_named or hex not in crowded:
            number += 1
            is_deep = rolls.die(LANDMARKS_A_DUNGEON) == 1 if is_named else number % LANDMARKS_A_DUNGEON == 3
            kinds[hex] = "dungeon" if is_deep else "landmark"
            crowded |= _around(here, [hex], 1)
    return [here.site(hex, kind, *sizes.get(hex, ())) for hex, kind in kinds.items()]


def _around(here: Surroundings, hexes: Iterable[Hex], steps: int) -> set[Hex]:
    found = edge = set(hexes)
    for _ in range(steps):
        edge = {other for hex in edge for other in here.neighbours[hex]} - found
        found = found | edge
    return found


def _without_entries(here: Surroundings, empty: list[Hex], hexes: dict[str, Any]) -> dict[str, Any]:
    """A hex belongs to one file. One whose entry has no text, but only settings, is filled there."""
    new = {}
    for hex in empty:
        where = here.land.cells[hex].where
        if where.keys[:1] == ("hex",):
            for key, each in wrapped(hexes[str(hex)]).items():
                here.files.set_later(where.file, (*where.keys, key), each)
        else:
            new[str(hex)] = hexes[str(hex)]
    return new
