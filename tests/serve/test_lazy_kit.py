import pytest

from hexkit.campaign.folder import read_folder
from hexkit.play.game import open_game
from hexkit.render.kit import gm_outputs
from hexkit.serve.lazy_kit import JobRunner, LazyKit
from tests.support import write_files

CAMPAIGN = 'title = "T"\nrules = "none"\nseed = 1\n[map]\ngrid = "F"\n[hex]\n0000 = "A well."\n'


def test_a_page_is_made_without_planning_the_booklet_whose_fault_is_never_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr("hexkit.render.gm.booklet.outputs", lambda *_: 1 / 0)
    kit = LazyKit(open_game(read_folder(write_files(tmp_path, {"campaign.toml": CAMPAIGN}))), JobRunner())
    assert b"A well." in kit.read("gm/hex/0000.html")
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            kit.has("gm/booklet.pdf")
    assert b"A well." in kit.read("gm/hex/0000.html")


def test_the_first_page_and_what_it_loads_need_no_far_hex_and_no_journey(tmp_path, monkeypatch):
    far = CAMPAIGN.replace('"F"', '"F F F F"') + '0300 = "Back to [[0000]]."\n'
    game = open_game(read_folder(write_files(tmp_path, {"campaign.toml": far})))
    whole = {output.path: output.job.run() for output in gm_outputs(game, ["site"])}
    worked_out = []
    monkeypatch.setattr("hexkit.views.gm.builder.journeys", lambda *_: 1 / 0)
    monkeypatch.setattr("hexkit.views.gm.key.going_id", lambda cell: worked_out.append(str(cell.hex)) or "")
    kit = LazyKit(game, JobRunner())
    for path in "gm/hex/0000.html", "gm/assets/base.css", "gm/assets/art/flat-forest.svg", "gm/party.html":
        assert kit.read(path) == whole[path]
    assert b"Mentioned in" in whole["gm/hex/0000.html"]
    assert sorted(worked_out) == ["0000", "0100"]
