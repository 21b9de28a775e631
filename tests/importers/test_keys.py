"""Hex keys in every format: nothing is dropped, misplaced or revealed."""

import pytest

from hexkit.core.hexes import Layout
from hexkit.importers.markup import to_markdown
from hexkit.importers.reading import ImportedText
from hexkit.importers.vocabulary import NamedTerrain, read_terrain
from hexkit.render.prose import to_text
from hexkit.views.common import Prose
from tests.importers.support import Import, ods, xlsx

ROWS = [
    ["Do not sort"],
    ["HEX #", "Terrain", "Feature", "Description"],
    [101, "Forest", "Owl Barrow", "A wight."],
]
ROWS += [[102, "Swamp", "", "Eels."]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("k.csv", "Hex,Terrain,Name,Notes\n0101,Forest,Owl Barrow,A wight.\n0102,Swamp,,Eels."),
        ("k.csv", "0101,Forest,Owl Barrow,A wight.\n0102,Swamp,,Eels."),
        ("k.csv", "Feld;Gelände;Ort;Beschreibung\n0101;Forest;Owl Barrow;A wight.\n0102;Swamp;;Eels."),
        (
            "k.csv",
            "x;y;terrain;settlement;description\r\n1;1;forest;Owl Barrow;A wight.\r\n1;2;swamps;;Eels.",
        ),
        ("k.tsv", "hex_key\tBiome\tName\tText\n1.01\tForest\tOwl Barrow\tA wight.\n1.02\tSwamp\t-\tEels."),
        (
            "k.txt",
            "Hex\tTerrain\tName\tText\n101\tForest\tOwl Barrow\tA wight.\n102\tSwamp\t\tEels.".encode(
                "utf-16"
            ),
        ),
        ("k.xlsx", xlsx(ROWS)),
        ("k.ods", ods({"Prices": [["Rope", 2]], "Key": ROWS})),
        (
            "k.md",
            "|d2|x|\n|-|-|\n|1|a|\n\n"
            "|Hex|Terrain|Name|Text\n|-|-|-|-\n|0101|Forest|**Owl Barrow**|A wight.\n|0102|Swamp||Eels.",
        ),
        (
            "k.md",
            "# Key\n### Hex 0101 - Owl Barrow (Forest)\nA wight.\n"
            "### Hex 0102 - Swamp\n\nEels.\n## Appendix\nx",
        ),
        ("k.md", "## Owl Barrow [0101]\n**Terrain:** forest\nA wight.\n## 01.02\n- Terrain: swamp\n\nEels."),
        ("k.md", "- **0101 Forest: Owl Barrow.** A wight.\n- **0102: Swamp** Eels."),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_one_key_in_many_forms(tmp_path, name, content):
    made = Import(tmp_path, {name: content})
    assert made.terrain == {"0101": "forest", "0102": "swamp"}
    assert [(each.hex.number, each.name, each.gm) for each in made.geography.landmarks()] == [
        ("0101", "Owl Barrow", "A wight.")
    ]
    assert made.cell("0102").gm == "Eels."


def test_sentences_in_a_text_file_are_a_key_and_not_a_map(tmp_path):
    made = Import(
        tmp_path, {"k.txt": "0101 Forest witches keep a *secret* here.\n0102 Dragons sleep under the hill."}
    )
    assert set(made.terrain.values()) == {"unmapped"}
    assert made.cell("0101").gm == r"Forest witches keep a \*secret\* here."


def test_several_rows_for_a_hex_are_its_landmarks(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Name,Text\n0101,Cave,a\n0101,cave,b\n0101,,c\nXX,Lost,d\n,,e"})
    places = [(each.name, each.gm) for each in made.geography.landmarks()]
    assert places == [("Cave", "a"), ("cave (2)", "b"), ("Site 0101-1", "c")]
    assert "k.csv:5: no usable hex number\nXX | Lost | d" in made.notes
    assert "k.csv:6" in made.summary


def test_a_merged_hex_cell_counts_for_each_of_its_rows(tmp_path):
    merge = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    book = xlsx([["Hex", "Name"], [101, "Cave"], ["", "Tor"]], after=merge)
    assert Import(tmp_path, {"k.xlsx": book}).names("0101") == ["Cave", "Tor"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("k.csv", 'Hex,Name\n"0102, 0103",Tor'),
        ("k.md", "## Hexes 0102-0103: Tor"),
        ("k.md", "**0102/0103 Tor**"),
    ],
)
def test_an_entry_for_several_hexes_stands_in_the_first(tmp_path, name, content):
    made = Import(tmp_path, {name: content})
    assert list(made.terrain) == ["0102", "0103"]
    assert made.cell("0103").gm == "*See:* [[0102]]"


def test_paragraphs_that_open_with_a_hex(tmp_path):
    made = Import(tmp_path, {"k.md": "0101 Forest. A wight with\n1200 gp.\n\n0102 Old mill"})
    assert made.terrain["0101"] == "forest"
    assert [cell.gm for cell in made.geography.cells.values()] == ["A wight with\n1200 gp.", "Old mill"]


def test_other_columns_and_regions_are_kept(tmp_path):
    made = Import(tmp_path, {"k.csv": "Read me\nHex,Region,Text,Author\n0101,Fen,a,Jo\n0102,fen,[[FEN]],"})
    assert made.cell("0101").gm == "a\n\n*Author:* Jo"
    assert [(region.name, len(region.hexes)) for region in made.geography.regions.values()] == [("Fen", 2)]
    assert (made.campaign.gm, made.cell("0102").gm) == ("Read me", "[[FEN]]")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["5.02", "5.2", "5.21"], ["0502", "0520", "0521"]),
        (["5.2", "5.10"], ["0502", "0510"]),
        (["12", "102", "1203"], ["0012", "0102", "1203"]),
        (["999", '"1,001"'], ["0999", "1001"]),
        (["003104", "0399"], ["0399", "003104"]),
        (["A02", "A04", "B03", "B05"], ["0101", "0102", "0201", "0202"]),
        (["A1", "A2", "B1"], ["0101", "0102", "0201"]),
    ],
)
def test_hex_numbers(tmp_path, labels, expected):
    made = Import(tmp_path, {"k.csv": "Hex,Text\n" + "".join(f"{label},x\n" for label in labels)})
    assert [hex.number for hex, cell in made.geography.cells.items() if cell.gm] == expected


def test_rows_in_twos_keep_their_neighbours(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Text\nA02,[[B03]]\nA04,x\nB03,x\nB05,x"})
    near = made.geography.neighbours(made.cell("0102").hex)
    assert sorted(made.geography.cells[hex].name for hex in near) == ["A02", "B03", "B05"]
    assert made.geography.maps["main"].layout == Layout(odd_shifted=False)
    assert made.cell("0101").gm == "[[0201|B03]]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("swamp Forest ", NamedTerrain("swamp")),
        ("Plains, Imperial Highway", NamedTerrain("plains")),
        ("Mountain", NamedTerrain("mountains")),
        ("Hot desert", NamedTerrain("desert")),
        ("Starfruit Forest", NamedTerrain("Starfruit Forest", "forest")),
        ("Arcane Sink", NamedTerrain("Arcane Sink", "plains")),
        ("Forest (the lich is here)", NamedTerrain("forest")),
        ("Hills that hide the tomb of the lich", NamedTerrain("hills")),
        ("Goblin lair", None),
    ],
)
def test_terrain(text, expected):
    assert read_terrain(text) == expected


def test_links_that_lead_somewhere_stay_and_the_rest_become_text(tmp_path):
    key = "Hex,Name,Text\n0101,Owl Barrow,[[owl barrow]] [[102]] [[0909]] [[Nobody]]\n0102,,x"
    assert Import(tmp_path / "a", {"k.csv": key}).cell("0101").landmarks[0].gm == (
        "[[owl barrow]] [[0102|102]] 0909 Nobody"
    )
    made = Import(tmp_path / "b", {"k.md": "## 0101\n**Big** ![map](a.png) [[Gone|him]] [[0101]]"})
    assert made.cell("0101").gm == "**Big** map (picture: a.png) him [[0101]]"


@pytest.mark.parametrize(
    "text",
    [
        *("<b>x</b>", "2*3 and 4*5", "1. First", "# of orcs", "- dash", "> 3", "_a_ b_c", "`x`", "a\\b\\*"),
        *(
            "![p](x.png)",
            "[a](b)",
            "&amp; & <http://x.org>",
            "~~no~~",
            "---",
            "===",
            "{{ 7*7 }}",
            "Łódź 東京",
        ),
        "100%% sure <!-- aside -->",
    ],
)
def test_text_prints_as_it_was_typed(text):
    assert to_text(Prose(to_markdown([ImportedText(text)], lambda target: None))) == text


def test_a_hex_with_words_after_it_is_placed_and_keeps_them(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Name\n0101a,Well\n0101b,Gate\n0102 (north shore),Hut"})
    assert (made.names("0101"), made.names("0102")) == (["Well", "Gate"], ["Hut"])
    assert "north shore" in made.cell("0102").landmarks[0].gm


def test_any_of_several_place_columns_names_a_landmark(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Settlement,Feature\n0101,Eelby,Well\n0102,,Cave"})
    assert (made.names("0101"), made.names("0102")) == (["Eelby"], ["Cave"])
    assert "Well" in made.cell("0101").landmarks[0].gm


def test_a_lost_zero_is_restored_with_no_row_below_ten_to_show_it(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Name\n5.19,A\n5.2,B\n5.21,C"})
    assert made.names("0520") == ["B"]


def test_rows_that_were_never_padded_keep_their_numbers(tmp_path):
    made = Import(tmp_path, {"k.csv": "Hex,Name\n5.1,A\n5.7,B\n5.12,C"})
    assert made.names("0501") == ["A"]


def test_a_guessed_hex_column_is_in_the_summary(tmp_path):
    assert 'The column "Feld" holds' in Import(tmp_path, {"k.csv": "Feld,Ort\n0101,A\n0102,B"}).summary


def test_w_for_with_is_no_part_of_a_terrain():
    assert read_terrain("Forest w/ cultist camp") == NamedTerrain("forest")


def test_text_mapper_terrain_may_have_capitals(tmp_path):
    made = Import(tmp_path, {"m.txt": '0101 Forest\n0102 Swamp "Eelby"'})
    assert (made.terrain, made.names("0102")) == ({"0101": "forest", "0102": "swamp"}, ["Eelby"])
