"""A map as a PDF of its own: on one page, as an atlas, or as a poster to be cut out and pasted together."""

import math

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.problems import InputError
from hexkit.render.map.drawing import draw_map, draw_on
from hexkit.render.map.geometry.sheet import lay_out
from hexkit.render.map.options import APOTHEM, MM_IN_A_POINT, Frame, MapOptions
from hexkit.render.map.windows import atlas, crop, page_label
from hexkit.render.pdf.assets import drawing_url
from hexkit.render.pdf.engine import html_to_pdf
from hexkit.render.theme import Theme
from hexkit.views.map_view import MapView

# All in mm.
MARGIN = 12  # clear of what a home printer cannot reach, with room for crop marks
OVERLAP = 10
POSTER_HEX = 25.4
MOST_SHEETS = 400
_CAPTION = 7


class Tile(Struct, frozen=True):
    """One sheet of a poster, which shows it from (left, top)."""

    label: str
    left: float
    top: float
    neighbours: dict[str, str]  # by side


class Tiling(Struct, frozen=True):
    paper: Frame
    size: Frame  # of the whole poster
    columns: int
    rows: int

    @property
    def window(self) -> Frame:
        """How much of the poster one sheet holds."""
        return self.paper[0] - 2 * MARGIN, self.paper[1] - 2 * MARGIN

    @property
    def tiles(self) -> list[Tile]:
        return [self._tile(across, down) for down in range(self.rows) for across in range(self.columns)]

    def _tile(self, across: int, down: int) -> Tile:
        beside = {"above": (0, -1), "right": (1, 0), "below": (0, 1), "left": (-1, 0)}
        neighbours = {
            side: page_label(across + x, down + y)
            for side, (x, y) in beside.items()
            if 0 <= across + x < self.columns and 0 <= down + y < self.rows
        }
        width, height = (side - OVERLAP for side in self.window)
        # What the sheets hold beyond the poster is shared between its two ends.
        left = (self.size[0] - OVERLAP - self.columns * width) / 2 + across * width
        top = (self.size[1] - OVERLAP - self.rows * height) / 2 + down * height
        return Tile(page_label(across, down), left, top, neighbours)


def tiling(size: Frame, paper: Frame) -> Tiling:
    """Upright or on its side, whichever takes fewer sheets."""

    def on(paper: Frame) -> Tiling:
        counts = (
            (whole - OVERLAP) / (side - 2 * MARGIN - OVERLAP) for whole, side in zip(size, paper, strict=True)
        )
        return Tiling(paper, size, *(max(1, math.ceil(count)) for count in counts))

    return min(on(paper), on((paper[1], paper[0])), key=lambda each: each.columns * each.rows)


def map_pdf(view: MapView, options: MapOptions, paper: Frame, theme: Theme) -> bytes:
    """One page, turned to suit the map; or an overview and an atlas, if hex numbers would be too small."""

    def frame(paper: Frame) -> Frame:
        return paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN

    paper = min(
        paper, (paper[1], paper[0]), key=lambda p: lay_out(view, replace(options, frame=frame(p))).point
    )
    options = replace(options, frame=frame(paper))
    first, *more = atlas(view, frame(paper))
    if not more:
        pages = [("", draw_map(view, replace(options, window=first.window)))]
    else:
        captioned = frame(paper)[0], frame(paper)[1] - _CAPTION
        parts = atlas(view, captioned)
        pages = [("", draw_map(view, replace(options, overview=True, pages=parts)))]
        for part in parts:
            close = replace(
                options, frame=captioned, window=part.window, pointers=part.pointers, furniture=False
            )
            pages.append((part.label, draw_map(crop(view, part.window), close)))
    pictures = [(label, drawing_url(svg)) for label, svg in pages]
    html = theme.render("map/pages.html", title=view.title, pictures=pictures, paper=paper, margin=MARGIN)
    return html_to_pdf(html, theme)


def poster_pdf(
    view: MapView, options: MapOptions, paper: Frame, theme: Theme, hex_size: float | None
) -> tuple[bytes, Tiling]:
    """`hex_size` is in mm from side to side. The map is drawn once, and each sheet shows a part of it."""
    sheet = lay_out(view, options)
    width, height = sheet.view_box[2:]
    scale = (hex_size or POSTER_HEX) / 2 / APOTHEM
    plan = tiling((width * scale, height * scale), paper)
    if plan.columns * plan.rows > MOST_SHEETS:
        raise InputError(
            f"the poster would take {plan.columns * plan.rows:,} sheets, past the limit of {MOST_SHEETS} "
            "(give a smaller --hex-size)"
        )
    drawn = width / sheet.point * MM_IN_A_POINT, height / sheet.point * MM_IN_A_POINT
    html = theme.render(
        "map/poster.html",
        title=view.title,
        picture=drawing_url(draw_on(sheet, view, replace(options, frame=drawn))),
        zoom=plan.size[0] / round(drawn[0], 2),
        plan=plan,
        margin=MARGIN,
        overlap=OVERLAP,
    )
    return html_to_pdf(html, theme), plan
