"""The sites in Chromium, opened from the disk."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.options import Geometry
from tests.render.site.kits import AWKWARD, BARE, TITLE, game_in, site_outputs
from tests.support import write_files

ONE_OF_EACH = {
    "players": "index hexes hex/0101 places place/0200.owl-barrow region/fell-wood journal session/1 party travel",
    "gm": "index hex/0101 places region/fell-wood session/1 tables table/con_ creatures rules pack sheets decks"
    " weather journeys",
}


def spot(page, column, row):
    """Where a hex is drawn on the screen, by the browser's own reckoning."""
    page.locator(".viewport").scroll_into_view_if_needed()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate(
        """([x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".drawing").getScreenCTM());
            return [at.x, at.y];
        }""",
        list(Geometry(Layout()).centre(Hex("main", column, row))),
    )


def tap(page, screen, column, row):
    (page.touchscreen.tap if screen == "phone" else page.mouse.click)(*spot(page, column, row))


def picture(page):
    """Which of the map's shapes are drawn."""
    return page.locator(".canvas").evaluate(
        "map => [...map.querySelectorAll('path, use, polyline')].map(shape => shape.getClientRects().length).join('')"
    )


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"results?$"))
    return page.locator(".results div a").all_text_contents()


def test_a_tap_opens_the_hex_even_when_zoomed_and_back_keeps_the_view(visit, screen):
    page = visit("players/index.html", screen)
    page.get_by_role("button", name="Show the whole map").click()
    whole = spot(page, 2, 1)[0] - spot(page, 1, 1)[0]
    page.get_by_role("button", name="Zoom in").click()
    tap(page, screen, 1, 1)
    expect(page.locator("h1")).to_have_text("0101 Plains")
    expect(page.locator("main")).to_contain_text("A muddy crossroads.")
    page.go_back()
    assert spot(page, 2, 1)[0] - spot(page, 1, 1)[0] == pytest.approx(1.6 * whole, abs=1)


def test_a_drag_pans_and_neither_it_nor_a_tap_on_the_fog_opens_anything(visit, screen):
    page = visit("players/index.html", screen)
    page.get_by_role("button", name="Show the whole map").click()
    tap(page, screen, 1, 3)
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    x, y = spot(page, 1, 1)
    box = page.locator(".viewport").bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 150)
    page.mouse.down()
    page.mouse.move(box["x"] + 190, box["y"] + 120, steps=4)
    page.mouse.up()
    assert spot(page, 1, 1) == pytest.approx([x + 40, y - 30], abs=1)
    assert page.url.endswith("/index.html")


def test_a_pinch_zooms(visit):
    page = visit("players/index.html", "phone")
    x, y = spot(page, 1, 1)
    before = spot(page, 2, 1)[0] - x
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 50), ("touchMove", 80), ("touchEnd", None)]:
        fingers = [{"x": x - gap, "y": y}, {"x": x + gap, "y": y}] if gap else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert spot(page, 2, 1)[0] - spot(page, 1, 1)[0] > 1.3 * before
    assert page.url.endswith("/index.html")


def test_the_keyboard_walks_the_map_from_the_party(visit):
    page = visit("gm/index.html")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.viewport')"):
            break
    for key, number in [("ArrowDown", "0200"), ("ArrowDown", "0201"), ("+", "0201"), ("ArrowDown", "0202")]:
        page.keyboard.press(key)
        expect(page.locator(".readout")).to_contain_text(number)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("0202")


@pytest.mark.parametrize("site", ["players", "gm"])
def test_stepping_through_the_sessions_redraws_one_map(visit, screen, site):
    page = visit(f"{site}/index.html", screen)
    today = picture(page)
    expect(page.get_by_text("You dug.")).to_be_visible()
    page.get_by_role("button", name="Earlier session").click()
    expect(page.get_by_text("You reached the crossroads.")).to_be_visible()
    expect(page.get_by_text("You dug.")).to_be_hidden()
    first = picture(page)
    page.get_by_role("button", name="Earlier session").click()
    expect(page.get_by_text("At the start")).to_be_visible()
    assert len({today, first, picture(page)}) == 3
    page.get_by_role("link", name="Journal").click()
    page.get_by_role("link", name="The map after session 1").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "After session 1")


def test_each_of_the_gms_switches_changes_the_map_and_changes_it_back(visit):
    page = visit("gm/index.html")
    plain = picture(page)
    switches = page.get_by_role("checkbox").all()
    assert len(switches) == 6
    for switch in switches:
        switch.click()
        assert picture(page) != plain, switch.get_attribute("data-layer")
        switch.click()
    assert picture(page) == plain


def test_a_large_map_loads_detail_only_where_it_is_looked_at(visit, kit, tmp_path):
    grid = "\n".join([" ".join("F" * 48)] * 36)
    write_files(tmp_path, {"campaign.toml": BARE.replace('"F"', f'"""{grid}"""')})
    wanted = re.compile("gm/(index|assets|patches|today|hex/4030)")
    files = {each.path: each.job.run() for each in site_outputs(game_in(tmp_path)) if wanted.match(each.path)}
    write_files(kit, {f"large/{path}": data for path, data in files.items()})
    page = visit("large/gm/index.html?hex=4030", "phone")
    expect(page.locator("[id^=c30r14]").first).to_be_attached(timeout=30_000)
    expect(page.locator("[id^=c-2r]")).to_have_count(0)
    tap(page, "phone", 40, 30)
    expect(page.locator("h1")).to_have_text("4030 Forest")


def test_a_region_that_lies_across_patches_is_named_once_and_uncut(visit, kit, tmp_path):
    grid = "\n".join([" ".join("F" * 48)] * 36)
    region = '[region."Mickle Waste"]\nhexes = "1010-1717"'
    write_files(tmp_path, {"campaign.toml": BARE.replace('"F"', f'"""{grid}"""') + region})
    wanted = re.compile("gm/(index|assets|patches/main/c(-2|14)r(-2|14))")
    files = {each.path: each.job.run() for each in site_outputs(game_in(tmp_path)) if wanted.match(each.path)}
    write_files(kit, {f"seams/{path}": data for path, data in files.items()})
    page = visit("seams/gm/index.html?hex=1414", "phone")
    expect(page.locator(".drawing > g .map-numbers")).to_have_count(4, timeout=30_000)
    expect(page.locator(".drawing > g svg .map-numbers ~ .map-regions")).to_have_count(0)  # an svg clips
    expect(page.locator(".drawing > g:last-child .map-regions")).to_have_count(1)


def test_search_on_a_large_map_counts_and_ranks_across_all_its_indexes(visit, kit, tmp_path):
    grid = "\n".join([" ".join("F" * 60)] * 60)
    key = "".join(f'\n[hex.10{row}]\ngm = "A path to the quern."' for row in range(10, 55))
    key += '\n[hex.5959]\nname = "Quern"'
    write_files(tmp_path, {"campaign.toml": BARE.replace('"F"', f'"""{grid}"""') + key})
    wanted = re.compile("gm/(search|assets)")
    files = {each.path: each.job.run() for each in site_outputs(game_in(tmp_path)) if wanted.match(each.path)}
    write_files(kit, {f"wordy/{path}": data for path, data in files.items()})
    page = visit("wordy/gm/search.html?q=quern")
    expect(page.get_by_role("status")).to_have_text("46 results; the best 40 are shown", timeout=30_000)
    expect(page.locator(".results div a")).to_have_count(40)
    expect(page.locator(".results div a").first).to_have_text("5959 Quern")


def test_search_finds_what_the_players_know_and_no_more(visit, screen):
    page = visit("players/index.html", screen)
    page.get_by_role("link", name="Search").click()
    assert search(page, "heron") == []
    assert search(page, "0102") == ["0102"]
    assert search(page, "lodz")[0] == search(page, "東京")[0] == "Łódź 東京"
    assert search(page, "lamprays") == search(page, "smok") == ["Eel Town"]
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Eel Town")
    page.go_back()
    expect(page.locator(".results mark")).to_have_text("smoked")


def test_the_gms_search_leads_to_the_landmark(visit):
    page = visit("gm/search.html?q=florins")
    page.get_by_role("link", name="Heron Keep", exact=True).click()
    expect(page.locator(":target")).to_contain_text("Nine hundred florins.")


@pytest.mark.parametrize("site", ["players", "gm"])
def test_awkward_names_come_out_as_typed(visit, site):
    page = visit(f"{site}/hex/0101.html")
    assert page.title().endswith(TITLE)
    assert sorted(page.locator(".landmark h2").all_text_contents()) == sorted(AWKWARD)
    page.get_by_role("link", name="Search").click()
    for name in ["Fish & <Chips>", "</script>", "{{ 7*7 }}", "../x"]:
        assert name in search(page, name)


def test_without_javascript_the_map_is_still_links_and_no_dead_control_shows(visit, screen):
    page = visit("players/index.html", screen, java_script_enabled=False)
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.get_by_text("You dug.")).to_be_visible()
    page.locator("#hex-0200").click()
    page.get_by_role("link", name="Owl Barrow").click()
    expect(page.locator("main")).to_contain_text("A turfed mound.")


@pytest.mark.parametrize("site", ONE_OF_EACH)
def test_every_kind_of_page_passes_axe_and_fits_a_phone(visit, kit, site):
    page = visit(f"{site}/index.html", "phone")
    axe = Axe()
    for path in [*(f"{name}.html" for name in ONE_OF_EACH[site].split()), "search.html?q=eel"]:
        page.emulate_media(color_scheme="light")
        page.goto(f"{kit.as_uri()}/{site}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        results = axe.run(page, options={"preload": False, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{path}\n{results.generate_report()}"
        page.emulate_media(color_scheme="dark")
        dark = page.evaluate("axe.run({preload: false, runOnly: ['color-contrast', 'link-in-text-block']})")
        assert dark["violations"] == [], path
