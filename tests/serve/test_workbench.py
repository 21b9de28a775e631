import json
from http.client import HTTPConnection

import pytest

from hexkit.build.request import Request
from hexkit.campaign.writing.merging import merge_files, merge_texts
from hexkit.core import limits
from hexkit.core.problems import InputError
from hexkit.serve.preview import Preview
from hexkit.serve.server import serving
from hexkit.serve.workbench.history import History
from tests.build.campaign import write_campaign
from tests.support import read_files, write_files


@pytest.fixture
def campaign(tmp_path):
    return write_campaign(tmp_path / "fen")


@pytest.fixture
def server(campaign):
    with serving(Preview(Request(campaign), lambda state: None), 0) as server:
        yield server


def send(port, path, method="POST", body="{}", **headers):
    connection = HTTPConnection("127.0.0.1", port)
    try:
        connection.request(
            method, path, body, {name.replace("_", "-"): text for name, text in headers.items()}
        )
        reply = connection.getresponse()
        return reply.status, reply.read()
    finally:
        connection.close()


def credentials(bench):
    return {"Origin": f"http://127.0.0.1:{bench.port}", "X-Hexkit-Token": bench.token}


def test_an_action_needs_the_token_and_the_workbenchs_own_origin(server, campaign):
    bench = server.workbench
    bench.history.change("Add", lambda folder: {"key/new.toml": b""})
    good = credentials(bench)
    for spoilt in (
        {"X-Hexkit-Token": ""},
        {"X-Hexkit-Token": "é" + bench.token},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{server.port}"},
    ):
        assert send(bench.port, "/undo", **good | spoilt)[0] == 403
    assert send(bench.port, "/undo", "GET", **good)[0] == 405
    assert send(server.port, "/undo", **good | {"Origin": f"http://127.0.0.1:{server.port}"})[0] == 405
    assert (campaign / "key/new.toml").exists()
    status, reply = send(bench.port, "/undo", **good)
    assert (status, json.loads(reply)["history"]) == (200, {"undo": "", "redo": "Add"})
    assert not (campaign / "key/new.toml").exists()


def test_a_body_past_the_limit_is_refused_unread(server):
    bench = server.workbench
    status, reply = send(bench.port, "/undo", **credentials(bench), Content_Length=limits.REQUEST_BYTES + 1)
    assert status == 413 and b"25 MB" in reply


def test_the_workbenchs_port_serves_nothing_of_a_campaigns(server, campaign):
    write_files(campaign, {"templates/workbench/server.js": "theirs", "templates/site/camera.js": "theirs"})
    server.preview.refresh()
    port = server.workbench.port
    for name in "workbench/server.js", "site/camera.js":
        status, script = send(port, f"/assets/{name}", "GET")
        assert status == 200 and script.startswith(b"//")
    for path in "/gm/", "/players/", "/assets/../pyproject.toml", "/assets/site/base.html", "/built/../x.pdf":
        assert send(port, path, "GET")[0] == 404


@pytest.mark.parametrize(
    "name",
    [
        "../x.toml",
        "/key/x.toml",
        "key/../../x.toml",
        "key/.x.toml",
        "key/x.py",
        "templates/site/theme.css",
        "x.toml",
        "",
        "key/a\\b.toml",
    ],
)
def test_only_the_campaigns_own_files_are_written(campaign, tmp_path, name):
    before = read_files(tmp_path)
    with pytest.raises(InputError, match="not one of the campaign's own"):
        History(campaign).change("Add", lambda folder: {"key/fine.toml": b"", name: b"x"})
    assert read_files(tmp_path) == before


def test_a_link_out_of_the_campaign_is_not_written_through(campaign, tmp_path):
    (outside := tmp_path / "mine.md").write_text("Mine.")
    (campaign / "key").mkdir(exist_ok=True)
    (campaign / "key/link.md").symlink_to(outside)
    with pytest.raises(InputError, match="outside the campaign"):
        History(campaign).change("Edit", lambda folder: {"key/link.md": b"x"})
    with pytest.raises(InputError, match="outside the campaign"):
        History(campaign).record("Stock", lambda: outside.write_text("x"))
    assert outside.read_text() == "Mine."


def test_an_edit_is_made_again_if_a_text_editor_saves_in_the_middle_of_it(campaign):
    file, calls = campaign / "campaign.toml", []
    start = file.read_bytes()

    def edit(folder):
        if not calls:
            file.write_bytes(b"# theirs\n" + start)
        calls.append(1)
        return {"campaign.toml": folder.files["campaign.toml"] + b"# ours\n"}

    history = History(campaign)
    history.change("Remark", edit)
    assert file.read_bytes() == b"# theirs\n" + start + b"# ours\n"
    file.write_bytes(file.read_bytes() + b"# later\n")
    history.undo()
    assert file.read_bytes() == b"# theirs\n" + start + b"# later\n"
    history.redo()
    assert file.read_bytes() == b"# theirs\n" + start + b"# ours\n# later\n"


def test_an_undo_that_would_lose_a_text_editors_change_is_refused(campaign):
    history = History(campaign)
    history.change("Add", lambda folder: {"key/new.toml": b'hex.0000 = "Ours."\n'})
    (campaign / "key/new.toml").write_text('hex.0000 = "Theirs."\n')
    with pytest.raises(InputError, match="another program"):
        history.undo()
    assert (campaign / "key/new.toml").read_text() == 'hex.0000 = "Theirs."\n'


def test_merging():
    assert merge_texts("a red door", "a blue door", "a red door, ajar") == "a blue door, ajar"
    assert merge_texts("a red door", "a blue door", "a green door") is None
    assert merge_texts("", "one", "two") is None
    # Taking the heading away would put the new key under the heading above.
    old, ours = b"[a]\nx = 1\n", b"[a]\nx = 1\n[b]\ny = 1\n"
    assert merge_files("k.toml", ours, old, ours + b"z = 1\n") is None
    assert merge_files("k.toml", ours, old, ours + b"[c]\nz = 1\n") == old + b"[c]\nz = 1\n"
