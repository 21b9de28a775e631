"""The map's page in Chromium: what it opens on, what it keeps, and the world of each session."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from hexkit.core.hexes import Hex, Layout
from hexkit.render.gm import site as gm_site
from hexkit.render.map.options import Geometry
from hexkit.render.site.maps import MapRoute, map_outputs
from tests.render.site.kits import site_files
from tests.support import write_files

GRID = "\n".join([" ".join("." * 22)] * 4)
FILES = {
    "campaign.toml": f'''
title = "Long Shore"
rules = "threat-dice"
seed = 1
[map]
grid = """{GRID}"""
ports = ["2001 sea:0000"]
[defaults]
threat = 12
table = "open"
[tables]
open = "1-6 wolves"
[party]
start = "0001"
[[hex.0101.landmarks]]
name = "Eel Town"
icon = "town"
visibility = "known"
''',
    "maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~ ~ ~"',
    "sessions/1.toml": 'log = "0101"',
    "sessions/2.toml": f'''log = """destroy "Eel Town" terrain 0101 forest threat 0101 d6
{" ".join(f"{column:02}01" for column in range(2, 21))}"""''',
    "sessions/3.toml": 'log = "goto sea:0000 0100"',
}


@pytest.fixture(scope="module", autouse=True)
def shore(kit, tmp_path_factory):
    way = (*(Hex("main", column, 1) for column in range(15, 21)), Hex("sea", 0, 0), Hex("sea", 1, 0))
    routes = [MapRoute("way", "To the boat: 2 days", way)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gm_site, "map_outputs", partial(map_outputs, routes=routes))
        files = site_files(write_files(tmp_path_factory.mktemp("shore"), FILES))
    write_files(kit, {f"shore/{path}": data for path, data in files.items()})


def spot(page, column, row):
    return page.evaluate(
        """([x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".drawing").getScreenCTM());
            return [at.x + scrollX, at.y + scrollY];
        }""",
        list(Geometry(Layout()).centre(Hex("main", column, row))),
    )


def in_sight(page, column, row):
    script = "([x, y]) => Boolean(document.elementFromPoint(x - scrollX, y - scrollY)?.closest('.viewport'))"
    return page.evaluate(script, spot(page, column, row))


@pytest.mark.parametrize("site", ["gm", "players"])
def test_the_front_page_is_the_partys_map_and_a_sessions_link_goes_to_its_flag(visit, site):
    page = visit(f"shore/{site}/index.html", "phone")
    expect(page.locator(".viewport")).to_have_attribute("data-map", "sea")
    expect(page.locator(".legend").last).to_contain_text(re.compile("The party.*Their track"))
    for session, there, elsewhere in (2, 20, 1), (1, 1, 20):
        page.get_by_role("link", name="Journal").click()
        page.get_by_role("link", name=f"The map after session {session}").click()
        expect(page.locator(".map-party use:visible")).to_have_count(1)
        assert in_sight(page, there, 1) and not in_sight(page, elsewhere, 1)
    for _ in range(2):
        page.get_by_role("button", name="Later session").click()
    expect(page.locator(".map-party use:visible")).to_have_count(0)


@pytest.mark.parametrize("site", ["gm", "players"])
def test_an_earlier_session_shows_the_town_and_the_ground_as_they_were(visit, site):
    page = visit(f"shore/{site}/map/main.html?session=1")
    town = page.locator(".map-marks use:visible", has_text="Eel Town")
    dated_ground = page.locator('.drawing [data-since="0"][data-until="2"] path[fill]')
    standing = town.get_attribute("href")
    expect(dated_ground.first).to_be_visible()
    page.get_by_role("button", name="Later session").click()
    assert town.get_attribute("href") != standing
    expect(dated_ground.first).to_be_hidden()


@pytest.mark.parametrize("asked", ["hex=2001", "session=2"])
def test_a_link_to_the_front_page_finds_the_land_while_the_party_is_at_sea(visit, asked):
    page = visit(f"shore/players/index.html?{asked}", "phone")
    expect(page.locator(".viewport")).to_have_attribute("data-map", "main")
    page.wait_for_load_state()
    assert in_sight(page, 20, 1)


def test_a_link_shows_a_route_on_each_map_that_it_crosses(visit):
    page = visit("shore/gm/map/main.html?route=way", "phone")
    line = page.locator(".route path").last
    expect(page.get_by_role("status")).to_contain_text("To the boat: 2 days")
    assert line.get_attribute("d").count("L") == 5
    assert in_sight(page, 15, 1) and in_sight(page, 20, 1) and not in_sight(page, 10, 1)
    page.get_by_role("link", name="Sea", exact=True).click()
    expect(line).to_have_attribute("d", re.compile("^M[^L]+L[^L]+$"))
    page.get_by_role("link", name="Hide the route").click()
    expect(page.locator(".route-caption")).to_be_hidden()


def test_the_view_and_switches_outlast_a_visit_to_a_hex(visit):
    page = visit("shore/gm/map/main.html")
    page.get_by_label("Shade by").check()
    page.get_by_role("button", name="Zoom in").click()
    width = spot(page, 3, 1)[0] - spot(page, 1, 1)[0]
    for hex in 20, 1:
        page.goto(re.sub("map/.*", f"hex/{hex:02}01.html", page.url))
        page.get_by_role("link", name="Show on the map").click()
        expect(page.locator(".readout")).to_contain_text(f"{hex:02}01")
        expect(page.get_by_label("Shade by")).to_be_checked()
        expect(page.locator("[data-explains=map-danger] li")).to_have_text(["d12", "d6"])
        assert in_sight(page, hex, 1)
        assert spot(page, 3, 1)[0] - spot(page, 1, 1)[0] == pytest.approx(width)


def test_the_menus_map_is_the_map_as_it_was_left(visit):
    page = visit("gm/index.html")
    page.get_by_label("Names").uncheck()
    page.get_by_role("button", name="Zoom in").click()
    before = spot(page, 1, 1)
    for name in "Journal", "Map":
        page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_label("Names")).not_to_be_checked()
    assert spot(page, 1, 1) == pytest.approx(before, abs=1)


def test_the_wheel_zooms_at_once_about_the_pointer_and_left_undoes_right(visit):
    page = visit("gm/index.html")
    (x, y), beside = spot(page, 2, 2), spot(page, 4, 2)[0]
    page.mouse.move(x, y)
    page.mouse.wheel(0, -100)
    page.wait_for_function("document.querySelector('.canvas').style.transform.includes('scale(1.')")
    assert spot(page, 2, 2) == pytest.approx([x, y], abs=1) and spot(page, 4, 2)[0] > beside + 20
    page.locator(".viewport").focus()
    for key, number in ("Right", "0302"), ("Right", "0402"), ("Left", "0302"), ("Left", "0202"):
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator(".readout")).to_contain_text(number)


def test_on_a_tablet_the_map_and_its_buttons_are_apart_and_above_the_fold(visit):
    page = visit("shore/gm/map/main.html?hex=1001", "tablet")
    map, buttons = (page.locator(each).bounding_box() for each in (".viewport", ".zoom"))
    assert page.evaluate("scrollY") == 0
    assert map["y"] + map["height"] <= buttons["y"] < buttons["y"] + buttons["height"] <= 768
    badge = page.locator(".map-badges use:visible").first.bounding_box()
    assert badge["width"] >= 16 and badge["height"] >= 8


@pytest.mark.parametrize("site", ["gm", "players"])
def test_the_menu_fits_a_thumb(visit, site):
    page = visit(f"shore/{site}/index.html", "phone")
    boxes = [link.bounding_box() for link in page.locator(".menu a, .find, .tabs a, .controls button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 43.9
