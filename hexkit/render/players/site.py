"""Lists the files of the players' site."""

from collections.abc import Collection, Iterator

from hexkit.core.hexes import parse_hex
from hexkit.core.names import alphabetical, listing
from hexkit.render.jobs import PARTS, Output, Part
from hexkit.render.players.subjects import listings
from hexkit.render.rewording import map_titles
from hexkit.render.site.addresses import hex_on_map, route_on_map, session_on_map
from hexkit.render.site.art import Art
from hexkit.render.site.assets import asset_outputs
from hexkit.render.site.hexes import HexLine, key_outputs, rose
from hexkit.render.site.journal import Recap, journal_outputs
from hexkit.render.site.maps import MapRoute, map_outputs
from hexkit.render.site.pages import Site, SiteFrame
from hexkit.render.site.search import SearchIndex, hex_shard, session_shard
from hexkit.render.theme import Theme
from hexkit.views.common import Ref
from hexkit.views.players.view import KnownHex, PlayerView, Way

_MENU = (
    ("Map", "index.html"),
    ("Places", "places.html"),
    ("People", "people.html"),
    ("Tales", "heard.html"),
    ("Hexes", "hexes.html"),
    ("Journal", "journal.html"),
    ("Calendar", "calendar.html"),
    ("Party", "party.html"),
    ("Travel", "travel.html"),
)


def outputs(view: PlayerView, theme: Theme, built: Collection[Part] = PARTS) -> list[Output]:
    listed = {f"{each.name}.html": each for each in listings(view)}
    optional = {"People": False, "Tales": False, "Calendar": view.calendar}
    menu = tuple((label, path) for label, path in _MENU if optional.get(label, True) or path in listed)
    menu += (("Handout", "handout.pdf"),) if "pdf" in built else ()
    look, maps = view.look, map_titles(view.maps)
    frame = SiteFrame(
        "players", view.title, look.language, menu, place_pages=True, calendar=look.calendar, maps=maps
    )
    site = Site(frame, theme, built)
    art = Art(view.maps, view.look.style)
    lines = {known.ref.id: _line(known, art) for known in view.hexes}
    ways = [(place, way) for known in view.hexes for place in known.places for way in known.ways if way.time]
    recaps = [
        Recap(each.ref, each.number, each.title, each.date, each.days, each.recap, each.map, each.party)
        for each in view.journal
    ]
    icons = [
        *((place.icon, place.ruined) for place in view.places),
        *((icon, False) for known in view.hexes for icon in known.sighted),
    ]
    return [
        *map_outputs(
            site,
            art,
            view.maps,
            lines.values(),
            [_route(known, way) for known in view.hexes for way in known.ways if way.time],
            destinations=[
                (place, way.who, way.time, route_on_map(way.hexes[-1], way.id))
                for place, way in sorted(ways, key=_by_name)
            ],
            introduction=view.introduction,
            party=view.party,
            recaps=recaps,
        ),
        *_hex_and_place_pages(site, art, view, lines),
        *_region_pages(site, view, lines),
        *(
            site.page(path, "players/subjects", title=each.title, groups=each.groups)
            for path, each in listed.items()
        ),
        *(site.page_of(known.ref, "players/subject", known=known) for known in view.subjects),
        *key_outputs(site, view.maps, lines.values(), "Hexes"),
        *journal_outputs(site, recaps, view.journal),
        *(
            [site.page("calendar.html", "calendar", view=view.calendar, party=view.party)]
            if view.calendar
            else []
        ),
        site.page("party.html", "party", party=view.party, parties=view.parties),
        site.page(
            "travel.html",
            "players/travel",
            party=view.party,
            times=view.travel_times,
            ways=sorted(ways, key=lambda each: (each[1].hours, len(each[1].hexes))),
        ),
        *_library(site, view, lines).outputs(),
        *art.outputs(site, icons),
        *asset_outputs(site),
    ]


def _by_name(pair: tuple[Ref, Way]) -> str:
    return alphabetical(pair[0].label)


def _route(known: KnownHex, way: Way) -> MapRoute:
    goal = listing((place.label for place in known.places), most=2)
    return MapRoute(way.id, f"{f'{way.who} to' if way.who else 'To'} {goal}: {way.time}", way.hexes)


def _line(known: KnownHex, art: Art) -> HexLine:
    names = ", ".join(place.label for place in known.places)
    tile = art.tile(known.hex.map, known.terrain)
    return HexLine(known.ref, known.hex, tile, known.terrain, names, known.state)


def _hex_and_place_pages(
    site: Site, art: Art, view: PlayerView, lines: dict[str, HexLine]
) -> Iterator[Output]:
    places = {place.ref.id: place for place in view.places}
    party_maps = [
        hex.map for party in view.parties for group in party.groups if (hex := parse_hex(group.at.label))
    ]
    for known in view.hexes:
        here = [places[ref.id] for ref in known.places]
        around: dict[str, object] = {
            "rose": rose(known.ref, known.neighbours, lines.__getitem__),
            "tops": art.tops(known.hex),
        }
        around["party_maps"] = party_maps if here else []
        yield site.page_of(known.ref, "players/hex", entry=known, places=here, **around)
        for place in here:
            yield site.page_of(
                place.ref, "players/place", place=place, entry=known, style=view.look.style, **around
            )


def _region_pages(site: Site, view: PlayerView, lines: dict[str, HexLine]) -> Iterator[Output]:
    regions = [region.ref for region in view.regions]
    yield site.page("places.html", "players/places", places=view.places, regions=regions)
    for region in view.regions:
        visited = [lines[ref.id] for ref in region.hexes]
        yield site.page_of(region.ref, "players/region", region=region, lines=visited)


def _library(site: Site, view: PlayerView, lines: dict[str, HexLine]) -> SearchIndex:
    library = SearchIndex(site)
    library.add_page("index.html", view.title, "Front page", view.introduction)
    roster = [each.name for party in view.parties for each in party.members]
    roster += [each.name for party in view.parties for each in party.mounts]
    roster += [party.name for party in view.parties if party.name]
    library.add_page("party.html", "The party", "Party", words=roster)
    nearest = {known.hex: known.ways[0] for known in view.hexes if known.ways and known.ways[0].time}
    weather = f"Today’s weather: {view.party.weather}" if view.party.weather else ""
    library.add_page("travel.html", "Travel", "How long it takes", words=[weather])
    for place in view.places:
        kind = f"{'Rumoured' if place.state == 'rumoured' else 'Place'} in {place.hex.label}"
        texts, names = (place.inside.texts, place.inside.plan.names) if place.inside else ([], ())
        hex, on_map = lines[place.hex.id].hex, hex_on_map(lines[place.hex.id].hex)
        if way := nearest.get(hex):
            kind, on_map = f"{kind}, {way.time} away", route_on_map(hex, way.id)
        library.add(place.ref, kind, place.text, *texts, words=names, shard=hex_shard(hex), on_map=on_map)
    for feast in view.calendar.feasts if view.calendar else ():
        library.add_page("calendar.html#feasts", feast.name, "Feast", feast.players)
    for region in view.regions:
        middle = lines[region.hexes[len(region.hexes) // 2].id].hex
        library.add(region.ref, "Region", region.text, on_map=hex_on_map(middle))
    for subject in view.subjects:
        kind = "Tale" if subject.ref.kind == "lore" else subject.ref.kind.title()
        library.add(subject.ref, kind, subject.text, shard=f"subjects-{int(subject.session.id) // 10}")
    for entry in view.journal:
        shard, on_map = session_shard(entry.number), session_on_map(entry.map, entry.number)
        library.add(entry.ref, "Journal", entry.recap, words=[entry.title], shard=shard, on_map=on_map)
    for known in view.hexes:
        kind = f"Hex of {known.terrain}" if known.terrain else "Hex"
        library.add(
            known.ref,
            kind,
            known.text,
            *(note.text for note in known.notes),
            words=[lines[known.ref.id].names],
            shard=hex_shard(known.hex),
            on_map=hex_on_map(known.hex),
        )
    return library
