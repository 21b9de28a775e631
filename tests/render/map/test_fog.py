import pytest
from msgspec.structs import replace

from hexkit.render.map.drawing import draw_map
from hexkit.render.map.geometry.sheet import measure
from hexkit.render.map.options import MapOptions
from hexkit.views.map_view import MapCell, MapFlag, MapMark, MapTrack, spans
from tests.render.map.views import after_session, at, busy, labels, picture, plain, steps, tree, unlike

BARE = MapOptions(furniture=False)
LAYERED = replace(BARE, layered=True)


def about(svg, view, hex):
    x, y = measure(view, BARE).centre(hex)
    return picture(svg, (x - 45, y - 80, 90, 130))


def explored(session):
    """A party that walks down a road, two hexes a session, and sees as far as the next hex."""
    road = [at(1, row) for row in range(9)]
    reached = {hex: (hex.row + 1) // 2 for hex in road if hex.row <= 2 * session}
    view = plain(3, 9, lambda c, r: "forest")
    seen = {}
    for hex, when in reached.items():
        for near in view.layout.within(hex, 1):
            seen.setdefault(near, when)
    marks = [
        MapMark(at(1, 4), "rumoured", "", "Eyrie", since=1, until=2 if session >= 2 else None),
        MapMark(at(1, 4), "known", "tower", "Eyrie", since=2),
    ]
    return replace(
        view,
        fogged=True,
        cells=tuple(
            MapCell(c.hex, "forest", seen=seen[c.hex], visited=reached.get(c.hex))
            if c.hex in seen
            else MapCell(c.hex, None)
            for c in view.cells
        ),
        edges=tuple(replace(e, since=seen[e.start]) for e in steps("road", *road) if e.start in seen),
        marks=tuple(mark for mark in marks if mark.since <= session),
        tracks=tuple(MapTrack(n, tuple(road[2 * n - 2 : 2 * n + 1])) for n in range(1, session + 1)),
    ).adding(spans((n, MapFlag(road[2 * n])) for n in range(session + 1)))


@pytest.mark.parametrize("style", ["colour", "ink"])
def test_visited_seen_and_unknown_look_different(style):
    cells = [
        MapCell(at(0, 0), "forest", seen=0, visited=0),
        MapCell(at(0, 0), "forest", seen=0),
        MapCell(at(0, 0), None),
    ]
    views = [plain(1, 1, lambda c, r: "forest", cells=(cell,), fogged=True) for cell in cells]
    assert (
        len({about(draw_map(view, replace(BARE, style=style)), view, at(0, 0)).tobytes() for view in views})
        == 3
    )


def test_a_hex_keeps_its_look_as_more_is_revealed():
    whole = busy(12, 8)
    cells = tuple(replace(cell, badge="", seen=0, visited=0) for cell in whole.cells)
    later = replace(
        whole,
        fogged=True,
        regions=(),
        marks=(),
        cells=cells,
        edges=tuple(e for e in whole.edges if e.kind != "river"),
    )
    sooner = replace(
        later,
        cells=tuple(c if c.hex.column < 6 else MapCell(c.hex, None) for c in cells if c.hex.column < 8),
        edges=tuple(edge for edge in later.edges if min(edge.start.column, edge.end.column) < 6),
    )
    west = (-100, -90, 720, 1480)
    assert unlike(picture(draw_map(sooner, BARE), west), picture(draw_map(later, BARE), west)) == 0


@pytest.mark.parametrize("session", [0, 1, 2, 3])
def test_the_layered_map_shows_each_session_as_it_stood(session):
    then = picture(draw_map(explored(session), BARE))
    shown = picture(after_session(draw_map(explored(3), LAYERED), session))
    # Trees that make way for what came later are the only difference.
    assert unlike(then, shown, 60) < 0.015


def test_what_was_not_yet_seen_is_wholly_covered():
    start, today = explored(0), draw_map(explored(3), LAYERED)
    for hex in (at(1, 3), at(1, 4), at(1, 6), at(0, 5)):
        assert (
            unlike(about(after_session(today, 0), start, hex), about(draw_map(start, BARE), start, hex)) == 0
        )


def test_with_no_script_the_layered_map_shows_today():
    svg = draw_map(explored(3), LAYERED)
    assert picture(svg).tobytes() == picture(after_session(svg, 3)).tobytes()


def test_a_plain_map_holds_nothing_of_earlier_sessions():
    svg = draw_map(explored(3), MapOptions())
    assert "data-since" not in svg
    assert labels(svg).count("Eyrie") == 1
    assert "Rumoured" not in labels(svg)


def test_the_gms_layers_can_be_switched():
    layers = {
        e.get("class"): e.get("display") for e in tree(draw_map(busy(7, 7), LAYERED)).iter() if e.get("class")
    }
    shown = ("badges", "regions", "numbers", "labels", "marks", "track", "party")
    assert layers == {f"map-{name}": None for name in shown} | {"map-danger": "none", "map-knowledge": "none"}
