"""Lists with no die: their titles, their weights, and what is said where either is in doubt."""

import pytest

from tests.campaign.table_reading.test_table_layouts import read

HERON = "d4: 1..3=heron / 4=otter"


@pytest.mark.parametrize("file", ["t.txt", "t.csv"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n{}\n\n",
        "{}:\n{}\n{}\n",
        "{}\n- {}\n- {}\n",
        "{} (d2)\n{}\n{}\n",
        "{}\n-----\n{}\n{}\n",
        "{}\n\n{}\n{}\n\n",
        "**{}**\n{}\n{}\n\n",
    ],
)
def test_titled_lists_in_one_column_are_tables(file, layout):
    text = layout.format("Marsh", "heron", "otter") + layout.format("Moor", "elk", "owl")
    assert read(file, text) == ({"Marsh": "d2: 1=heron / 2=otter", "Moor": "d2: 1=elk / 2=owl"}, [])


@pytest.mark.parametrize("above", ["", "Tables for the north\n\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}\n1-3 {}\n4 {}\n\n",
        "{}\n1-3 {}\n4 {}\n",
        "{}:\n\n1-3. {}\n4. {}\n\n",
        "{} (d4)\n1-3 {}\n4 {}\n",
        "d4 {}\n1-3 {}\n4 {}\n\n",
        "{}\nd4\tResult\n1-3\t{}\n4\t{}\n\n",
        "{}\n====\nRoll once by day.\n\n1-3) {}\n4) {}\n\n",
        "# {}\n1-3 {}\n4 {}\n",
        "== {0} ==\n4 {2}\n1-3 {1}\n\n",
    ],
)
def test_numbered_lists_under_titles_are_tables(above, layout):
    text = above + "".join(layout.format(title, "heron", "otter") for title in ("Marsh", "Moor", "Fen"))
    assert read("t.txt", text) == ({"Marsh": HERON, "Moor": HERON, "Fen": HERON}, [])


def test_each_stacked_list_has_its_own_die_and_wrapped_rows():
    text = "1-2 elk\n3 an owl that is asking the\n  way home\n\nMoor\n2-7 fox\n8-12 hare\nFen\n11-36 eel\n41-66 pike"
    assert read("t.txt", text)[0] == {
        "t": "d3: 1..2=elk / 3=an owl that is asking the way home",
        "Moor": "2d6: 2..7=fox / 8..12=hare",
        "Fen": "d66: 11..36=eel / 41..66=pike",
    }


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("t.csv", "Weight,Result\n3E+00,heron\n1E+00,otter", HERON),
        ("t.csv", "Result;Chance\nheron;7,5e-1\notter;2,50E-01", HERON),
        ("t.csv", 'Result,Weight\nheron,"1,000"\notter,50', "d1050: 1..1000=heron / 1001..1050=otter"),
        ("t.md", "1. heron ^3\n2. otter", HERON),
        ("t.md", "1. heron ^3\n1. otter", HERON),
        ("t.md", "> [!note] Birds\n> 1. heron ^3\n> 2. otter", HERON),
        ("t.md", "1. heron ^3 %%or 2%%\n2. otter\n%%\n3. pike\n%%", HERON),
        ("t.csv", "Marsh,T\nelk,heron ^3\nowl,otter", HERON),
        ("t.csv", "Roll,Item,Weight\n1,rope,3\n2,nail,1", "d2: 1=rope (Weight: 3) / 2=nail (Weight: 1)"),
        ("t.txt", "# Common\n1-2 elk\n3 owl\n# Rare\n4 bat\n5 fox", "d5: 1..2=elk / 3=owl / 4=bat / 5=fox"),
        ("t.txt", "# Common.\nelk\nowl\n# Rare.\nbat\nfox", "d4: 1=elk / 2=owl / 3=bat / 4=fox"),
        ("t.txt", "Elk (1d4)\na\nb\nOwl (1d6)\nc", "d5: 1=Elk (1d4) / 2=a / 3=b / 4=Owl (1d6) / 5=c"),
    ],
)
def test_odds(file, text, expected):
    tables, problems = read(file, text)
    assert ([*tables.values()][-1], problems) == (expected, [])


@pytest.mark.parametrize(
    ("file", "text", "line", "words"),
    [
        ("t.csv", "Marsh\nHeron\nOtter\n\nMoor\nElk\nOwl", 5, "if it is a title"),
        ("t.md", "Marsh\n- heron\n- otter\nMoor\n- elk\n- owl", 4, "if it is a title"),
        ("t.txt", "# Marsh\nheron\notter\n\n# Moor\nelk\nowl", 5, "these lists are one table"),
        ("t.txt", "# Beasts\n## Marsh\n\n- heron\n- otter\n## Moor\n- elk\n- owl", 6, "are one table"),
        ("t.md", "## Birds (d2)\n1. heron ^3\n2. otter", 2, "is read as text"),
        ("t.csv", "Result,Frequency\nheron,common\notter,rare", 1, "does not hold odds"),
        ("t.csv", "heron,3\notter,1\npike,2", 1, "if the numbers are weights"),
        ("t.csv", "Result,Weight\nheron,9E+99\notter,1", 1, "limit of 10,000"),
    ],
)
def test_a_doubt_is_named(file, text, line, words):
    (problem,) = read(file, text)[1]
    assert problem.startswith(f"tables/{file}:{line}: ") and words in problem
