"""Changes the words of finished HTML, and leaves its tags, scripts and code alone."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from hexkit.core.hexes import MAIN
from hexkit.core.plurals import after_one
from hexkit.views.map_view import MapView

_NOT_WORDS = r"<(?P<element>{})\b.*?</(?P=element)>|<[^>]*>"
_TYPED_HEX = r"(?<![\w-])(?P<map>[\w-]++):(?P<number>[0-9]{6}|[0-9]{4})\b"
_IN_TEXT = re.compile(_TYPED_HEX)
_IN_HTML = re.compile(f"{_NOT_WORDS.format('code|script|style|title|option|svg')}|{_TYPED_HEX}", re.DOTALL)


def map_titles(maps: Iterable[MapView]) -> tuple[tuple[str, str], ...]:
    return tuple((each.name, each.title) for each in maps if each.name != MAIN)


def name_maps(text: str, titles: Mapping[str, str]) -> str:
    """`sea:0202` becomes `The Sound 0202`."""
    return _IN_TEXT.sub(
        lambda hex: f"{titles[hex['map']]} {hex['number']}" if hex["map"] in titles else hex[0], text
    )


def name_maps_in_html(html: str, titles: Mapping[str, str]) -> str:
    def named(found: re.Match[str]) -> str:
        if found["element"] in ("title", "option") or (not found["element"] and " aria-label=" in found[0]):
            return name_maps(found[0], escaped)
        if found["map"] not in escaped:
            return found[0]
        return f'<span class="on-map">{escaped[found["map"]]}</span> {found["number"]}'

    escaped = {name: escape(title) for name, title in titles.items()}
    return _IN_HTML.sub(named, html) if titles and re.search(":[0-9]{4}", html) else html


def link_name(html: Markup, name: str, opening: Markup) -> Markup:
    """Links the name where it first stands. Text that spells it another way gets the link after it."""
    if opening in html:
        return html
    spellings = (r"\s+".join(map(re.escape, escape(each).split())) for each in (name, after_one(f" {name}")))
    words = "|".join(spellings)
    pattern = rf"{_NOT_WORDS.format('a')}|(?<![\w&])(?P<name>{words})(?!\w)"
    for found in re.finditer(pattern, html, re.DOTALL | re.IGNORECASE):
        if found["name"]:
            return Markup(f"{html[: found.start()]}{opening}{found[0]}</a>{html[found.end() :]}")
    return Markup("{} ({}{}</a>)").format(html, opening, name)
