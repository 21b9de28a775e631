"""The hex key and the regions, as the GM sees them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Literal

from msgspec import Struct

from hexkit.campaign.places import Landmark, Region
from hexkit.core.display import Fact
from hexkit.core.hexes import Hex, runs_text
from hexkit.core.names import fold
from hexkit.core.times import ByTime
from hexkit.core.weather import DEFAULT_STRIP
from hexkit.knowledge import Knowledge
from hexkit.play.game import Game
from hexkit.views.common import Prose, Ref
from hexkit.views.gm.entry_views import DatedNote, KeyedHex, LandmarkView, PlacementView, RegionView
from hexkit.views.gm.going import going_id
from hexkit.views.gm.history import audiences, histories, out_of_date
from hexkit.views.gm.refs import GmRefs
from hexkit.views.gm.rooms import inside
from hexkit.views.gm.subjects import subjects_by_hex
from hexkit.views.linking import literal
from hexkit.views.map_parts import path_lines
from hexkit.views.refs import hex_ref, hex_refs
from hexkit.world import Placement
from hexkit.world.learning import stands_out


def how_known(knowledge: Knowledge, hex: Hex) -> Literal["unknown", "seen", "visited"]:
    return "visited" if hex in knowledge.visited else "seen" if hex in knowledge.seen else "unknown"


def search_boxes(game: Game, hex: Hex) -> tuple[int, int]:
    """How many blocks are done, and how many a full search takes, at the party's speed."""
    search = game.rules.search
    return search.progress(hex, game.world.move, game.world) if search else (0, 0)


class _Written(Struct, frozen=True):
    """All of a hex's entry that may hold a link."""

    gm: Prose
    players: Prose
    landmarks: tuple[LandmarkView, ...]
    notes: tuple[DatedNote, ...]


class Key:
    """Some hexes' entries. Their text is linked at once, for the backlinks, and the rest when asked for."""

    def __init__(self, game: Game, refs: GmRefs, hexes: Iterable[Hex]) -> None:
        self._game, self._refs = game, refs
        self._ports = {hex for ends in game.geography.ports for hex in ends}
        self._regions = {ref.label: ref for ref in refs.regions.values()}
        self._shows, self._history = partial(_shows_today, game), histories(game.world)
        self._subjects, self._readers = subjects_by_hex(game.world, refs), audiences(game.world)
        self._at_other_times, self._strips = cache(self._exceptions), cache(self._strip_names)
        self._placed: dict[Hex, dict[PlacementView, None]] = defaultdict(dict)
        for placement in game.world.placements:
            self._placed[placement.hex][_placed(game, refs, placement)] = None
        self.hexes = {hex_ref(hex).id: hex for hex in hexes}
        self._written = {hex: self._linked(hex) for hex in self.hexes.values()}
        self.entry = cache(self._entry)

    def _linked(self, hex: Hex) -> _Written:
        world, refs, ref = self._game.world, self._refs, hex_ref(hex)
        cell, prose = world.geography.cells[hex], refs.text.prose
        return _Written(
            prose(cell.gm, cell.where, ref),
            prose(cell.players, cell.where, ref),
            tuple(_landmark(each, refs, world.knowledge) for each in cell.landmarks)
            if cell.landmarks
            else (),
            tuple(DatedNote(each.day, prose(each.text, each.where, ref), each.public) for each in notes)
            if (notes := world.notes.get(hex))
            else (),
        )

    def _exceptions(self, tables: ByTime) -> tuple[tuple[str, Ref | None], ...]:
        return tuple((when, self._refs.tables.get(name)) for when, name in tables.exceptions())

    def _strip_names(self, weather: ByTime) -> str:
        strips = self._game.rules.strips
        spelt = ((time, strips[name].name if name in strips else name) for time, name in weather.choices)
        return "" if weather.names == [DEFAULT_STRIP] else str(ByTime(tuple(spelt)))

    def _entry(self, hex: Hex) -> KeyedHex:
        game, tables, subjects, readers = self._game, self._refs.tables, self._subjects, self._readers
        geography, world = game.geography, game.world
        cell, written, edges = geography.cells[hex], self._written[hex], geography.edges_at.get(hex)
        searched, boxes = search_boxes(game, hex)
        return KeyedHex(
            ref=hex_ref(hex),
            hex=hex,
            terrain=cell.terrain.name,
            known=how_known(world.knowledge, hex),
            facts=game.figures.facts(cell, world),
            search_boxes=boxes,
            searched_boxes=searched,
            neighbours=tuple([(point, hex_ref(other)) for point, other in geography.directions(hex)]),
            paths=path_lines(geography.layout(hex), edges)[hex] if edges else (),
            ports=hex_refs(geography.across_ports(hex)) if hex in self._ports else (),
            outlook=game.rules.sight.outlook(hex, self._shows),
            regions=tuple([self._regions[name] for name in cell.regions]),
            table=None if cell.safe else tables.get(cell.table.at("")),
            hazards=None if cell.safe else tables.get(cell.hazards.at("")),
            other_tables=() if cell.safe else self._at_other_times(cell.table),
            other_hazards=() if cell.safe else self._at_other_times(cell.hazards),
            strip=self._strips(cell.weather),
            name=cell.name,
            gm=written.gm,
            players=written.players,
            landmarks=written.landmarks,
            placed=tuple(self._placed.get(hex, ())),
            people=tuple(subjects.get((hex, "person"), ())),
            factions=tuple(subjects.get((hex, "faction"), ())),
            tales=tuple(subjects.get((hex, "lore"), ())),
            notes=written.notes,
            going=going_id(cell),
            history=tuple(self._history.get(hex, ())),
            out_of_date=tuple(out_of_date(world, readers, cell, game.campaign.calendar)),
            known_to=tuple(Fact(who, how_known(each, hex)) for who, each in readers.items())
            if len(readers) > 1
            else (),
        )


def region_entry(region: Region, refs: GmRefs) -> RegionView:
    ref = refs.regions[fold(region.name)]
    gm, players = (refs.text.prose(text, region.where, ref) for text in (region.gm, region.players))
    return RegionView(ref, hex_refs(region.hexes), runs_text(region.hexes), gm, players)


def _shows_today(game: Game, landmark: Landmark) -> bool:
    found = landmark.id in game.world.knowledge.found
    return stands_out(game.rules.sight, landmark, found) and landmark.since <= game.world.session


def _landmark(landmark: Landmark, refs: GmRefs, knowledge: Knowledge) -> LandmarkView:
    ref = refs.places[landmark.id]
    return LandmarkView(
        ref=ref,
        alias=landmark.alias,
        icon=landmark.icon,
        visibility=landmark.visibility,
        height="" if landmark.height in (None, "none") else str(landmark.height),
        since=landmark.since,
        state=_state(landmark, knowledge),
        gm=refs.text.prose(landmark.gm, landmark.where, ref),
        players=refs.text.prose(landmark.players, landmark.where, ref),
        destroyed=landmark.destroyed,
        inside=inside(landmark, refs, knowledge),
    )


def _state(landmark: Landmark, knowledge: Knowledge) -> Literal["unknown", "sighted", "rumoured", "found"]:
    if landmark.id in knowledge.found:
        return "found"
    return (
        "rumoured"
        if landmark.id in knowledge.rumoured
        else "sighted"
        if landmark.id in knowledge.sighted
        else "unknown"
    )


def _placed(game: Game, refs: GmRefs, placement: Placement) -> PlacementView:
    text = Prose()
    if placement.kind == "special" and (special := game.campaign.specials.get(fold(placement.name))):
        text = refs.text.prose(special.text, special.where, hex_ref(placement.hex))
    elif placement.kind == "lair" and (creature := game.campaign.creatures.named_in(placement.name)):
        return PlacementView(
            "lair", placement.name, Prose(literal(creature.stats)), refs.creatures[fold(creature.name)]
        )
    return PlacementView(placement.kind, placement.name, text)
