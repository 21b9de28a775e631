"""Runs the manual's examples.

A block fenced as `toml file=PATH` is saved there. In a `console` block each `$ hexkit` line must succeed,
and print the lines that follow it.
"""

import json
import re
import shlex
import tomllib

import click
import msgspec
import pytest

from hexkit.campaign.reading.terrain import built_in
from hexkit.cli import main
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.play.words import WORDS
from hexkit.rules.house import house_values
from hexkit.rules.json_schema import json_schema
from hexkit.rules.reading import shipped
from hexkit.rules.registry import RULE_SETS
from hexkit.rules.schema import RulesFile
from tests.games import game
from tests.support import ROOT, hexkit, write_files

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
BLOCK = re.compile(r"^```(?:\w+ file=(\S+)|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "```console" in text])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in BLOCK.findall(PAGES[page]):
        if file:
            write_files(tmp_path, {file: text})
        for example in [] if file else text.split("$ hexkit ")[1:]:
            command, *expected = example.splitlines()
            result = hexkit(*shlex.split(command))
            assert result.exit_code == 0, result.output
            assert [
                line for line in expected if line not in result.stdout.replace("\\", "/").splitlines()
            ] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        file = (ROOT / page).parent / target if target else ROOT / page
        assert file.exists()
        assert not anchor or anchor in anchors_of(file)


def anchors_of(file):
    headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_reference_is_whole():
    assert [name for name in PAGES if "/" in name and f"({name})" not in PAGES["README.md"]] == []
    assert [word for word in WORDS if word.isalpha() and f"`{word}" not in PAGES["docs/sessions.md"]] == []
    glyphs = {terrain.glyph for terrain in built_in().values()}
    assert [name for name in (*glyphs, *LANDMARK_ICONS) if name not in PAGES["docs/campaign.md"]] == []
    for name in RULE_SETS:
        pages = PAGES[f"docs/{name}.md"] + PAGES["docs/rules.md"]
        assert [key for key in shipped(name).house if key not in pages] == []


def test_each_command_is_listed_with_its_options():
    context = click.Context(main)
    rows = dict(re.findall(r"^\| `(\w+).*?` \|(.*?)\|", PAGES["docs/commands.md"], re.MULTILINE))
    listed = {name: set(re.findall(r"-[\w-]+", options)) for name, options in rows.items()}
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    assert listed == {
        name: {option.opts[0] for option in command.params if isinstance(option, click.Option)}
        for name, command in commands.items()
    }


@pytest.mark.parametrize("kind", ["campaign", "session", "map", "key"])
def test_every_key_of_a_campaign_is_in_the_manual(kind):
    schema = json.loads(json_schema(kind))
    keys = {key for entry in (schema, *schema["$defs"].values()) for key in entry.get("properties", ())}
    manual = "\n".join(text for name, text in PAGES.items() if name.startswith("docs/"))
    code = " ".join(re.findall("```.*?```|`[^`]*`", manual, re.DOTALL))
    assert keys - set(re.findall(r"\w+", code)) == set()


@pytest.mark.parametrize("name", [name for name in RULE_SETS if shipped(name).house])
def test_the_house_rules_are_shown_with_their_defaults(name):
    defaults, *examples = re.findall(r"```toml\n(\[house\].*?)```", PAGES[f"docs/{name}.md"], re.DOTALL)
    usual = house_values(shipped(name))

    def changed_by(house):
        values = house_values(game(house, rules=name).rules.file)
        return {key for key in usual if values[key] != usual[key]}

    assert changed_by(defaults) <= {"explore_hours"}  # which its file leaves at one block
    for example in examples:
        assert changed_by(example) == tomllib.loads(example)["house"].keys()


def test_every_key_of_a_rules_file_is_in_the_reference():
    entries = msgspec.json.schema(RulesFile)["$defs"]
    as_in_a_campaign = ("SheetsEntry", "EffectEntry")
    keys = {key for name in entries if name not in as_in_a_campaign for key in entries[name]["properties"]}
    words = set(re.findall(r"\w+", " ".join(re.findall("`[^`]*`", PAGES["docs/rules-reference.md"]))))
    assert keys - words == {"format"}
