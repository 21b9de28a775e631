"""The session pack: the few sides that are printed afresh for each session."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexkit.core.display import Chart
from hexkit.core.hexes import Hex
from hexkit.render.gm.booklet import key_excerpts, revised_chunks
from hexkit.render.gm.pack_decks import PrintedDeck, printed_decks
from hexkit.render.gm.pack_track import draw_track
from hexkit.render.jobs import Output
from hexkit.render.map.options import MapOptions, Window
from hexkit.render.map.windows import crop, fits, window_around
from hexkit.render.pdf.chunks import Chunk, chunk, html_job, map_chunk, pdf_job, sketch_chunk
from hexkit.render.pdf.lasting import with_lasting_apart
from hexkit.render.pdf.map_pages import HEADING, whole_map_frame
from hexkit.render.pdf.styles import Design, design_of
from hexkit.render.theme import Theme
from hexkit.views.common import Prose
from hexkit.views.gm.entry_views import KeyedHex
from hexkit.views.gm.printed import Revisions, revisions
from hexkit.views.gm.view import GmView

_HEX_SIZE = 16  # mm across, on a map too large to show whole: room for a pencil
_NEAR_LETTERS, _ENTRY_LETTERS = 3600, 150  # about half an A4 page; and what an entry's figures count for
_BANK = 12  # specials, which is more than a session takes


def outputs(view: GmView, theme: Theme) -> list[Output]:
    """The view is one `as_booklet`, but for today's weather, which is in its pack."""
    design, revised = design_of(view.look, theme), revisions(view)
    title = f"{view.title}: session {view.pack.session}"
    near, decks = _nearest(view), list(printed_decks(view))
    keyed = {hex.map for hex in near | (revised.hexes if revised else set())}
    chunks = [
        *(sketch_chunk(design, each) for each in view.maps if each.name in keyed),
        _opening(view, design, revised),
        *_sheets(view, design),
        *_maps(view, design),
        *([chunk(design, "session/near.html"), *key_excerpts(view, design, near)] if near else []),
        *([with_lasting_apart(chunk(design, "session/decks.html", decks=decks))] if decks else []),
        *([chunk(design, "session/bank.html", bank=view.pack.bank[:_BANK])] if view.pack.bank else []),
        *(_revised(view, design, revised, near, decks) if revised else []),
    ]
    return [
        Output("gm/session.pdf", "pdf", pdf_job(design, title, chunks)),
        Output("gm/session.html", "site", html_job(design, title, chunks)),
    ]


def _opening(view: GmView, design: Design, revised: Revisions | None) -> Chunk:
    since = view.printed.session if view.printed and view.printed.session <= view.pack.session else 0
    pack = view.pack
    return chunk(
        design,
        "session/opening.html",
        title=view.title,
        session=pack.session,
        party=view.party,
        due=pack.due,
        pack_days=pack.days,
        clocks=view.clocks,
        # What is older than the booklet is in it, and an entry that is carried has its own wording.
        changes=[
            replace(each, wording=Prose()) if since else each
            for each in pack.changes
            if each.session >= since
        ],
        since=since,
        newer=len(revised.gone) + sum(map(len, revised.names.values())) if revised else 0,
        recorded=revised is not None,
        revised_clocks=[each.ref for each in revised.rest.clocks] if revised else [],
        notes=pack.notes,
        prepared=pack.prepared,
        specials=len(view.specials),
        specials_left=len(pack.bank),
        charts=_charts(view, revised),
        next_legs=pack.next_legs,
        journeys=pack.journeys,
    )


def _charts(view: GmView, revised: Revisions | None) -> tuple[Chart, ...]:
    """The party's, less those that the screen on paper is sure to have."""
    on_screen = {each.title for each in view.rules.screen_charts}
    if revised:
        on_screen -= {each.title for each in revised.rest.rules.screen_charts}
    elif view.party.pace:
        on_screen.clear()
    return tuple(each for each in view.pack.charts if each.title not in on_screen)


def _maps(view: GmView, design: Design) -> Iterator[Chunk]:
    """Each map that the party is on: whole if it is legible so, or else the part round each group."""
    frame = design.paper.frame(HEADING)
    own = {group.at.id for group in view.party.groups}
    places = {each.name: [hex for hex in each.party if hex.id in own] for each in view.maps}
    for each in [each for each in view.maps if places[each.name]] or view.maps[:1]:
        whole = MapOptions(frame=whole_map_frame(design, each), pencil=each.badges_change)
        if fits(each, whole):
            yield map_chunk(design, each, whole, title=each.title, anchor=f"map-{each.name}", plate=True)
            continue
        windows: list[Window] = []
        for hex in places[each.name] or (each.cells[0].hex,):
            if not any(hex in window.grown(-1) for window in windows):
                windows.append(window := window_around(each, hex, frame, _HEX_SIZE))
                options = MapOptions(frame=frame, pencil=each.badges_change, window=window, furniture=False)
                heading = {"title": "The country round", "label": str(hex), "anchor": f"round-{hex.id}"}
                yield map_chunk(design, crop(each, window), options, plate=True, **heading)


def _sheets(view: GmView, design: Design) -> Iterator[Chunk]:
    pack = view.pack
    skies = []
    if len(pack.weather) == 1 and (strip := pack.weather[0].strip).daily:
        skies = [strip.rows[strip.today - 1].weather, *(move.weather for move in pack.weather[0].moves)]
    days = {"pack_days": pack.days, "track": draw_track(pack.track, design.paper), "skies": skies}
    yield chunk(design, "session/sheets.html", rules=view.rules, sheets=pack.sheets, **days)
    if pack.weather:
        yield chunk(design, "session/weather.html", weather=pack.weather)


def _nearest(view: GmView) -> set[Hex]:
    """The party's hex and its neighbours, and then as many more as there is room for."""
    near, further = set(view.pack.near), view.pack.further
    letters = {each.hex: _letters(each) for each in view.hexes if each.hex in near or each.hex in further}
    for hex in further:
        if sum(letters[each] for each in (*near, hex)) > _NEAR_LETTERS:
            break
        near.add(hex)
    return near


def _letters(entry: KeyedHex) -> int:
    texts = [entry.gm, entry.players, *(text for each in entry.landmarks for text in (each.gm, each.players))]
    return _ENTRY_LETTERS + sum(len(text.markdown) for text in texts)


def _revised(
    view: GmView, design: Design, revised: Revisions, near: set[Hex], decks: list[PrintedDeck]
) -> Iterator[Chunk]:
    """Each entry that is not as it is on paper, unless the pack has it in full already."""
    if not (revised.names or revised.gone):
        return
    yield chunk(
        design, "session/revised.html", names=revised.names, gone=revised.gone, figures=revised.figures
    )
    yield from key_excerpts(view, design, revised.hexes - near, revised.rooms)
    rest, pack = revised.rest, view.pack
    tables = {table.ref for deck in decks for table in deck.tables}
    strips = {sheet.strip.name for sheet in pack.weather}
    titles = {each.title for each in _charts(view, revised)}
    charts = [
        each for each in (*rest.rules.screen_charts, *rest.rules.other_charts) if each.title not in titles
    ]
    rest = replace(
        rest,
        tables=tuple(each for each in rest.tables if each.ref not in tables),
        strips=tuple(each for each in rest.strips if each.name not in strips),
        clocks=tuple(each for each in rest.clocks if each.over),
        rules=replace(rest.rules, screen_charts=(), other_charts=tuple(charts)),
    )
    yield from revised_chunks(rest, design)
