"""The generator's tables: every row that ships, and a GM's own laid over them."""

import re
import tomllib

import pytest

from hexkit.core.icons import LANDMARK_ICONS
from hexkit.core.rolls import Rolls
from hexkit.generate.dealing import Dealer
from hexkit.generate.filling import Card, Known, Scope
from hexkit.generate.library import read_library
from hexkit.rules import registry
from tests.support import hexkit, read_files

GIVEN = "base goal other rival us home beyond errand elder local kind"
SECRET = re.compile(r"\$(near|yonder|lead|prize|seat|foe|goal|base|us)\b")
each_rule_set = pytest.mark.parametrize("rules", list(registry.RULE_SETS))


@each_rule_set
def test_every_part_of_every_row_fills_in(rules):
    library = read_library(rules)
    dealer = Dealer(library, Rolls(1))
    for name, entries in library.tables.items():
        for entry in entries if rules in ("none", "troika") else [each for each in entries if each.layer]:
            scope = Scope(dealer, tags=["forest", "town"])
            scope.in_play = True
            scope.facts |= {word: Known("band", name="Ashby", prize="a cup") for word in GIVEN.split()}
            scope.facts["town"] = Known("Ashby", name="Ashby")
            for field in ("", *entry.fields):
                text = Card(entry, scope).sentences(field)
                assert text and not re.search(r"[${}|]|::|  |[a-z]\.\.|\b(the the|a a)\b", text), (name, text)


@each_rule_set
def test_places_have_real_icons_and_keep_their_secrets_from_the_players(rules):
    for entries in read_library(rules).tables.values():
        for entry in entries:
            icon = entry.fields.get("looks", "marker").split()[0]
            assert icon in LANDMARK_ICONS or icon.startswith("$"), entry
            for field in ("look", "sign", "mark", "players"):
                assert not SECRET.search(entry.fields.get(field, "").replace("head of $us", "")), entry


def test_a_name_that_is_taken_gets_a_namesake():
    scope = Scope(Dealer(read_library("none"), Rolls(1)))
    names = [scope.write("the well").name() for _ in range(3000)]
    assert names[0] == "The Well" and len(set(names)) == 3000
    assert all(name.startswith("The Well") and len(name) < 60 for name in names)


def test_facts_stay_the_same_and_the_grammar_follows_them():
    own = {"generator/only beast.txt": b"ogre :: food: eels", "generator/was.txt": b"$beast"}
    scope = Scope(Dealer(read_library("none", own), Rolls(1)))
    text = scope.write("a $beast eats. the $beast likes $beast.food. // [1d1+2] remain.").sentences()
    assert text == "An ogre eats. The ogre likes eels.\n\nThree remain."


def made_with(tmp_path, files, *options):
    (tmp_path / "mine").mkdir()
    for name, text in files.items():
        (tmp_path / "mine" / name).write_text(text)
    return hexkit("new", tmp_path / "game", "--seed", 1, "--tables", tmp_path / "mine", *options)


def landmarks(tmp_path):
    assert hexkit("check", tmp_path / "game", "--strict").exit_code == 0
    key = tomllib.loads((tmp_path / "game/key/landmarks.toml").read_text(encoding="utf-8"))["hex"]
    return [mark for hex in key.values() for mark in hex["landmarks"]]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("landmark.txt", "The Glass Goose\nThe Tin Duck"),
        ("Landmark.csv", "d2,Result\r\n1,The Glass Goose\r\n2,The Tin Duck\r\n"),
        ("ours.md", "# Ours\n\n## Landmark\n\n- The Glass Goose\n"),
        (
            "ours.md",
            "## landmark (d4)\n\n| d4 | Result |\n|---|---|\n| 1-3 | The Glass Goose |\n| 4 | A Duck |\n",
        ),
    ],
)
def test_a_table_file_adds_rows_which_come_first(tmp_path, file, text):
    assert made_with(tmp_path, {file: text}).exit_code == 0
    names = [mark["name"] for mark in landmarks(tmp_path)]
    assert "The Glass Goose" in names and sum("Goose" in name or "Duck" in name for name in names) <= 5
    assert (tmp_path / "game/generator" / file).read_bytes() == (tmp_path / "mine" / file).read_bytes()


def test_only_replaces_a_table_in_new_and_in_stock(tmp_path):
    row = "[colour] tower :: looks: tower :: gm: A wizard who hates $town."
    made_with(tmp_path, {"only-landmark.txt": row, "only dungeon.txt": row, "colour.txt": "red\nblue"})
    marks = [mark for mark in landmarks(tmp_path) if "seat of" not in mark["gm"]]
    assert len(marks) > 15 and all(re.match("(Red|Blue) Tower", mark["name"]) for mark in marks)
    assert hexkit("stock", tmp_path / "game").exit_code == 0


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"landmarks.txt": "A\nB"},
            'landmarks.txt:1: error: unknown generator table "landmarks" (did you mean',
        ),
        (
            {"landmark.txt": "A\nB :: gm: [nonesuch]"},
            'landmark.txt:2: error: unknown generator table "nonesuch"',
        ),
        ({"landmark.txt": "A :: a tower"}, '"a tower" has no label'),
        ({"only-saint.txt": "[saint] [saint]"}, "saint.txt:1: error: this row leads"),
        ({"only-saint.txt": "$saint"}, "saint.txt:1: error: this row leads"),
        ({"landmark.txt": "A :: looks: banana"}, 'landmark.txt:1: error: unknown icon "banana"'),
        ({"landmark.txt": "A :: gm: See [[Nowhere]]."}, "Nowhere"),
        ({"landmark.txt": ""}, "landmark.txt"),
    ],
)
def test_a_bad_table_is_named_and_makes_nothing(tmp_path, files, message):
    result = made_with(tmp_path, files)
    assert result.exit_code == 1 and message in result.output, result.output
    assert not (tmp_path / "game").exists() or not read_files(tmp_path / "game")


DOCUMENTED = """landmark curiosity was fate room snare oddity strife trade job band pack dead brute faction scheme man
woman surname place saint prize find traveller"""


@pytest.mark.parametrize("table", DOCUMENTED.split())
def test_each_table_in_the_manual_may_be_replaced_by_bare_rows(tmp_path, table):
    (tmp_path / f"only-{table}.txt").write_text("zork\nblorb\n")
    options = "--seed", 1, "--size", "9x9", "--rules", "none", "--tables", tmp_path / f"only-{table}.txt"
    for result in hexkit("new", tmp_path / "game", *options), hexkit("check", tmp_path / "game", "--strict"):
        assert result.exit_code == 0, result.output
