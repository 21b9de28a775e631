"""The stylesheets of printed matter, put together for a galley or for a browser."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_to_bytes

from markupsafe import Markup
from msgspec import Struct

from hexkit.core.calendar import Calendar
from hexkit.core.look import Style
from hexkit.render.pdf.assets import data_url, read_asset
from hexkit.render.pdf.paper import GUTTER, PAPERS, Paper
from hexkit.render.theme import Theme
from hexkit.views.common import Look

_SHEETS = (
    "print/fonts.css",
    "print/text.css",
    "print/tables.css",
    "print/book.css",
    "print/pack.css",
    "print/calendar.css",
)
GALLEY_SHEETS = (*_SHEETS, "print/galley.css", "print/theme.css")
_BROWSER_SHEETS = (*_SHEETS, "print/browser.css", "print/theme.css")
_URL = re.compile(r"""url\(\s*(["']?)(?!data:|#)(.+?)\1\s*\)""")
_ANCHOR = re.compile(rb' id="([^"]*)"')
_INNER_LINK = re.compile(rb' href="#([^"]*)"')
_SOURCE = re.compile(rb'(<img(?>[^>]*? src="))(?!data:)([^"]+)')
# Between fragments. One that opens with columns goes on with those that the last one closed.
_CHUNK_JOIN = re.compile(rb'</div>\s*\0\s*<div class="columns[^"]*">')


class Design(Struct, frozen=True):
    """All that decides how a fragment of HTML looks on paper."""

    paper: Paper
    style: Style
    language: str
    theme: Theme
    calendar: Calendar | None = None
    maps: tuple[tuple[str, str], ...] = ()  # those whose hexes go by a title, and not as they are typed


def design_of(look: Look, theme: Theme) -> Design:
    return Design(PAPERS[look.paper], look.style, look.language, printed_part(theme), look.calendar)


def printed_part(theme: Theme) -> Theme:
    """The site's part is left out, so that changing it sets no PDF again."""
    return Theme(tuple(file for file in theme.files if not file[0].startswith("site/")))


def addresses(theme: Theme, name: str) -> Iterator[tuple[int, str]]:
    """The files that a stylesheet or template asks for, as paths under templates/, each with its line."""
    if name.endswith(".css"):
        for number, line in enumerate(read_sheet(theme, name).split("\n"), 1):
            yield from ((number, unquote(found[2])) for found in _URL.finditer(line))
    elif name.endswith(".html"):
        for number, markup in enumerate(theme.text(name).encode().split(b"\n"), 1):
            sources = (found[2].decode() for found in _SOURCE.finditer(markup))
            yield from ((number, unquote(source)) for source in sources if "{" not in source)


def html_page(design: Design, body: str, title: str = "", css: str = "") -> str:
    # An escaped slash means the same to CSS, and cannot close the style element.
    style = Markup(css.replace("</", r"<\/"))
    return design.theme.render("print/page.html", design=design, body=Markup(body), title=title, css=style)


def galley_css(theme: Theme) -> str:
    return _joined(theme, GALLEY_SHEETS)


def galley_page_css(paper: Paper) -> str:
    return f"@page {{ size: {paper.text_width}mm 50000mm; margin: 0 }}\n{_lengths(paper)}"


def browser_page(design: Design, title: str, *fragments: bytes) -> bytes:
    """One file with its fonts and pictures inside it, to print from a browser."""
    paper = design.paper
    side = (paper.width - paper.text_width) / 2
    size, margin = f"{paper.width}mm {paper.height}mm", f"{paper.top}mm {side:.2f}mm {paper.bottom}mm"
    foot = "".join(f"\\{ord(letter):06x}" for letter in title)
    page = f'@page {{ size: {size}; margin: {margin}; @bottom-left {{ content: "{foot}" }} }}'
    css = "\n".join([page, _lengths(paper), _joined(design.theme, _BROWSER_SHEETS)])

    def inside(name: str) -> str:
        return data_url(name, read_asset(design.theme, unquote(name)))

    # The body stays in bytes: as text, each copy of a thick book would take twice the memory.
    body = _CHUNK_JOIN.sub(b"", b"\0".join(fragments)).replace(b"\0", b"")
    anchors = set(_ANCHOR.findall(body))  # the pack names much that only the booklet holds
    if dead := {link for link in set(_INNER_LINK.findall(body)) if unquote_to_bytes(link) not in anchors}:
        body = _INNER_LINK.sub(lambda found: b"" if found[1] in dead else found[0], body)
    body = _SOURCE.sub(lambda found: found[1] + inside(found[2].decode()).encode(), body)
    frame = html_page(design, "\0", title, _URL.sub(lambda found: f'url("{inside(found[2])}")', css))
    return body.join(frame.encode().split(b"\0"))


def _lengths(paper: Paper) -> str:
    lengths = {
        "text-width": paper.text_width,
        "text-height": paper.text_height,
        "column": paper.column,
        "half": (paper.text_width - GUTTER) / 2,
        "gutter": GUTTER,
    }
    root = "".join(f"--{name}: {length:.2f}mm; " for name, length in lengths.items())
    return f":root {{ {root}}}"


def _joined(theme: Theme, names: tuple[str, ...]) -> str:
    return "\n".join(read_sheet(theme, name) for name in names)


def read_sheet(theme: Theme, name: str) -> str:
    """A stylesheet's addresses are relative to it. These are made relative to templates/."""
    folder = posixpath.dirname(name)
    return _URL.sub(
        lambda found: f'url("{posixpath.normpath(posixpath.join(folder, found[2]))}")', theme.text(name)
    )
