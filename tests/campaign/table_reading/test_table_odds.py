"""Odds that are not given as rising ranges, and tables written for other programs, are read as meant."""

import json
from fractions import Fraction

import pytest

from hexkit.campaign.table_reading import read_rolled_tables, read_table, read_table_file, tell_apart
from hexkit.core.problems import Problems, Where

QUARTERS = {"elk": Fraction(1, 2), "owl": Fraction(1, 4), "fox": Fraction(1, 4)}


def odds(table):
    return {row.text: chance for row, chance in zip(table.rows, table.odds(), strict=True)}


def read(files):
    problems = Problems()
    tables = [
        table for name, text in files.items() for table in read_table_file(f"tables/{name}", text, problems)
    ]
    return {table.name: table for table in tell_apart(tables)}, [str(each) for each in problems.all()]


def texts(files):
    tables, problems = read(files)
    assert problems == []
    return {name: [row.text for row in table.rows] for name, table in tables.items()}


@pytest.mark.parametrize(
    "text",
    [
        "50% elk\n25% owl\n25% fox",
        "Moor\n50 % - elk\n25 % - owl\n25 % - fox",
        "- **50%**: elk\n- **25%**: owl\n- **25%**: fox",
        "elk (50%)\nowl (25%)\nfox (25%)",
        "elk: 50,0%\nowl, 25.0%\n1/4 fox",
        "d100\nelk\t50%\nowl\t25%\nfox\t25%",
        "50% chance of elk\n25% chance of owl\n25% chance of fox",
        "1/2 elk\n1/4 owl\n1/4 fox",
        "½ elk\n¼ owl\n¼ fox",
        "2 in 4 elk\n1-in-4 owl\n1 in 4: fox",
        "elk^2\nowl\nfox\nyeti ^0",
        "elk\nowl ^0.5\nfox ^ 1/2",
        "^2 elk\nowl\nfox (weight: 1)",
        "beast\n  elk^2\n  owl\n  fox",
        "# by me\n;beast\n2,elk\n1, owl\n1,fox",
        "Weight Result\n2 elk\n1 owl\n1 fox",
        "Result;Weight\nelk;2\nowl;\nfox;1",
        "4-3 elk\n2 owl\n1 fox",
        "00-51 elk\n50-26 owl\n25-01 fox",
        "- 8-5 elk\n- 4-3 owl\n- 2-1 fox",
        "| Beast | Chance |\n|-|-|\n| elk | 1/2 |\n| owl | 1/4 |\n| fox | 1/4 |",
    ],
)
def test_odds_in_a_string(text):
    problems = Problems()
    table = read_table("t", text, Where("campaign.toml"), problems)
    assert (odds(table), problems.all()) == (QUARTERS, ())


@pytest.mark.parametrize(
    "text",
    [
        "WEIGHT,Result\n,owl\n2,elk\n1,fox",
        "Moor;\nBeast;Weight\nelk;1,5\nowl;0,75\nfox;0,75",
        "Result,Probability\nelk,0.5\nowl,.25\nfox,0.25",
        "Chance (%),Result\n50,elk\n25,owl\n25,fox",
        "%,Result\n50,elk\n25,owl\n25,fox",
        "Frequency,Result\n2,elk\n1,owl\n1,fox\n0,yeti",
        "elk,50%\nowl,25%\nfox,25%",
        "Result,Weight\nelk,2\nowl,1\nfox,1\nTotal,4",
        "Chance,Result\n50%,elk\n25%,owl\n25%,fox\n100%,TOTAL:",
        "```csv\nResult,Weight\nelk,2\nowl,1\nfox,1\n```",
        "1/2,elk\n1/4,owl\n1/4,fox",
        "Result,d4\nelk,4-3\nowl,2\nfox,1",
    ],
)
def test_odds_in_a_sheet(text):
    tables, problems = read({"t.csv": text})
    assert (odds(tables["t"]), problems) == (QUARTERS, [])


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "0.5 elk\n0.25 owl\n.25 fox"),
        ("a.txt", "elk (0,5)\nowl (0,25)\nfox (0,25)"),
        ("a.csv", "Result,Relative weight\nelk,2\nowl,1\nfox,1"),
    ],
)
def test_decimal_and_relative_odds(file, text):
    tables, problems = read({file: text})
    assert (odds(tables["a"]), problems) == (QUARTERS, [])


@pytest.mark.parametrize("row", ["elk x3", "3x elk", "elk (3)", "elk,3", "elk\t3", "elk *3"])
def test_a_number_that_may_be_a_weight_is_warned_of(row):
    [problem] = read({"a.txt": f"{row}\nowl"})[1]
    assert "warning" in problem and "equally likely" in problem


@pytest.mark.parametrize("heading", ["Rarity", "Commonness", "Rarity (1-5)", "Spawn chance"])
@pytest.mark.parametrize("numbers", ["3 1 5", "1 2 3", "1 1 2", "0.5 2 1"])
@pytest.mark.parametrize("row", ["{},{}\n", "{1},{0}\n", "| {} | {} |\n"])
def test_a_column_that_may_hold_weights_is_warned_of(heading, numbers, row):
    head, *rows = map(row.format, ["Bird", "heron", "owl", "rook"], [heading, *numbers.split()])
    file, rule = ("a.md", "|-|-|\n") if "|" in row else ("a.csv", "")
    tables, [problem] = read({file: head + rule + "".join(rows)})
    assert list(tables) == ["a"] and tables["a"].odds() == [Fraction(1, 3)] * 3
    assert f'warning: table "a": "{heading}" is read as text' in problem


def test_rounded_percentages_are_shares_of_their_sum():
    tables, problems = read({"t.txt": "33.3% elk\n33.3% owl\n33.3% fox"})
    assert (str(tables["t"].dice), problems) == ("d3", [])


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("t.txt", "50% elk\n30% owl", ':1: error: table "t": the rows\' odds add up to 80%'),
        ("t.txt", "50% elk\nowl\n30% fox", ':2: error: table "t": this row has no percentage'),
        ("t.txt", "1/2 loaf\n1/4 cheese", "add up to 75%, not 100%, so the rows are read as equally likely"),
        ("t.txt", "3,elk\n1,owl", "if the numbers are weights"),
        ("t.txt", ";moor\n3,elk\nowl", ':3: error: table "t": this row has no weight'),
        ("t.csv", "Chance,Result\n70%,elk\n50%,owl", "add up to 120%"),
        ("t.csv", "Weight,Result\n2,elk\nlots,owl", ':3: error: table "t": this row has no weight'),
        ("t.json", '{"results": [', "not a RollTable"),
        ("t.json", "[1]", "warning: there is no roll table here"),
    ],
)
def test_doubtful_odds_are_named(file, text, words):
    (problem,) = read({file: text})[1]
    assert words in problem


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("t.txt", "d2\n1 a monk with\n9 mules\n2 owl", {"t": ["a monk with 9 mules", "owl"]}),
        ("t.txt", "d2\n1 owl\n2 a monk and\n3 mules", {"t": ["owl", "a monk and 3 mules"]}),
        ("t.txt", "1 elk (10%)\n2 owl (90%)", {"t": ["elk (10%)", "owl (90%)"]}),
        ("t.txt", ";fen\n1,eel\n;moor\n1,[fen]", {"fen": ["eel"], "moor": ["[fen]"]}),
        (
            "t.csv",
            "Tier,Beast,No.,Roll\n1,elk,2d4,1-5\n2,owl,1,6",
            {"t": ["2d4 elk (Tier: 1)", "1 owl (Tier: 2)"]},
        ),
        ("t.csv", "Mill;It burned.\nFord;It floods.", {"t": ["Mill: It burned.", "Ford: It floods."]}),
        ("t.csv", "Name,Text\nMill,Burned\nFord,Deep", {"t": ["Mill: Burned", "Ford: Deep"]}),
        ("t.csv", "d2,Fen\n1,a\n2,b\nd2,Moor\n1,c\n2,d", {"Fen": ["a", "b"], "Moor": ["c", "d"]}),
        ("t.csv", "Fen,\n1,a\n2,b\n,\nMoor,\n1,c\n2,d", {"Fen": ["a", "b"], "Moor": ["c", "d"]}),
        ("t.csv", "Fen,d2\na,1\nb,2\nMoor,2d4\nc,2-4\nd,5-8", {"Fen": ["a", "b"], "Moor": ["c", "d"]}),
        ("t.csv", "Weight,Fen\n1,a\n2,b\nWeight,Moor\n3,c", {"Fen": ["a", "b"], "Moor": ["c"]}),
        ("t.csv", "d4,Fen\n1,a\n2,b\nd4,Fen\n3,c\n4,d", {"t": ["a", "b", "c", "d"]}),
        ("t.csv", "Beast,Fen,Moor\neel,100%,-\nowl,,100%", {"Fen": ["eel"], "Moor": ["owl"]}),
        (
            "t.csv",
            "d2,Silver,Gold,Gems\n1,2d6 (7),5,\n2,-,1d4 x 10,a pearl",
            {"t": ["[2d6] Silver, 5 Gold", "[1d4 x 10] Gold, Gems: a pearl"]},
        ),
    ],
)
def test_rows_and_names(file, text, expected):
    assert texts({file: text}) == expected


FACES = [(first, second) for first in range(1, 5) for second in range(1, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "d4,d4,Result\n" + "\n".join(f"{a},{b},r{a}{b}" for a, b in FACES),
        "Tens;Ones;Result\n" + "\n".join(f"{a if b == 1 else ''};{b};r{a}{b}" for a, b in FACES),
        "\n".join(f"{a},{b},r{a}{b}" for a, b in FACES),
        *(
            f"{corner},1,2,3,4\n" + "\n".join(f"{a}{zero},r{a}1,r{a}2,r{a}3,r{a}4" for a in range(1, 5))
            for corner, zero in (("D44", ""), ("", ""), ("d4/d4", ""), ("d44", "0"))
        ),
    ],
)
def test_two_dice_read_digit_by_digit(text):
    tables, problems = read({"t.csv": text})
    assert (str(tables["t"].dice), problems) == ("d44", [])
    assert [(row.low, row.text) for row in tables["t"].rows] == [(10 * a + b, f"r{a}{b}") for a, b in FACES]


def test_obsidian_rolls_on_a_block_of_any_note():
    moor = (
        "| `dice: 1d2` | Result |\n|-|-|\n| 1 | `dice: 2d4` elk and `dice:1d6|nodice` calves |\n"
        "| 2 | `dice: [[places/Fen#^a1b2c3]]` or `dice: [](Fen.md#^fish)` |\n"
    ).replace("|nodice", "\\|nodice")
    fen = "## Birds\n| d1 | Bird |\n|-|-|\n| 1 | rail |\n^a1b2c3\n\n## Fish\n| d1 | Fish |\n|-|-|\n| 1 | eel |\n\n^fish"
    assert texts({"Moor.md": moor, "Fen.md": fen}) == {
        "Moor": ["2d4 elk and [1d6] calves", "[Birds] or [Fish]"],
        "Birds": ["rail"],
        "Fish": ["eel"],
    }


def test_a_note_has_only_the_tables_that_state_a_die():
    note = "- rope\n- oil\n\n## Sounds (d2)\n1. drip\n2. scrape\n"
    assert [table.name for table in read_rolled_tables("key/Well.md", note, Problems())] == ["Sounds"]
    assert read_rolled_tables("key/Well.md", "- rope\n- oil\n", Problems()) == []


@pytest.mark.parametrize(
    "nested",
    [
        {"type": 1, "text": "Deep Fen", "collection": "RollTable", "resultId": "x"},
        {"type": 2, "text": "Deep Fen", "documentCollection": "world.tables", "documentId": "x"},
        {"type": "document", "text": "Deep Fen", "documentCollection": "RollTable"},
        {
            "type": "document",
            "name": "Deep Fen",
            "description": "",
            "documentUuid": "Compendium.a.b.RollTable.x",
        },
    ],
)
def test_foundry_exports(nested):
    text = "<p>[[/r 1d4 # many]]{some} @UUID[Actor.x]{elk} &amp; [[2d6]] <em>owls</em> [sic]</p>"
    moor = {
        "name": "Moor",
        "formula": "1d4",
        "results": [{"text": text, "range": [1, 3]}, {**nested, "range": [4, 4]}],
    }
    fen = {
        "name": "Deep Fen",
        "formula": "",
        "results": [{"name": "Eel", "description": "<p>Big</p>", "range": [1, 1]}],
    }
    tables, problems = read({"fvtt-RollTable-moor-x1.json": json.dumps(moor), "fen.json": json.dumps(fen)})
    assert problems == []
    assert odds(tables["Moor"]) == {r"1d4 elk & [2d6] owls \[sic\]": Fraction(3, 4), "[fen]": Fraction(1, 4)}
    assert odds(tables["fen"]) == {"Eel: Big": 1}
