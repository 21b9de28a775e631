"""Several parties through each command, and each guard on `players/` for a party that is apart."""

import json
import subprocess

import pytest

from hexkit.build import pipeline
from hexkit.build.request import Request
from hexkit.serve.preview import Preview
from hexkit.serve.server import serving
from tests.build.campaign import edit
from tests.build.test_theme_files import THEME
from tests.play.test_parties import campaign
from tests.serve.test_serve import get
from tests.support import hexkit, read_files, write_files


@pytest.fixture(autouse=True)
def fen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path / "fen", campaign(("Crows", "0100"), ("Owls", "goto 0303")))


def build(*options):
    return hexkit("build", "fen", "-o", "kit", "--only=site", "--only=data", *options)


def test_the_pack_is_for_the_last_that_played_unless_another_is_named(tmp_path):
    for options, name in ([], "Owls"), (["--party=crows"], "Crows"), (["--session=2"], "Crows"):
        assert f"The pack is for {name}" in build(*options).stdout
        assert json.loads((tmp_path / "kit/gm/kit.json").read_text())["party"]["name"] == name
        assert f"<dd>{name}</dd>" in (tmp_path / "kit/gm/session.html").read_text("utf-8")
    slip = build("--party=Crow")
    assert (slip.exit_code, 'did you mean "Crows"?' in slip.stderr) == (1, True)


def test_a_route_goes_at_that_partys_speed():
    owls, crows = (
        json.loads(hexkit("route", "fen", "0000", "0003", "--json", *options).stdout)["hours"]
        for options in ([], ["--party=Crows"])
    )
    assert owls > crows


def test_a_new_session_says_whose_it_is(fen):
    assert "Started session 3 for Larks" in hexkit("session", "fen", "--party=larks").stdout
    text = (fen / "sessions/03.toml").read_text("utf-8")
    assert 'party = "Larks"' in text and "in 0006" in text
    assert "not for that party" in hexkit("session", "fen", "--party=Owls").stderr
    assert hexkit("check", "fen").exit_code == 0


def test_the_players_map_is_the_pooled_one_unless_a_party_is_named(fen):
    assert "Mill" not in hexkit("map", "fen", "--players").stdout
    assert "Mill" in hexkit("map", "fen", "--players", "--party=Owls").stdout
    edit(fen / "campaign.toml", 'start = "0000"', 'start = "0000"\napart = true')
    edit(fen / "campaign.toml", 'start = "0006"', 'start = "0006"\napart = true')
    assert "every party is apart" in hexkit("map", "fen", "--players").stderr


def test_news_and_pruning_follow_the_folder(fen, tmp_path):
    pooled, _, owls = build().stdout.partition("The players of players-owls/ will newly see:")
    assert "Mill" in owls and "Mill" not in pooled.partition("will newly see")[2]
    edit(fen / "sessions/02.toml", "goto 0303", "0504")
    assert "taken back" in build().stdout
    assert not any(b"Mill" in data for data in read_files(tmp_path / "kit/players-owls").values())
    edit(fen / "campaign.toml", "apart = true", "")
    assert "0504" in build().stdout.partition("The players will newly see:")[2]
    assert not (tmp_path / "kit/players-owls").exists()


def test_nothing_of_the_gms_gets_into_the_folder(fen, tmp_path):
    write_files(fen / "templates", THEME)
    assert build().exit_code == 0
    paths = read_files(tmp_path / "kit/players-owls")
    assert "assets/both.png" in paths and not any("secret" in path for path in paths)
    assert hexkit("map", "fen", "-o", "kit/players-owls/map.svg").exit_code == 1
    assert hexkit("build", "fen", "-o", "kit/players-owls/kit").exit_code == 1
    write_files(tmp_path, {"kit/players-owls/campaign.toml": ""})
    assert "would be uploaded with players-owls/" in build().stderr


@pytest.mark.parametrize("folder", ["players", "players-crows"])
def test_one_sites_map_cannot_be_written_into_anothers_folder(fen, folder):
    edit(fen / "campaign.toml", 'start = "0000"', 'start = "0000"\napart = true')
    build()
    owls = "map", "fen", "--players", "--party=Owls", "-o"
    assert hexkit(*owls, f"kit/{folder}/map.svg").exit_code == 1
    assert hexkit(*owls, "kit/players-owls/map.svg").exit_code == 0


def test_publish_keeps_each_site_to_its_own_branch(monkeypatch):
    whole = pipeline.build  # PDFs would only make this slow
    monkeypatch.setattr(
        pipeline,
        "build",
        lambda it, *rest, **more: whole(Request(it.campaign, parts=("site",)), *rest, **more),
    )
    subprocess.run(["git", "init", "--quiet", "--bare", "site.git"], check=True)
    publish = "publish", "fen", "--to=site.git", "--yes"
    assert "Mill" not in hexkit(*publish).stdout
    assert "Nothing to publish" in hexkit(*publish, "--party=Larks").stdout
    assert "not made by hexkit for these players" in hexkit(*publish, "--party=Owls").stderr
    assert "Mill" in hexkit(*publish, "--party=Owls", "--branch=other").stdout


def test_a_players_tab_names_no_session_of_another(fen):
    with serving(Preview(Request(fen), lambda state: None), 0) as server:
        assert b"Mill" in get(server, "/players-owls/places.html")[1]
        assert b"/players-owls/" in get(server, "/")[1]
        for slip in "goto 0303 bearings", "goto 0303 murder":
            (fen / "sessions/02.toml").write_text(f'party = "Owls"\nlog = "{slip}"')
            server.preview.refresh()
            assert b"sessions/02.toml" in get(server, "/gm/")[1]
            for path in "/players/", "/players/x.html", "/players-owls/x.html":
                page = get(server, path)[1]
                assert b"02.toml" not in page and b"murder" not in page and b"/gm/" not in page
            assert b"owls" not in get(server, "/players/x.html")[1].lower()
