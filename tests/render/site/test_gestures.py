"""Pinches and taps on a large map, in each engine."""

import json
import math
import re

import pytest

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.options import Geometry
from tests.render.site.engines import Chromium, eventually, started
from tests.render.site.kits import BARE, game_in, site_outputs
from tests.support import write_files

PARTY = '\n[party]\nstart = "1507"\n[[hex.1508.landmarks]]\nname = "Eel Town"\nvisibility = "known"'
FLAG = """[...document.querySelectorAll(".drawing > g .map-party use")]
    .find(flag => !flag.closest("[display=none]"))?.getBoundingClientRect().toJSON()"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    grid = "\n".join([" ".join("." * 60)] * 60)
    folder = tmp_path_factory.mktemp("large")
    write_files(
        folder / "campaign",
        {"campaign.toml": BARE.replace('"F"', f'"""{grid}"""') + PARTY, "sessions/1.toml": 'log = "1508"'},
    )
    wanted = re.compile("gm/(index|assets|patches/main/c(-2|14)r-2|hex/1[56]0[789])")
    outputs = site_outputs(game_in(folder / "campaign"))
    return (
        write_files(folder, {each.path: each.job.run() for each in outputs if wanted.match(each.path)}) / "gm"
    )


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request, tmp_path_factory):
    if request.param == "chromium":
        screen = {"viewport": {"width": 420, "height": 900}, "has_touch": True, "is_mobile": True}
        with request.getfixturevalue("browser").new_context(**screen) as context:
            yield Chromium(context)
    else:
        with started(request.param, tmp_path_factory.mktemp("home")) as other:
            yield other


@pytest.fixture
def page(engine, site):
    """The map as it first opens: close to the party."""
    engine.open((site / "hex/1509.html").as_uri())
    engine.evaluate("sessionStorage.clear()")
    engine.open((site / "index.html").as_uri())
    return engine


def spot(page, column, row, across=0, down=0):
    """Where a hex is drawn on the screen, by the box that the browser gives the drawing."""
    x, y = Geometry(Layout()).centre(Hex("main", column, row))
    return page.evaluate(
        f"""(([x, y]) => {{
            const drawing = document.querySelector(".drawing");
            const [box, shown] = [drawing.viewBox.baseVal, document.querySelector(".canvas").getBoundingClientRect()];
            const unit = Math.min(shown.width / box.width, shown.height / box.height);
            return [shown.x + shown.width / 2 + (x - box.x - box.width / 2) * unit,
                    shown.y + shown.height / 2 + (y - box.y - box.height / 2) * unit];
        }})({json.dumps([x + across, y + down])})"""
    )


def scale(page):
    return math.dist(spot(page, 15, 8), spot(page, 15, 18))


def pinch(page, middle, start, end):
    x, y = map(round, middle)
    gaps = (start + (end - start) * step / 5 for step in range(6))
    page.touch(*([(x - gap / 2, y), (x + gap / 2, y)] for gap in gaps))


def opened(page):
    heading = "document.querySelector('h1').textContent"
    return eventually(lambda: re.match(r"\d+", page.evaluate(heading)), Exception)[0]


def test_a_hex_stays_between_fingers_that_spread(page):
    page.evaluate("document.querySelector('[data-zoom=whole]').click()")
    before, whole = spot(page, 15, 8), scale(page)
    for _ in range(2):
        pinch(page, before, 40, 120)
    assert scale(page) == pytest.approx(9 * whole, rel=0.02)
    assert spot(page, 15, 8) == pytest.approx(before, abs=8)  # half a pixel, magnified


def test_a_pinch_multiplies_the_scale(page):
    before = scale(page)
    pinch(page, (page.evaluate("innerWidth") / 2, spot(page, 15, 8)[1]), 350, 200)
    assert scale(page) == pytest.approx(before * 200 / 350, rel=0.02)
    assert page.evaluate("location.pathname").endswith("/index.html")


def test_a_tap_that_slips_opens_the_hex(page):
    x, y = spot(page, 16, 8)
    page.touch([(x, y)], [(x + 3, y + 2)], [(x + 6, y + 4)])
    assert opened(page) == "1608"


def test_a_tap_on_the_top_of_the_flag_opens_the_partys_hex(page):
    box = eventually(lambda: page.evaluate(FLAG))
    page.touch([(box["x"] + box["width"] / 2, box["y"] + 0.15 * box["height"])])
    assert opened(page) == "1508"


def test_an_earlier_sessions_flag_stands_in_its_own_hex(page):
    page.evaluate("document.querySelector('[data-step]').click()")
    box = eventually(lambda: page.evaluate(FLAG))
    page.touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])
    assert opened(page) == "1507"


def test_a_drag_pans_and_opens_nothing(page):
    x, y = map(round, before := spot(page, 15, 8))
    page.touch(*([(x + 10 * step, y + 8 * step)] for step in range(6)))
    assert spot(page, 15, 8) == pytest.approx([before[0] + 50, before[1] + 40], abs=1)
    assert page.evaluate("location.pathname").endswith("/index.html")


def test_a_card_ticked_on_one_page_is_used_on_another(engine, kit):
    def next_card(path, wanted):
        engine.open((kit / "gm" / path).as_uri())
        return engine.evaluate(
            f"""(async () => {{
                const next = () => document.querySelector(".ticking .next").value;
                for (let tries = 100; tries && next() !== {wanted}; tries--) await new Promise(on => setTimeout(on, 50));
                return next();
            }})()"""
        )

    assert next_card("hex/0302.html", 1) == 1
    middle = """(box => [box.x + box.width / 2, box.y + box.height / 2])(
        document.querySelector(".next .tick").getBoundingClientRect())"""
    engine.touch([tuple(map(round, engine.evaluate(middle)))])
    engine.evaluate("new Promise(on => setTimeout(on, 500))")
    assert (next_card("hex/0303.html", 2), next_card("decks.html", 2)) == (2, 2)
