"""What `build` says that the players will newly see."""

import shutil

import pytest

from hexkit.publish.news import news
from tests.build.campaign import edit, write_campaign
from tests.games import files_of, landmark, party
from tests.support import hexkit, write_files

PLACES = """
[[hex.0200.landmarks]]
name = "Old Mill"
visibility = "obvious"
players = "The wheel turns by night, and nobody in the fen will say who oils it or why."

[[hex.0301.landmarks]]
name = "Owl Barrow"
visibility = "secret"
gm = "The mayor did it."
"""


@pytest.fixture
def fen(tmp_path):
    return write_files(write_campaign(tmp_path / "fen"), {"key/places.toml": PLACES})


@pytest.fixture
def told(fen, tmp_path):
    def build():
        shutil.rmtree(tmp_path / "kit/.hexkit", ignore_errors=True)
        result = hexkit("build", fen, "-o", tmp_path / "kit", "--only=site")
        assert result.exit_code == 0, result.output
        said = result.stdout.partition("will newly see:\n")[2].partition("\n\n")[0]
        return [line.strip() for line in said.splitlines()]

    assert {"visited: 0000, 0100, 0200", "places: Old Mill (0200)"} <= {*build()}
    return build


def test_two_sessions_logged_at_once_and_then_taken_back(fen, told):
    write_files(fen, {"sessions/2.toml": "log = 'rumour \"Owl Barrow\"'", "sessions/3.toml": "log = '0201'"})
    said = told()
    assert {"rumours: Owl Barrow (0301)", "visited: 0201", "journal: Session 2, Session 3"} <= {*said}
    assert not [line for line in said if "mayor" in line or "taken back" in line]
    for number in (2, 3):
        (fen / f"sessions/{number}.toml").unlink()
    assert {"taken back, rumours: Owl Barrow (0301)", "taken back, visited: 0201"} <= {*told()}


def test_a_new_known_landmark(fen, told):
    edit(fen / "key/places.toml", '"secret"', '"known"')
    assert "places: Owl Barrow (0301)" in told()


def test_edited_text_is_quoted_once_and_a_secret_is_no_news(fen, told):
    edit(fen / "key/places.toml", "nobody", "only Wat")
    assert told() == [
        "text of Old Mill (0200): “…by night, and only Wat in the fen…” (was “…by night, and nobody in the fen…”)"
    ]
    edit(fen / "key/places.toml", "mayor", "miller")
    assert told() == ["nothing that was not there after the last build"]


def test_a_repainted_picture_and_text_that_is_removed(fen, told):
    edit(fen / "seal.svg", "red", "tan")
    edit(fen / "campaign.toml", 'players = "A ring of toadstools."', "")
    assert {
        "pictures: “A seal” in the front page",
        "taken back, text of 0100: “A ring of toadstools.”",
    } <= {*told()}


def test_a_kind_of_page_that_it_has_never_met_and_a_change_that_no_reader_sees():
    def page(text):
        return {
            "people/wat.html": f"<head><title>Wat · Fen</title></head><main><p>{text}</p></main>".encode()
        }

    assert news({}, page("A miller.")) == ["people: Wat"]
    assert news(page("A miller."), page("A spy.")) == ["text of Wat: “A spy.” (was “A miller.”)"]
    assert news(page("A miller."), page("A miller.<!-- spy -->")) == ["files: people/wat.html"]
    assert news(page("A miller."), page("A miller.")) == []


def test_a_change_in_the_way_to_a_place_is_no_news(tmp_path):
    def build(*logs):
        files = files_of(party() + landmark("0000", "Inn", visibility="known"), *logs)
        return hexkit(
            "build", write_files(tmp_path / "c", files), "-o", tmp_path / "kit", "--only", "site"
        ).output

    build("0304")
    told = build("0304", "0303")
    assert "journal: Session 2" in told and "Inn" not in told and "routes.js" not in told


def test_the_sites_own_files_and_pictures_with_no_caption_are_told_in_plain_words():
    page = b'<title>Inn \xc2\xb7 Fen</title><img src="../pictures/1f.png" alt=""><img src="../pictures/2e.png" alt="">'
    names = "assets/base.css assets/icon.svg assets/map.js assets/fonts/OFL.txt assets/banner.png handout.pdf"
    assert news({}, {"place/inn.html": page, "pictures/1f.png": b""} | dict.fromkeys(names.split(), b"")) == [
        "places: Inn",
        "pictures: one with no caption in Inn (× 2)",
        "files: handout.pdf",
        "the site's look: banner.png, fonts, scripts and styles",
    ]
    assert news({"assets/theme.css": b""}, {"assets/theme.css": b"p {}"}) == ["the site's look: styles"]
