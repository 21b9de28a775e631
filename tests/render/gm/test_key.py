import io
import re

import pytest
from PIL import Image

from hexkit.render.pdf.galley import read_galleys
from tests.games import files_of, landmark, party
from tests.render.pdf.reading import jobs_of, opened, page_texts, page_words
from tests.support import ROOT, read_files

ROOMS = "".join(
    f'[[hex.0303.landmarks.rooms]]\nname = "Cell {n}"\ngm = "inmate{n}"\nexits = "{n % 5 + 1}"\n'
    for n in range(1, 6)
)
KEY = (
    party()
    + landmark("0303", "Owl Barrow", players="A mound.")
    + ROOMS
    + landmark("0404", "Old Mill", gm="Its floors: ![Ground floor](plan.png)")
    + '[hex.0505]\ngm = """\n```\niiii x\nMMMM y\n```\n"""\n'
)


def campaign(body=KEY, paper="a5"):
    picture = io.BytesIO()
    Image.new("RGB", (900, 500), "grey").save(picture, "PNG")
    files = {"plan.png": picture.getvalue()}
    return files_of(body, top=f'paper = "{paper}"', map='roads = ["0000 0001"]', files=files)


@pytest.fixture(scope="module")
def booklet(tmp_path_factory):
    return jobs_of(tmp_path_factory.mktemp("key"), campaign())["booklet.pdf"].run()


def test_an_entry_is_headed_by_its_place_and_a_plain_hex_keeps_its_road_and_boxes(booklet):
    text = " ".join(page_texts(booklet))
    assert re.search(r"0404\s+Old Mill\s+Threat", text)
    assert re.search(r"0000\s+Plains[^□]*Road\sS\s*□", text)


def test_rooms_have_a_page_of_their_own(booklet):
    [page] = [page for page in page_texts(booklet) if "inmate" in page]
    assert re.findall(r"inmate(\d)", page) == list("12345") and "Threat" not in page


def test_fenced_code_is_monospaced(booklet):
    words = {word[-1]: word for page in page_words(booklet) for word in page}
    assert round(words["iiii"][2] - words["iiii"][0]) == round(words["MMMM"][2] - words["MMMM"][0])


def test_a_neighbour_in_the_flower_is_a_link(booklet):
    [number] = [n for n, text in enumerate(page_texts(booklet)) if "Its floors" in text]
    with opened(booklet) as pdf:
        sides = [
            (float(a.Rect[2] - a.Rect[0]), float(a.Rect[3] - a.Rect[1])) for a in pdf.pages[number].Annots
        ]
    assert sum(abs(width - height) < 0.3 for width, height in sides) >= 6


def test_the_booklet_of_vacant_possession_has_at_most_34_pages(tmp_path):
    files = read_files(ROOT / "tests/released/vacant-possession")
    with opened(jobs_of(tmp_path, files)["booklet.pdf"].run()) as pdf:
        assert len(pdf.pages) <= 34


def test_tables_for_other_times_are_named_once_unless_hexes_differ_in_them(tmp_path):
    def texts(body):
        tables = "".join(f'{name} = "{name} one\\n{name} two"\n' for name in ("sun", "moon", "snow"))
        body += '[terrain.plains]\ntable = { default = "sun", night = "moon", summer = "snow" }\n'
        body += (
            '[calendar]\nmonths = { Hay = 30, Ice = 30 }\nseasons = { summer = ["Hay"], winter = ["Ice"] }\n'
        )
        files = campaign(f"{party()}{body}[tables]\n{tables}")
        return " ".join(" ".join(page_texts(jobs_of(tmp_path, files)["booklet.pdf"].run())).split())

    text = texts("")
    assert re.search(r"0001 Plains[^□]* sun\*", text) and text.count("summer: snow") == 1
    text = texts('[hex.0001]\ntable = { night = "snow" }\n')
    assert "sun*" not in text and "sun (night: snow" in text and "sun (night: moon" in text


@pytest.mark.parametrize(("rules", "last"), [("5e", "ft"), ("bx", "Encounter"), ("cairn", "Lost")])
def test_an_entrys_figures_are_on_one_line(tmp_path, rules, last):
    body = party("0000") + landmark("0100", "Old Mill", gm="Damp.") + "[hex.0100]\nsafe = true\n"
    files = files_of(body, rules=rules, top='paper = "a5"', grid=". H", defaults="")
    pdf = jobs_of(tmp_path, files)["booklet.pdf"].run()
    [words] = [page for page in page_words(pdf) if any(word[-1] == "Damp." for word in page)]
    texts = [word[-1] for word in words]
    end = texts.index("Damp.")
    start = max(at for at in range(end) if texts[at] == "Mill")
    figures = words[start + 1 : texts.index("Hills", start)]
    first_line = [word[-1] for word in figures if abs(word[1] - figures[0][1]) < 3]
    assert last in first_line and any(each in first_line for each in ("safe", "none"))
    assert ("Navigate," in texts) == (rules == "5e")


def test_a_place_with_no_text_has_no_second_heading_and_holds_no_other_entry(tmp_path):
    places = '[{ name = "Cairn" }, { name = "Stump" }]'
    body = f'{party()}[hex.0303]\ngm = "Heather."\nlandmarks = {places}\n[hex.0304]\ngm = "Gorse."\n'
    job = jobs_of(tmp_path, campaign(body))["booklet.pdf"]
    assert re.search(r"Heather\.\s+Stump", " ".join(page_texts(job.run())))
    pieces = [
        piece for galley in read_galleys(*(each.run() for each in job.needs)) for piece in galley.pieces
    ]
    assert {"hex-0303", "hex-0304"} <= {name for piece in pieces for name, _ in piece.anchors}
    assert not any({"hex-0303", "hex-0304"} <= dict(piece.anchors).keys() for piece in pieces)
