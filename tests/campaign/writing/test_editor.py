import copy
import difflib
import random
import re
import tomllib
from pathlib import Path

import pytest

from hexkit.campaign.writing.editor import TomlEditor
from hexkit.campaign.writing.new_toml import Commented, Inline, document_text
from hexkit.campaign.writing.painting import paint
from hexkit.campaign.writing.saving import Change, ChangedMeanwhile, save
from hexkit.core.hexes import parse_hex
from hexkit.core.problems import InputError

AWKWARD = """\
# top
title   = 'Fen' # the title
party.start = "0101"
when = 2027-01-09 10:00:00

[[key.0101.landmarks]] # first
  name = "A [b] # c"
  gm = '''
# not a comment
[nor.a.heading]'''

# about the map
[map]
roads = [
  "0000 0100", # old
  "0100 0101"  # new
]
legend = { a.b = 1, "c d" = [1, [2, 3], {e = true}], f = {} }

[[key.0101.landmarks]]
name = "B"
[key.0101.landmarks.door]
locked = false

[key."02 02"]
gm = \"\"\"
One \\"quoted\\" line.
Two.
\"\"\"
[map.more]
last = []"""
VALUES = [7, True, "plain", 'a "b"', "c\\d'", 'two\nlines"', "'''\n\"\"\"\\", "\né ☃", [], ["x", "y"]]
VALUES += [{"p": 1, "q": {"r": "s"}}, [{"name": "n"}, {"name": "m"}]]
RELEASED = Path(__file__).parents[2] / "released/tallow-vale/key/4-fug.toml"


def edited(text, *edits):
    editor = TomlEditor("file.toml", text.encode())
    for method, *arguments in edits:
        getattr(editor, method)(*arguments)
    return editor.to_bytes().decode()


def places(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(item, (*path, key))


def filled(value):
    """A table or list with nothing in it is as good as none."""
    if isinstance(value, list):
        return [kept for item in value if (kept := filled(item)) not in ({}, [])]
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := filled(item)) not in ({}, [])}
    return value


def changed_blocks(before, after):
    matcher = difflib.SequenceMatcher(None, before.splitlines(), after.splitlines(), autojunk=False)
    return sum(kind != "equal" for kind, *_ in matcher.get_opcodes())


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_do_to_the_file_what_they_do_to_its_data(seed):
    dice = random.Random(seed)
    text = RELEASED.read_text(encoding="utf-8").replace("[hex.", "[key.") if seed % 5 == 0 else AWKWARD
    line_end, encoding = dice.choice(["\n", "\r\n", "\r"]), dice.choice(["utf-8", "utf-8-sig", "utf-16"])
    editor = TomlEditor("file.toml", text.replace("\n", line_end).encode(encoding))
    for step in range(25):
        data = tomllib.loads(text)
        path, old = dice.choice(list(places(data))[1:])
        parent, value = dict(places(data))[path[:-1]], copy.deepcopy(dice.choice(VALUES))
        action = dice.choice(["set", "add", "add", "remove", "rename"])
        if isinstance(parent, list) and isinstance(old, dict):
            value = {"name": value}
        if action == "add" and isinstance(old, dict):
            editor.set((*path, f"new {step}"), value)
            old[f"new {step}"] = value
        elif action == "add" and isinstance(old, list):
            editor.append(path, {"name": value})
            old.append({"name": value})
        elif action == "remove":
            editor.remove(path)
            del parent[path[-1]]
        elif action == "rename" and isinstance(parent, dict):
            editor.rename(path, f"named {step}")
            parent[f"named {step}"] = parent.pop(path[-1])
        elif not isinstance(old, list):
            action = "set"
            editor.set(path, value)
            parent[path[-1]] = value
        saved = editor.to_bytes()
        assert saved.decode(encoding).encode(encoding) == saved
        assert set(re.findall("\r\n?|\n", saved.decode(encoding))) == {line_end}
        before, text = text, saved.decode(encoding).replace(line_end, "\n")
        assert filled(tomllib.loads(text)) == filled(data), (action, path, value)
        if action in ("add", "rename") and isinstance(old, dict | list):
            assert all(comment in text for comment in re.findall("# [a-z ]+$", before, re.M))
        if not isinstance(old, dict | list) and "\n" not in f"{old}{value}" and before.count("\n") > 9:
            assert changed_blocks(before, text) <= 1


def test_an_edit_and_its_opposite_give_the_same_bytes():
    text = AWKWARD + "\n"
    for path, old in places(tomllib.loads(text)):
        if isinstance(old, str):
            assert edited(text, ("set", path, old + " more"), ("set", path, old)) == text
        elif isinstance(old, dict) and old and path not in [("key",), ("key", "0101")]:
            for value in 1, {"a": "b"}:
                assert edited(text, ("set", (*path, "new"), value), ("remove", (*path, "new"))) == text


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ('[Hex."3,4"]\nGM = "a" # b\n', ("set", ("hex", "0304", "gm"), "c"), '[Hex."3,4"]\nGM = "c" # b\n'),
        ("[hex.03.04]\ngm   = 1\n", ("set", ("hex", "0304", "a"), 2), "[hex.03.04]\ngm   = 1\na    = 2\n"),
        ('[hex]\n0101 = "a"\n', ("set", ("hex", "0101", "gm"), "b"), '[hex]\n0101 = "b"\n'),
        (
            '[hex]\n0101 = "a" # b\n0102 = "c"\n',
            ("append", ("hex", "0101", "landmarks"), {"name": "d"}),
            '[hex]\n0101.gm = "a" # b\n0102 = "c"\n\n[[hex.0101.landmarks]]\nname = "d"\n',
        ),
        ('roads = "a"\n', ("append", ("roads",), "b"), 'roads = ["a", "b"]\n'),
        ("[a]\nb = 1\n", ("append", ("a",), {"b": 2}), "[[a]]\nb = 1\n\n[[a]]\nb = 2\n"),
        ("[t]\na = { b = 1 }\n", ("set", ("t", "c"), {"d": 2}), "[t]\na = { b = 1 }\nc = { d = 2 }\n"),
        ("# c\n[[a.b]]\n", ("set", ("a", "d"), 1), "[a]\nd = 1\n\n# c\n[[a.b]]\n"),
        ("a = [\n 1, # b\n 2, # c\n]\n", ("set", ("a",), [2]), "a = [\n 2, # c\n]\n"),
        ("a = {\n b = 1, # c\n}\n", ("set", ("a", "d"), 2), "a = {\n b = 1, # c\n d = 2,\n}\n"),
    ],
)
def test_edits_follow_the_way_that_the_file_is_written(before, edit, after):
    assert edited(before, edit) == after


def test_a_windows_file_keeps_its_encoding_while_that_holds_the_text():
    editor = TomlEditor("file.toml", 'a = "café"\n'.encode("cp1252"))
    editor.set(("b",), "é")
    assert editor.to_bytes() == 'a = "café"\nb = "é"\n'.encode("cp1252")
    editor.set(("b",), "☃")
    assert editor.to_bytes() == 'a = "café"\nb = "☃"\n'.encode()


def test_a_broken_file_and_a_taken_name_are_refused():
    with pytest.raises(InputError, match=r"file\.toml:1"):
        edited("a = [")
    with pytest.raises(InputError, match="no table"):
        edited("a = 1", ("set", ("a", "b"), 2))
    with pytest.raises(InputError, match="already has"):
        edited("a = 1\nB = 2", ("rename", ("a",), "b"))


def test_new_toml_is_laid_out_for_people():
    document = {"seed": Commented("x", "secret"), "hex": {"0101": {"gm": "a\nb\n", "more": Inline(c=1)}}}
    assert (
        document_text(document)
        == 'seed = "x"  # secret\n\n[hex.0101]\ngm   = """\na\nb\n"""\nmore = { c = 1 }\n'
    )


def painted(text, terrain):
    editor = TomlEditor("file.toml", text.encode())
    paint(editor, {parse_hex(number): name for number, name in terrain.items()})
    return editor.to_bytes().decode()


def test_painting_keeps_rulers_and_grows_them():
    head = '[map]\nfirst = "{}"\nlow_columns = "even"\ngrid = """\n'.format
    text = head("0101") + '#   01 02\n01:  .  F\n# the coast\n02:  ~  ~\n"""\n'
    assert painted(text, {"0201": "hills"}) == text.replace(" F", " H")
    assert painted(text, {"0000": "bog", "0303": "forest", "0102": None}) == head("0000") + (
        "#   00 01 02 03\n00:  B  -  -  -\n01:  -  .  F  -\n# the coast\n02:  -  -  ~  -\n03:  -  -  -  F\n"
        '"""\nlegend = { B = "bog" }\n'
    )


def test_painting_keeps_commas_and_the_legend():
    text = '[map]\ngrid = "F,."\nlegend = { F = "farmland" }\n'
    assert painted(text, {"0100": "forest", "0200": "farmland"}) == (
        '[map]\ngrid = "F,Fo,F"\nlegend = { F = "farmland", Fo = "forest" }\n'
    )


def test_saving_is_all_or_nothing(tmp_path):
    (tmp_path / "a").write_bytes(b"1")
    (tmp_path / "b").write_bytes(b"theirs")
    changes = {"a": Change(b"1", b"2"), "key/new": Change(None, b"3"), "b": Change(b"old", None)}
    with pytest.raises(ChangedMeanwhile):
        save(tmp_path, changes)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a": b"1", "b": b"theirs"}
    save(tmp_path, changes | {"b": Change(b"theirs", None)})
    assert {file.name: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == {
        "a": b"2",
        "new": b"3",
    }


@pytest.mark.parametrize(
    "text",
    [
        "",
        'a = 1\n[region.Old]\nhexes = "0000"',
        '[region.Old]\nhexes = "0000"\n\n[party]\nmove = 30\n',
        '[region]\nOld = { hexes = "0000" }\n',
        'region = { Old = { hexes = "0000" } }\n',
    ],
)
def test_many_new_entries_at_once_stand_as_if_added_one_by_one(text):
    names = ["Zed", "Moor", "Ash Fen", "Dips"]
    values = {("region", name, key): f"{name} {key}" for key in ("hexes", "gm") for name in names}
    together, singly = (TomlEditor("campaign.toml", text.encode()) for _ in range(2))
    together.update(values)
    for path, value in values.items():
        singly.set(path, value)
    assert together.to_bytes() == singly.to_bytes()


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("[map]\nroads = []\n", str),
        ('[map]\nroads = "a"\n', str),
        ('[map]\nroads = ["a"]\n', str),
        ('[map]\nroads = [\n  "a"  # the first\n]\n', str),
        ('[map]\nroads = [\n  "a",\n]\n', str),
        ('[[map.roads]]\nname = "a"', lambda name: {"name": name}),
        ('[[map.roads]]\nname = "a"\n\n[party]\n', lambda name: {"name": name}),
    ],
)
def test_many_new_items_at_once_stand_as_if_added_one_by_one(text, item):
    together, singly = (TomlEditor("campaign.toml", text.encode()) for _ in range(2))
    first = len(singly.get(("map", "roads")))
    values = {("map", "roads", at): item(name) for at, name in enumerate("zmbd", first)}
    together.update(values)
    for path, value in values.items():
        singly.set(path, value)
    assert together.to_bytes() == singly.to_bytes()
