import io
import re
import subprocess

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from hexkit.campaign.folder import read_folder
from hexkit.core.icons import LANDMARK_ICONS
from hexkit.play.game import open_game
from hexkit.render.map.drawing import draw_map
from hexkit.render.map.options import MapOptions
from hexkit.render.map.samples import icon_svg
from hexkit.render.map.windows import atlas
from hexkit.render.pdf.assets import drawing_url
from hexkit.render.pdf.engine import html_to_pdf
from hexkit.render.pdf.engine.images import ready_images
from hexkit.render.pdf.outlines import outline
from hexkit.render.theme import Theme
from hexkit.views.gm.maps import gm_map
from tests.support import EXAMPLES


@pytest.mark.parametrize(("example", "style"), list(zip(EXAMPLES, ["colour", "ink"], strict=False)))
def test_a_map_looks_as_resvg_draws_it(example, style):
    svg = draw_map(gm_map(open_game(read_folder(example)), "main"), MapOptions(style=style))
    expected = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg, width=1200, background="#fff"))))
    width, height = expected.size
    page = f"<style>@page {{ size: {width}px {height}px; margin: 0 }} body {{ margin: 0 }}</style>"
    html = f'{page}<img src="{drawing_url(svg)}" style="position: absolute; width: {width}px">'
    assert len(ready_images(html)[1]) == 1
    command = ["pdftoppm", "-r", "192", "-f", "1", "-l", "1", "-"]
    drawn = subprocess.run(command, input=html_to_pdf(html, Theme()), capture_output=True, check=True).stdout
    pictures = Image.open(io.BytesIO(drawn)).resize(expected.size), expected
    blurred = (picture.convert("L").filter(ImageFilter.GaussianBlur(3)) for picture in pictures)
    assert ImageChops.difference(*blurred).getextrema()[1] < 48


def test_text_does_not_stop_a_translation_and_is_drawn_in_its_place():
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 100 100"><defs><g id="a"><text>Used</text></g>'
        '</defs><path d="M0 0h9v9z"/><g transform="translate(40 50)"><text>Placed</text></g>'
        '<use href="#a" x="20" y="90"/></svg>'
    )
    page = "<style>@page { size: 100pt; margin: 0 } body { margin: 0 }</style>"
    html = f'{page}<img src="{drawing_url(svg)}" style="position: absolute; width: 100pt">'
    assert len(ready_images(html)[1]) == 1
    pdf = html_to_pdf(html, Theme())
    boxes = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    lefts = {word: round(float(x)) for x, word in re.findall(r'xMin="([\d.]+)".*>(\w+)<', boxes)}
    assert lefts == {"Placed": 30, "Used": 10}


def test_every_icon_is_translated():
    addresses = {drawing_url(icon_svg(name)) for name in LANDMARK_ICONS}
    html, images = ready_images(" ".join(addresses))
    assert html.split() == list(images)
    assert len(images) == len(addresses)


def test_every_page_of_an_atlas_is_translated():
    view, frame = gm_map(open_game(read_folder(EXAMPLES[0])), "main"), (90, 90)
    pages = atlas(view, frame)
    options = [MapOptions(frame=frame, overview=True, pages=pages)]
    options += [
        MapOptions(frame=frame, window=p.window, pointers=p.pointers, furniture=False) for p in pages[:2]
    ]
    assert len(ready_images(" ".join(drawing_url(draw_map(view, each)) for each in options))[1]) == 3


@pytest.mark.parametrize(
    ("data", "operators"),
    [
        ("M10-5h4v3zM20 0h4v3z", "10 -5 m 14 -5 l 14 -2 l 10 -5 l h 20 0 m 24 0 l 24 3 l 20 0 l h "),
        ("M1 1h4m2 2v3zm1 0h1", "1 1 m 5 1 l 7 3 m 7 6 l 7 3 l h 8 3 m 9 3 l "),
        ("M10 10q3 0 3 4", "10 10 m 12 10 13 11.33 13 14 c "),
        ("M1 2 3 4H9", "1 2 m 3 4 l 9 4 l "),
        ("M1 2h.5m1 0h1", "1 2 m 1.50 2 l 2.50 2 m 3.50 2 l "),
    ],
)
def test_a_path_is_traced_where_it_lies(data, operators):
    assert outline("path", {"d": data}) == operators


def test_what_is_not_understood_is_left_to_weasyprint():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
    for inside in (
        '<image href="a.png"/>',
        '<path d="M0 0h9v9z" opacity=".5"/>',
        '<path d="M0 0h9v9z" fill="red"/>',
    ):
        address = drawing_url(svg.format(inside))
        assert ready_images(address) == (address, {})
