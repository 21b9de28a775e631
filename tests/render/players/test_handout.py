from tests.render.pdf.reading import jobs_of, opened, page_texts

CAMPAIGN = """title = "Test"
rules = "threat-dice"
seed = "{secret}"
[map]
grid = ". F H M {far}"
[party]
start = "0000"
[[hex.0100.landmarks]]
name = "{secret}"
alias = "Old Mill"
players = "The wheel still turns."
gm = "{secret}"
"""
SESSION = """log = '0100 found "Old Mill"'\nplayers = "We met the miller."\n"""


def jobs(folder, secret, far):
    session = SESSION.replace('"Old Mill"', f'"{secret}"')
    return jobs_of(
        folder, {"campaign.toml": CAMPAIGN.format(secret=secret, far=far), "sessions/1.toml": session}
    )


def test_it_holds_what_they_know_and_no_secret_moves_a_byte(tmp_path):
    handout = jobs(tmp_path / "a", "Ogre Den", "S")["handout.pdf"].run()
    text = " ".join(page_texts(handout))
    for known in ("Old Mill", "The wheel still turns.", "We met the miller.", "Our own map"):
        assert known in text
    assert "Ogre" not in text
    other = jobs(tmp_path / "b", "Wyvern Roost", "D D")
    other["session.pdf"].run()  # a worker sets the GM's pages and the players' with the same fonts
    assert other["handout.pdf"].run() == handout


def long_campaign(sessions):
    """Four new hexes a session, along one row."""
    grid = " ".join("." * 90)
    files = {"campaign.toml": CAMPAIGN.format(secret="Den", far=grid)}
    for number in range(1, sessions + 1):
        log = " ".join(f"{column:02}00" for column in range(number * 4 - 3, number * 4 + 1))
        files[f"sessions/{number}.toml"] = f'log = "{log} camp"\nplayers = "Tale {number} is told."\n'
    return files


def test_a_long_campaign_has_each_title_and_entry_once_and_a_session_sets_little_of_it(tmp_path):
    before, after = (jobs_of(tmp_path / str(n), long_campaign(n))["handout.pdf"] for n in (20, 21))
    text = " ".join(page_texts(after.run()))
    for once in ("Where we have been", *(f"Tale {number} is told." for number in range(1, 22))):
        assert text.count(once) == 1
    assert all(f"{column:02}00 Plains" in text for column in range(4, 85))
    with opened(after.run()) as pdf, pdf.open_outline() as outline:
        titles = [item.title for item in outline.root]
    assert titles.count("The country") == titles.count("Journal") == 1
    old, new = ({galley.needs[0].run() for galley in job.needs} for job in (before, after))
    again = b"".join(new - old)
    assert b"Tale 21 " in again and b"Tale 1 " not in again and b'"hex-0500"' not in again


def test_what_a_campaigns_own_template_adds_is_printed_once(tmp_path):
    own = {"templates/handout/knowledge.html": '{% include "hexkit/handout/knowledge.html" %}<p>Ours!</p>'}
    text = " ".join(page_texts(jobs_of(tmp_path, long_campaign(12) | own)["handout.pdf"].run()))
    assert text.count("Ours!") == text.count("Tale 12 is told.") == 1
