"""The GM's booklet: which sections it has, in what order, and the three files that are made of them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict, replace

from hexkit.core.hexes import Hex, Layout
from hexkit.render.gm.booklet_index import index_lines
from hexkit.render.gm.booklet_tables import table_batches
from hexkit.render.gm.figure_labels import initials
from hexkit.render.jobs import Output
from hexkit.render.map.options import MapOptions
from hexkit.render.map.windows import crop, window_around
from hexkit.render.pdf.batches import batches
from hexkit.render.pdf.chunks import Chunk, chunk, folded_job, html_job, pdf_job, sketch_chunk
from hexkit.render.pdf.excerpts import excerpt
from hexkit.render.pdf.map_pages import map_over_spread, map_pages
from hexkit.render.pdf.styles import Design, design_of
from hexkit.render.theme import Theme
from hexkit.views.common import Ref
from hexkit.views.gm.entry_views import KeyedHex, SubjectView
from hexkit.views.gm.printed import mentions
from hexkit.views.gm.view import GmView
from hexkit.views.map_view import MapCell, MapView

MakeChunk = Callable[..., Chunk]  # from a template and its context
_HEXES, _KEYED, _ENTRIES, _NOTES, _INDEX_LINES = 24, 12, 16, 6, 100  # to a chunk
_REGIONS, _REGION_LINKS = 100, 1000  # likewise
_COVER = 112, 108  # mm, on the half sheet


class KeyLook(NamedTuple):
    """What the macros of print/key.html need to know of a hex's map."""

    layout: Layout
    colours: dict[str, str]  # by terrain
    starred: tuple[str, ...]  # the ids of the tables that name their own stand-ins
    initials: dict[str, str]  # by a figure's label, where the labels in full would not fit on a line


def key_look(view: GmView, map: MapView, design: Design) -> KeyLook:
    colours = {each.name: each.colour for each in map.terrains if design.style == "colour"}
    starred = tuple(each.ref.id for each in view.tables if each.stand_ins)
    return KeyLook(map.layout, colours, starred, initials(each.facts for each in view.hexes))


class BookletSection(NamedTuple):
    anchor: str
    title: str
    chunks: list[Chunk]


def outputs(view: GmView, theme: Theme) -> list[Output]:
    """The view is one `as_booklet`."""
    flat = design_of(view.look, theme)
    half = replace(flat, paper=flat.paper.folded)
    # What is set in columns serves both sizes of page. Only what spans the page is set for each.
    sections = [*_keys(view, half), *_in_columns(view, partial(chunk, half)), _index(view, half)]
    text = {section.anchor: section for section in sections}
    chunks = _chunks(view, flat, text)
    folded = chunks if flat == half else _chunks(view, half, text)
    return [
        Output("gm/booklet.pdf", "pdf", pdf_job(flat, view.title, chunks)),
        Output("gm/booklet-folded.pdf", "pdf", folded_job(half, view.title, view.duplex, folded)),
        Output("gm/booklet.html", "site", html_job(flat, view.title, chunks)),
    ]


def revised_chunks(view: GmView, design: Design) -> list[Chunk]:
    """For the pack: all that the view holds but its hexes, under headings that keep to a column."""
    make = partial(chunk, design, revised=True)
    return [each for section in (*_in_columns(view, make), *_of_rules(view, make)) for each in section.chunks]


def key_excerpts(
    view: GmView, design: Design, hexes: Collection[Hex], rooms: Collection[Hex] = ()
) -> Iterator[Chunk]:
    """For the pack: the entries of some hexes, and the rooms in others. Nothing is set again for them."""
    half = replace(design, paper=design.paper.folded)
    named = view.maps[0].name
    for number, (map, look, batch, whole) in enumerate(_key_batches(view, half, {*hexes, *rooms})):
        if hexes and look.initials and not number:
            note = chunk(design, "session/initials.html", look=look)
            # The key's first entry is set with the note above it, and brings that along.
            yield excerpt(note, whole, [], []) if view.hexes[0].hex in hexes else note
        if map.name != named:
            named = map.name
            yield chunk(design, "session/map-title.html", title=map.title)
        entries, with_rooms = ([each for each in batch if each.hex in some] for some in (hexes, rooms))
        own = chunk(design, "session/hexes.html", entries=entries, with_rooms=with_rooms, look=look)
        yield excerpt(own, whole, [each.hex for each in entries], [each.hex for each in with_rooms])


def _chunks(view: GmView, design: Design, text: dict[str, BookletSection]) -> list[Chunk]:
    by_anchor = text | {section.anchor: section for section in _page_wide(view, design)}
    order = [
        *("introduction", "regions", "procedure"),
        *(f"map-{each.name}" for each in view.maps),
        *(f"key-{each.name}" for each in view.maps),
        *("calendar", "clocks"),
        *("charts", "weather", "tables", "creatures", "specials"),
        *("factions", "people", "lore", "notes", "rulings", "index", "screen"),
    ]
    sections = [by_anchor[anchor] for anchor in order if anchor in by_anchor and by_anchor[anchor].chunks]
    front = chunk(
        design,
        "booklet/front.html",
        title=view.title,
        subtitle=view.subtitle,
        rules=view.rules.title,
        **_cover(view.maps[0], design),
        duplex=view.duplex,
        starred=any(each.stand_ins for each in view.tables),
        contents=[(section.anchor, section.title) for section in sections],
    )
    return [front, *(each for section in sections for each in section.chunks)]


def _page_wide(view: GmView, design: Design) -> Iterator[BookletSection]:
    yield from _of_rules(view, partial(chunk, design), dict(design.theme.files))
    for each in view.maps:
        title = "Map" if len(view.maps) == 1 else f"Map: {each.title}"
        map = _without_party(each)
        pages = map_over_spread(design, map, title) or map_pages(design, map, title, plate=True)
        yield BookletSection(f"map-{each.name}", title, pages)


def _of_rules(view: GmView, make: MakeChunk, own_templates: Collection[str] = ()) -> Iterator[BookletSection]:
    rules = view.rules

    def page(name: str, title: str, contents: object, **more: object) -> BookletSection:
        wanted = contents or f"rules/{rules.name}/{name}.html" in own_templates
        return BookletSection(
            name, title, [make(f"booklet/{name}.html", rules=rules, **more)] if wanted else []
        )

    yield page("procedure", "How to play", rules.procedure or rules.credit)
    yield page("charts", "Charts", rules.other_charts)
    yield page("screen", "GM screen", rules.screen or rules.screen_charts, party_charts=view.pack.charts)


def _in_columns(view: GmView, make: MakeChunk) -> Iterator[BookletSection]:
    def whole(name: str, title: str, **context: object) -> BookletSection:
        wanted = any(context.values())
        return BookletSection(name, title, [make(f"booklet/{name}.html", **context)] if wanted else [])

    yield whole("introduction", "Introduction", gm=view.introduction, players=view.players_introduction)
    yield _in_batches(make, "regions", "Regions", "regions", batches(view.regions, _REGIONS))
    year = view.year
    yield whole("calendar", "Calendar", **(asdict(year) if year else {}))
    yield whole("weather", "Weather", strips=view.strips)
    tables = [
        make("booklet/tables.html", first=number == 0, **asdict(batch))
        for number, batch in enumerate(table_batches(view.tables))
    ]
    yield BookletSection("tables", "Roll tables", tables)
    yield _in_batches(make, "creatures", "Creatures", "creatures", batches(view.creatures, _ENTRIES))
    yield _in_batches(make, "clocks", "Clocks", "clocks", batches(view.clocks, _ENTRIES))
    yield whole("specials", "Specials", specials=view.specials)
    yield from _subjects(view, make)
    yield _in_batches(make, "notes", "Notes", "notes", batches(view.notes, _NOTES))
    yield whole("rulings", "Rulings", rulings=view.rules.rulings)


def _index(view: GmView, design: Design) -> BookletSection:
    lines = batches(index_lines(view), _INDEX_LINES, lambda line: line.name)
    return _in_batches(partial(chunk, design), "index", "Index", "lines", lines)


def _in_batches(make: MakeChunk, name: str, title: str, key: str, each: Sequence[object]) -> BookletSection:
    chunks = [make(f"booklet/{name}.html", first=n == 0, **{key: batch}) for n, batch in enumerate(each)]
    return BookletSection(name, title, chunks)


def _keys(view: GmView, design: Design) -> Iterator[BookletSection]:
    for map, group in groupby(_key_batches(view, design), key=lambda batch: batch[0]):
        chunks = [sketch_chunk(design, map), *(batch[-1] for batch in group)]
        yield BookletSection(f"key-{map.name}", _key_title(view, map), chunks)


def _key_batches(
    view: GmView, design: Design, only: set[Hex] | None = None
) -> Iterator[tuple[MapView, KeyLook, Sequence[KeyedHex], Chunk]]:
    maps = {each.name: each for each in view.maps}
    for name, entries in groupby(view.hexes, key=lambda entry: entry.hex.map):
        look, title = key_look(view, maps[name], design), _key_title(view, maps[name])
        for number, batch in enumerate(_hex_batches(list(entries))):
            if only is None or any(each.hex in only for each in batch):
                context = {"title": "" if number else title, "anchor": f"key-{name}", "look": look}
                yield maps[name], look, batch, chunk(design, "booklet/key.html", entries=batch, **context)


def _key_title(view: GmView, map: MapView) -> str:
    return "Hex key" if len(view.maps) == 1 else f"Key: {map.title}"


def _subjects(view: GmView, make: MakeChunk) -> Iterator[BookletSection]:
    for kind, title in ("faction", "Factions"), ("person", "People"), ("lore", "Lore"):
        entries, anchor = [(each, _elsewhere(view, each)) for each in view.of_kind(kind)], title.lower()
        chunks = [
            make("booklet/subjects.html", entries=batch, anchor=anchor, title="" if number else title)
            for number, batch in enumerate(batches(entries, _ENTRIES, lambda entry: entry[0].ref.id))
        ]
        yield BookletSection(anchor, title, chunks)


def _elsewhere(view: GmView, entry: SubjectView) -> list[Ref]:
    """Where it is named, but for what its entry links to already. Tables come last."""
    shown = {entry.place, entry.hex, entry.faction, *entry.members}
    others = (each for each in mentions(view, entry.ref) if each not in shown)
    return sorted(others, key=lambda each: each.kind == "table")


def _cover(view: MapView, design: Design) -> dict[str, object]:
    """The land and water in the middle of the map, and nothing that the players should not see."""
    cells = tuple(MapCell(cell.hex, cell.terrain) for cell in view.cells)
    waters = tuple(edge for edge in view.edges if edge.kind in ("river", "creek"))
    land = MapView(view.name, "", view.layout, view.sea, 0, view.terrains, cells, waters)
    column = [cell.hex for cell in cells if cell.hex.column == cells[len(cells) // 2].hex.column]
    window = window_around(land, column[len(column) // 2], _COVER, hex_size=13)
    options = MapOptions(style=design.style, window=window, furniture=False, frame=_COVER, bare=True)
    return {"country": crop(land, window), "country_options": options}


def _hex_batches(entries: Sequence[KeyedHex]) -> Iterator[Sequence[KeyedHex]]:
    """Hexes do not come and go, so they are counted off. Fewer go together where their entries are long."""
    for start in range(0, len(entries), _HEXES):
        some = entries[start : start + _HEXES]
        size = _KEYED if sum(not each.plain for each in some) > _KEYED else _HEXES
        size = min(size, 1 + _REGION_LINKS // max(len(each.regions) or 1 for each in some))
        yield from (some[at : at + size] for at in range(0, len(some), size))


def _without_party(view: MapView) -> MapView:
    """The party is on the pack's map. Leaving it off keeps the booklet's true for longer, and cached."""
    cells = tuple(
        cell if cell.seen is None and cell.visited is None else replace(cell, seen=None, visited=None)
        for cell in view.cells
    )
    return replace(view, cells=cells, tracks=(), flags=(), past=())
