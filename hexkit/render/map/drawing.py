"""Draws a whole map as SVG, layer by layer."""

from hexkit.render.map.geometry.sheet import MapLayout, lay_out
from hexkit.render.map.layers import atlas_pointers, badges, fog, regions
from hexkit.render.map.layers.courses import Courses
from hexkit.render.map.layers.factions import draw_factions, ribboned
from hexkit.render.map.layers.furniture import draw_furniture
from hexkit.render.map.layers.glyphs import draw_glyphs
from hexkit.render.map.layers.ground import GroundLayer, grid
from hexkit.render.map.layers.label_space import LabelSpace
from hexkit.render.map.layers.marks import Marks
from hexkit.render.map.layers.numbers import draw_numbers
from hexkit.render.map.layers.past_ground import draw_past_ground
from hexkit.render.map.layers.paths import draw_paths, draw_track
from hexkit.render.map.options import MM_IN_A_POINT, MapOptions
from hexkit.render.map.paint.svg import Node, path, words
from hexkit.render.map.scene import Scene
from hexkit.views.map_view import MapView


def draw_map(view: MapView, options: MapOptions) -> str:
    return draw_on(lay_out(view, options), view, options)


def draw_on(sheet: MapLayout, view: MapView, options: MapOptions) -> str:
    scene = Scene(view, options, sheet)
    size = {}
    if options.frame:
        width, height = (f"{side / sheet.point * MM_IN_A_POINT:.2f}mm" for side in sheet.view_box[2:])
        size = {"width": width, "height": height}
    paper = sheet.border.grown(3 * sheet.point) if options.frame and sheet.border else sheet.edge.grown(1)
    return scene.canvas.document(
        [
            path(paper.outline, fill=scene.palette.paper) if not options.bare else None,
            *_layers(scene),
            *(() if options.bare else draw_furniture(scene)),
            atlas_pointers.draw_pointers(scene),
        ],
        viewBox=" ".join(map(str, sheet.view_box)),
        role="img",
        aria_label=words(view.title) or "Hexes",
        **size,
    )


def _layers(scene: Scene) -> list[Node | None]:
    # Everything else claims its room before the terrain's glyphs fill what is left.
    ground, courses = [*GroundLayer(scene).draw(), draw_past_ground(scene)], Courses(scene)
    paths = draw_paths(scene, courses)
    space = LabelSpace(scene, ((reach.place, reach.points) for reach in courses.reaches))
    pages = atlas_pointers.draw_pages(scene, space)
    marks = Marks(scene, space)
    labels, names = marks.labels(), regions.draw_names(scene, space)
    close, fogged = not (scene.options.overview or scene.options.bare), scene.view.fogged
    switchable = scene.options.layered and not fogged
    glyphs, veils = draw_glyphs(scene), fog.draw_veils(scene) if fogged else None
    return [
        *ground,
        *((glyphs, veils) if scene.palette.coloured else (veils, glyphs)),
        grid(scene),
        fog.draw_blanks(scene),
        fog.draw_frontier(scene) if fogged else None,
        draw_factions(scene),
        regions.draw_borders(scene),
        *paths,
        draw_track(scene, courses),
        draw_numbers(scene, {reach.place for reach in courses.reaches} | ribboned(scene)) if close else None,
        badges.draw_danger(scene) if switchable else None,
        badges.draw_badges(scene, space.moved) if close else None,
        fog.draw_knowledge(scene) if switchable else None,
        pages,
        marks.symbols(),
        marks.party(),
        names,
        labels,
    ]
