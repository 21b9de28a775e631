import re
import subprocess
import sys

import pytest

from hexkit.publish.runner import with_needs
from hexkit.views.gm.builder import gm_view
from tests.games import files_of, open_files, party
from tests.render.pdf.reading import jobs_of, page_texts
from tests.support import EXAMPLES

LAND = '''title = "Test"
seed = 1
rules = "{rules}"
[map]
grid = """
. F
H .
"""
[defaults]
table = "open"
[tables]
open = "1-6 2d6 goblins"
[party]
start = "0000"
'''


def test_the_pack_opens_with_what_changed_and_every_foot_names_its_session(tmp_path):
    files = {"campaign.toml": LAND.format(rules="threat-dice"), "sessions/1.toml": 'log = "0100 pacify"'}
    pages = page_texts(jobs_of(tmp_path, files)["session.pdf"].run())
    assert re.search("What has changed.*0100 d12 → d20.*Where things stand", pages[0])
    assert all("Test · Session 2" in page for page in pages)
    assert re.search(r"Watches.*Example.*Searches.*Pacifying.*\d+ goblins", " ".join(pages))


def test_troika_has_a_box_for_each_point_of_stamina_and_todays_row_circled(tmp_path):
    party = "members = { Ada = 19 }\nmounts = { Mule = { stamina = 7, slots = 18 } }\n[weather]\nstart = 3"
    jobs = jobs_of(tmp_path, {"campaign.toml": LAND.format(rules="troika") + party})
    boxes = re.search("Ada 19 ([□ ]+)Mule 18 slots 7 ([□ ]+)", page_texts(jobs["session.pdf"].run())[0])
    assert [run.count("□") for run in boxes.groups()] == [19, 7]
    before_circle = jobs["session.html"].run().decode().split('<circle class="today"')[0]
    assert re.findall(r'font-weight="bold">(\w+)</text>', before_circle) == ["Storm", "Rain", "Fog"]


def test_planning_loads_neither_pdf_library():
    script = (
        "import sys, pathlib\n"
        "from hexkit.campaign.folder import read_folder\n"
        "from hexkit.play.game import open_game\n"
        "from hexkit.render import kit\n"
        "game = open_game(read_folder(pathlib.Path(sys.argv[1])))\n"
        "kit.gm_outputs(game, {'pdf'}), kit.players_outputs(game)\n"
        "print({'weasyprint', 'pikepdf'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script, EXAMPLES[0]], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("set()\n", "")


def test_a_deck_has_numbered_cards_its_creatures_notes_and_the_tables_that_it_rolls_on(tmp_path):
    more = 'loads = "1-6 a crate of [goods]"\ngoods = "1-6 pickled eels"\nspare = "1-6 a feather"\n'
    campaign = LAND.format(rules="none").replace('goblins"\n', f'goblins with [loads]"\n{more}')
    creature = '[creature.goblin]\nstats = "HD 1"\ngm = "They parley."\n[creature.goblins]\ngm = "They sing."'
    text = " ".join(
        page_texts(jobs_of(tmp_path, {"campaign.toml": campaign + creature})["session.pdf"].run())
    )
    assert re.findall(r"(\d) ?□ ?\d+ goblins", text) == list("12345678")
    assert text.count("They sing.") == 1 and text.count("As card 1.") == 7
    assert re.search(r"\[loads\] d6 1–\W?6: a crate of.*\[goods\] d6 1–\W?6: pickled eels", text)
    assert "feather" not in text


def test_the_pack_has_the_entries_round_each_group_and_not_those_far_off(tmp_path):
    keyed = "".join(f'[hex.{hex}]\ngm = "Cairn {hex}."\n' for hex in ("0000", "0100", "0306", "0606", "0600"))
    members = party("0000", "members = { Ada = 9, Bok = 9 }")
    pages = page_texts(
        jobs_of(tmp_path, files_of(members + keyed, 'split "Bok" goto 0605'))["session.pdf"].run()
    )
    assert re.findall(r"Cairn (\d+)\.", " ".join(pages)) == ["0000", "0100", "0606"]


@pytest.mark.parametrize(
    ("rules", "move", "boxes", "note"),
    [
        # 18, 12 and 24 miles a day are 4, 6 and 3 of the 72 boxes in eight hours.
        ("threat-dice", 30, 12 * 9, "A box is 6⅔ min. In boxes, 20 min is 3, 27 min is 4 and 40 min is 6."),
        ("threat-dice", 40, 12 * 12, "A box is 5 min. In boxes, 15 min is 3, 20 min is 4 and 30 min is 6."),
        ("troika", 30, 8, "A box is one hour."),
        ("cairn", 30, 4, "A box is ½ watch."),
        ("none", 30, 8, "A box is one hour."),
    ],
)
def test_each_day_has_a_track_on_which_a_crossing_is_whole_boxes(tmp_path, rules, move, boxes, note):
    files = {"campaign.toml": LAND.format(rules=rules) + f"move = {move}"}
    track = gm_view(open_files(files)).pack.track
    assert len(track.labels) * track.parts == boxes
    assert track.note.replace("\u00a0", " ").startswith(note)
    assert jobs_of(tmp_path, files)["session.html"].run().count(b'<img class="track"') == 14


TWO_DECKS = LAND.format(rules="none").replace(
    "[party]", 'woods = "1-6 1d4 elks"\n[hex.0100]\ntable = "woods"\n[party]'
)


def test_a_session_sets_the_cards_again_but_not_the_table_under_each_deck(tmp_path):
    def pack_and_fragments(name, sessions):
        pack = jobs_of(tmp_path / name, {"campaign.toml": TWO_DECKS} | sessions)["session.pdf"]
        return pack, {job.needs[0].run() for job in with_needs([pack]) if job.heavy}

    _, before = pack_and_fragments("before", {})
    pack, after = pack_and_fragments("after", {"sessions/1.toml": 'log = "camp"'})
    set_again = b"".join(after - before)
    assert b"goblins" in set_again and b"2d6 goblins" not in set_again
    decks = " ".join(page_texts(pack.run())).partition("Decks")[2]
    order = re.findall(r"\dd\d \w+|goblins|elks?", decks)
    assert [each.removesuffix("s") for each in order] == ["goblin"] * 8 + ["2d6 goblin"] + ["elk"] * 8 + [
        "1d4 elk"
    ]


def test_a_card_that_ends_in_a_link_has_a_full_stop_before_its_details(tmp_path):
    campaign = LAND.format(rules="none").replace("2d6 goblins", "2d6 goblins from [[0101]]")
    files = {"campaign.toml": campaign + '[creature.goblins]\nstats = "HD 1"'}
    assert "goblins from 0101. HD 1" in " ".join(page_texts(jobs_of(tmp_path, files)["session.pdf"].run()))
