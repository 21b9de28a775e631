import pytest

from hexkit.campaign.schema.files import CampaignFile
from hexkit.campaign.toml.files import read_toml
from hexkit.core.problems import Problems


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ('[party]\nmounts = [{ name = "Moss", stamina = 8 }]', "mounts"),
        ('[party]\nmounts = [{ name = "Moss" }, { name = "Fern" }]', "mounts"),
        ('[party]\nmembers = [{ name = "Moss", stamina = 8 }]', "members"),
        ('[[person]]\nname = "Moss"', "person"),
    ],
)
def test_things_listed_with_a_name_key_are_shown_how_to_go_under_their_names(typed, key):
    problems = Problems()
    read_toml(
        "campaign.toml",
        f'rules = "none"\nseed = "s"\nmap.grid = "."\n{typed}'.encode(),
        CampaignFile,
        problems,
    )
    [problem] = problems.all()
    assert f'write {key} = {{ "Moss" = {{' in problem.message
