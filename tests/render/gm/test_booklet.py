import re

import pytest
from pikepdf import Dictionary

from hexkit.render.pdf.paper import PAPERS, POINTS
from tests.render.pdf.reading import colours, jobs_of, opened, page_texts, page_words
from tests.support import ROOT

AWKWARD = "Fish & <Chips> </script> {{ 7*7 }} ../x Łódź 東京"
LONG_NAME = "Z" + "x" * 198 + "Q"


def campaign(top="", more="", columns=3, rows=3):
    grid = "\n".join([" ".join(["F"] * columns)] * rows)
    head = f'title = "Test"\nrules = "threat-dice"\nseed = 1\n{top}\n[map]\ngrid = """\n{grid}\n"""\n'
    return {"campaign.toml": f'{head}[party]\nstart = "0000"\n{more}'}


HARD = f'''
[hex]
0000 = "{" ".join(f"w{n}" for n in range(1500))} lastword. See [[Far Tower]]."
[hex.0001]
name = "{LONG_NAME}"
[[hex.0100.landmarks]]
name = "{AWKWARD}"
[[hex.0202.landmarks]]
name = "Far Tower"
gm = "Back to [[0000]]."
[tables]
hundred = """
{chr(10).join(f"{n} result{n}" for n in range(1, 101))}
"""
wordy = """
1 {" ".join(f"v{n}" for n in range(900))} rowend
2 brief
"""
'''


@pytest.fixture(scope="module", params=["a4", "half-letter"])
def hard(request, tmp_path_factory):
    jobs = jobs_of(tmp_path_factory.mktemp("hard"), campaign(f'paper = "{request.param}"', HARD))
    return PAPERS[request.param], jobs["booklet.pdf"].run()


def test_every_word_reaches_the_pdf_once(hard):
    text = " ".join(page_texts(hard[1]))
    assert re.findall(r"\bw(\d+)", text) == [str(n) for n in range(1500)]
    assert re.findall(r"\bv(\d+)", text) == [str(n) for n in range(900)]
    assert re.findall(r"result(\d+)", text) == [str(n) for n in range(1, 101)]
    squeezed = text.replace(" ", "").replace("‐", "")
    for last in ("lastword", "rowend", LONG_NAME, AWKWARD.replace(" ", "")):
        assert last in squeezed


def test_nothing_leaves_the_text_area(hard):
    paper, pdf = hard
    for number, words in enumerate(page_words(pdf), 1):
        edge = paper.left(number) * POINTS
        for left, top, right, bottom, word in words:
            assert edge - 2 <= left and right <= edge + paper.text_width * POINTS + 2, word
            assert top > 5 * POINTS and bottom < (paper.height - 5) * POINTS, word


def test_no_two_subsets_of_a_font_share_a_name(hard):
    with opened(hard[1]) as pdf:
        names = [str(o.FontName) for o in pdf.objects if isinstance(o, Dictionary) and "/FontName" in o]
    assert len(set(names)) == len(names) > 10


def test_a_long_table_repeats_its_head(hard):
    pages = [page for page in page_texts(hard[1]) if "result" in page]
    assert sum(page.count("d100") for page in pages) >= 2
    assert all("d100" in page for page in pages)


def test_links_and_bookmarks_lead_to_their_pages(hard):
    texts = page_texts(hard[1])
    with opened(hard[1]) as pdf:
        index_of = {page.obj.objgen: index for index, page in enumerate(pdf.pages)}
        links = [link for page in pdf.pages for link in page.get("/Annots", ())]
        assert len(links) > 20
        assert all(pdf.Root.Dests[link.Dest][0].objgen in index_of for link in links)
        with pdf.open_outline() as outline:
            sections = {item.title: index_of[item.destination[0].objgen] for item in outline.root}
    assert list(sections)[-1] == "GM screen" and sections["GM screen"] == len(texts) - 1
    # So small a map shares the page of the contents, which would otherwise be nearly empty.
    assert (sections["Map"], sections["How to play"]) == (1, 2)
    for title, index in list(sections.items())[1:]:
        assert title in texts[index] or title == "Map"  # whose lettering is drawn
    figures = [str(index + 1) for index in list(sections.values())[1:]]
    assert texts[1].replace(" ", "").endswith("Test2" + "".join(figures))  # after its own foot


def test_a_link_to_a_place_gives_its_hex(hard):
    assert re.search("lastword. See Far Tower ?0202", " ".join(page_texts(hard[1])).replace("‐ ", ""))


def test_the_html_is_one_file_with_no_dead_link(tmp_path):
    html = jobs_of(tmp_path, campaign(more=HARD))["booklet.html"].run().decode()
    assert set(re.findall(r'href="#(.*?)"', html)) <= set(re.findall(r' id="(.*?)"', html))
    assert set(re.findall(r'(?:src=|url\()"(.{5})', html)) == {"data:"}


def test_chunks_of_the_key_join_without_a_gap_under_true_running_heads(tmp_path):
    entries = "\n".join(f'{c:02}{r:02} = "{"Some words. " * 9}"' for c in range(9) for r in range(10))
    pdf = jobs_of(tmp_path, campaign('paper = "a5"', f"[hex]\n{entries}", 9, 10))["booklet.pdf"].run()
    key = [page for page in zip(page_texts(pdf), page_words(pdf), strict=True) if "Some words" in page[0]]
    assert len(key) > 5
    for text, words in key[:-1]:
        assert max(word[3] for word in words if word[4] == "Some") > 150 * POINTS
        hexes = re.findall(r"(\d{4}) Forest", text)
        first, last = re.search(r"(\d{4})–(\d{4})", text.replace(" ", "")[-30:]).groups()
        assert first <= hexes[0] and last == hexes[-1]


def changed_fragments(before, after):
    """The templates of the chunks that must be set again."""
    pairs = zip(before["booklet.html"].needs, after["booklet.html"].needs, strict=True)
    return [new.args[1] for old, new in pairs if old.run() != new.run()]


def test_an_edit_sets_one_chunk_again_and_a_walk_sets_none(tmp_path):
    def jobs(name, text, log=None):
        sessions = {"sessions/1.toml": f'log = "{log}"'} if log else {}
        return jobs_of(tmp_path / name, campaign("", f'[hex]\n0505 = "{text}"', 10, 10) | sessions)

    before = jobs("before", "Old.")
    assert changed_fragments(before, jobs("edited", "New.")) == ["booklet/key.html"]
    assert changed_fragments(before, jobs("walked", "Old.", "0100 0200 camp")) == []


def test_a_die_that_drops_does_not_draw_the_overview_again(tmp_path):
    def overview(name, sessions):
        fragments = jobs_of(tmp_path / name, campaign(columns=30, rows=30) | sessions)["booklet.html"].needs
        return next(job.args for job in fragments if "print/map.html" in job.args)

    before = overview("before", {})
    assert before[2]["options"].overview
    assert overview("after", {"sessions/1.toml": 'log = "pacify"'}) == before


@pytest.mark.parametrize(("duplex", "turned"), [("short-edge", False), ("long-edge", True)])
def test_the_folded_booklet_is_set_again_at_half_size_and_honours_duplex(tmp_path, duplex, turned):
    pdf = jobs_of(tmp_path, campaign(f'paper = "a4"\nduplex = "{duplex}"'))["booklet-folded.pdf"].run()
    with opened(pdf) as file:
        assert len(file.pages) % 2 == 0
        assert [round(float(side) / POINTS) for side in list(file.pages[0].mediabox)[2:]] == [297, 210]
    front, back = page_words(pdf)[:2]
    assert next(word[0] for word in front if word[4] == "Test") > 148 * POINTS
    contents = next(word for word in back if word[4] == "Contents")
    assert (contents[0] > 148 * POINTS and contents[1] > 105 * POINTS) == turned
    assert f"on the {duplex.replace('-', ' ')}" in page_texts(pdf)[1]


def test_ink_is_pure_black_and_builds_are_identical(tmp_path):
    first, second = (
        jobs_of(tmp_path / name, campaign('style = "ink"'))["booklet.pdf"].run() for name in "ab"
    )
    assert first == second
    assert colours(first) - {(255, 255, 255)} == {(0, 0, 0)}


def test_names_are_as_typed_and_ink_is_black_in_every_pdf(tmp_path):
    place = f'[[hex.0100.landmarks]]\nname = "{AWKWARD}"\nvisibility = "known"'
    for name, job in jobs_of(tmp_path, campaign('style = "ink"', place)).items():
        if name.endswith(".pdf"):
            pdf = job.run()
            assert AWKWARD.replace(" ", "") in "".join(page_texts(pdf)).replace(" ", ""), name
            assert colours(pdf) - {(255, 255, 255)} == {(0, 0, 0)}, name


@pytest.mark.parametrize(("language", "said"), [("en", "“It’s shut.”"), ("de", "&quot;It's shut.&quot;")])
def test_english_prose_has_curly_quotes_but_a_name_keeps_its_own(tmp_path, language, said):
    place = '[[hex.0100.landmarks]]\nname = "Bob\'s Inn"'
    top = f"language = '{language}'\ngm = '''\"It's shut.\" See [[Bob's Inn]].'''"
    html = jobs_of(tmp_path, campaign(top, place))["booklet.html"].run().decode()
    assert re.search(f"{said} See <a [^>]*>Bob's Inn</a>", html)


def test_the_screen_has_this_partys_times(tmp_path):
    html = jobs_of(tmp_path, campaign())["booklet.html"].run().decode()
    # 30 feet a round is 12 miles in eight hours of forest, 20 hours to search it, and 1 in 10 to spot.
    screen = re.sub("<.*?>", " ", html.partition('id="screen"')[2])
    assert re.search(r"Forest +40\smin +12 +20\sh +10 +1 in 10", screen)


def test_the_manuals_ten_line_theme(tmp_path):
    page = (ROOT / "docs" / "themes.md").read_text(encoding="utf-8")
    css = re.search(r"```css\n(.*?)```", page, re.DOTALL)[1]
    html = re.search(r"```html\n(.*?)```", page, re.DOTALL)[1]
    assert len(css.splitlines()) == 10
    files = {"campaign.toml": campaign()["campaign.toml"].replace("threat-dice", "troika")}
    files |= {"templates/print/theme.css": css, "templates/rules/troika/procedure.html": html}
    pdf = jobs_of(tmp_path, files)["booklet.pdf"].run()
    assert (0x1D, 0x5A, 0x6B) in colours(pdf) and (0x8C, 0x2A, 0x1C) not in colours(pdf)
    assert any("Fleeing" in page and "At our table" in page for page in page_texts(pdf))


def test_it_asks_for_actual_size_and_each_link_is_an_object_of_its_own(hard):
    with opened(hard[1]) as pdf:
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
        links = [link for page in pdf.pages for link in page.get("/Annots", [])]
        assert links and all(link.is_indirect and link.Dest in pdf.Root.Dests for link in links)
