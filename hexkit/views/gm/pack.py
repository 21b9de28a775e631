"""The session pack's contents: what has changed, the ways ahead, and the pre-rolls."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import islice, zip_longest

from msgspec.structs import replace

from hexkit.core.hexes import Hex
from hexkit.core.names import count, duration, fold, listing, percent
from hexkit.play.game import Game
from hexkit.play.planner import best_routes, spread
from hexkit.play.prerolls import DrawnCard, DrawnDeck, bank, draw_decks
from hexkit.play.rolling import as_told
from hexkit.rules.charts import next_legs, party_charts
from hexkit.rules.parts.checks import LOST
from hexkit.rules.session_sheets import session_sheets
from hexkit.rules.walking import assumptions, walk
from hexkit.views.gm.changes import changes, prepared_changes, session_notes
from hexkit.views.gm.clocks import due_entries, gm_almanac
from hexkit.views.gm.entry_views import TableView
from hexkit.views.gm.going import goings
from hexkit.views.gm.pack_view import CardView, Deck, JourneyView, Pack, WeatherSheet
from hexkit.views.gm.refs import GmRefs
from hexkit.views.gm.supplies import rations_carried, rations_needed, rations_short
from hexkit.views.gm.tables import special_entry
from hexkit.views.gm.time_track import time_track
from hexkit.views.refs import hex_ref, hex_refs
from hexkit.views.shared_parts import party_strip
from hexkit.world import Group, World

_REACH_DAYS = 3  # further than a party travels in most sessions
_NEAREST = 19  # hexes: as many as lie within two steps


def pack(
    game: Game, refs: GmRefs, tables: Mapping[str, TableView], weather: Mapping[str, WeatherSheet]
) -> Pack:
    """Without its `journeys`, which may take a search of the whole map."""
    rules, world = game.rules, game.world
    decks = draw_decks(game)
    days = range(world.day, world.day + max(1, rules.sheet_rows["days"]))
    seasons = {game.campaign.season(day) for day in days}
    in_reach = _tables_in_reach(game, set(decks), seasons)
    near = dict.fromkeys(
        hex for group in world.groups for hex in (group.at, *game.geography.one_step_from(group.at))
    )
    return Pack(
        session=world.session,
        days=tuple(map(gm_almanac(game).day, days)),
        due=tuple(due_entries(game, refs, days)),
        changes=changes(game, refs),
        notes=tuple(session_notes(game, refs)),
        prepared=tuple(prepared_changes(game, refs)),
        charts=party_charts(rules, world),
        next_legs=tuple(next_legs(rules, game.figures, group, world) for group in world.groups),
        journeys=(),
        sheets=session_sheets(rules, world, game.rolls),
        weather=tuple(_weather(game, weather, seasons)),
        decks=tuple(
            Deck(
                tables[name],
                deck.hazards,
                tuple(card_view(game, each, deck, refs) for each in deck.cards),
                name in in_reach,
            )
            for name, deck in sorted(decks.items(), key=lambda pair: pair[1].hazards)
        ),
        bank=tuple(special_entry(special, game, refs) for special in bank(game)),
        goings=tuple(goings(game, weather)),
        track=time_track(game),
        near=tuple(near),
        further=tuple(_further(game, near)),
    )


def _further(game: Game, near: Collection[Hex]) -> Iterator[Hex]:
    """The groups take turns."""
    ways = (islice(spread(game, group, group.at, "time"), _NEAREST) for group in game.world.groups)
    hexes = (reached[0] for turn in zip_longest(*ways) for reached in turn if reached)
    return (hex for hex in dict.fromkeys(hexes) if hex not in near)


def _label(group: Group, world: World) -> str:
    """Empty while the party is whole."""
    who = listing(member.name for member in group.members) or "The rest"
    return f"{who} in {group.at}" if len(world.groups) > 1 else ""


def _weather(
    game: Game, sheets: Mapping[str, WeatherSheet], seasons: Collection[str]
) -> Iterator[WeatherSheet]:
    """All but those that are for other seasons."""
    world, settings = game.world, {cell.weather for cell in game.geography.cells.values()}
    in_season = {name for each in settings for name in each.during(seasons)}
    wanted = in_season | (sheets.keys() - {name for each in settings for name in each.names})
    under: dict[str | None, list[str]] = {party_strip(game): []}
    for group in world.groups:
        under.setdefault(game.rules.weather.over(game.geography.cells[group.at], world.day), []).append(
            _label(group, world)
        )
    for name in (
        name
        for name in dict.fromkeys([*under, *filter(wanted.__contains__, sheets)])
        if name and name in sheets
    ):
        yield replace(sheets[name], over="; ".join(filter(None, under.get(name, ()))))


def journeys(game: Game, refs: GmRefs) -> tuple[JourneyView, ...]:
    return tuple(each for group in game.world.groups for each in _journeys(game, refs, group))


def _journeys(game: Game, refs: GmRefs, group: Group) -> Iterator[JourneyView]:
    world = game.world
    known = map(game.geography.landmark, dict.fromkeys([*world.knowledge.found, *world.knowledge.rumoured]))
    places = [each for each in known if each.hex != group.at]
    assumes = _assumes(game, group)
    counts_food = rations_carried(world.supplies) is not None
    routes = best_routes(game, group, group.at, (each.hex for each in places))
    walked = {hex: walk(game.rules, route, group, world, advise=False) for hex, route in routes.items()}
    hours = {hex: journey.hours for hex, journey in walked.items()}
    for each in sorted(
        (each for each in places if each.hex in walked),
        key=lambda each: (hours[each.hex], len(routes[each.hex]), each.hex),
    ):
        journey = walked[each.hex]
        yield JourneyView(
            group=_label(group, world),
            assumes=assumes,
            place=refs.places[each.id],
            hex=hex_ref(each.hex),
            route=hex_refs(leg.hex for leg in journey.legs),
            time=duration(hours[each.hex]) if game.rules.travel else count(len(journey.legs), "hex", "hexes"),
            days=journey.days,
            chance=percent(journey.encounter_chance)
            if any(each.can_meet for each in game.rules.checks)
            else "",
            note=f"{listing(journey.exhausted)} exhausted" if journey.exhausted else "",
            rations=rations_needed(group, journey.days) if counts_food and journey.days else None,
            short=rations_short(group, journey.days, world.supplies) > 0,
        )


def _assumes(game: Game, group: Group) -> str:
    rules = game.rules
    if rules.travel is None:
        return ""
    hours = ("up to " if rules.day.entry.whole_hexes else "") + duration(rules.day.travel_hours)
    lost = " It is never lost." if any(LOST in check.outcomes for check in rules.checks) else ""
    given = assumptions(rules, group, game.world, group.at).replace("'", "’")
    return f"The party sets out at dawn and travels {hours} a day{f', with {given}' if given else ''}.{lost}"


def _tables_in_reach(game: Game, names: set[str], seasons: Collection[str]) -> set[str]:
    geography, during = game.geography, cache(lambda setting: setting.during(seasons))
    settings = {each for cell in geography.cells.values() for each in (cell.table, cell.hazards)}
    names = names.intersection(name for each in settings for name in during(each))
    beyond = set(names) if game.world.groups else set()
    for group in game.world.groups:
        for hex, _ in spread(game, group, group.at, "time", _REACH_DAYS * game.rules.day.travel_hours):
            for near in (hex, *geography.neighbours(hex)):  # a boat may take them where no route goes
                beyond -= {*during(geography.cells[near].table), *during(geography.cells[near].hazards)}
            if not beyond:
                break
    return names - beyond


def card_view(game: Game, card: DrawnCard, deck: DrawnDeck, refs: GmRefs) -> CardView:
    creature = card.creature
    return CardView(
        text=refs.text.prose(as_told(card.text, game), deck.table.where),
        creature=refs.creatures[fold(creature.name)] if creature else None,
        stats=creature.stats if creature else "",
        distance=card.distance,
        mien="" if card.distance in game.rules.cards.entry.unseen else card.mien,
        lair=card.lair if card.could_lair else "",
        surprise=card.surprise,
        reaction=card.reaction,
        loot=refs.text.prose(card.loot, deck.table.where),
    )
