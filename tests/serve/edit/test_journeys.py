"""Whole jobs in Chromium, done with the pointer and the keys as a GM would."""

import multiprocessing
import re

import pikepdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hexkit.campaign.folder import read_folder
from hexkit.core.hexes import Layout, parse_hex
from hexkit.play.game import open_game
from tests.serve.edit.campaign import FILES
from tests.support import read_files, write_files

expect.set_options(timeout=30_000)
ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x * 100, y * 100).matrixTransform(document.querySelector(".overlay").getScreenCTM());
  return [point.x, point.y];
}"""


@pytest.fixture
def fen(tmp_path):
    return write_files(tmp_path / "fen", FILES)


def drag(page, *hexes):
    page.locator(".drawing svg").first.wait_for()
    for index, number in enumerate(hexes):
        page.mouse.move(*page.evaluate(ON_SCREEN, Layout().centre(parse_hex(number))))
        if not index:
            page.mouse.down()
    page.mouse.up()


def saved(page, label):
    expect(page.get_by_role("button", name="Undo")).to_have_attribute("title", f"Undo: {label}")
    expect(page.locator(".saved")).to_have_text("Saved")


def name(page, button, text):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_placeholder("Name", exact=True)).to_be_focused()
    page.keyboard.type(f"{text}\n")


def test_from_no_folder_to_a_printed_booklet(open_served, tmp_path):
    folder = tmp_path / "my-marsh"
    page, _ = open_served(folder, path="")
    page.get_by_label("columns").fill("5")
    page.get_by_label("rows").fill("4")
    assert not folder.exists()
    page.get_by_role("button", name="Start blank").click()

    page.get_by_title("Fill").click()
    page.get_by_text("swamp").click()
    drag(page, "0202")
    page.get_by_title("Brush").click()
    page.get_by_text("hills").click()
    drag(page, "0400", "0403")
    page.get_by_title("Path").click()
    page.get_by_text("river").click()
    drag(page, "0300", "0302")
    page.get_by_title("Region").click()
    name(page, "Add a region", "The Sump")
    expect(page.get_by_role("radio", name="The Sump")).to_be_checked()
    drag(page, "0001", "0003")
    page.get_by_title("Grow").click()
    page.get_by_role("button", name="East").click()
    expect(page.get_by_text("6 × 4")).to_be_visible()
    expect(page.locator(".wet")).to_have_count(0)

    page.get_by_title("Choose").click()
    drag(page, "0102")
    name(page, "Add a landmark", "Heron Tower")
    card = page.get_by_role("region", name="Heron Tower")
    card.get_by_label("Icon").select_option("tower")
    card.get_by_label("For the GM", exact=True).press_sequentially("It leans over [[su")
    page.get_by_role("option", name="The Sump").wait_for()
    page.keyboard.type("\n, **badly**.")
    card.get_by_role("button", name="Preview: For the GM").click()
    expect(card.get_by_role("note").get_by_role("link")).to_have_text("The Sump")
    expect(card.locator("strong")).to_have_text("badly")

    page.get_by_role("link", name="Build").click()
    page.get_by_role("button", name="Build the kit").click()
    booklet = page.get_by_role("link", name=re.compile("^Booklet"))
    booklet.wait_for(timeout=180_000)
    printed = tmp_path / "output/my-marsh/gm/booklet.pdf"
    assert page.request.get(booklet.evaluate("link => link.href")).body() == printed.read_bytes()
    with pikepdf.open(printed) as pdf:
        assert len(pdf.pages) > 2

    workers, first = set(multiprocessing.active_children()), printed.read_bytes()
    (folder / "key").mkdir(exist_ok=True)
    (folder / "key/0303 Sunken Bell.md").write_text("It rings.")
    page.get_by_text("These are from an earlier build").wait_for()
    page.get_by_role("button", name="Build the kit").click()
    booklet.wait_for(state="detached")
    booklet.wait_for(timeout=180_000)
    assert printed.read_bytes() != first and workers and workers == set(multiprocessing.active_children())

    land = open_game(read_folder(folder)).geography
    assert [land.cells[parse_hex(f"0{column}02")].terrain.name for column in (0, 3, 4, 5)] == [
        "swamp",
        "swamp",
        "hills",
        "hills",
    ]
    assert [(path.kind, *map(str, path.hexes)) for path in land.paths] == [("river", "0300", "0301", "0302")]
    assert [str(hex) for hex in land.regions["the sump"].hexes] == ["0001", "0002", "0003"]
    (tower,) = land.cells[parse_hex("0102")].landmarks
    assert (tower.icon, tower.gm) == ("tower", "It leans over [[The Sump]], **badly**.")


def test_an_empty_folder_imports_a_spreadsheet(open_served, tmp_path):
    (folder := tmp_path / "coast").mkdir()
    (tmp_path / "key.csv").write_text(
        "Hex,Terrain,Name,Notes\n0000,forest,Old Oak,Bees.\n0100,hills,,Wind.\n"
    )
    page, _ = open_served(folder)
    too_large = {"name": "big.csv", "mimeType": "text/csv", "buffer": bytes(20_000_000)}
    page.get_by_label("Files").set_input_files(too_large)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("limit of 25 MB")
    page.get_by_label("Files").set_input_files(tmp_path / "key.csv")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the map").click()
    drag(page, "0000")
    expect(page.get_by_role("region", name="Old Oak").get_by_label("For the GM", exact=True)).to_have_value(
        "Bees."
    )


def test_by_keyboard_alone(open_served, fen):
    page, _ = open_served(fen)
    page.locator(".drawing svg").first.wait_for()
    page.get_by_role("application").focus()
    for key in "ArrowUp", *["ArrowLeft", "ArrowUp"] * 3, "b", "Shift+ArrowDown":
        page.keyboard.press(key, delay=50)
    saved(page, "Paint forest")
    assert "00:   F  .  F  H\n01:   F  S" in (fen / "campaign.toml").read_text()
    page.keyboard.press("c", delay=50)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="0001 Forest")).to_be_focused()
    page.get_by_label("Name", exact=True).wait_for()
    for _ in "Close", "The Dips", "Stock this hex", "Name":
        page.keyboard.press("Tab")
    page.keyboard.type("Alders")
    page.keyboard.press("Escape")
    saved(page, "Rename hex 0001")
    page.keyboard.press("Control+z")
    saved(page, "Paint forest")
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Undone: Paint forest")).to_be_visible()
    assert read_files(fen) == {file: text.encode() for file, text in FILES.items()}


def test_problems_renames_and_a_text_editor(open_served, fen):
    page, _ = open_served(fen, "edit/#hex/0101")
    weir = page.get_by_role("region", name="Eel Weir")
    weir.get_by_label("Name", exact=True).fill("Fish Trap")
    page.keyboard.press("Tab")
    page.keyboard.type("h")
    weir = page.get_by_role("region", name="Fish Trap")
    expect(weir.get_by_label("Visibility")).to_have_value("hidden")
    text = weir.get_by_label("For the GM", exact=True)
    text.fill("See [[Owl Barow]].")
    expect(text).to_have_accessible_description(re.compile('did you mean "Owl Barrow"'))
    assert 'found "Fish Trap"' in (fen / "sessions/01.toml").read_text()

    file = fen / "campaign.toml"
    file.write_text(file.read_text().replace("See [[Owl Barow]].", "Theirs."))
    expect(text).to_have_value("Theirs.")
    expect(page.get_by_role("link", name="Problems")).to_have_count(0)

    page.route(
        "**/edit/set",
        lambda route: (file.write_text(file.read_text().replace("Theirs.", "Newer.")), route.continue_()),
        times=1,
    )
    text.fill("Mine.")
    page.get_by_role("button", name="Keep both").click()
    expect(text).to_have_value("Newer.\n\nMine.")
    expect(page.locator(".saved")).to_have_text("Saved")
    trap = open_game(read_folder(fen)).geography.cells[parse_hex("0101")].landmarks[0]
    assert (trap.gm, trap.visibility) == ("Newer.\n\nMine.", "hidden")


THEME_SCRIPT = """async (editor) => {
  const read = (address) => fetch(address).then((reply) => reply.text(), () => "refused");
  const peek = async (other) => {
    await new Promise((done) => setTimeout(done, 500));
    try { return other.document.documentElement.outerHTML; } catch { return "refused"; }
  };
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: "/edit/" }));
  await fetch(`${editor}/undo`, { method: "POST", mode: "no-cors" }).catch(() => {});
  return [await read("/edit/"), await read(`${editor}/edit/`), await peek(frame.contentWindow), await peek(open("/edit/"))];
}"""


def test_a_script_in_the_kit_cannot_reach_the_token(open_served, fen):
    page, server = open_served(fen, "gm/")
    with page.expect_navigation():  # as the preview reloads
        server.workbench.history.change("Add", lambda folder: {"key/new.toml": b""})
    found = page.evaluate(THEME_SCRIPT, f"http://127.0.0.1:{server.workbench.port}")
    assert found[:2] == ["refused", "refused"] and server.workbench.token not in "".join(found)
    assert (fen / "key/new.toml").exists()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_is_accessible_and_writes_nothing(open_served, fen, scheme):
    before = read_files(fen.parent)
    page, _ = open_served(fen, color_scheme=scheme, bypass_csp=True)
    for view, shown in ("hex/0101", "Oake"), ("book/party", "Members"), ("book/tables/open", "50.0%"):
        page.evaluate("view => location.hash = view", view)
        page.get_by_text(shown, exact=True).first.wait_for()
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
    assert read_files(fen.parent) == before


def test_quick_strokes_stay_on_show_until_the_map_has_them(open_served, fen):
    page, _ = open_served(fen)
    page.get_by_title("Brush").click()
    page.get_by_text("jungle").click()
    page.locator(".drawing svg").first.wait_for()
    held = []
    page.route("**/edit/map", lambda route: held.append((route, route.fetch())))
    drag(page, "0000")
    saved(page, "Paint jungle")
    while not held:
        page.wait_for_timeout(20)
    for number in "0100", "0001", "0102":
        drag(page, number)
    expect(page.locator(".saved")).to_have_text("Saved")
    expect(page.locator(".wet")).to_have_count(4)
    held[0][0].fulfill(response=held[0][1])  # a drawing with only the first stroke
    expect(page.locator(".wet")).to_have_count(3)
    while not held[1:]:
        page.wait_for_timeout(20)
    held[1][0].fulfill(response=held[1][1])
    expect(page.locator(".wet")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")
    cells = open_game(read_folder(fen)).geography.cells
    assert sum(cell.terrain.name == "jungle" for cell in cells.values()) == 4


def test_growing_west_asks_first_and_a_member_and_a_notes_room_have_forms(open_served, fen):
    page, _ = open_served(fen)
    page.get_by_title("Grow").click()
    page.get_by_role("button", name="West").click()
    assert (fen / "key/0201 Owl Barrow.md").exists()
    page.get_by_role("button", name="Renumber and grow west").click()
    expect(page.get_by_text("5 × 3")).to_be_visible()
    page.get_by_title("Choose").click()
    drag(page, "1211")
    barrow = page.get_by_role("region", name="Owl Barrow")
    barrow.get_by_role("button", name="Add a room").click()
    page.get_by_placeholder("Name", exact=True).fill("Crypt")
    page.keyboard.press("Enter")
    page.get_by_role("region", name="Crypt").get_by_label("For the players", exact=True).fill("Cold.")
    saved(page, "Edit the players’ text of Crypt")
    page.evaluate("location.hash = 'book/party'")
    page.get_by_role("region", name="Ada").get_by_role("button", name="Rename").click()
    page.get_by_placeholder("Name", exact=True).fill("Ida")
    page.keyboard.press("Enter")
    saved(page, "Rename Ada")
    game = open_game(read_folder(fen))
    assert game.geography.cells[parse_hex("1211")].landmarks[0].rooms[0].players.strip() == "Cold."
    assert [each.name for each in game.world.members] == ["Ida", "Bo"]


def test_the_tabs_of_the_maps_give_their_titles(open_served, fen):
    maps = {"maps/deep.toml": 'map = { title = "The Sunless Sea", grid = ". ." }'}
    page, _ = open_served(write_files(fen, maps | {"maps/far-isles.toml": 'map.grid = ". ."'}), path="edit/")
    tabs = page.get_by_role("navigation", name="Maps").get_by_role("link")
    expect(tabs).to_have_text([open_game(read_folder(fen)).campaign.title, "The Sunless Sea", "Far isles"])
    tabs.nth(1).click()
    expect(tabs.nth(1)).to_have_attribute("aria-current", "page")


def test_after_each_stroke_the_drawing_is_just_what_a_fresh_page_shows(open_served, tmp_path):
    grid = "\n".join(["F F . . H"] * 4)
    campaign = f'title = "T"\nrules = "none"\nseed = 1\n[map]\ngrid = """\n{grid}\n"""\n'
    page, _ = open_served(write_files(tmp_path / "bare", {"campaign.toml": campaign}))
    for tool, choice, hexes in (
        ("Brush", "swamp", ("0101", "0301")),
        ("Path", "road", ("0002", "0402")),
        ("Fill", "forest", ("0400",)),
    ):
        page.locator(".drawing svg").first.wait_for()
        before = page.locator(".canvas > .drawing").inner_html()
        page.get_by_title(tool).click()
        page.get_by_text(choice, exact=True).click()
        drag(page, *hexes)
        page.wait_for_function("old => document.querySelector('.drawing').innerHTML != old", arg=before)
        mended = page.locator(".canvas > .drawing").inner_html()
        page.reload()
        page.locator(".drawing svg").first.wait_for()
        assert page.locator(".canvas > .drawing").inner_html() == mended
