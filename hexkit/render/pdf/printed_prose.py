"""Prose as it is on paper, where nothing can be clicked and a column is narrow."""

import re
from functools import lru_cache
from html import unescape

from markupsafe import Markup, escape

from hexkit.core.display import Picture
from hexkit.render.pdf.pictures import blank_url
from hexkit.render.prose import to_html
from hexkit.views.common import Prose

_PLACE_LINK = re.compile(r'(<a class="to-place" href="#place-([^".]+)\.[^"]*">.*?</a>)', re.DOTALL)
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_PICTURE = re.compile(r'<img src="([^"]*;width=(\d+);[^"]*)" alt="([^"]*)"(?: style="width: (\d+)px[^"]*")?>')
_CODE = re.compile(r"<pre>(<code>(.*?)</code>)", re.DOTALL)
_SUM = re.compile(r"(?<=\d) (?=[gsc]p\b)")
_COLUMN_PIXELS, _COLUMN_CHARACTERS = 220, 34
_ABBREVIATIONS = (
    (re.compile(r"(\d+) h (\d+) min"), lambda found: f"{found[1]}h{found[2]:0>2}"),
    (re.compile(r"(\d+) (?:(h)|(m)in)\b"), lambda found: found[1] + (found[2] or found[3])),
    (re.compile(r"(\d+) in (\d+)"), lambda found: f"{found[1]}/{found[2]}"),
    (re.compile(r"^DC (\d+)$"), lambda found: found[1]),
)


def printed_prose(
    prose: Prose, *, curly: bool, inline: bool = False, top: int = 4, here: str = "", caption: str = ""
) -> Markup:
    """A link to a place is followed by its hex, unless that is `here`.

    With a `caption`, a picture that is wider than a column becomes a figure as wide as the page.
    """

    def with_hex(link: re.Match[str]) -> str:
        map_name, _, number = link[2].rpartition("-")
        hex = f"{map_name}:{number}".removeprefix(":")
        return link[1] if link[2] == here else f'{link[1]}<span class="where">&nbsp;{hex}</span>'

    html = str(
        to_html(prose, lambda kind, id: f"#{kind}-{id}", _picture_url, inline=inline, top=top, curly=curly)
    )
    html = _SUM.sub("\u00a0", html)
    if caption and prose.pictures:
        html = _PARAGRAPH.sub(lambda found: _with_figures(found[1], caption), html)
    return Markup(_PLACE_LINK.sub(with_hex, _CODE.sub(_spanning_if_wide, html)))


@lru_cache(maxsize=1024)
def brief(figure: str) -> str:
    """`1h20`, `40m` or `1/6`, so that a hex's figures go on one line."""
    for pattern, shorter in _ABBREVIATIONS:
        figure = pattern.sub(shorter, figure)
    return figure


def _picture_url(picture: Picture) -> str:
    return blank_url(picture) if picture.name else ""


def _with_figures(text: str, caption: str) -> str:
    figures = ""
    for picture in _PICTURE.finditer(text):
        source, own_width, alt, asked = picture.groups()
        if int(asked or own_width) > _COLUMN_PIXELS:
            text = text.replace(picture[0], "", 1)
            figures += (
                f'<figure class="wide" data-inset="figure"><img data-fills="page" src="{source}" alt="{alt}">'
                f"<figcaption><b>{escape(caption)}</b> {alt}</figcaption></figure>"
            )
    return f"<p>{text}</p>{figures}" if text.strip() else figures


def _spanning_if_wide(code: re.Match[str]) -> str:
    widest = max(map(len, unescape(code[2]).expandtabs().split("\n")))
    return f'<pre data-fit="span">{code[1]}' if widest > _COLUMN_CHARACTERS else code[0]
