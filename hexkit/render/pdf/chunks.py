"""Plans a printed document as jobs: fragments of HTML, galleys set from them, and the files bound from those.

A fragment is cheap to render, and a galley is fingerprinted by its fragment's text. So a change that does
not show on the page sets nothing again.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.display import Picture
from hexkit.core.look import Style
from hexkit.render.dates import date_helpers
from hexkit.render.jobs import Job
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.options import MapOptions
from hexkit.render.map.plan import draw_plan
from hexkit.render.map.samples import blank_sheet, icon_svg
from hexkit.render.pdf.assets import drawing_url
from hexkit.render.pdf.binding import bind, fold
from hexkit.render.pdf.pictures import browser_rule, picture_galley
from hexkit.render.pdf.printed_prose import brief, printed_prose
from hexkit.render.pdf.sketches import browser_sketch, flower, sketch_galley
from hexkit.render.pdf.styles import Design, browser_page
from hexkit.render.pdf.typesetting import set_galleys
from hexkit.render.pictures import file_job, pictures_in, pixels_job
from hexkit.render.rewording import name_maps_in_html
from hexkit.views.map_view import MapCell, MapView

_THICK = 200  # chunks


class Chunk(Struct, frozen=True):
    """A part of a document that is rendered, set and cached by itself."""

    fragment: Job
    galley: Job
    pictures: tuple[Picture, ...]


def chunk(design: Design, template: str, /, **context: object) -> Chunk:
    fragment = Job(_render, (design, template, context))
    pictures = pictures_in([each for each in context.values() if not isinstance(each, MapView)])
    return Chunk(fragment, Job(set_galleys, (design,), (fragment,), heavy=True), tuple(pictures))


def map_chunk(design: Design, view: MapView, options: MapOptions, /, **context: object) -> Chunk:
    """A map with its heading. The context is that of print/map.html."""
    options = replace(options, style=design.style)
    return chunk(design, "print/map.html", view=view, options=options, **context)


def sketch_chunk(design: Design, view: MapView) -> Chunk:
    """It prints nothing itself. A document that has it gets flowers in the key's entries, and crops."""
    cells = tuple(MapCell(cell.hex, cell.terrain) for cell in view.cells)
    marks = tuple(replace(mark, state="known", label="", since=0) for mark in view.marks)
    plain = MapView(view.name, "", view.layout, view.sea, 0, view.terrains, cells, view.edges, marks)
    return Chunk(Job(browser_sketch, (plain, design.style)), Job(sketch_galley, (plain, design.style)), ())


def pdf_job(design: Design, title: str, chunks: Sequence[Chunk]) -> Job:
    return Job(bind, (title, design.language, design.paper), _galleys(chunks))


def folded_job(design: Design, title: str, duplex: str, chunks: Sequence[Chunk]) -> Job:
    """A thick book is folded while the flat one is bound, even if it must wait for a worker."""
    arguments = title, design.language, design.paper, duplex
    return Job(fold, arguments, _galleys(chunks), heavy=len(chunks) > _THICK, long=True)


def html_job(design: Design, title: str, chunks: Sequence[Chunk]) -> Job:
    rules = (Job(browser_rule, (each.name,), (file_job(each),)) for each in _pictures(chunks))
    return Job(browser_page, (design, title), (*rules, *(each.fragment for each in chunks)))


def _galleys(chunks: Sequence[Chunk]) -> tuple[Job, ...]:
    pictures = (Job(picture_galley, (each.name,), (pixels_job(each),)) for each in _pictures(chunks))
    return (*pictures, *(each.galley for each in chunks))


def _pictures(chunks: Sequence[Chunk]) -> Iterable[Picture]:
    return {picture.name: picture for each in chunks for picture in each.pictures}.values()


def _render(design: Design, template: str, context: dict[str, Any]) -> bytes:
    helpers = {
        "paper": design.paper,
        "prose": partial(printed_prose, curly=design.language.startswith("en")),
        "icon_url": lambda name, ruined=False: _icon_url(name, design.style, ruined),
        "brief": brief,
        "flower": flower,
        "plan_url": lambda view, frame: drawing_url(draw_plan(view, design.style, frame)),
        "map_url": lambda view, options: drawing_url(draw_map(view, options)),
        "blank_sheet_url": lambda layout, frame: drawing_url(blank_sheet(layout, frame, design.style)),
    }
    html = design.theme.render(template, **helpers, **date_helpers(design.calendar), **context)
    return name_maps_in_html(html, dict(design.maps)).encode()


@cache
def _icon_url(name: str, style: Style, ruined: bool) -> str:
    return drawing_url(icon_svg(name, style, ruined=ruined))
