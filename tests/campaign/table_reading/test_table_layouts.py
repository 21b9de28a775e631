"""Every layout and spelling of a roll table gives the rows that its author meant."""

from fractions import Fraction

import pytest

from hexkit.campaign.table_reading import read_table, read_table_file, tell_apart
from hexkit.core.problems import Problems, Where


def shown(table):
    rows = (f"{row.low}{f'..{row.high}' * (row.high != row.low)}={row.text}" for row in table.rows)
    return f"{table.dice}: {' / '.join(rows)}"


def read(file, text):
    problems = Problems()
    tables = read_table_file(f"tables/{file}", text, problems)
    return {table.name: shown(table) for table in tables}, [str(problem) for problem in problems.all()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3 2d6 goblins\n4-5 wolves\n6   [open]", "d6: 1..3=2d6 goblins / 4..5=wolves / 6=[open]"),
        ("2d6 goblins\n3 wolves\nA bear", "d3: 1=2d6 goblins / 2=3 wolves / 3=A bear"),
        ("A bear\n2 wolves\n3 rats\nAn owl", "d4: 1=A bear / 2=2 wolves / 3=3 rats / 4=An owl"),
        ("2-in-6 chance of rain\n1-in-6 snow", "d2: 1=2-in-6 chance of rain / 2=1-in-6 snow"),
        ("- 2-8 wolves\n- 3-18 orcs", "d2: 1=2-8 wolves / 2=3-18 orcs"),
        ("1d6\n2d6\n3d6", "d3: 1=1d6 / 2=2d6 / 3=3d6"),
        ("10\n20\n50", "d3: 1=10 / 2=20 / 3=50"),
        ("d2\nrain\nsnow", "d2: 1=rain / 2=snow"),
        ("2d4 elk\n2d6 rats\n1 ogre\n2 imps", "d4: 1=2d4 elk / 2=2d6 rats / 3=1 ogre / 4=2 imps"),
        ("Moor Encounters\nelk\nowl", "d2: 1=elk / 2=owl"),
        ("1\nElk\n2\nOwl\n3\nFox", "d3: 1=Elk / 2=Owl / 3=Fox"),
        ("| 1 | a |\n| 2 | b |", "d2: 1=a / 2=b"),
        ("Check 1d6 each watch, and then roll here\n1-4 a\n5-8 b", "d8: 1..4=a / 5..8=b"),
        ("2 wolves", "d1: 1=2 wolves"),
        ("1-6 wolves", "d6: 1..6=wolves"),
        ("# a note\n2-6 a\n\n7-12 b", "2d6: 2..6=a / 7..12=b"),
        ("3-9 a\n10-18 b", "3d6: 3..9=a / 10..18=b"),
        ("11-15 a\n16-21 b\n22-66 c", "d66: 11..15=a / 16..21=b / 22..66=c"),
        ("11-48 a\n51-88 b", "d88: 11..48=a / 51..88=b"),
        ("01–07 a\n08-96 b\n97-00 c", "d100: 1..7=a / 8..96=b / 97..100=c"),
        ("01-99 a\n00 b", "d100: 1..99=a / 100=b"),
        ("1-98 a\n99 b\n0 c", "d100: 1..98=a / 99=b / 100=c"),
        ("00 a\n01-99 b", "d100: 0=a / 1..99=b"),
        ("d%\n00-49 a\n50-99 b", "d%: 0..49=a / 50..99=b"),
        ("1-10 a\n11,12 b", "d12: 1..10=a / 11..12=b"),
        ("1,3 a\n2, 4 b", "d4: 1=a / 2=b / 3=a / 4=b"),
        ("**1** a\n2. b\n3) c\n4: d\n**5.** e\n**6 f**", "d6: 1=a / 2=b / 3=c / 4=d / 5=e / 6=**f**"),
        ("1. a\n1. b\n1. c", "d3: 1=a / 2=b / 3=c"),
        ("1-11 - a\n12-15 - b\n16 - 4 rats", "d16: 1..11=a / 12..15=b / 16=4 rats"),
        ("1 - 3 rats\n4 - 6 bats", "d6: 1..3=rats / 4..6=bats"),
        ("d10-8\n-7 - -1 a\n0 b\n1-2 c", "d10-8: -7..-1=a / 0=b / 1..2=c"),
        ("2d6\n2 or less a\n3-10 b\n11+ c", "2d6: 2=a / 3..10=b / 11..12=c"),
        ("2D6+2\n4-9 a\n10-14 b", "2d6+2: 4..9=a / 10..14=b"),
        ("d4-1\n0 a\n1-3 b", "d4-1: 0=a / 1..3=b"),
        ("D10x20\n20-100 a\n120-200 b", "d10×20: 20..100=a / 120..200=b"),
        ("dice: 1d100\n1-50 a\n51-100 b", "1d100: 1..50=a / 51..100=b"),
        ("1 a\n2 b\n3 c\n4 3-36 goats", "d4: 1=a / 2=b / 3=c / 4=3-36 goats"),
        (
            "1 Wolf   4 Elk\n2 Bear   5 Owl\n3 Boar   6 Fox",
            "d6: 1=Wolf / 2=Bear / 3=Boar / 4=Elk / 5=Owl / 6=Fox",
        ),
        ("| d2 | Thing |\n|--|--|\n| 1 | a |\n| 2 | b |", "d2: 1=a / 2=b"),
        (
            "MOOR ENCOUNTERS\nd4 Thing\n1 A drover who has mislaid some\n30 head of cattle.\n"
            "2 A cairn, raised over the bones of\n3 kings.\n3 A tinker with a cart that is full\nof pans.\n"
            "4 A gibbet that has been hung with\n12 Crows.",
            "d4: 1=A drover who has mislaid some 30 head of cattle."
            " / 2=A cairn, raised over the bones of 3 kings."
            " / 3=A tinker with a cart that is full of pans. / 4=A gibbet that has been hung with 12 Crows.",
        ),
    ],
)
def test_text(text, expected):
    assert read("t.txt", text) == ({"t": expected}, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('d4,Result\n1-3,a\n4,"b, c"', {"t": "d4: 1..3=a / 4=b, c"}),
        ("1,wolves, with cubs\n2,a bear", {"t": "d2: 1=wolves, with cubs / 2=a bear"}),
        ("Moor;\n\nRoll;Result\n1.0;a, b\n2.0;c, d\n;", {"t": "d2: 1=a, b / 2=c, d"}),
        ('1\t"Run!" he cries\n2\tb', {"t": 'd2: 1="Run!" he cries / 2=b'}),
        ("a bear\nwolves, with cubs\nan owl", {"t": "d3: 1=a bear / 2=wolves, with cubs / 3=an owl"}),
        ("Encounter\na\nb", {"t": "d2: 1=a / 2=b"}),
        ("d2,Fen,Moor\n1,a,b\n2,c,d", {"Fen": "d2: 1=a / 2=c", "Moor": "d2: 1=b / 2=d"}),
        ("d2,Low,High\n1,1,10\n2,2,20", {"Low": "d2: 1=1 / 2=2", "High": "d2: 1=10 / 2=20"}),
        ("Fen,Moor\na,b\nc,", {"Fen": "d2: 1=a / 2=c", "Moor": "d1: 1=b"}),
        (
            "Creature,Fen,Moor\nelk,—,1-2\neel,1-5,—\nowl,6,3-4",
            {"Fen": "d6: 1..5=eel / 6=owl", "Moor": "d4: 1..2=elk / 3..4=owl"},
        ),
        (
            "Fen,Moor,Creature\n-,1-2,elk\n1-5,-,eel\n6,3-4,owl",
            {"Fen": "d6: 1..5=eel / 6=owl", "Moor": "d4: 1..2=elk / 3..4=owl"},
        ),
        ("d4,Thing,d4,Thing\n1,a,3,c\n2,b,4,d", {"t": "d4: 1=a / 2=b / 3=c / 4=d"}),
        ("1,a,,3,c\n2,b,,,", {"t": "d3: 1=a / 2=b / 3=c"}),
        ("d2,Fen,d3,Moor\n1,a,1-2,c\n2,b,3,d", {"Fen": "d2: 1=a / 2=b", "Moor": "d3: 1..2=c / 3=d"}),
        (
            "d2,Creature,No.,HD,Notes\n1,rats,2d6,1,Hungry\n2,ogre,1,2,",
            {"t": "d2: 1=2d6 rats (HD: 1): Hungry / 2=1 ogre (HD: 2)"},
        ),
        ("Result,Weight\na,3\nb,1", {"t": "d4: 1..3=a / 4=b"}),
        ("Min,Max,Result\n1,3,a\n4,,b", {"t": "d4: 1..3=a / 4=b"}),
        ("wolves, hungry\neels, big", {"t": "d2: 1=wolves, hungry / 2=eels, big"}),
        ("2d6,Mood\n3-,a\n4+,b", {"t": "2d6: 2..3=a / 4..12=b"}),
        ("Result,d4\na,1-3\nb,4", {"t": "d4: 1..3=a / 4=b"}),
    ],
)
def test_sheet(text, expected):
    assert read("t.csv", text) == (expected, [])


def test_markdown_tables_are_named_by_heading_and_the_rest_is_passed_over():
    text = (
        "---\ntitle: x\n---\n# Moor\nProse with [brackets].\n\n1. First do this\n2. Then that\n\n"
        "## Day\n|**d2**|Thing\n|-|-\n|**1**|a \\| b\n|**2**|c\n\n"
        "## Prices\n| Level | XP |\n|---|---|\n| 1 | 0 |\n| 2 | 2000 |\n\n"
        "## The d20 test\n- Roll high\n- Add a bonus\n\n"
        "| Die | Average |\n|-|-|\n| d6 | 3.5 |\n| d8 | 4.5 |\n\n"
        "## Rumours (d2)\n\n1. x\n2. y\n\nMore prose.\n"
        "# Fen\n## Day\n`dice: 1d2` | Thing\n--|--\n1-2 | eels\n"
    )
    expected = {"Moor Day": "d2: 1=a | b / 2=c", "Rumours": "d2: 1=x / 2=y", "Fen Day": "1d2: 1..2=eels"}
    assert read("t.md", text) == (expected, [])


def test_markdown_lists_are_tables_where_nothing_else_is():
    assert read("t.md", "# A\n- x\n- y\n# B\n1. p\n2. q\n") == (
        {"A": "d2: 1=x / 2=y", "B": "d2: 1=p / 2=q"},
        [],
    )
    assert read("t.md", "# A\nx\ny\n") == ({"t": "d2: 1=x / 2=y"}, [])


def test_a_column_that_two_files_share_takes_the_name_of_its_file():
    problems = Problems()
    tables = [
        *read_table_file("tables/day.csv", "d1,Fen,Moor\n1,a,b", problems),
        *read_table_file("tables/night.csv", "d1,Fen,Sea\n1,a,b", problems),
    ]
    assert [table.name for table in tell_apart(tables)] == ["day Fen", "Moor", "night Fen", "Sea"]


@pytest.mark.parametrize(
    ("file", "text", "line", "words"),
    [
        ("t.txt", "1-2 a\n4-6 b", 2, 'error: table "t": no row for 3 on d6'),
        ("t.txt", "1 a\n2 b\n4 c\n5 d", 3, "no row for 3"),
        ("t.txt", "1-3 a\n3-6 b", 2, '3 overlaps the row "a"'),
        (
            "t.txt",
            "d4\n1 A very long row with no full stop\n2 Another long row with no stop\n2 Twice\n3-4 d",
            4,
            "2 overlaps",
        ),
        ("t.txt", "d6\n1-5 a\n6-7 b", 3, "6-7 is outside d6"),
        ("t.txt", "d8 Thing\n1-5 a\n6 b", 3, "no row for 7-8"),
        ("t.txt", "11-36 a\n41-65 b", 2, "no row for 66"),
        ("t.txt", "01-50 a\n51-99 b", 2, "no row for 100"),
        ("t.txt", "2 a\n3-6 b", 1, "no usual die runs from 2 to 6"),
        ("t.txt", "1-2 a\n6-3 b", 2, "runs backwards"),
        ("t.txt", "1 a\n2\n3 c", 2, "row 2 has no text"),
        ("t.txt", "1 a\n2 b\nWolves\n3 c", 3, "warning"),
        ("t.txt", "On the Moor\n\nelk\nowl\nfox", 1, "if it is a title"),
        ("t.md", "d2 A\n1 a\n2 b\nd2 B\n1 c\n2 d", 4, "a second table starts here"),
        ("t.txt", "d6\na\nb", 1, "d6 has 6 results but there are 2 rows"),
        ("t.txt", "1-999999 a", 1, "limit of 10,000"),
        ("t.txt", "03-Jan a\n4 b\n5 c\n6 d", 1, "is a date"),
        ("t.csv", "d6,Thing\n1-3,a\n,b\n4-6,c", 3, '"b" has no number'),
        ("t.csv", "d6,Thing\n1-3,a\n4-x,b\n5-6,c", 3, "not a number or a range"),
        ("t.md", "text\n\n|d6|Thing|\n|-|-|\n|1-2|a|\n|4-6|b|", 6, "no row for 3"),
        *(
            ("t.csv", f"d6,Thing\n{date},a\n4,b\n5,c\n6,d", 2, f'"{date}" is a date: a spreadsheet')
            for date in ("3-Jan", "Jan-03", "1/3/2027", "2027-01-03", "03.01.2027", "03. Jan", "46390")
        ),
    ],
)
def test_a_fault_has_one_message_on_its_line(file, text, line, words):
    tables, problems = read(file, text)
    assert list(tables) == ["t"]
    assert len(problems) == 1
    assert problems[0].startswith(f"tables/{file}:{line}: ")
    assert words in problems[0]


def test_a_string_counts_lines_within_its_own_text():
    where = Where("campaign.toml", ("tables", "fen"))
    table = read_table("fen", "\n2-6 a\n7 b\n8-12 c\n", where, Problems())
    assert [row.where for row in table.rows] == [where.on_line(n) for n in (2, 3, 4)]
    assert table.odds() == [Fraction(15, 36), Fraction(6, 36), Fraction(15, 36)]


CHAPTER = """---
title: Crossing the Fen
order: 4
---

# Crossing the Fen

A day has three **legs**. See [boats](https://example.org/boats/#punts), and roll 1d6 at dawn.

## The Sky

#### Weather

|**d2**|**Thaw**|**Frost**|
|:--:|:--:|:--:|
|**1**|Drizzle|Sleet|
|**2**|Mist|Snow|

## Going

|**Ground**|**Delay**|**Odds of Straying**|
|--|--|--|
|Causeway|None|None|
|Reeds|+1 leg|2-in-6|

### At Night

- Each leg takes twice as long.
- A lamp burns for 3 legs.

#### Straying

Roll for the way that they drift.

|**d3**|**Direction**|
|--|--|
|**1**|N|
|**2**|SE|
|**3**|SW|

## Fen Events

### Order of a Leg

1. Say what is in sight.
2. The party chooses.
3. Roll below.

### Fen Events

|**d2**|**Result**|**Effect**|
|--|--|--|
|**1**|Leak|Bail for a leg.|
|**2**|Lights|They lead north.|
"""


def test_a_chapter_of_rules_gives_only_its_roll_tables():
    assert read("fen.md", CHAPTER) == (
        {
            "Thaw": "d2: 1=Drizzle / 2=Mist",
            "Frost": "d2: 1=Sleet / 2=Snow",
            "Straying": "d3: 1=N / 2=SE / 3=SW",
            "Fen Events": "d2: 1=Leak: Bail for a leg. / 2=Lights: They lead north.",
        },
        [],
    )


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("t.txt", "01-05 a\n06-00 b", {"t": "d100: 1..5=a / 6..100=b"}),
        ("t.txt", "d10\n01-05 a\n06-00 b", {"t": "d10: 1..5=a / 6..10=b"}),
        ("t.md", "- Beasts\n  - elk\n  - owl", {"t": "d2: 1=elk / 2=owl"}),
        ("t.md", "| | |\n|-|-|\n| elk | 1-3 |\n| owl | 4-6 |", {"t": "d6: 1..3=elk / 4..6=owl"}),
        ("t.txt", "01-90% a\n91-00% b", {"t": "d100: 1..90=a / 91..100=b"}),
        (
            "t.txt",
            "50% chance of rain\n50% chance of snow",
            {"t": "d2: 1=50% chance of rain / 2=50% chance of snow"},
        ),
        ("t.txt", "1) elk, 2) owl, 3) fox", {"t": "d3: 1=elk / 2=owl / 3=fox"}),
        ("t.txt", "d3 Thing\n1\nElk\n2\n3 owls\n3\nFox", {"t": "d3: 1=Elk / 2=3 owls / 3=Fox"}),
        ("t.csv", "Chance,Result\n90%,a\n10%,b", {"t": "d100: 1..90=a / 91..100=b"}),
        (
            "t.csv",
            "d2,Moor,No.,Fen,No.\n1,elk,2d6,eels,1d4\n2,owls,1d2,toads,3",
            {"Moor": "d2: 1=2d6 elk / 2=1d2 owls", "Fen": "d2: 1=1d4 eels / 2=3 toads"},
        ),
        (
            "t.csv",
            "d2,No.,Moor,No.,Fen\n1,2d6,elk,1d4,eels\n2,1d2,owls,1d8,toads",
            {"Moor": "d2: 1=2d6 elk / 2=1d2 owls", "Fen": "d2: 1=1d4 eels / 2=1d8 toads"},
        ),
        (
            "t.md",
            "1. Elk\n2. Owl\n   - angry\n   - sad\n3. Fox",
            {"t": "d3: 1=Elk / 2=Owl (angry; sad) / 3=Fox"},
        ),
        ("t.md", "| | |\n|-|-|\n| **d4** | **Result** |\n| 1-3 | a |\n| 4 | b |", {"t": "d4: 1..3=a / 4=b"}),
    ],
)
def test_layouts_whose_odds_or_rows_are_easily_misread(file, text, expected):
    assert read(file, text) == (expected, [])


def test_the_advice_on_counts_that_look_like_row_numbers_works():
    _, (problem,) = read("t.txt", "- 3 wolves\n- 2 cats")
    assert 'like "1. 3 wolves"' in problem
    assert read("t.txt", "1. 3 wolves\n2. 2 cats") == ({"t": "d2: 1=3 wolves / 2=2 cats"}, [])
