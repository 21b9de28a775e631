"""Whole sessions in Chromium, with the pointer and with the keys."""

import pikepdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.serve.edit.test_journeys import drag as tap
from tests.serve.edit.test_journeys import name
from tests.serve.play.table import KEY, Table, campaign
from tests.support import read_files, write_files


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def arrives(page, hex):
    expect(page.locator(".travel")).to_have_attribute("data-at", hex if ":" in hex else f"main:{hex}")


def test_a_session_from_the_first_step_to_the_next_kit(open_served, tmp_path):
    folder = write_files(tmp_path / "fen", campaign())
    page, server = open_served(folder, "play/")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Players’ window").click()
    window = opened.value
    expect(window.get_by_role("heading", name="0303")).to_be_visible()
    assert not (folder / "sessions").exists()

    tap(page, "0302")
    expect(page.get_by_text("A wight sleeps here.")).to_be_visible()
    expect(window.get_by_role("heading", name="0302")).to_be_visible()
    assert "Barrow" not in window.content()
    press(page, "Found: Owl Barrow")
    expect(window.get_by_text("A turfed mound.")).to_be_visible()
    page.get_by_text("1 room").click()
    press(page, "Enter: Owl Barrow 1")
    expect(page.get_by_text("the players’ room 1")).to_be_visible()
    press(page, "Meet")
    press(page, "Oake")
    press(page, "Camp")
    expect(page.get_by_role("heading", name="Day 2")).to_be_visible()
    page.locator(".quiet-checks button").first.click()
    page.get_by_label("Your own d6").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".reading", has_text="overruled").locator(".card")).to_contain_text("open, card")
    press(page, "Rest")
    expect(page.get_by_role("heading", name="Day 3")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("heading", name="Day 2")).to_be_visible()
    *deeds, ruling = Table(folder).log()
    assert deeds == ["0302", 'found "Owl Barrow"', 'enter "Owl Barrow" 1', 'meet "Oake"', "camp"]
    assert ruling.startswith("# rolled: Encounter") and ruling.endswith("= 1")

    # The players' window has no token, and its origin could not use one.
    assert server.workbench.token not in window.content() and "wight" not in window.content()
    assert window.url.startswith(server.address) and not page.url.startswith(server.address)

    checks = page.locator(".checks").inner_text()
    press(page, "End the session")
    page.get_by_label("The recap").fill("You woke something.")
    page.get_by_label("Title").click()
    expect(page.locator(".saved")).to_have_text("Saved")
    page.close()
    page, _ = open_served(folder, "play/")
    expect(page.locator(".checks")).to_have_text(checks, use_inner_text=True)
    press(page, "End the session")
    expect(page.get_by_label("The recap")).to_have_value("You woke something.")
    expect(page.locator(".news")).to_contain_text("places: Owl Barrow (0302)")
    page.get_by_label("Title").fill("The barrow")
    press(page, "End it, and build the next kit")
    expect(page.get_by_role("link", name="Session pack")).to_be_visible(timeout=120_000)
    assert ".pdf" not in "".join(page.locator(".build a").all_inner_texts())
    with pikepdf.open(tmp_path / "output/fen/gm/session.pdf") as pack:
        assert "2" in str(pack.docinfo["/Title"])
    journal = (tmp_path / "output/fen/players/session/1.html").read_text("utf-8")
    assert "You woke something." in journal and "The barrow" in journal
    press(page, "Back to the table")
    expect(page.locator(".which")).to_have_text("Session 2")


def test_a_far_hex_is_offered_a_route_that_halts_for_what_is_met(open_served, tmp_path):
    inn = '[[hex.0305.landmarks]]\nname = "Inn"\nvisibility = "obvious"\n'
    folder = write_files(tmp_path / "fen", campaign("none", body=KEY.replace("0303", "0302") + inn))
    page, _ = open_served(folder, "play/")
    page.locator(".drawing svg").first.wait_for()
    press(page, "Show the whole map")
    tap(page, "0306")
    expect(page.locator(".offer")).to_contain_text("4 hexes")
    assert not (folder / "sessions").exists()
    press(page, "Follow the route")
    arrives(page, "0305")
    press(page, "Go on")
    arrives(page, "0306")
    expect(page.locator(".offer")).to_have_count(0)
    press(page, "Only look")
    tap(page, "0305")
    expect(page.locator(".entry h2")).to_contain_text("0305")
    press(page, "Only look")
    press(page, "Reveal")
    tap(page, "0206")
    press(page, "Log it")
    expect(page.locator(".turns")).to_contain_text("0206 was revealed")
    assert Table(folder).log() == ["0303", "0304", "0305", "0306", "reveal 0206"]


def test_by_keyboard_alone_from_nowhere_and_over_the_sea(open_served, tmp_path):
    sea = {"maps/sea.toml": '[map]\nmode = "sea"\ngrid = "~ ~ ~"\nports = ["0000 main:0304"]'}
    folder = write_files(tmp_path / "fen", campaign("5e", body="", files=sea))
    page, _ = open_served(folder, "play/")
    expect(page.get_by_text("The party is nowhere yet")).to_be_visible()
    page.locator(".drawing svg").first.wait_for()
    page.keyboard.press("/")
    page.keyboard.type("goot 0303\n")
    expect(page.locator(".notices")).to_contain_text("goto")
    expect(page.get_by_label("Words for the log")).to_have_value("goot 0303")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("goto 0303\n")
    arrives(page, "0303")
    page.get_by_role("application").focus()
    for key in "ArrowDown", "Enter":
        page.keyboard.press(key)
    arrives(page, "0304")
    page.get_by_role("button", name="Port to sea:0000").press("Enter")
    arrives(page, "sea:0000")
    expect(page.get_by_role("application")).to_have_accessible_name("Map of Sea")
    page.get_by_role("application").focus()
    for key in "ArrowRight", "Enter":
        page.keyboard.press(key)
    arrives(page, "sea:0100")
    page.get_by_role("button", name="Note").press("Enter")
    expect(page.get_by_label("text")).to_be_focused()
    page.keyboard.type("<b>Gulls</b>\n")
    expect(page.locator(".entry")).to_contain_text("<b>Gulls</b>")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".entry")).not_to_contain_text("Gulls")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_view_is_accessible_and_opening_it_writes_nothing(open_served, tmp_path, scheme):
    folder = write_files(tmp_path / "fen", campaign("threat-dice", "# in play\n0302 search\nrest\nrest"))
    before = read_files(folder)
    page, server = open_served(folder, "play/", color_scheme=scheme)

    def check(selector):
        page.locator(selector).first.wait_for()
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()

    press(page, "Found")
    check(".word-form .small")
    press(page, "End the session")
    check(".news li")
    page.goto(f"{server.address}play/players/")
    check(".drawing svg")
    assert read_files(folder) == before


def test_the_tutorial_can_be_followed(open_served, tmp_path):
    folder = tmp_path / "fenwick"
    page, _ = open_served(folder, "edit/")
    page.get_by_role("region", name="Make a map").get_by_label("Rules").select_option("threat-dice")
    press(page, "Generate")
    page.get_by_title("Choose").click()
    near = Table(folder).ask("look")["ways"][0]["to"].removeprefix("main:")
    tap(page, near)
    name(page, "Add a landmark", "Hag's Oven")
    card = page.get_by_role("region", name="Hag's Oven")
    card.get_by_label("For the players", exact=True).fill("A clay dome, warm to the touch.")
    card.get_by_label("For the GM", exact=True).fill("She is melting down the toll bell.")
    page.get_by_role("link", name="Play", exact=True).click()
    page.locator(".hours-to").first.wait_for()
    tap(page, near)
    expect(page.get_by_text("She is melting down the toll bell.")).to_be_visible()
    for button in "Found: Hag's Oven", "Camp", "End the session":
        press(page, button)
    expect(page.locator(".news")).to_contain_text(f"Hag's Oven ({near})")
    assert (folder / "sessions/01.toml").exists()


def test_the_table_stays_in_view_when_the_server_cannot_be_reached(open_served, tmp_path):
    page, _ = open_served(write_files(tmp_path / "fen", campaign()), "play/")
    arrives(page, "0303")
    page.route("**/play/{type,look}", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/look")):
        page.get_by_label("Words for the log").fill("camp")
        page.keyboard.press("Enter")
    expect(page.locator(".notices")).to_contain_text("not saved")
    expect(page.get_by_label("Words for the log")).to_have_value("camp")


def test_the_rest_of_a_line_waits_when_the_party_is_lost(open_served, tmp_path):
    files = campaign("rules/ours.toml", "# in play\n# ruled: Lost (legs 1) = lost")
    page, _ = open_served(folder := write_files(tmp_path / "fen", files), "play/")
    page.get_by_label("Words for the log").fill('0302 found "Owl Barrow"')
    page.keyboard.press("Enter")
    expect(page.locator(".notices")).to_contain_text("is lost")
    expect(page.get_by_label("Words for the log")).to_have_value('found "Owl Barrow"')
    assert Table(folder).log()[1:] == ["lost 0302"]
