"""Comments and the other Markdown that no reader is shown, and true names in what the players see."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexkit.core.markdown.links import find_links
from hexkit.views.audience import player_view
from tests.games import game, landmark, party, problems


def front_page(text):
    return player_view(game(top=f"players = {json.dumps(text)}")).introduction.markdown


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A <!-- mayor --> mound %%mayor%%.", "A mound."),
        ("A %% may\n\nor [[Nowhere]] ![a](gone.png) %% mound", "A mound"),
        ("A\n<!--\nmayor %%\n-->\nmound", "A\nmound"),
        ("A mound <!-- mayor\n\nmayor", "A mound"),
        ("A mound %% mayor", "A mound"),
        ("A 50%% mound %%mayor%%", "A 50"),
        ("It`s a <!-- mayor --> wight`s mound", "It`s a wight`s mound"),
        ("A <!— mayor —> mound", "A mound"),
        ("A mound\n[//]: # (mayor)", "A mound"),
        ('A [mound](https://a.example "mayor")\n\n[b]: mayor.png', "A [mound](<https://a.example>)"),
        ("A [mound](mayor.md)", "A mound"),
        (r"`%%` and \%% and `<!--` stay", r"`%%` and \%% and `<!--` stay"),
    ],
)
def test_what_is_hidden_is_not_in_the_view(typed, read):
    assert front_page(typed) == read


def test_comments_in_names_and_titles():
    def seen(aside):
        body = party(more=f'members = ["Ada{aside}"]') + landmark("0303", f"Inn{aside}", visibility="known")
        body += f'[region.Fen]\nhexes = "0303"\nplayers = "{aside}"'
        return player_view(game(body, files={"sessions/1.toml": f'title = "One{aside}"\nlog = "camp"'}))

    assert seen(" %%mayor%%") == seen(" <!-- mayor -->") == seen("")


def test_comments_in_the_names_that_a_log_gives():
    def seen(aside):
        log = f'build "Fort{aside}" rename "Fort" "Keep{aside}"'
        return player_view(game(party(), files={"sessions/1.toml": f"log = '{log}'"}))

    assert seen(" %%mayor%%") == seen("")


def test_a_callout_of_the_gms_in_players_text_is_left_out():
    text = "> [!tip]\n> Knock.\n\n> [!Secret]- The mayor\n> did it\nat night.\n\nEnter."
    found = problems(top=f'players = """\n{text}\n"""')
    assert [each[:2] for each in found] == [("> [!Secret]- The mayor", "warning")]
    assert front_page(text).split() == [">", "[!tip]", ">", "Knock.", "Enter."]


def test_an_alias_stands_in_for_the_gms_other_names_as_obsidian_links_them():
    body = landmark("0303", "Owl Barrow", alias="Mound", link_names=["Lich Tomb"])
    view = player_view(game(body, top='players = "[[Owl Barrow|Lich Tomb]], [[Owl Barrow|there]]"'))
    assert view.introduction.markdown == "Mound, there"


def test_a_seed_is_kept_as_typed():
    assert (
        game(files={"campaign.toml": 'rules = "troika"\nseed = "a %%b"\nmap.grid = "."'}).campaign.seed
        == "a %%b"
    )


def test_lines_after_a_comment_keep_their_numbers():
    found = problems(top='gm = """\n<!--\na\n-->\nb [[Nowhere]]\nc %% d\n"""')
    assert [each[:2] for each in found] == [("b [[Nowhere]]", "error"), ("c %% d", "warning")]


@pytest.mark.parametrize(
    "text",
    [
        "![seal][s]\n\n[s]: a b.png".replace("a b", "a%20b"),
        "![the [old] map](<a b.png>)",
        '![seal](a b.png "A title")',
        "> - [![seal](a%20b.png)](https://a.example)",
        "![[a b.png|300]]",
        "```\n![no](no.png)\n```\n    ![seal](a%20b.png) `![no](no.png)`",
    ],
)
def test_pictures_are_found_as_the_parser_finds_them(text):
    assert [(each.kind, each.target) for each in find_links(text)] == [("picture", "a b.png")]


PIECES = [
    *'![]()<>`\\*_|&!#"\n\t a',
    *("![", "](a_b/é.png)", "![An old  map](a.png)", "![](a.png)", "[[Mill]]", "![[b.png|9]]", "&amp;"),
    *("\n\n", "> ", "- ", "~~~", "<http://a", "\n|-|\n"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_plain_pictures_are_found_alike_with_and_without_the_parser(text):
    parsed = find_links(f"{text}\n\n[only the parser](reads/this)")
    assert find_links(text) == [each for each in parsed if each.target != "reads/this"]


@pytest.mark.parametrize(
    ("body", "session", "line"),
    [
        ("", 'title = "To the lich tower"', 'title = "To the lich tower"'),
        ("", 'players = "The *Lich*-Tower"', 'players = "The *Lich*-Tower"'),
        ("", 'players = "[[0303|Lich Tower]]"', 'players = "[[0303|Lich Tower]]"'),
        ('[region."Lich Tower Hill"]\nhexes = "0000"\nplayers = "a"', "", '[region."Lich Tower Hill"]'),
        (landmark("0101", "Gate", alias="Lich Tower gate"), "", "alias = 'Lich Tower gate'"),
    ],
)
def test_a_true_name_is_warned_of(body, session, line):
    found = problems(
        landmark("0303", "Lich Tower", alias="Old Mill") + body, files={"sessions/1.toml": session}
    )
    assert [each[0] for each in found if "true name" in each[2]] == [line]
