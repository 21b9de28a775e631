import difflib
import io
import random

import pytest
from PIL import Image

from hexkit.core.hexes import parse_hex
from hexkit.core.problems import InputError
from hexkit.generate.examples import example_names
from hexkit.rules.reading import shipped
from hexkit.rules.registry import RULE_SETS, source
from tests.serve.edit.campaign import FILES, Page
from tests.support import read_files, write_files

NOTE = "key/0201 Owl Barrow.md"


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path / "fen")


def changes(page, file="campaign.toml", was=None):
    lines = difflib.ndiff(FILES[was or file].splitlines(), page.text(file).splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_reading_writes_nothing(page):
    before = read_files(page.folder.parent)
    for section in page.ask("contents")["sections"]:
        for name, _ in section["things"]:
            assert page.fields(kind=section["kind"], name=name)
    page.ask("hex", hex="0002"), page.ask("map", map="main")
    assert read_files(page.folder.parent) == before


def test_a_tables_preview_numbers_its_rows_as_the_booklet_does(page):
    (table,) = page.ask("table", file="campaign.toml", key="t", text="d6-3\n-2 to -1 rain\n0-2 fog\n3 sun")
    assert [roll for roll, _, _ in table["rows"]] == ["−2 to −1", "0–2", "3"]


def test_a_stroke_changes_its_row_and_a_hexs_own_terrain(page):
    page.ask("paint", map="main", hexes=[[2, 0], [3, 0]], terrain="swamp")
    assert set(changes(page)) == {
        "- 00:   .  .  F  H",
        "+ 00:   .  .  S  S",
        '- 0300 = { terrain = "desert", gm = "Sand." }',
        '+ 0300 = { terrain = "swamp", gm = "Sand." }',
    }


def test_fill_grow_and_take_off(page):
    page.ask("paint", map="main", hexes=[[2, 1]], terrain="bog", fill=True)
    page.ask("grow", map="main", side="south")
    page.ask("paint", map="main", hexes=[[0, 2]], erase=True)
    cells = page.game().geography.cells
    bogs = {str(hex) for hex, cell in cells.items() if cell.terrain.name == "bog"}
    assert bogs == {"0200", "0201", "0202", "0302", "0203", "0303"}
    assert len(cells) == 15 and parse_hex("0002") not in cells
    with pytest.raises(InputError, match="start at 00"):
        page.ask("grow", map="main", side="west")
    with pytest.raises(InputError, match="0101 has an entry"):
        page.ask("paint", map="main", hexes=[[1, 1]], erase=True)
    with pytest.raises(InputError, match="limit of 300"):
        page.ask("paint", map="main", hexes=[[300, 1]], terrain="bog")


def test_paths_are_drawn_and_rubbed_out(page):
    page.ask("path", map="main", kind="river", hexes=[[2, 0], [2, 2]])
    page.ask("path", map="main", kind="road", hexes=[[2, 0], [1, 0]], erase=True)
    assert set(changes(page)) == {
        '- roads = ["0000 0300"]  # the old road',
        '+ roads = ["0000 0100", "0200 0300"]  # the old road',
        '+ rivers = ["0200 0201 0202"]',
    }


def test_a_region_keeps_what_was_typed_of_it(page):
    page.ask("area", map="main", kind="region", name="The Dips", hexes=[[3, 1], [3, 2], [0, 0]])
    assert '"0000-0102, 0200 0301-0302"' in page.text()
    page.ask("area", map="main", kind="region", name="The Dips", hexes=[[1, 1], [2, 0]], erase=True)
    hexes = page.game().geography.regions["the dips"].hexes
    assert " ".join(map(str, hexes)) == "0000 0001 0002 0100 0102 0301 0302"


def test_a_hex_has_its_landmarks_notes_and_people(page):
    assert [form["thing"]["name"] for form in page.ask("hex", hex="0101")["forms"]] == ["0101", "Oake"]
    assert page.field("players", 1, hex="0201")["value"] == "A turfed mound."
    page.type(page.field("players", hex="0100"), "Reeds.")
    page.type(page.field("gm", hex="0002"), "New.")
    cells = page.game().geography.cells
    assert (cells[parse_hex("0100")].gm, cells[parse_hex("0100")].players) == ("A bare string.", "Reeds.")
    page.type(page.field("gm", hex="0002"), None)
    assert "0002" not in page.text()


def test_a_problem_is_beside_its_field_even_on_a_shared_line(page):
    page.type(page.field("table", kind="terrain", name="forest"), "wods")
    page.type(page.field("gm", 1, hex="0101"), "One.\nSee [[Nowhere]].")
    page.type(page.field("visibility", hex="0201"), "plain")
    page.bench.preview.refresh()
    fields = page.fields(kind="terrain", name="forest") + page.fields(hex="0101") + page.fields(hex="0201")
    found = {each["key"]: each["problems"][0] for each in fields if "problems" in each}
    assert {key: each["message"].split('"')[1] for key, each in found.items()} == {
        "table": "wods",
        "gm": "Nowhere",
        "visibility": "plain",
    }
    assert page.ask("place", **found["gm"]) == ["landmark", "Eel Weir", "0101"]
    assert page.ask("map", map="main")["pieces"][0]["svg"]


def test_a_file_that_cannot_be_read_is_mended_as_text(page):
    (page.folder / "campaign.toml").write_text(FILES["campaign.toml"].replace('"eels"', '"eels'))
    page.bench.preview.refresh()
    (text,) = page.fields(kind="settings")
    assert "problems" in text
    page.type(text, FILES["campaign.toml"])
    assert page.game().campaign.seed == "eels"


def test_a_change_in_a_text_editor_is_kept(page):
    hut, weir = page.field("gm", 2, hex="0101"), page.field("gm", 1, hex="0101")
    theirs = FILES["campaign.toml"].replace("Traps.", "Snares.")
    theirs = theirs.replace("[[hex.0101", '[[hex.0101.landmarks]]\nname = "Post"\n\n[[hex.0101', 1)
    (page.folder / "campaign.toml").write_text(theirs)
    page.type(hut, "Empty.")
    page.type(weir, "Traps. See [[Owl Barrow]]. Wet.")
    texts = {each.name: each.gm for each in page.game().geography.cells[parse_hex("0101")].landmarks}
    assert texts == {"Post": "", "Eel Weir": "Snares. See [[Owl Barrow]]. Wet.", "Hut": "Empty."}
    before = page.text()
    assert page.type(weir, "Nets.") == {"theirs": texts["Eel Weir"]}
    assert page.text() == before
    page.bench.history.undo(), page.bench.history.undo()
    assert page.text() == theirs


def test_renaming_a_landmark_mends_links_logs_and_keys(page):
    page.rename("landmark", "Eel Weir", "Bok's Rest")
    assert page.game().warnings == ()
    assert "Eel Weir" not in page.text() + page.text(NOTE) + page.text("tables/finds.txt")
    assert "[[Bok's Rest#The cellar|the cellar]]" in page.text(NOTE)
    assert [line for line in changes(page, "sessions/01.toml") if line[0] == "+"] == [
        """+ 0100   0101 found "Bok's Rest"  # Eel Weir at last""",
        '''+ note "Eel Weir" found "Bok's Rest"''',
    ]


def test_renaming_a_note_renames_its_file(page):
    before = read_files(page.folder)
    page.rename("landmark", "Owl Barrow", "Wight Howe")
    assert changes(page, "key/0201 Wight Howe.md", NOTE) == ["- # Owl Barrow", "+ # Wight Howe"]
    assert page.text("key/Ideas.md") == "Go to [[0201 Wight Howe]] or [it](0201%20Wight%20Howe.md).\n"
    assert page.game().warnings == ()
    page.bench.history.undo()
    assert read_files(page.folder) == before


def test_of_two_namesakes_only_one_is_renamed(tmp_path):
    more = {
        "key/more.toml": 'hex.0100.landmarks = [{ name = "Ruin" }]\nhex.0200.landmarks = [{ name = "Ruin", gm = "[[0100 Ruin]] [[0200 Ruin|Ruin]]" }]\n',
        "sessions/01.toml": 'log = "0100 found Ruin 0200 found Ruin"',
    }
    files = FILES | more
    files["campaign.toml"] = files["campaign.toml"].replace('0100 = "A bare string."\n', "")
    page = Page(tmp_path, files)
    name = page.field("name", 1, hex="0200")
    page.ask("rename", file=name["file"], path=name["path"], name="Hut", was="Ruin")
    assert '"[[0100 Ruin]] [[0200 Hut|Hut]]"' in page.text("key/more.toml")
    assert page.game().campaign.sessions[0].log == '0100 found Ruin 0200 found "0200 Hut"'


def test_renaming_an_alias_a_person_and_a_clock(tmp_path):
    more = {
        "key/more.toml": 'person.Ann = { at = "0100", alias = "Eel Wife", gm = "[[Eel Wife]], [[Ann]]" }\nclock.Hut.steps = 4\n',
        "sessions/01.toml": 'log = "0100 meet Eel Wife tick Hut send \\"Ann\\" Hut"',
    }
    page = Page(tmp_path, FILES | more)
    alias = page.field("alias", kind="person", name="Ann")
    page.ask("rename", file=alias["file"], path=alias["path"], name="Fishwife", was="Eel Wife")
    page.rename("person", "Ann", "Anna")
    page.rename("clock", "Hut", "Debt")
    assert (
        page.text("key/more.toml")
        == 'person.Anna = { at = "0100", alias = "Fishwife", gm = "[[Fishwife]], [[Anna]]" }\nclock.Debt.steps = 4\n'
    )
    assert page.game().campaign.sessions[0].log == '0100 meet "Fishwife" tick "Debt" send "Anna" Hut'


def test_renaming_other_things(page):
    page.rename("tables", "woods", "deep woods")
    page.rename("creature", "wolves", "hounds")
    page.rename("region", "The Dips", "Lowlands")
    page.rename("tables", "finds", "loot")
    game = page.game()
    assert [row.text for row in game.campaign.tables["open"].rows] == [
        "1d4 hounds",
        "2 dire wolves, then [deep woods]",
    ]
    assert game.campaign.tables["loot"].rows[1].text == "[deep woods]"
    assert "[[Lowlands|the low ground]]" in game.campaign.gm
    for name in "OPEN", "", "a|b", "0304":
        with pytest.raises(InputError, match="choose another"):
            page.rename("tables", "loot", name)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_kind_can_be_added_to_a_blank_campaign(tmp_path, rules):
    page = Page(tmp_path / "new", {})
    page.ask("start", how="blank", rules=rules, columns=3, rows=3)
    for section in page.ask("contents")["sections"]:
        if section["noun"] and section["kind"] not in ("landmark", "file"):
            name = page.ask("new", kind=section["kind"], name=f"My {section['kind']}")
            assert page.fields(kind=section["kind"], name=name)
    assert page.ask("map", map="my-map")["named"]["0707"] == "plains"


WORDS = [
    "owl",
    "é東",
    '"',
    "'''",
    '"""',
    "\\",
    "\n",
    "\n\n",
    "> ",
    "# ",
    ": ",
    "[[Hut]]",
    "---",
    " ",
    "12",
    "%% x %%",
    "0304",
]
SAVED_AS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.rstrip("\n").encode("utf-16"),
]


def random_edit(page, rng):
    hexes = [[rng.randrange(5), rng.randrange(4)] for _ in range(rng.randint(1, 3))]
    text = "".join(rng.choices(WORDS, k=rng.randint(1, 5)))
    sections = [
        each for each in page.ask("contents")["sections"] if each["things"] and each["kind"] != "file"
    ]
    section = rng.choice(sections)
    named = {"kind": section["kind"], "name": rng.choice(section["things"])[0]}
    field = rng.choice(page.fields(**rng.choice([named, {"hex": "0201"}, {"hex": "0101"}, {"hex": "0100"}])))
    place, stroke = (
        {"file": field["file"], "path": field["path"]},
        {"map": "main", "hexes": hexes, "erase": rng.random() < 0.3},
    )
    match rng.randrange(10):
        case 0:
            page.ask("paint", **stroke, terrain=rng.choice(["bog", "hills"]), fill=rng.random() < 0.3)
        case 1:
            page.ask("path", **stroke, kind=rng.choice(["road", "river"]))
        case 2:
            page.ask("area", **stroke, kind="region", name="The Dips")
        case 3:
            page.rename(named["kind"], named["name"], text)
        case 4:
            page.ask("new", kind=named["kind"], name=text)
        case 5:
            page.ask("remove", **place)
        case _ if field["kind"] in ("items", "entries"):
            page.ask("add", **place, value=field["blank"], name=text if field["kind"] == "entries" else None)
        case _ if field["kind"] != "group":
            page.type(field, rng.choice([text, text, None, 3]))


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_and_their_undoing_give_the_same_bytes(tmp_path, seed):
    rng = random.Random(seed)
    page = Page(tmp_path, {name: SAVED_AS[seed % 3](text) for name, text in FILES.items()})
    versions = [read_files(tmp_path)]
    for step in range(20):
        page.bench.history.change("Part", lambda folder, step=step: {"tables/step.txt": b"%d" % step})
        versions.append(read_files(tmp_path))
        try:
            random_edit(page, rng)
        except InputError:
            assert read_files(tmp_path) == versions[-1]
        if read_files(tmp_path) != versions[-1]:
            versions.append(read_files(tmp_path))
    assert len(versions) > 23
    for version in versions[-2::-1]:
        page.bench.history.undo()
        assert read_files(tmp_path) == version
    for version in versions[1:]:
        page.bench.history.redo()
        assert read_files(tmp_path) == version


@pytest.mark.parametrize(("rules", "has_threat"), [("threat-dice", True), ("bx", False)])
def test_a_form_has_the_keys_of_the_campaigns_rules(tmp_path, rules, has_threat):
    page = Page(tmp_path / "new", {})
    page.ask("start", how="blank", rules=rules, columns=3, rows=3)
    assert ("threat" in {each["key"] for each in page.fields(hex="0101")}) == has_threat
    house = [each["key"] for each in page.fields(kind="house") if len(each["path"]) == 2]
    assert house == list(shipped(rules).house)


def test_a_house_rule_of_the_campaigns_own_rules_file_gets_a_field(tmp_path):
    page = Page(tmp_path / "new", {})
    page.ask("start", how="blank", rules="bx", columns=3, rows=3)
    ours = source("bx").decode().replace("\n[house]\n", '\n[house]\nlong_day = "day.travel_hours"\n')
    write_files(page.folder, {"rules/ours.toml": ours})
    page.type(page.field("rules", kind="settings"), "rules/ours.toml")
    page.type(page.field("long_day", kind="house"), 10)
    assert page.game().rules.file.day.travel_hours == 10


@pytest.mark.parametrize("example", example_names())
def test_each_kind_in_the_examples_has_a_form(tmp_path, example):
    page = Page(tmp_path / "new", {})
    page.ask("start", how="example", example=example)
    for section in page.ask("contents")["sections"]:
        for name, _ in section["things"][:1]:
            assert page.fields(kind=section["kind"], name=name)


def test_a_hex_that_is_a_note_is_edited_there_and_can_gain_a_landmark(tmp_path):
    page = Page(
        tmp_path, FILES | {"key/0302.md": "Briars.\r\n", "key/plans.md": "# Big Plans\n[[Big Plans]]\n"}
    )
    page.type(page.field("players", hex="0302"), "Thorns.")
    assert page.text("key/0302.md") == "> [!players]\r\n> Thorns.\r\n\r\nBriars.\r\n"
    landmarks = page.field("landmarks", hex="0302")
    page.ask("add", file=landmarks["file"], path=landmarks["path"], value={"name": "Well"})
    assert [each.name for each in page.game().geography.cells[parse_hex("0302")].landmarks] == ["Well"]
    page.rename("page", "Big Plans", "Schemes")
    assert page.text("key/plans.md") == "# Schemes\n[[Schemes]]\n"


def test_undoing_an_import_takes_its_pictures_too(page):
    picture = io.BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "png")
    before = read_files(page.folder)
    files = {"vault/0302 Pit.md": b"![[pit.png]]", "vault/pit.png": picture.getvalue()}
    page.ask("import", files=files)
    after = read_files(page.folder)
    assert picture.getvalue() in after.values()
    page.bench.history.undo()
    assert read_files(page.folder) == before
    page.bench.history.redo()
    assert read_files(page.folder) == after
