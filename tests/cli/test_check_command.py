import pytest

from tests.support import hexkit, write_files

CAMPAIGN = '''title = "T"
rules = "troika"
seed = 1
defaults.table = "open"
party.start = "0000"
map.grid = "F"
sheets.deck = 2000
[tables]
open = """
1-2 {}
3-4 a heron
"""
long = "{}"
[creature.heron]
loot = "{}"
'''
LONG = "word " * 1_100


@pytest.mark.parametrize(
    ("row", "loot", "limit"),
    [
        ("[long] [long]", "", "10,000 characters"),
        ("a wolf", "[long] [long]", "10,000 characters"),
        ("[open] [open] [open] [open] [open] [open]", "", "nested 20 deep"),
    ],
)
def test_a_deck_that_rolls_past_a_limit_is_found(tmp_path, row, loot, limit):
    result = hexkit("check", write_files(tmp_path, {"campaign.toml": CAMPAIGN.format(row, LONG, loot)}))
    assert (result.exit_code, limit in result.stderr) == (1, True)


def test_one_that_stays_just_within_them_is_sound(tmp_path):
    files = {"campaign.toml": CAMPAIGN.format("[long]", LONG, "[long]")}
    assert hexkit("check", write_files(tmp_path, files)).exit_code == 0
