"""Each hex's terrain glyph: one of six arrangements of motifs, thinned to make room for paths and signs."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial, reduce
from operator import or_

from msgspec import Struct

from hexkit.core.display import TerrainLook
from hexkit.render.map.dates import Dates
from hexkit.render.map.geometry.curves import noise
from hexkit.render.map.paint.art import drawings, motif
from hexkit.render.map.paint.lettering import Type, letter
from hexkit.render.map.paint.palette import Palette
from hexkit.render.map.paint.svg import Canvas, Node, group, placed, uses
from hexkit.render.map.scene import Place, Scene, axial, mask

_TOO_FINE = 1.4  # the zoom past which whole glyphs print as a smudge
# Where fillers may stand, each on the right and on the left.
_HALF_GAPS = ((58, 13), (44, -25), (40, 57), (34, 25), (3, -16), (3, 44), (20, -8), (62, -5), (24, -32))
_GAPS = [(hand * x, y) for x, y in _HALF_GAPS for hand in (-1, 1)]
_NUMBER = mask(-26, -80, 26, -58)
_Grounds = list[tuple[Place, TerrainLook]]


class _Planted(Struct, frozen=True, order=True):
    y: int  # first, so that they sort from back to front
    x: int
    scale: float
    motif: str
    mask: int  # its heart, which no path or label may cross
    spread: int  # the ground that it keeps to itself


def draw_glyphs(scene: Scene) -> Node | None:
    grounds: dict[Dates, _Grounds] = defaultdict(list)
    for place in scene.centres:
        for dates, look in scene.looks_of(place):
            grounds[dates].append((place, look))
    too_fine = scene.options.overview and scene.sheet.zoom > _TOO_FINE
    return scene.dated(grounds.items(), partial(_emblems if too_fine else _glyphs, scene))


def _glyphs(scene: Scene, grounds: _Grounds) -> Node | None:
    whole: dict[tuple[TerrainLook, int], list[Place]] = defaultdict(list)
    thinned = []
    href = cache(partial(_motif_href, scene.canvas, scene.palette))
    for place, look in grounds:
        variant = _variant(place)
        cleared = scene.cleared.get(place, 0) | (_coast(scene, place) if look.water else 0)
        if cleared and cleared & _hearts(look.glyph, variant):
            (x, y), planted = scene.centres[place], _thinned(look.glyph, variant, cleared)
            thinned.append(uses([(href(look.colour, p.motif), x + p.x, y + p.y, p.scale) for p in planted]))
        else:
            whole[look, variant].append(place)
    stamps = [
        scene.stamps(key, partial(glyph, scene.canvas, scene.palette, *key), places)
        for key, places in whole.items()
    ]
    return group([*stamps, scene.crowd(thinned), *_initials(scene, grounds)])


def _coast(scene: Scene, place: Place) -> int:
    (across, down), coast = scene.centres[place], 0
    for x, y in (point for side in range(6) for point in scene.shores.get((place, side), ())):
        coast |= mask(x - across - 24, y - down - 24, x - across + 24, y - down + 24)
    return coast


def _variant(place: Place) -> int:
    """Hexes take three arrangements in turn, so that no two neighbours match, and are mirrored at random."""
    line, slant = axial(place)
    return (line - slant) % 3 + 3 * (noise(place, 0) % 2)


def glyph(canvas: Canvas, palette: Palette, look: TerrainLook, variant: int) -> Node | None:
    href, planted = partial(_motif_href, canvas, palette, look.colour), _arrangement(look.glyph, variant)
    return group([uses((href(each.motif), each.x, each.y, each.scale) for each in planted)])


def emblem(palette: Palette, look: TerrainLook) -> Node | None:
    """The terrain's lead motif alone, filling a hex: for where a whole glyph would be too fine."""
    name = _recipe(look.glyph)[1]
    half_width, height = drawings("motifs")[name]["size"]
    scale = round(min(3, 64 / half_width, 116 / height), 1)
    picture = motif(name, palette.ground(look.colour), palette)
    return group([picture], transform=placed(0, height * scale * 0.45, scale))


def initial(look: TerrainLook, terrains: Iterable[TerrainLook], palette: Palette) -> str:
    """What tells a campaign's own terrain from the one whose glyph it borrows, where colour cannot."""
    if palette.coloured or not _borrows(look):
        return ""
    kin = [t.name for t in terrains if t.glyph == look.glyph and _borrows(t) and t.name[:1] == look.name[:1]]
    return look.name[:1].upper() + (str(kin.index(look.name) + 1) if len(kin) > 1 else "")


def _borrows(look: TerrainLook) -> bool:
    return look.name.replace(" ", "-") != look.glyph


def initial_tag(canvas: Canvas, palette: Palette, text: str, size: float, x: float) -> Node | None:
    return letter(canvas, [text], Type("bold", size), x, size * 0.32, fill=palette.ink, halo=palette.plate)


def _initials(scene: Scene, grounds: _Grounds) -> list[Node | None]:
    tags = []
    for look in scene.view.terrains:
        if text := initial(look, scene.view.terrains, scene.palette):
            make = partial(initial_tag, scene.canvas, scene.palette, text, scene.sheet.small_type * 1.15, -66)
            places = [place for place, its in grounds if its is look]
            tags.append(scene.stamps(("initial", text), make, places) if places else None)
    return tags


def _emblems(scene: Scene, grounds: _Grounds) -> Node | None:
    """On every hex, or on every few where hexes are tiny."""
    stride = math.ceil(scene.sheet.zoom / 2.5)
    emblems = []
    for place, look in grounds:
        (x, y), (_, column, row) = scene.centres[place], scene.cells[place].hex
        on_lattice = column % stride == 0 and (row + column // stride % 2 * (stride // 2)) % stride == 0
        if on_lattice and (stride > 1 or not _is_covered(scene, place)):
            href = scene.canvas.define(("emblem", look), partial(emblem, scene.palette, look))
            emblems.append((href, x, y, 0.85 * stride))
    return scene.crowd([uses([each]) for each in emblems])


def _is_covered(scene: Scene, place: Place) -> bool:
    """By a sign or a label; a path alone takes only a part of a hex's middle."""
    middle = mask(-35, -35, 35, 35)
    return (scene.cleared.get(place, 0) & middle).bit_count() > 0.55 * middle.bit_count()


def _motif_href(canvas: Canvas, palette: Palette, terrain_colour: str, name: str) -> str:
    colour = palette.ground(terrain_colour)
    return canvas.define((name, colour), partial(motif, name, colour, palette))


def _recipe(glyph: str) -> tuple[str, str, list[str]]:
    recipe = drawings("glyphs")["glyphs"][glyph]
    return recipe["plan"], recipe["lead"], recipe["rest"]


def _plant(name: str, x: int, y: int, scale: float) -> _Planted:
    half_width, height = (length * scale for length in drawings("motifs")[name]["size"])
    heart = mask(x - 0.6 * half_width, y - 0.75 * height, x + 0.6 * half_width, y - 4)
    across, down = max(0.6 * half_width, 17), max(0.4 * height, 13)
    middle = y - 0.4 * height
    return _Planted(y, x, scale, name, heart, mask(x - across, middle - down, x + across, middle + down))


@cache
def _arrangement(glyph: str, variant: int) -> list[_Planted]:
    plan, lead, rest = _recipe(glyph)
    spots = drawings("glyphs")["plans"][plan][variant % 3]
    names = [lead, *(rest[(variant + index) % len(rest)] for index in range(len(spots) - 1))]
    hand = 1 if variant < 3 else -1
    return sorted(_plant(name, hand * x, y, scale) for name, (x, y, scale) in zip(names, spots, strict=True))


@cache
def _hearts(glyph: str, variant: int) -> int:
    return reduce(or_, (each.mask for each in _arrangement(glyph, variant)))


@cache
def _fillers(glyph: str, variant: int) -> list[_Planted]:
    _, lead, rest = _recipe(glyph)
    fillers = []
    for index, (x, y) in enumerate(_GAPS):
        name = rest[0] if (index + variant) % 2 else lead
        scale = round(min(0.85, 25 / drawings("motifs")[name]["size"][0]), 2)
        fillers.append(
            _plant(name, x + noise(variant, index) % 7 - 3, y + noise(index, variant) % 7 - 3, scale)
        )
    return fillers


def _thinned(glyph: str, variant: int, cleared: int) -> list[_Planted]:
    whole, fillers = _arrangement(glyph, variant), _fillers(glyph, variant)
    planted = [each for each in whole if not each.mask & cleared]
    taken = cleared | _NUMBER
    for each in planted:
        taken |= each.spread
    for filler in fillers:
        if not filler.mask & taken and len(planted) < len(whole):
            planted.append(filler)
            taken |= filler.spread
    # A hex with no motif at all would have no terrain in ink.
    return sorted(planted) or [min(fillers, key=lambda filler: (filler.mask & cleared).bit_count())]
