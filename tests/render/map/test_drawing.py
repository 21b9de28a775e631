import re
from itertools import combinations

import pytest
from msgspec.structs import replace

from hexkit.core.display import TerrainLook
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.render.map import scene
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.geometry.curves import Box
from hexkit.render.map.geometry.sheet import lay_out, measure
from hexkit.render.map.layers.courses import Courses
from hexkit.render.map.layers.ground import GroundLayer
from hexkit.render.map.layers.label_space import LabelSpace
from hexkit.render.map.layers.numbers import number_box
from hexkit.render.map.options import MapOptions
from hexkit.render.map.samples import blank_sheet, icon_svg, terrain_svg
from hexkit.views.map_view import MapMark
from tests.render.map.views import (
    LAYOUTS,
    TERRAINS,
    at,
    busy,
    labels,
    millimetres,
    picture,
    plain,
    steps,
    tree,
    unlike,
)

BARE = MapOptions(furniture=False)
INK = replace(BARE, style="ink")


def middle_of(view, hex, options=INK, size=100):
    x, y = measure(view, options).centre(hex)
    return picture(draw_map(view, options), (x - size // 2, y - 45, size, 90)).tobytes()


def scene_of(view, options=BARE):
    drawn = scene.Scene(view, options, lay_out(view, options))
    GroundLayer(drawn)  # numbers make way for coasts
    return drawn


@pytest.mark.parametrize("shape", [(1, 1), (2, 1), (1, 40), (40, 1), (13, 13)])
@pytest.mark.parametrize("frame", [(184, 245), (121, 163), (245, 110)])
@pytest.mark.parametrize("layout", LAYOUTS[::3])
def test_a_map_fits_its_frame_and_holds_every_hex(shape, frame, layout):
    view, options = busy(*shape, layout), MapOptions(frame=frame)
    width, height = millimetres(draw_map(view, options))
    assert width <= frame[0] and height <= frame[1]
    assert width > 0.97 * frame[0] or height > 0.97 * frame[1] or shape[0] * shape[1] < 3
    where = measure(view, options)
    left, top, across, down = where.view_box
    for x, y in (where.centre(cell.hex) for cell in view.cells):
        assert all(left < x + dx < left + across and top < y + dy < top + down for dx, dy in where.corners)


def test_two_maps_on_one_page_share_no_id_and_refer_only_to_their_own():
    found = []
    for prefix in ("main", "main-1", "a b", "a_b"):
        svg = draw_map(busy(6, 6), MapOptions(id_prefix=prefix))
        ids = re.findall(r' id="([^"]+)"', svg)
        assert set(re.findall(r'(?:href="|url\()#([^")]+)', svg)) <= set(ids)
        found += ids
    assert len(found) == len(set(found))


def test_every_terrain_has_three_glyphs_of_its_own_in_ink():
    glyphs = {}
    for name in TERRAINS:
        view = plain(12, 1, lambda c, r, name=name: name)
        whole, where = picture(draw_map(view, INK), (-100, -100, 1900, 300), 1), measure(view, INK)
        centres = (where.centre(cell.hex) for cell in view.cells)
        glyphs[name] = {whole.crop((x + 50, y + 55, x + 150, y + 145)).tobytes() for x, y in centres}
    assert min(map(len, glyphs.values())) >= 3
    assert not any(one & other for one, other in combinations(glyphs.values(), 2))


def test_every_icon_is_its_own_drawing():
    pictures = {picture(icon_svg(name, "ink"), zoom=1).tobytes() for name in LANDMARK_ICONS}
    assert len(pictures) == len(LANDMARK_ICONS)


def test_small_pictures_have_no_ids():
    assert " id=" not in icon_svg("tower") + terrain_svg(TERRAINS["forest"])


@pytest.mark.parametrize("states", ["known obvious hidden secret lair special", "known sighted rumoured"])
def test_states_are_told_apart_in_ink(states):
    views = [plain(1, 1, marks=(MapMark(at(0, 0), state, "tower", ""),)) for state in states.split()]
    assert len({middle_of(view, at(0, 0)) for view in views}) == len(views)


def test_paths_are_told_apart_in_ink():
    views = [
        plain(1, 3, edges=steps(kind, at(0, 0), at(0, 1), at(0, 2)))
        for kind in ("river", "creek", "road", "trail")
    ]
    inks = [
        {
            (e.get("stroke-width"), e.get("stroke-dasharray"))
            for e in tree(draw_map(view, INK)).iter()
            if e.tag.endswith("use") and e.get("stroke") == "#000"
        }
        for view in views
    ]
    assert all(inks)
    assert not any(one & other for one, other in combinations(inks, 2))


def test_ink_is_black_and_white_only():
    svg = draw_map(busy(9, 9), MapOptions(style="ink", pencil=True))
    assert set(re.findall(r'(?:fill|stroke)="([^"]+)"', svg)) == {"none", "#000", "#fff"}
    assert "opacity" not in svg


def test_ink_tells_a_campaigns_terrain_from_the_one_it_is_like():
    desert = plain(1, 1, lambda c, r: "desert")
    ash = TerrainLook("ashfield", "desert", "#b9b2a8", False)
    ashfield = replace(desert, terrains=(ash,), cells=(replace(desert.cells[0], terrain="ashfield"),))
    assert middle_of(desert, at(0, 0), size=180) != middle_of(ashfield, at(0, 0), size=180)


def test_a_river_widens_downstream_and_where_another_joins():
    edges = steps("river", *(at(1, row) for row in range(6))) + steps("river", at(0, 2), at(0, 3), at(1, 3))
    drawn = scene_of(plain(2, 6, edges=edges))
    flows = {r.place: r.arm.flow for r in Courses(drawn).reaches if r.arm.leaves}
    assert [flows[drawn.place(at(1, row))] for row in range(5)] == [1, 2, 3, 6, 7]


def test_a_river_stops_at_the_shore():
    view = plain(1, 4, lambda c, r: "water" if r > 1 else "plains")
    river = replace(view, edges=steps("river", *(at(0, row) for row in range(4))))
    assert middle_of(river, at(0, 1)) != middle_of(view, at(0, 1))
    assert middle_of(river, at(0, 3)) == middle_of(view, at(0, 3))


def test_a_road_has_a_bridge_only_where_it_crosses_water():
    river = steps("river", at(1, 0), at(1, 1), at(1, 2))
    across, alongside = (
        steps("road", at(0, 1), at(1, 1), at(2, 2)),
        steps("road", at(1, 0), at(1, 1), at(1, 2)),
    )
    assert draw_map(plain(3, 3, edges=river + across), BARE).count("rotate(") == 1
    assert draw_map(plain(3, 3, edges=river + alongside), BARE).count("rotate(") == 0


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("options", [BARE, MapOptions(frame=(121, 163), pencil=True)])
def test_labels_avoid_each_other_the_numbers_and_the_edge(layout, options, monkeypatch):
    boxes, best = [], LabelSpace.best

    def recording(room, choices, dates):
        chosen = best(room, choices, dates)
        boxes.extend([chosen[0]] if chosen else [])
        return chosen

    monkeypatch.setattr(LabelSpace, "best", recording)
    view = busy(9, 9, layout)
    svg, drawn = draw_map(view, options), scene_of(view, options)
    assert {mark.label for mark in view.marks} <= set(labels(svg))
    signs = [Box.about(*drawn.centres[drawn.place(mark.hex)], 30, 30) for mark in view.marks]
    others = [*signs, *(number_box(drawn, place) for place in drawn.centres)]
    assert not any(one.meets(other) for one, other in combinations(boxes, 2))
    assert not any(box.meets(other) for box in boxes for other in others)
    assert all(drawn.sheet.field.holds(box) for box in boxes)


@pytest.mark.parametrize(
    "words", ["Fish & <Chips>", "</script>", "{{ 7*7 }}", "Łódź 東京", "<run-of-uses/>", "W" * 200]
)
def test_words_stay_as_typed(words):
    svg = draw_map(plain(5, 5, title=words, marks=(MapMark(at(2, 2), "known", "inn", words),)), MapOptions())
    assert labels(svg).count(words) == 3  # the map, its title and the landmark
    texts = {element.text for element in tree(svg).iter() if element.tag.endswith("}text")}
    assert texts == ({"東京"} if "東" in words else set())


def test_a_control_character_cannot_spoil_the_file():
    assert "a b" in labels(draw_map(plain(1, 1, title="a\x00b"), MapOptions()))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_large_maps_short_cuts_draw_the_same_picture(layout, monkeypatch):
    view = busy(6, 6, layout)
    usual = draw_map(view, BARE)
    monkeypatch.setattr(scene, "_MANY_HEXES", 1)
    quick = draw_map(view, BARE)
    assert "<marker" in quick
    assert unlike(picture(usual), picture(quick)) == 0


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_blank_sheet_fills_its_frame(layout):
    width, height = millimetres(blank_sheet(layout, (184, 245)))
    assert 184 - 17 < width <= 184 and 245 - 17 < height <= 245
