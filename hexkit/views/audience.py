"""Briefs an audience: the few things that reach the players' view other than through their Knowledge."""

from collections.abc import Iterable, Iterator

from hexkit.campaign.links import Target
from hexkit.campaign.model import POOLED
from hexkit.campaign.places import Landmark, Region
from hexkit.campaign.reading.true_names import A_TALE
from hexkit.campaign.subjects import Subject
from hexkit.core.display import Chart
from hexkit.core.hexes import MAIN, Hex
from hexkit.core.names import fold
from hexkit.core.problems import Where
from hexkit.knowledge import Knowledge, Text
from hexkit.play.game import Game
from hexkit.rules.rule_set import gait_of
from hexkit.rules.time_charts import travel_times
from hexkit.views.calendars import Almanac
from hexkit.views.common import Prose, Ref
from hexkit.views.known_ways import ways_to
from hexkit.views.linking import Linker
from hexkit.views.map_view import MapView
from hexkit.views.players.briefing import Briefing, MapSheet
from hexkit.views.players.builder import view_of
from hexkit.views.players.maps import known_map
from hexkit.views.players.names import KnownNames, Meaning
from hexkit.views.players.view import PlayerView
from hexkit.views.shared_parts import look, map_title, party_view
from hexkit.world import World


def player_view(game: Game, audience: str = POOLED) -> PlayerView:
    game = game.of_audience(audience)
    knowledge = game.world.knowledge
    names, party = KnownNames(knowledge), party_view(game, for_players=True)
    feasts = {each: Text.at(each.players, each.where) for each in game.campaign.feasts if each.known}
    prose = _prose(game, [*knowledge.texts(), *((text, None) for text in feasts.values())], names)
    almanac = Almanac(game.campaign.calendar, list(feasts))
    briefing = Briefing(
        title=game.campaign.title,
        look=look(game.campaign),
        party=party,
        parties=tuple(party_view(game.of_party(name), for_players=True) for name in knowledge.starts),
        maps=tuple(_sheet(game, name) for name in (MAIN, *sorted({hex.map for hex in names.hexes} - {MAIN}))),
        prose=prose,
        calendar=almanac.view(party.day, lambda feast: [prose[feasts[feast]]]),
        ways=ways_to([game.of_party(name) for name in knowledge.starts], knowledge, list(names.places_in)),
        travel_times=_travel_times(game, knowledge, party.weather),
    )
    return view_of(knowledge, names, briefing)


def players_map(game: Game, name: str, audience: str = POOLED) -> MapView:
    knowledge = game.world.audiences[audience]
    return known_map(knowledge, KnownNames(knowledge), _sheet(game, name))


def _sheet(game: Game, name: str) -> MapSheet:
    map = game.geography.maps[name]
    return MapSheet(name, map_title(game.campaign, map), map.layout, map.sea, game.rules.miles(map))


def _prose(game: Game, texts: Iterable[tuple[Text, int | None]], names: KnownNames) -> dict[Text, Prose]:
    session = None

    def resolve(typed: str, targets: list[Target]) -> tuple[str, Ref | None]:
        return names.resolve(typed, list(_meanings(game.world, typed, targets)), session)

    linker, prose = Linker(game.campaign, game.geography, resolve), {}
    for text, session in texts:  # noqa: B007 (resolve reads it)
        if text not in prose:
            prose[text] = linker.prose(text.markdown, Where(text.file))
    return prose


def _meanings(world: World, typed: str, targets: list[Target]) -> Iterator[Meaning]:
    for target in targets:
        if isinstance(target, Landmark):
            yield Meaning(target.id, _first_alias(world, target, typed))
        elif isinstance(target, Subject):
            alias = world.geography.subjects.first_alias(target) or (A_TALE if target.kind == "lore" else "")
            is_secret = fold(typed.partition("#")[0]) in map(fold, (target.name, *target.link_names))
            yield Meaning(target.id, alias if is_secret or fold(typed) == fold(target.name) else "")
        elif isinstance(target, Region):
            yield Meaning(target.id)
        elif isinstance(target, Hex):
            yield Meaning(target)


def _first_alias(world: World, landmark: Landmark, typed: str) -> str:
    """The one that it had when it first bore the typed name, which no later change can alter."""
    spellings = fold(typed), fold(typed.partition(" ")[2])  # with or without a hex number in front
    forms = (each for former in world.former.get(landmark.hex, ()) for each in former.cell.landmarks)
    named = (
        each
        for each in forms
        if each.id == landmark.id
        and any(name and fold(name) in spellings for name in (each.name, each.alias))
    )
    alias = next(named, landmark).alias
    return world.knowledge.old_names.get(landmark.id, alias) if alias == landmark.alias else alias


def _travel_times(game: Game, knowledge: Knowledge, weather: str) -> Chart | None:
    geography, world = game.geography, game.world
    grounds = set()
    for hex in knowledge.seen:
        # The first cell that had the terrain that they saw, so that no unseen change of weather shows.
        name, cells = knowledge.seen[hex].name, [each.cell for each in world.former.get(hex, ())]
        cell = next((each for each in cells if each.terrain.name == name), geography.cells[hex])
        sea = geography.maps[hex.map].sea
        grounds.add((sea, "water" if sea else name, game.rules.weather.at(cell, world)))
    ordered = sorted(grounds, key=lambda each: (each[0], fold(each[1]), each[2]))
    seen = [(geography.terrain_named(name), "ship" if sea else "", sky) for sea, name, sky in ordered]
    return travel_times(game.rules, seen, gait_of(world), weather)
