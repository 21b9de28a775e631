import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont

from hexkit.core.bundled import TEMPLATES
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.options import MapOptions
from hexkit.render.map.paint.lettering import Type
from hexkit.render.map.paint.shaping import EM, FONTS, shaped, traced
from hexkit.views.map_view import MapFaction
from tests.render.map.views import at, labels, plain


@pytest.mark.parametrize("face", FONTS)
def test_the_traced_letters_are_the_bundled_fonts(face):
    font = TTFont(TEMPLATES / "fonts" / f"{FONTS[face]}.ttf")
    glyphs, scale = font.getGlyphSet(), EM / font["head"].unitsPerEm
    for character in "Qgß&Łжλ":
        true, ours = BoundsPen(glyphs), BoundsPen(None)
        glyphs[font.getBestCmap()[ord(character)]].draw(true)
        [(glyph, *_)] = shaped(face, character, ligatures=False)
        parse_path(traced(face, glyph), ours)
        left, bottom, right, top = (side * scale for side in true.bounds)
        assert ours.bounds == pytest.approx((left, -top, right, -bottom), abs=2)


@pytest.mark.parametrize("pair", ["AV", "ÅV", "ГА"])
def test_pairs_are_kerned(pair):
    type = Type("bold", 10)
    assert type.width(pair) < sum(map(type.width, pair)) - 0.1


def test_what_does_not_fit_ends_in_an_ellipsis():
    type = Type("italic", 10)
    lines = type.wrapped("a very long name " * 9, 80, 2)
    assert len(lines) == 2 and lines[-1].endswith("…")
    assert max(map(type.width, lines)) <= 80


def test_the_legend_gives_long_names_whole():
    names = [
        "The Hush",
        "The Worshipful Company of Eel Men",
        "The Most Ancient and Honourable Brotherhood of the Drowned Bell",
        "Donaudampfschifffahrtsgesellschaft",
    ]
    view = plain(7, 6).adding([MapFaction(name, (at(column, 1),)) for column, name in enumerate(names)])
    assert set(names) <= set(labels(draw_map(view, MapOptions())))
