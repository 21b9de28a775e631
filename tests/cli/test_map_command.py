import io
import math
import re
import shutil
import subprocess

import pikepdf
import pytest
from PIL import Image, ImageChops

from hexkit.render.map.drawing import draw_map
from hexkit.render.map.options import MapOptions
from hexkit.render.map.virtual_tabletop import tabletop_png
from hexkit.render.map_print import map_pdf, poster_pdf, tiling
from hexkit.render.theme import Theme
from tests.render.map.views import LAYOUTS, busy, labels, picture, plain, unlike
from tests.support import hexkit, read_files, write_files

CAMPAIGN = '''
title = "Fen"
rules = "threat-dice"
seed = 1
[map]
grid = """
. . F H M . . .
~ . F H M . . .
~ ~ S . . . . .
"""
roads = ["0000 0100 0200 0300"]
[[hex.0401.landmarks]]
name = "Eyrie"
[party]
start = "0000"
'''
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")


@pytest.fixture
def campaign(tmp_path):
    return write_files(tmp_path / "fen", {"campaign.toml": CAMPAIGN})


def page_picture(pdf, page, dpi):
    command = ["pdftoppm", "-png", "-r", str(dpi), "-f", str(page), "-l", str(page), "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout))


def test_svg_goes_to_standard_output(campaign):
    assert {"Eyrie", "Mountains", "d12"} <= set(labels(hexkit("map", campaign).stdout))


def test_nothing_under_the_fog_changes_the_players_map(campaign):
    before = hexkit("map", campaign, "--players").stdout
    changed = CAMPAIGN.replace("F H M . . .", "F ~ ~ J J J").replace("0200 0300", "0200 0201")
    write_files(campaign, {"campaign.toml": changed.replace("Eyrie", "Nest").replace("seed = 1", "seed = 2")})
    assert hexkit("map", campaign, "--players").stdout == before
    assert not {"Eyrie", "Mountains", "d12"} & set(labels(before))


@pytest.mark.parametrize("name", ["map.svg", "map.PNG", "map.pdf"])
def test_it_replaces_its_own_file_but_not_one_that_was_changed(campaign, tmp_path, name):
    file = tmp_path / name
    assert hexkit("map", campaign, "-o", file).exit_code == 0
    first = file.read_bytes()
    assert hexkit("map", campaign, "-o", file, "--style", "ink").exit_code == 0
    assert file.read_bytes() != first
    file.write_bytes(first[:200] + b" " + first[200:])
    before = read_files(tmp_path)
    result = hexkit("map", campaign, "-o", file)
    assert (result.exit_code, read_files(tmp_path)) == (1, before)
    assert "is in the way" in result.stderr


@pytest.mark.parametrize("content", [b"", b"<svg></svg>", b"%PDF-1.7 startxref"])
def test_it_leaves_a_strangers_file_alone(campaign, tmp_path, content):
    write_files(tmp_path, {"map.svg": content})
    assert hexkit("map", campaign, "-o", tmp_path / "map.svg").exit_code == 1
    assert (tmp_path / "map.svg").read_bytes() == content


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"kit/gm/index.html": "", "kit/players/maps/main.svg": ""}, "kit/players/maps/new.svg"),
        ({"upload/.hexkit-players.json": "{}"}, "upload/new.svg"),
    ],
)
def test_the_gms_map_is_kept_out_of_the_players_folder(campaign, tmp_path, files, target):
    write_files(tmp_path, files)
    assert "is for the players" in hexkit("map", campaign, "-o", tmp_path / target).stderr
    assert not (tmp_path / target).exists()
    assert hexkit("map", campaign, "--players", "-o", tmp_path / target).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o map.jpg", 2, ".svg, .png or .pdf"),
        ("--poster", 2, "a poster is a PDF"),
        ("--hex-size 20", 2, "--hex-size is for"),
        ("-o map.png --hex-size nan", 2, "from 5 to 2000"),
        ("-o map.png --hex-size 2000", 1, "in pixels, from 20 to"),
        ("-o map.pdf --poster --hex-size 2000", 1, "past the limit of 400"),
        ("--map mian", 1, 'did you mean "main"'),
        ("-o nowhere/map.svg", 1, "there is no folder"),
    ],
)
def test_mistakes_are_explained(campaign, monkeypatch, arguments, status, message):
    monkeypatch.chdir(campaign)
    result = hexkit("map", ".", *arguments.split())
    assert (result.exit_code, list(read_files(campaign))) == (status, ["campaign.toml"])
    assert message in result.stderr


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_png_lies_on_the_tabletops_grid(layout):
    view = plain(5, 5, lambda c, r: "desert" if (c, r) == (2, 3) else None, layout)
    png, notes = tabletop_png(view, MapOptions(furniture=False), 100)
    kind, parity = re.search(r"Hexagonal (\w+) - (\w+), grid size 100 ", notes[1]).groups()
    assert kind == ("Rows" if layout.pointed else "Columns")
    image = Image.open(io.BytesIO(png)).convert("RGB")
    sand = ImageChops.difference(image, Image.new("RGB", image.size, "#f4e3b2")).convert("L")
    left, top, right, bottom = sand.point(lambda value: 255 * (value == 0)).getbbox()
    across, along = (left + right) / 2, (top + bottom) / 2
    if layout.pointed:
        across, along = along, across
    # Foundry's HexagonalGrid counts lines from 1. Those of the grid's parity start with a hex's centre on
    # the scene's edge, and the others half a hex in. A line's centre is (0.75 * index + 0.5) hex lengths in.
    line = (across / (200 / math.sqrt(3)) - 0.5) / 0.75
    starts_on_the_edge = ((round(line) + 1) % 2 == 0) == (parity == "Even")
    place = along / 100 - (0 if starts_on_the_edge else 0.5)
    assert (line, place) == pytest.approx((round(line), round(place)), abs=0.02)


def test_sheets_overlap_and_cover_the_poster():
    plan = tiling((500, 400), (210, 297))
    assert (plan.columns, plan.rows) == (3, 2)
    first, second, last = plan.tiles[0], plan.tiles[1], plan.tiles[-1]
    assert first.left + 186 - second.left == pytest.approx(10)
    assert first.left <= 0 and first.top <= 0 and last.left + 186 >= 500 and last.top + 273 >= 400
    assert (first.neighbours, last.label) == ({"right": "B1", "below": "A2"}, "C2")


@needs_poppler
def test_neighbouring_sheets_show_the_same_strip():
    pdf, plan = poster_pdf(busy(7, 4), MapOptions(), (210, 297), Theme(), 30)
    opened = pikepdf.open(io.BytesIO(pdf))
    assert len(opened.pages) == plan.columns * plan.rows
    assert opened.Root.ViewerPreferences.PrintScaling == "/None"
    assert len(opened.pages[0].Resources.XObject) == 1  # for all the sheets
    first, second = (page_picture(pdf, page, 127) for page in (1, 2))  # 5 pixels to the mm
    edge = round(5 * (plan.paper[0] - 22))
    strip = first.crop((edge + 2, 70, edge + 48, 900))
    assert unlike(strip, second.crop((62, 70, 108, 900)), 70) < 0.002
    assert unlike(strip, second.crop((72, 70, 118, 900))) > 0.02


@needs_poppler
def test_a_pdf_looks_like_the_png():
    view = busy(7, 7)
    printed = page_picture(map_pdf(view, MapOptions(), (210, 297), Theme()), 1, 200).convert("RGB")
    frame = tuple(round(side / 200 * 25.4) - 24 for side in printed.size)
    drawn = picture(draw_map(view, MapOptions(frame=frame)), zoom=200 / 96)

    def trimmed(image):
        return image.crop(ImageChops.invert(image).getbbox()).resize((500, 500))

    assert unlike(trimmed(printed), trimmed(drawn), 70) < 0.005


def test_a_large_map_prints_as_an_atlas(campaign, tmp_path):
    grid = "\n".join([". F " * 12] * 8)
    wide = re.sub(r'(?s)""".*"""', f'"""\n{grid}\n"""', CAMPAIGN)
    write_files(campaign, {"campaign.toml": 'paper = "a5"' + wide})
    assert hexkit("map", campaign, "-o", tmp_path / "map.pdf").exit_code == 0
    with pikepdf.open(tmp_path / "map.pdf") as pdf:
        assert (len(pdf.pages), pdf.check_pdf_syntax()) == (3, [])
