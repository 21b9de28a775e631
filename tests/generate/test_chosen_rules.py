import pytest

from hexkit.generate.chosen_rules import choose_rules
from hexkit.rules.registry import RULE_SETS


def test_only_troika_of_hexkits_own_needs_hazards():
    assert [name for name in RULE_SETS if choose_rules(name).needs_hazards] == ["troika"]


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("[check.hazard]\nchance = 1", True),
        ('[check.peril]\nchance = 1\nmeans = "Hazard"', True),
        ('[check.event]\nresults = { 1 = "hazard", 2-6 = "" }', True),
        ('[check.event]\nchance = 1\nthen = ["encounter", "hazard"]', True),
        ('[check.hazard]\nchance = 1\nmeans = "encounter"', False),
        ('# We have dropped "hazard".\nname = "troika"', False),
    ],
)
def test_a_file_needs_hazards_if_a_check_can_give_one(tmp_path, text, needed):
    (file := tmp_path / "ours.toml").write_text(text)
    assert choose_rules(str(file)).needs_hazards == needed
