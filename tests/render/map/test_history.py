"""A layered map, stepped back, is the map that was drawn at the time."""

import random

import pytest
from msgspec.structs import replace

from hexkit.core.icons import LANDMARK_ICONS
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import MapOptions, Window
from hexkit.render.map.samples import icon_svg
from hexkit.render.map.windows import crop
from hexkit.views.map_view import MapCell, MapEdge, MapFaction, MapFlag, MapMark, MapRegion, MapTrack, spans
from tests.render.map.views import TERRAINS, after_session, at, labels, picture, plain, tree, unlike

LAYERED = MapOptions(furniture=False, layered=True)
SWITCHED_OFF = ('class="map-danger" display="none"', 'class="map-knowledge" display="none"')


def changing(last, fogged=False):
    """A world as it is known after a session. Each of the first three changes some of everything."""

    def versions(*things):
        return spans(enumerate(things[: last + 1]))

    def cells(hex, *states):
        seen = 0 if fogged else 2 if last >= 2 and hex.row < 3 else None
        return versions(
            *(
                MapCell(hex, terrain, *(("", 0) if fogged else badge), seen, 0 if fogged else None)
                for terrain, badge in states
            )
        )

    calm, grave = ("d12", 0.2), ("d4", 1)
    changed = {
        at(1, 1): [("forest", calm), ("water", calm), ("water", grave), ("desert", grave)],
        at(2, 1): [("water", grave), ("water", calm), ("mountains", calm), ("water", calm)],
        at(4, 4): [("swamp", calm), ("swamp", calm), ("desert", calm), ("swamp", calm)],
    }
    blank = plain(7, 6)
    inn = MapMark(at(5, 1), "known", "inn", "Eel")
    return replace(blank, terrains=tuple(TERRAINS.values()), cells=(), fogged=fogged).adding(
        [
            *(
                each
                for cell in blank.cells
                for each in cells(cell.hex, *changed.get(cell.hex, [("plains", calm)]))
            ),
            *versions(None, inn, replace(inn, ruined=True), None),
            *versions(MapEdge("trail", at(0, 4), at(1, 4)), None, MapEdge("road", at(0, 4), at(1, 4))),
            *versions(None, MapRegion("Fen", (at(3, 3), at(3, 4))), None),
            *versions(*(MapFaction("Hush", (at(6, row),)) for row in range(4))),
            *versions(MapFlag(at(0, 0)), None, MapFlag(at(3, 5), lost=True), MapFlag(at(5, 5))),
        ]
    )


def all_switched_on(svg):
    for layer in SWITCHED_OFF:
        svg = svg.replace(layer, "")
    return svg


@pytest.mark.parametrize("fogged", [False, True])
@pytest.mark.parametrize("session", range(3))
def test_every_hex_of_an_earlier_map_looks_as_it_did(session, fogged):
    view = changing(3, fogged)
    then = all_switched_on(draw_map(replace(changing(session, fogged), past=()), LAYERED))
    today = all_switched_on(draw_map(view, LAYERED))
    stepped = after_session(today, session)

    def worst(one, other):
        where, pictures = measure(view, LAYERED), (picture(one), picture(other))
        left, top, _, _ = where.view_box
        middles = (
            ((x - left) / 2, (y - top) / 2) for x, y in (where.centre(cell.hex) for cell in view.cells)
        )
        boxes = ((x - 40, y - 40, x + 40, y + 40) for x, y in middles)
        return max(unlike(*(each.crop(box) for each in pictures), 12) for box in boxes)

    # Motifs that make way for what came later are the only difference.
    assert worst(then, stepped) < 0.13 < 0.5 < worst(then, today)


def test_a_window_keeps_its_past():
    view, window = changing(3), Window(0, 3, 0, 3)
    options = replace(LAYERED, window=window)
    whole, cropped = (after_session(draw_map(each, options), 0) for each in (view, crop(view, window)))
    assert "The party" in cropped
    assert unlike(picture(whole), picture(cropped)) == 0


def test_a_printed_map_holds_only_today():
    view = changing(3)
    assert draw_map(view, MapOptions()) == draw_map(replace(view, past=()), MapOptions())
    assert {"Destroyed", "Lost since here", "Hush"} <= set(labels(draw_map(changing(2), MapOptions())))


def test_only_a_sessions_last_version_counts_and_a_repeat_is_no_change():
    here, there = MapFlag(at(0, 0)), MapFlag(at(0, 1))
    assert list(spans([(0, here), (1, there), (1, here), (2, here), (4, None), (7, there)])) == [
        MapFlag(at(0, 0), until=4),
        MapFlag(at(0, 1), since=7),
    ]


def test_a_long_history_costs_bytes_by_the_change_and_not_by_the_session():
    dice, view = random.Random(1), plain(30, 30)
    badges = {cell.hex: [(0, cell)] for cell in view.cells}
    for change in range(2000):
        hex = dice.choice(view.cells).hex
        badges[hex].append((1 + change // 4, MapCell(hex, "plains", dice.choice(["d4", "d8", "d12"]))))
    long = view.emptied().adding(cell for versions in badges.values() for cell in spans(versions))
    assert len(draw_map(long, LAYERED)) - len(draw_map(view, LAYERED)) < 150 * 2000


@pytest.mark.parametrize("style", ["colour", "ink"])
def test_every_icon_has_a_ruin_of_its_own(style):
    ruins = [picture(icon_svg(name, style, ruined=True), zoom=1) for name in LANDMARK_ICONS]
    assert len({each.tobytes() for each in ruins}) == len(LANDMARK_ICONS)
    for name, ruin in zip(LANDMARK_ICONS, ruins, strict=True):
        assert unlike(ruin, picture(icon_svg(name, style), zoom=1)) > 0.08, name


@pytest.mark.parametrize(
    "hexes",
    [
        [at(4, 4)],
        [at(c, r) for c in range(9) for r in range(9) if {c, r} & {0, 8}],
        [at(0, 0), at(0, 1), at(8, 7), at(8, 8)],
    ],
    ids=["one hex", "a ring", "two parts"],
)
def test_a_regions_name_stands_inside_it(hexes):
    view = plain(
        9, 9, regions=(MapRegion("Low Fen", tuple(hexes)),), marks=(MapMark(hexes[0], "known", "inn", ""),)
    )
    [name] = [each for each in tree(draw_map(view, LAYERED)).iter() if each.get("aria-label") == "Low Fen"]
    x, y = map(float, name.get("transform").strip(")").split()[-2:])
    centre = measure(view, LAYERED).centre
    nearest = min(view.cells, key=lambda cell: abs(complex(*centre(cell.hex)) - complex(x, y - 8)))
    assert nearest.hex in hexes


@pytest.mark.parametrize("style", ["colour", "ink"])
def test_each_party_has_a_flag_and_a_track_of_its_own(style):
    names, road = ("Owls", "Eels", "Hares"), tuple(at(2, row) for row in range(4))
    options = MapOptions(style=style, furniture=False)

    def walked_by(*some):
        tracks = tuple(MapTrack(1, road, name) for name in some)
        return plain(5, 5, parties=names, tracks=tracks)

    assert len({picture(draw_map(walked_by(name), options)).tobytes() for name in names}) == 3
    met = replace(walked_by(*names), flags=tuple(MapFlag(road[-1], name=name) for name in names))
    flags = [each for each in tree(draw_map(met, options)).iter() if len(each) and each[0].text in names]
    assert len({each.get("transform") for each in flags}) == 3
    assert [labels(draw_map(met, MapOptions(style=style))).count(name) for name in names] == [2, 2, 2]
