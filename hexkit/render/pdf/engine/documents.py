"""Lays HTML out as pages. Nothing is read but the theme.

WeasyPrint logs what it cannot draw, and draws the rest. trials.py finds those faults beforehand.
"""

import atexit
import gc
import re
from functools import lru_cache
from typing import Any

from hexkit.render.pdf.engine.libraries import warm_up
from hexkit.render.pdf.pdf_file import ACTUAL_SIZE
from hexkit.render.theme import Theme

_OTHER_LINE_END = re.compile("[\x85\u2028\u2029]")  # as Pages types them; WeasyPrint would print a box


def html_to_pdf(html: str, theme: Theme) -> bytes:
    """Addresses in `html` are paths under templates/, such as `fonts/Alegreya-Bold.ttf`, or data URLs."""
    return bytes(lay_out(html, theme).write_pdf(finisher=_ask_for_actual_size))


def _ask_for_actual_size(_: Any, pdf: Any) -> None:
    pdf.catalog["ViewerPreferences"] = f"<<{ACTUAL_SIZE}>>"


def lay_out(html: str, theme: Theme, stylesheet: str = "", page: str = "") -> Any:
    """A WeasyPrint document. `stylesheet` is parsed once a process, so chunks share it and its fonts.

    `page` is a short stylesheet that comes before it.
    """
    warm_up()
    from weasyprint import CSS, HTML

    from hexkit.render.pdf.engine.fetcher import BASE_URL, Fetcher
    from hexkit.render.pdf.engine.images import ready_images

    sheet, fonts = _shared_sheet(stylesheet, theme)
    html, images = ready_images(html, fonts)
    source = HTML(string=_OTHER_LINE_END.sub("\n", html), base_url=BASE_URL, url_fetcher=Fetcher(theme))
    sheets = [CSS(string=page), sheet]
    return source.render(font_config=fonts, stylesheets=sheets, cache=images)


def parse_sheet(stylesheet: str, theme: Theme) -> tuple[Any, Any]:
    """WeasyPrint's stylesheet, and the fonts that it brings."""
    warm_up()
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    from hexkit.render.pdf.engine.fetcher import BASE_URL, Fetcher

    fonts = FontConfiguration()
    return CSS(string=stylesheet, base_url=BASE_URL, url_fetcher=Fetcher(theme), font_config=fonts), fonts


_shared_sheet = lru_cache(maxsize=2)(parse_sheet)


@atexit.register
def _release_fonts() -> None:
    """WeasyPrint deletes its temporary fonts when they are collected, which fails once Python is closing."""
    if _shared_sheet.cache_info().currsize:
        _shared_sheet.cache_clear()
        gc.collect()
