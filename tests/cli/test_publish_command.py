"""`hexkit publish`, against bare repositories on disk."""

import subprocess
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from hexkit.build import pipeline
from hexkit.build.request import Request
from hexkit.campaign.folder import read_folder
from hexkit.cli import main
from hexkit.core.problems import InputError
from hexkit.play import game
from hexkit.publish.git_branch import site_branch
from tests.build.campaign import edit, write_campaign
from tests.support import hexkit, read_files, write_files


def git(folder, *arguments):
    identity = ["-c", "user.name=GM", "-c", "user.email=gm@example.invalid"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = write_files(tmp_path, {"settings": "[core]\nautocrlf = true\n"}) / "settings"
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    build = pipeline.build  # PDFs would only make these slow
    monkeypatch.setattr(
        pipeline,
        "build",
        lambda request, *rest, **named: build(Request(request.campaign, parts=("site",)), *rest, **named),
    )
    write_campaign(tmp_path / "fen")
    git(".", "init", "--bare", "site.git")


def publish(*options):
    return hexkit("publish", "fen", "--to", "site.git", "--yes", *options)


def commit_by_hand(tmp_path, branch, files):
    git(".", "clone", "site.git", "clone")
    exists = git("site.git", "branch", "--list", branch)
    git("clone", "switch", *([] if exists else ["--orphan"]), branch)
    write_files(tmp_path / "clone", files)
    git("clone", "add", ".")
    git("clone", "commit", "-m", "By hand")
    git("clone", "push", "origin", branch)


def test_it_pushes_the_players_files_alone_and_keeps_cname_but_no_history(tmp_path):
    write_files(tmp_path, {"output/fen/players/my “art”.txt": "a\r\nb\n"})
    (tmp_path / "output/fen/players/link").symlink_to(tmp_path / "fen/campaign.toml")
    assert "visited: 0000, 0100, 0200" in publish().stdout
    assert "Nothing to publish" in publish().stdout
    commit_by_hand(tmp_path, "gh-pages", {"CNAME": "fen.example"})

    edit(tmp_path / "fen/sessions/1.toml", "0100 0200", "0001")
    hexkit("build", "fen")
    assert "taken back, visited: 0100, 0200" in publish().stdout
    assert git("site.git", "rev-list", "--all", "--count") == "1\n"
    git(".", "-c", "core.autocrlf=false", "clone", "--branch=gh-pages", "site.git", "public")
    public = {path: data for path, data in read_files(tmp_path / "public").items() if path[:5] != ".git/"}
    built = read_files(tmp_path / "output/fen/players")
    del built["link"], built[".hexkit-players.json"]
    assert public == built | {"CNAME": b"fen.example", ".nojekyll": b""}


@pytest.mark.parametrize(("answer", "pushed"), [("y\n", True), ("\n", False), ("", False)])
def test_it_asks(answer, pushed):
    result = CliRunner().invoke(main, ["publish", "fen", "--to=site.git", "--branch=www"], input=answer)
    assert (result.exit_code == 0, "www" in git("site.git", "branch")) == (pushed, pushed)


@pytest.mark.parametrize(
    ("published", "branch", "file", "cause"),
    [
        (False, "gh-pages", "index.html", "was not made by hexkit"),
        (True, "gh-pages", "notes.html", "a change to notes.html"),
        (False, "main", "games/Campaign.toml", "holds games/Campaign.toml"),
        (False, "main", "gm/.hexkit-gm.json", "holds gm/"),
    ],
)
def test_it_refuses_others_work_and_secrets(tmp_path, published, branch, file, cause):
    if published:
        publish()
    commit_by_hand(tmp_path, branch, {file: "mine"})
    git("clone", "rm", file)
    git("clone", "commit", "-m", "Leave it only in the history")
    git("clone", "push", "origin", branch)
    before = git("site.git", "show-ref")
    result = publish()
    assert (result.exit_code, git("site.git", "show-ref")) == (1, before)
    assert cause in result.stderr


def test_it_refuses_the_campaigns_remote_even_before_the_first_push(tmp_path):
    git("fen", "init")
    git("fen", "remote", "add", "origin", str(tmp_path / "site.git"))
    assert "the campaign's own repository" in publish().stderr


def test_one_partys_site_does_not_replace_anothers_nor_a_push_made_meanwhile(tmp_path):
    parties = '[parties.Owls]\nstart = "0100"\napart = true\n[parties.Crows]'
    edit(tmp_path / "fen/campaign.toml", "[party]", parties)
    edit(tmp_path / "fen/sessions/1.toml", "log", 'party = "Crows"\nlog')
    assert publish().exit_code == 0
    assert "for these players" in publish("--party=owls").stderr
    with site_branch("site.git", "gh-pages", "players", read_folder(tmp_path / "fen")) as site:
        commit_by_hand(tmp_path, "gh-pages", {"CNAME": "fen.example"})
        with pytest.raises(InputError, match="stale info"):
            site.replace({"index.html": b""})


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--to=nowhere.git", "check the address"),
        ("--branch=a b", "name of a branch"),
        ("--party=owls", 'unknown party "owls"'),
    ],
)
def test_a_slip_is_explained(option, cause):
    result = publish(option)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_it_loads_the_campaign_once(monkeypatch):
    loading = Mock(wraps=game.load_campaign)
    monkeypatch.setattr(game, "load_campaign", loading)
    assert (publish().exit_code, loading.call_count) == (0, 1)
