import pytest

from tests.render.gm.test_pack import LAND
from tests.render.pdf.reading import jobs_of, page_texts


def test_a_procedure_of_a_few_lines_shares_its_page(tmp_path):
    rules = '[pages]\nprocedure = "Walk all day."'
    jobs = jobs_of(tmp_path, {"campaign.toml": LAND.format(rules="ours.toml"), "ours.toml": rules})
    [page] = (text for text in page_texts(jobs["booklet.pdf"].run()) if "Walk all day." in text)
    assert "Contents" in page


@pytest.mark.parametrize("start", ["0000", "0011"])
def test_the_pack_explains_the_keys_initials_once(tmp_path, start):
    land = LAND.format(rules="5e").replace("H .\n", "H .\n" * 11).replace('"0000"', f'"{start}"')
    jobs = jobs_of(tmp_path, {"campaign.toml": land})
    assert " ".join(page_texts(jobs["session.pdf"].run())).count("Figures:") == 1
    assert jobs["session.html"].run().count(b"Figures:") == 1
