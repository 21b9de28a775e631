"""The GM's site in Chromium with its processor slowed: what a hex's page loads, and how frames keep up."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, sync_playwright

SLOWDOWN = 4
_RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const record = (now) => { frameTimes.push(now); requestAnimationFrame(record); };
  requestAnimationFrame(record);
}"""


class Browsing(NamedTuple):
    hex_page_kilobytes: float  # with all that it loads, but for fonts
    pan: "Frames"
    search: "Frames"


class Frames(NamedTuple):
    slow_ms: float  # the 95th percentile
    worst_ms: float


def browse(chromium: str, site: Path, hex_page: str) -> Browsing:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(300_000)
        kilobytes = _kilobytes(page, site / hex_page)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(f"{(site / 'gm/index.html').as_uri()}?hex={Path(hex_page).stem}")
        pan = _frames(page, _pan)
        page.goto((site / "gm/search.html").as_uri())
        return Browsing(kilobytes, pan, _frames(page, _search))


def _kilobytes(page: Page, path: Path) -> float:
    loaded: set[str] = set()
    page.on("request", lambda request: None if request.resource_type == "font" else loaded.add(request.url))
    page.goto(path.as_uri())
    return sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in loaded) / 1000


def _frames(page: Page, act: Callable[[Page], None]) -> Frames:
    page.locator("main").wait_for()  # Playwright loads its own script at the first locator, which is a stall
    page.wait_for_timeout(1000)
    page.evaluate(_RECORD_FRAMES)
    act(page)
    times: list[float] = page.evaluate("frameTimes")
    lengths = [later - earlier for earlier, later in pairwise(times)]
    return Frames(quantiles(lengths, n=20)[-1], max(lengths))


def _pan(page: Page) -> None:
    """Drags across the whole view, with pauses in which new detail starts to load."""
    box = page.locator(".viewport").bounding_box()
    assert box
    for _ in range(3):
        page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 150)
        page.mouse.down()
        page.mouse.move(box["x"] + 20, box["y"] + 100, steps=40)
        page.mouse.up()
        page.wait_for_timeout(300)


def _search(page: Page) -> None:
    page.locator("input[name=q]").press_sequentially("crooked lantern", delay=120)
    page.locator(".results a").first.wait_for()
