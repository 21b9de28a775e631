"""Lists the files of the GM's site."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath

from hexkit.core.names import alphabetical
from hexkit.render.gm.site_pack import pack_pages, pack_pieces
from hexkit.render.gm.site_search import PROCEDURE, library
from hexkit.render.gm.site_subjects import subject_pages
from hexkit.render.jobs import PARTS, Job, Output, Part
from hexkit.render.rewording import map_titles
from hexkit.render.site.art import Art
from hexkit.render.site.assets import asset_outputs
from hexkit.render.site.hexes import HexLine, key_outputs, rose
from hexkit.render.site.insets import region_insets
from hexkit.render.site.journal import Recap, journal_outputs
from hexkit.render.site.maps import map_outputs
from hexkit.render.site.pages import Site, SiteFrame
from hexkit.render.theme import Theme
from hexkit.views.common import Ref
from hexkit.views.gm.builder import GmDraft
from hexkit.views.gm.entry_views import KeyedHex
from hexkit.views.gm.view import GmView

_MENU = (
    ("Map", "index.html"),
    ("Key", "hexes.html"),
    ("Places", "places.html"),
    ("People", "people.html"),
    ("Lore", "lore.html"),
    ("Tables", "tables.html"),
    ("Creatures", "creatures.html"),
    ("Notes", "notes.html"),
    ("Rules", "rules.html"),
    ("Journal", "journal.html"),
    ("Calendar", "calendar.html"),
    ("Clocks", "clocks.html"),
    ("Party", "party.html"),
    ("Pack", "pack.html"),
)


def outputs(
    draft: GmDraft, theme: Theme, built: Collection[Part] = PARTS, wanted: str = ""
) -> Iterator[Output]:
    """Those that need least of the view come first, as `serve` stops at the path that is `wanted`."""
    view, key = draft.outline, draft.key
    kinds = {each.ref.kind for each in view.subjects}
    optional = {"Notes": view.notes, "People": kinds - {"lore"}, "Lore": "lore" in kinds}
    optional |= {"Rules": view.rules.procedure or view.rules.charts or view.rules.rulings}
    optional |= {"Calendar": view.calendar, "Clocks": view.clocks}
    menu = tuple(item for item in _MENU if optional.get(item[0], True))
    look, maps = view.look, map_titles(view.maps)
    frame = SiteFrame(
        "gm", view.title, look.language, menu, place_pages=False, calendar=look.calendar, maps=maps
    )
    site = Site(frame, theme, built)
    art = Art(view.maps, view.look.style)
    line = cache(lambda id: _line(key.entry(key.hexes[id]), art))
    recaps = [
        Recap(
            each.ref,
            each.number,
            each.title,
            each.date,
            each.days,
            each.players,
            each.map,
            each.party,
        )
        for each in view.sessions
    ]
    yield from asset_outputs(site)
    marks = (mark for map in view.maps for mark in map.marks if mark.state not in ("lair", "special"))
    yield from art.outputs(site, ((mark.icon, mark.ruined) for mark in marks))
    yield from pack_pieces(site, view)
    first = key.hexes.get(PurePosixPath(wanted).stem)
    yield from _hex_pages(site, art, view, [key.entry(first)] if first else [], line)
    yield from subject_pages(site, view)
    yield from _note_pages(site, view)
    yield from _time_pages(site, view)
    yield from journal_outputs(site, recaps, view.sessions)
    yield site.page("rules.html", "gm/rules", rules=view.rules, procedure=PROCEDURE)
    yield site.page("party.html", "party", party=view.party, parties=view.parties)
    yield from _hex_pages(
        site, art, view, (key.entry(hex) for hex in key.hexes.values() if hex != first), line
    )
    lines = {id: line(id) for id in key.hexes}
    yield from key_outputs(site, view.maps, lines.values(), "The hex key")
    yield from map_outputs(
        site,
        art,
        view.maps,
        lines.values(),
        subtitle=view.subtitle,
        introduction=view.introduction,
        players_introduction=view.players_introduction,
        party=view.party,
        recaps=recaps,
        session=view.pack.session,
        has_pdf="pdf" in built,
    )
    view = draft.view
    yield from _place_pages(site, view)
    yield from _region_pages(site, view, lines)
    uses = _hexes_by_table(view)
    yield from _table_pages(site, view, uses)
    yield from pack_pages(site, view, uses)
    yield from library(site, view).outputs()


def _line(entry: KeyedHex, art: Art) -> HexLine:
    names = [entry.name, *(each.ref.label for each in entry.landmarks), *(each.name for each in entry.placed)]
    named = ", ".join(dict.fromkeys(filter(None, names)))
    return HexLine(entry.ref, entry.hex, art.tile(entry.hex.map, entry.terrain), entry.terrain, named, "")


def _hexes_by_table(view: GmView) -> dict[Ref, list[Ref]]:
    uses = defaultdict(list)
    for entry in view.hexes:
        for table in dict.fromkeys(table for _, table in _decks(entry)):
            uses[table].append(entry.ref)
    return dict(uses)


def _decks(entry: KeyedHex) -> list[tuple[str, Ref]]:
    """Each table that is rolled on there, under its heading."""
    tables = [
        ("Next encounter", entry.table),
        *((f"Encounter {when}", ref) for when, ref in entry.other_tables),
    ]
    tables += ("Next hazard", entry.hazards), *((f"Hazard {when}", ref) for when, ref in entry.other_hazards)
    return [(heading, table) for heading, table in tables if table]


def _hex_pages(
    site: Site, art: Art, view: GmView, entries: Iterable[KeyedHex], line: Callable[[str], HexLine]
) -> Iterator[Output]:
    goings = {going.id: going.label for going in view.pack.goings}
    for entry in entries:
        yield site.page_of(
            entry.ref,
            "gm/hex",
            style=view.look.style,
            entry=entry,
            decks=_decks(entry),
            going=goings.get(entry.going, ""),
            rose=rose(entry.ref, entry.neighbours, line),
            tops=art.tops(entry.hex),
            backlinks=view.links_to(entry.ref),
            landmarks=[(landmark, view.links_to(landmark.ref)) for landmark in entry.landmarks],
        )


def _place_pages(site: Site, view: GmView) -> Iterator[Output]:
    places = [
        (
            landmark.ref,
            entry.ref,
            landmark.icon,
            landmark.visibility,
            "destroyed" if landmark.destroyed else landmark.state,
        )
        for entry in view.hexes
        for landmark in entry.landmarks
    ]
    places.sort(key=lambda place: alphabetical(place[0].label))
    yield site.page("places.html", "gm/places", places=places, regions=[each.ref for each in view.regions])


def _region_pages(site: Site, view: GmView, lines: dict[str, HexLine]) -> Iterator[Output]:
    entries = {entry.ref.id: entry for entry in view.hexes}
    insets: dict[str, list[Job]] = defaultdict(list)
    for map in view.maps:
        for name, inset in region_insets(map, view.look.style):
            insets[name].append(inset)
    for region in view.regions:
        inside = [entries[ref.id] for ref in region.hexes]
        yield site.page_of(
            region.ref,
            "gm/region",
            *insets[region.ref.label],
            region=region,
            lines=[lines[ref.id] for ref in region.hexes if lines[ref.id].names],
            figures=Counter(fact for entry in inside for fact in entry.facts[:1]).most_common(),
            decks=Counter(deck for entry in inside for deck in _decks(entry)).most_common(),
            middle=inside[len(inside) // 2].hex if inside else None,
            backlinks=view.links_to(region.ref),
        )


def _table_pages(site: Site, view: GmView, uses: dict[Ref, list[Ref]]) -> Iterator[Output]:
    tables = [(table.ref, table.dice, len(table.rows)) for table in view.tables]
    tables.sort(key=lambda table: table[0].label.casefold())
    yield site.page("tables.html", "gm/tables", tables=tables, specials=view.specials)
    decks = [deck.table.ref.id for deck in view.pack.decks]
    for table in view.tables:
        yield site.page_of(
            table.ref,
            "gm/table",
            table=table,
            has_deck=table.ref.id in decks,
            hexes=uses.get(table.ref, []),
            backlinks=view.links_to(table.ref),
        )
    lairs = defaultdict(list)
    for entry in view.hexes:
        for placed in (each for each in entry.placed if each.creature):
            lairs[placed.creature].append(entry.ref)
    creatures = [(creature, view.links_to(creature.ref)) for creature in view.creatures]
    yield site.page("creatures.html", "gm/creatures", creatures=creatures, decks=decks, lairs=dict(lairs))


def _note_pages(site: Site, view: GmView) -> Iterator[Output]:
    by_folder = groupby(view.notes, key=lambda note: note.folder)
    if folders := [(folder, [note.ref for note in notes]) for folder, notes in by_folder]:
        yield site.page("notes.html", "gm/notes", folders=folders)
    for note in view.notes:
        yield site.page_of(note.ref, "gm/note", note=note, backlinks=view.links_to(note.ref))


def _time_pages(site: Site, view: GmView) -> Iterator[Output]:
    if view.calendar:
        yield site.page("calendar.html", "calendar", view=view.calendar, party=view.party)
    if clocks := [(clock, view.links_to(clock.ref)) for clock in view.clocks]:
        yield site.page(
            "clocks.html", "gm/clocks", clocks=clocks, due=view.pack.due, pack_days=view.pack.days
        )
