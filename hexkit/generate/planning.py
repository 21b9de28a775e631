"""Plans a whole campaign, or a bare one, from a rule set, a size and a seed."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from hexkit.campaign.toml.nested import texts_in
from hexkit.campaign.writing.grid import write_grid
from hexkit.core.hexes import MAIN, Hex
from hexkit.core.rolls import Rolls
from hexkit.generate.calendars import make_calendar
from hexkit.generate.chosen_rules import ChosenRules, choose_rules
from hexkit.generate.dealing import Dealer
from hexkit.generate.encounters import Bestiary, Encounters
from hexkit.generate.factions import Faction, raise_factions, scheming, tell_tales
from hexkit.generate.filling import Known
from hexkit.generate.grid import Grid
from hexkit.generate.land import WATER, Land, make_land
from hexkit.generate.places import Gazetteer, open_world
from hexkit.generate.plan import Plan, PlannedPath, PlannedPlace, area_text
from hexkit.generate.regions import divide
from hexkit.generate.sea import Sea, make_sea
from hexkit.generate.settlements import Settled, settle
from hexkit.generate.sites import choose_sites

_MOST_PORTS = 3
_FIRST_SESSION = "Start with the work in $home, and a roll each on [[rumours]]."


def plan_campaign(
    rules: str | ChosenRules,
    columns: int,
    rows: int,
    seed: str,
    with_sea: bool = False,
    own_tables: Mapping[str, bytes] | None = None,
) -> Plan:
    rules = choose_rules(rules) if isinstance(rules, str) else rules
    library, rolls = rules.library(own_tables), Rolls(seed, "new campaign")
    land = make_land(Grid(columns, rows), rolls.of("land"), with_sea)
    coast = land.coast() if with_sea else set()
    settled = settle(land, rolls.of("settlements"), coast)
    harbours = [settled.home, *(at for at in settled.towns[1:] + settled.villages if at in coast)]
    ports = harbours[:_MOST_PORTS] if with_sea else []
    hexes = land.grid.hexes
    home, terrain = hexes[settled.home], dict(zip(hexes, land.terrain, strict=True))
    neighbours = land.grid.neighbours_by_hex()
    sites = choose_sites(land, settled, ports, rolls.of("sites"))
    sea = make_sea(land, ports, rolls.of("sea")) if with_sea else Sea({}, {}, [], [], [])

    world = open_world(Dealer(library, rolls.of("text")), Rolls(seed, "bestiary"))
    gazetteer = Gazetteer(world, neighbours | sea.neighbours)
    drafts = [gazetteer.draft(site) for site in sites + sea.sites]
    world.facts["home"] = drafts[0].link
    factions = raise_factions(gazetteer, drafts, neighbours, {hexes[at] for at in land.dry})
    places = [draft.finish() for draft in drafts]
    places[0] = replace(places[0], keys={**places[0].keys, "visibility": "known"})
    settlements = [place for place in places if place.kind == "settlement"]

    encounters = Encounters(gazetteer, terrain | sea.terrain, factions)
    by_terrain = encounters.by_terrain(rules.needs_hazards)
    encounters.add_sheets(home)
    lore = tell_tales(gazetteer, drafts)
    tables = encounters.tables | {"rumours": [f"[[{name}]]" for name in lore]}
    specials = [gazetteer.scope(home).deal("special") for _ in range(library.settings.specials)]
    opening = factions[0].scope.deal("opening")
    regions = _regions(land, settled.home, gazetteer)
    sea_file = _sea_file(sea, gazetteer, by_terrain[WATER]) if with_sea else {}
    bestiary = Bestiary(library)
    met = bestiary.named_in(texts_in([[place.keys for place in places], tables, regions, sea_file]).values())
    return Plan(
        title=opening.sentences(),
        subtitle=opening.sentences("subtitle"),
        rules=rules.key,
        seed=seed,
        players=opening.sentences("players"),
        gm=_introduction(opening.sentences("gm"), factions, world.write(_FIRST_SESSION).prose()),
        terrain=terrain,
        paths=_paths(land, settled, settlements),
        ports=[f"{hexes[at]} {landing}" for at, landing in zip(ports, sea.landings, strict=True)],
        by_terrain=by_terrain,
        regions=regions,
        calendar=make_calendar(world),
        start=home,
        party=library.settings.party,
        settlements=settlements,
        landmarks=sorted(
            (place for place in places if place.kind != "settlement"), key=lambda each: each.hex
        ),
        factions=scheming(factions),
        lore=lore,
        tables=tables,
        specials={card.name(): card.sentences("gm") for card in specials},
        creatures={name: bestiary.entry(name, gazetteer.scope(home)) for name in met},
        sea=sea_file,
        facts={word: fact.text for word, fact in world.facts.items() if isinstance(fact, Known)},
    )


def plan_blank(rules: str | ChosenRules, columns: int, rows: int, seed: str, title: str) -> Plan:
    rules = choose_rules(rules) if isinstance(rules, str) else rules
    tables = {"table": ["2d4 bandits", "1d6 wolves", "A pedlar with [1d4+1] mules"]}
    tables |= {"hazards": ["A pit", "A fog that smells of cloves"]} if rules.needs_hazards else {}
    names = {"table": "wilds", "hazards": "wilds-hazards"}
    start = Hex(MAIN, columns // 2, rows // 2)
    home = {"icon": "village", "visibility": "known", "players": "What anyone can see.", "gm": "The truth."}
    return Plan(
        title=title,
        rules=rules.key,
        seed=seed,
        players="Why the party is here.",
        gm="What is really going on.",
        terrain={Hex(MAIN, column, row): "plains" for column in range(columns) for row in range(rows)},
        defaults={key: names[key] for key in tables},
        start=start,
        party=rules.library().settings.party,
        settlements=[PlannedPlace(start, "Home", home, safe=True)],
        tables={names[key]: rows for key, rows in tables.items()},
    )


def _introduction(history: str, factions: list[Faction], first_session: str) -> str:
    powers = "\n".join("- " + each.scope.deal("power at a glance").sentences() for each in factions)
    sections = {"What is going on": f"{history}\n\n{powers}", "The first session": first_session}
    return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in sections.items())


def _paths(land: Land, settled: Settled, settlements: list[PlannedPlace]) -> dict[str, list[PlannedPath]]:
    names = {place.hex: place.name for place in settlements}

    def path(way: list[int], noted: bool) -> PlannedPath:
        hexes = [land.grid.hexes[at] for at in way]
        ends = [names[hex] for hex in (hexes[0], hexes[-1]) if noted and hex in names]
        return PlannedPath(hexes, f"to {ends[0]}" if len(ends) == 1 else " to ".join(ends))

    kinds = {"roads": settled.roads, "trails": settled.trails, "rivers": land.rivers, "creeks": land.creeks}
    return {
        kind: [path(way, kind in ("roads", "trails")) for way in ways] for kind, ways in kinds.items() if ways
    }


def _regions(land: Land, home: int, gazetteer: Gazetteer) -> dict[str, dict[str, Any]]:
    dealer = gazetteer.world.dealer
    dice, regions = dealer.settings.threat, {}
    for area in divide(land, home, max(1, len(dice)), dealer.rolls.of("regions")):
        scope = gazetteer.scope(land.grid.hexes[area.heart], [area.terrain])
        card, ashore = scope.deal("region"), area.terrain != WATER
        keys: dict[str, Any] = {"hexes": area_text([land.grid.hexes[at] for at in area.hexes])}
        keys |= {"threat": dice[area.remoteness]} if dice and ashore else {}
        keys["players"] = card.sentences("players")
        if ashore:
            keys["gm"] = scope.deal("region secret").sentences()
        regions[card.name()] = keys
    return regions


def _sea_file(sea: Sea, gazetteer: Gazetteer, tables: Mapping[str, Any]) -> dict[str, Any]:
    card = gazetteer.world.child([WATER]).deal("region")
    name, waters = card.name(), [hex for hex in sea.terrain if sea.terrain[hex] == WATER]
    return {
        "map": {"title": name, "mode": "sea", "grid": write_grid(sea.terrain).text},
        "region": {name: {"hexes": area_text(waters), "players": card.sentences("players"), **tables}},
        "hex": {
            site.hex.number: gazetteer.scope(site.hex).deal(site.kind).sentences() for site in sea.waters
        },
    }
