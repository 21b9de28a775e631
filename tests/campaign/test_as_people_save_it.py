import json

import jsonschema
import pytest
import toml_rs

from hexkit.views.gm.kit_json import kit_json
from tests.games import at, files_of, game, landmark, numbers, open_files, party, problems_of
from tests.support import EXAMPLES, hexkit, write_files

BODY = (
    party(more="move = 30")
    + landmark("0303", "Café d’Or", visibility="obvious", gm="Crêpes – 3 sp")
    + '[terrain]\nmountains = { threat = 10, colour = "#d2b48c" }\n[region.X]\nhexes = "0000-0101 0202"\ntable = "open"\n'
)
CLEAN = files_of(BODY, '0304 0303 found "Café d’Or"', grid="M . . F\n" * 5, map='roads = ["0000 0300"]')


def respelled(*pairs):
    files = dict(CLEAN)
    for old, new in pairs:
        assert any(old in text for text in files.values())
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


def result(files):
    opened = open_files(files)
    return (
        kit_json(opened),
        opened.geography.path_kinds,
        [region.hexes for region in opened.geography.regions.values()],
        {cell.terrain for cell in opened.geography.cells.values()},
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert result(
        {name: text.replace("\n", line_end).encode(encoding) for name, text in CLEAN.items()}
    ) == result(CLEAN)


@pytest.mark.parametrize(
    "pair",
    [
        ("M . . F", "m\t.\t.\tf\n"),
        ("M . . F", "Mountain,plains,PLAIN,Forests"),
        ("mountains = ", "Mountain = "),
        ("colour", "color"),
        ("move = 30", "\xa0move\xa0=\xa030"),
        ("#d2b48c", "Tan"),
        ("threat = 10", 'Threat = "D10"'),
        ("move = 30", 'move = "30\'"'),
        ("move = 30", 'move = "30 ft"'),
        ('table = "open"', 'table = "OPEN"'),
        ("'obvious'", "'Obvious'"),
        ("threat-dice", "Threat Dice"),
        ("[party]", "[Party]"),
        ("[[hex.0303.landmarks]]", "[hex.03.03.landmarks]"),
        ('["0000 0300"]', '"0000-0300"'),
        ('["0000 0300"]', '["0000", "0300"]'),
        ('"0000-0101 0202"', '["0101 – 0000", "2,2"]'),
        ('0304 0303 found "Café d’Or"', "03.04 -> 3,3, FOUND “CAFÉ  D'OR”."),
    ],
    ids=lambda pair: pair[1],
)
def test_other_spellings(pair):
    assert result(respelled(pair)) == result(CLEAN)


@pytest.mark.parametrize(
    "typed",
    [
        "2027-01-19",
        "2027-01-19T19:30:00",
        '"2027/1/19"',
        '"19.01.2027"',
        '"1/19/2027"',
        '"Tuesday 19th January 2027"',
        '"Jan 19, 2027"',
    ],
)
def test_dates(typed):
    assert game(files={"sessions/1.toml": f"date = {typed}"}).campaign.sessions[0].date == "2027-01-19"


def test_a_date_that_could_be_either_way_round():
    [(_, _, message)] = problems_of(files_of(files={"sessions/1.toml": 'date = "01/02/2027"'}))
    assert "2027-01-02 or 2027-02-01" in message


def test_folders_in_any_case_under_a_path_with_accents(tmp_path):
    files = {name.title().replace("Toml", "TOML"): text for name, text in CLEAN.items()} | {
        "Sessions/._01.toml": "\0"
    }
    assert "1 session played; no problems" in hexkit("check", write_files(tmp_path / "Łódź é", files)).stdout


def test_settings_come_from_the_hex_then_the_last_region_then_the_terrain_then_the_campaign():
    body = """
        [house]
        settle_start = false
        [terrain]
        forest = { threat = 8 }
        thicket = { like = "forest" }
        [region.A]
        hexes = "0200-0400"
        threat = 10
        [region.B]
        hexes = "0300-0400"
        threat = 20
        [region.C]
        hexes = "0300"
        [hex]
        0400 = { threat = 30 }
    """
    cells = game(body, grid=". F F F F thicket", defaults="threat = 6").geography.cells
    assert [cell.threat for cell in cells.values()] == [6, 8, 10, 20, 30, 8]


def test_a_gap_in_a_path_is_filled_on_the_map():
    [path] = game(map='roads = ["0000 0400"]').geography.paths
    assert numbers(path.hexes) == "0000 0100 0200 0300 0400"


def test_a_bare_number_is_on_the_files_own_map():
    sea = '[map]\nmode = "sea"\ngrid = "~ ~"\nports = ["0100 main:0000"]\n[hex]\n0100 = "Gulls"'
    geography = game(files={"maps/Sea.toml": sea}).geography
    assert geography.cells[at("sea:0100")].gm == "Gulls"
    assert geography.across_ports(at("0000")) == [at("sea:0100")]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_pass_a_strict_check_and_their_schemas(example):
    assert hexkit("check", example, "--strict").exit_code == 0
    for kind, pattern in {
        "campaign": "*.toml",
        "map": "maps/*",
        "key": "key/*",
        "session": "sessions/*",
    }.items():
        schema = json.loads(hexkit("schema", kind).stdout)
        for file in example.glob(pattern):
            jsonschema.validate(
                json.loads(json.dumps(toml_rs.loads(file.read_text("utf-8")), default=str)), schema
            )
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"tilte": "x"}, schema)
