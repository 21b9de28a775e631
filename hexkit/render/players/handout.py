"""The players' handout: their map, what they know, the journal, and a blank sheet of hexes."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexkit.render.jobs import Output
from hexkit.render.pdf.batches import batches
from hexkit.render.pdf.chunks import Chunk, chunk, pdf_job
from hexkit.render.pdf.map_pages import HEADING, map_pages
from hexkit.render.pdf.styles import Design, design_of
from hexkit.render.players.subjects import listings
from hexkit.render.rewording import map_titles
from hexkit.render.theme import Theme
from hexkit.views.players.view import PlayerView

_HEXES, _PLACES, _SESSIONS, _SUBJECTS = 24, 16, 4, 24  # to a chunk
_KNOWLEDGE = "handout/knowledge.html"


def outputs(view: PlayerView, theme: Theme) -> list[Output]:
    design = replace(design_of(view.look, theme), maps=map_titles(view.maps))
    chunks = [
        chunk(
            design, "handout/opening.html", title=view.title, party=view.party, introduction=view.introduction
        )
    ]
    main, *others = view.maps
    chunks += map_pages(design, main, main.title if others else "Map", plate=True)
    chunks += _knowledge(view, design)
    for name, title, groups in listings(view):
        for number, (heading, subjects) in enumerate(groups):
            for later, batch in enumerate(batches(subjects, _SUBJECTS)):
                headings = {"title": "" if number or later else title, "heading": "" if later else heading}
                chunks.append(chunk(design, "handout/subjects.html", anchor=name, subjects=batch, **headings))
    for each in others:
        chunks += map_pages(design, each, each.title)
    frame = design.paper.frame(HEADING + 2)
    chunks.append(chunk(design, "handout/blank.html", layout=main.layout, frame=frame))
    return [Output("players/handout.pdf", "pdf", pdf_job(design, view.title, chunks))]


def _knowledge(view: PlayerView, design: Design) -> Iterator[Chunk]:
    """It grows with the campaign, so it is in parts, and a session sets only those that it adds to."""
    insides = [each for each in view.places if each.inside]
    hexes = [hex for hex in view.hexes if hex.state == "visited"]
    whole = {
        "places": view.places,
        "insides": insides,
        "regions": view.regions,
        "hexes": hexes,
        "journal": view.journal,
        "travel_times": view.travel_times,
    }

    def part(continued: object = False, **shown: object) -> Iterator[Chunk]:
        if any(shown.values()):
            yield chunk(design, _KNOWLEDGE, continued=bool(continued), **dict.fromkeys(whole, ()) | shown)

    if _KNOWLEDGE in dict(design.theme.files):  # whatever the campaign's own adds is to be printed once
        yield from part(**whole)
        return
    for number, batch in enumerate(batches(view.places, _PLACES)):
        yield from part(number, places=batch)
    for place in insides:
        yield from part(insides=[place])
    for number, some in enumerate(batches(hexes, _HEXES) or [[]]):
        yield from part(number, regions=() if number else view.regions, hexes=some)
    for number, entries in enumerate(batches(view.journal, _SESSIONS)):
        yield from part(number, journal=entries)
    yield from part(travel_times=view.travel_times)
