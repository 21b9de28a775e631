import io
import subprocess
import sys
from ctypes.macholib.dyld import dyld_default_search

import pytest
from fontTools.fontBuilder import addFvar
from fontTools.ttLib import TTFont
from PIL import Image

from hexkit.core.bundled import TEMPLATES
from hexkit.render.pdf.binding import bind
from hexkit.render.pdf.engine import html_to_pdf, warm_up
from hexkit.render.pdf.paper import PAPERS, POINTS
from hexkit.render.pdf.styles import Design
from hexkit.render.pdf.typesetting import set_galleys
from hexkit.render.theme import Theme
from tests.render.pdf.reading import opened, page_texts

SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg>'


def draws_the_mark(address, theme):
    with opened(html_to_pdf(f'<img src="{address}">', theme)) as pdf:
        return b"1 1 l" in pdf.pages[0].Contents.read_bytes()


def test_the_themes_files_are_served():
    assert draws_the_mark("print/mark.svg", Theme((("print/mark.svg", SQUARE),)))


def test_the_rest_of_the_disk_is_not(tmp_path, caplog):
    (tmp_path / "mark.svg").write_bytes(SQUARE)
    climb = "%2e%2e/" * 12 + (tmp_path / "mark.svg").as_posix()
    for address in ((tmp_path / "mark.svg").as_uri(), climb):
        assert not draws_the_mark(address, Theme())
    caplog.clear()


def test_a_tiled_background_moves_with_its_text():
    half = SQUARE.replace(b"M0 0h1v1z", b"M0 0h1v.5h-1z")  # black above, and clear below
    css = b'p { height: 40pt; margin: 0; break-inside: avoid; background: url("mark.svg") 0 0 / 40pt 40pt }'
    design = Design(PAPERS["a5"], "ink", "en", Theme((("print/mark.svg", half), ("print/theme.css", css))))
    pdf = bind("Tiles", "en", design.paper, set_galleys(design, b"<p>.</p>"))
    drawn = subprocess.run(["pdftoppm", "-r", "72", "-gray"], input=pdf, capture_output=True, check=True)
    page, top = Image.open(io.BytesIO(drawn.stdout)), round(design.paper.top * POINTS)
    assert [page.getpixel((200, top + down)) for down in (3, 17, 23, 37)] == [0, 0, 255, 255]


def test_a_system_without_harfbuzz_subset_still_gets_its_pdf(monkeypatch, caplog):
    warm_up()
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    assert page_texts(html_to_pdf("<p>Still printed", Theme())) == ["Still printed"]
    assert "HarfBuzz-Subset" in caplog.text


def test_on_a_mac_the_search_for_libraries_takes_in_homebrews(monkeypatch):
    warm_up()
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/mine")
    monkeypatch.setattr(sys, "platform", "darwin")
    warm_up.__wrapped__()
    searched = list(dyld_default_search("libpango-1.0.dylib"))
    assert searched.index("/mine/libpango-1.0.dylib") < searched.index("/opt/homebrew/lib/libpango-1.0.dylib")


def error_of_a_failed_import(folder, preparation=""):
    (folder / "weasyprint.py").write_text("print('BANNER')\nraise OSError('no pango')")
    script = f"{preparation}\nfrom hexkit.render.pdf.engine import pango_error\nprint(pango_error())"
    return subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True).stdout


def test_missing_libraries_are_reported_without_weasyprints_banner(tmp_path):
    assert error_of_a_failed_import(tmp_path) == "no pango\n"


def test_a_library_that_is_there_but_does_not_load_is_named(tmp_path):
    (tmp_path / "libpango.dylib").write_text("built for another chip")
    found = "import ctypes.util; ctypes.util.find_library = lambda name: './libpango.dylib'"
    assert "libpango.dylib" in error_of_a_failed_import(tmp_path, found)


@pytest.mark.parametrize("family", ["Mine (old)", "Mine@Home", "50% [a/b]", "Мой"])
def test_a_themes_font_may_have_any_name(family):
    css = f'@font-face {{ font-family: "{family}"; src: url("../fonts/Alegreya-Bold.ttf") }} p {{ font-family: "{family}" }}'
    design = Design(PAPERS["a5"], "ink", "en", Theme((("print/theme.css", css.encode()),)))
    pdf = bind("Fonts", "en", design.paper, set_galleys(design, b"<p>Still printed</p>"))
    with opened(pdf) as read:
        assert not read.check_pdf_syntax()
    assert "Still printed" in page_texts(pdf)[0]


def test_a_variable_font_is_printed_the_same_at_any_time(monkeypatch):
    font, file = TTFont(TEMPLATES / "fonts/Alegreya-Bold.ttf"), io.BytesIO()
    addFvar(font, [("wght", 100, 400, 900, "Weight")], [])
    font.save(file)
    css = b'@font-face { font-family: Varied; src: url("varied.ttf") } p { font-family: Varied }'
    theme = Theme((("print/theme.css", css), ("print/varied.ttf", file.getvalue())))
    design = Design(PAPERS["a5"], "ink", "en", theme)
    today = set_galleys(design, b"<p>Still printed</p>")
    assert b"+Varied" in today
    monkeypatch.setattr("time.time", lambda: 4e9)
    assert set_galleys(design, b"<p>Still printed</p>") == today
