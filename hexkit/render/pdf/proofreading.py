"""Warns, with file and line, of what the kit will leave out: faulty pictures, styles and characters.

WeasyPrint is loaded only for a campaign that has stylesheets of its own, or characters that our fonts lack.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from hexkit.campaign.model import Campaign
from hexkit.campaign.pictures import warn_of_pictures
from hexkit.core.bundled import TEMPLATES
from hexkit.core.decoding import decode
from hexkit.core.names import count, listing
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex
from hexkit.render.jobs import PangoMissing
from hexkit.render.theme import Theme, is_portable

_TEXT_SUFFIXES = (".toml", ".md", ".txt", ".csv", ".tsv", ".html")
_TOML_ESCAPE = regex(r"\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})")
# Our fonts have all the rest, so most campaigns are spared the reading of a font.
UNCOMMON = regex(r"[^\0-\x7f\xa0-\xff–—‘’‚“”„†•…′″−→]")
_MOST_LINES = 10


def proofread(files: Mapping[str, bytes], campaign: Campaign, problems: Problems) -> None:
    """`files` are the campaign's, by path."""
    theme = Theme.of(campaign.templates)
    warn_of_pictures(campaign.pictures, problems)
    with suppress(PangoMissing):
        if theme.files:
            _warn_of_theme(theme, problems)
        _warn_of_characters(files, theme, problems)


def _warn_of_theme(theme: Theme, problems: Problems) -> None:
    from hexkit.render.pdf.assets import has_asset
    from hexkit.render.pdf.engine import css_faults
    from hexkit.render.pdf.styles import GALLEY_SHEETS, addresses, printed_part, read_sheet

    for name in (name for name, _ in theme.files if name.startswith("site/") and not is_portable(name)):
        message = "this file is left out, as not every system allows its name (use letters and digits)"
        problems.warn(Where(f"templates/{name}"), message)
    theme = printed_part(theme)
    for name, _ in theme.files:
        for line, address in addresses(theme, name):
            if not has_asset(theme, address):
                message = f'"{address}" is not in templates/, so it is left out (copy the file there)'
                problems.warn(Where(f"templates/{name}", line=line), message)
    for name in dict(theme.files).keys() & GALLEY_SHEETS:
        for line, fault in css_faults(read_sheet(theme, name), theme):
            message = f"{fault} (mend it, as the PDFs are made without it)"
            problems.warn(Where(f"templates/{name}", line=line), message)


def _warn_of_characters(files: Mapping[str, bytes], theme: Theme, problems: Problems) -> None:
    first_use: dict[str, Where] = {}
    for where, line in _lines(files):
        for character in UNCOMMON.findall(line):
            first_use.setdefault(character, where)
    doubtful = "".join(character for character in first_use if ord(character) not in _bundled_characters())
    if not doubtful:
        return
    lacking = _unprintable(doubtful, theme)
    by_line = defaultdict(list)
    for character in doubtful:
        if character in lacking:
            by_line[first_use[character]].append(f'"{character}" (U+{ord(character):04X})')
    for number, (where, named) in enumerate(list(by_line.items())[:_MOST_LINES], 1):
        untold = len(by_line) - number if number == _MOST_LINES else 0
        more = f", nor others on {count(untold, 'more line')}" if untold else ""
        fix = "type another character, or install a font that has it"
        problems.warn(where, f"no font here can print {listing(named, most=5)} in the PDFs{more} ({fix})")


def _unprintable(characters: str, theme: Theme) -> set[str]:
    from hexkit.render.pdf.engine import unprintable
    from hexkit.render.pdf.styles import galley_css, printed_part

    theme = printed_part(theme)
    return unprintable(characters, galley_css(theme), theme)


def _lines(files: Mapping[str, bytes]) -> Iterator[tuple[Where, str]]:
    """Those that may be printed, and have more than ASCII."""
    for name, data in files.items():
        if not name.casefold().endswith(_TEXT_SUFFIXES) or _is_all_common(data):
            continue
        is_toml = name.casefold().endswith(".toml")
        for number, line in enumerate(decode(data).split("\n"), 1):
            if is_toml:
                line = "" if line.lstrip().startswith("#") else _TOML_ESCAPE.sub(_unescaped, line)
            if not line.isascii():
                yield Where(name, line=number), line


def _is_all_common(data: bytes) -> bool:
    """Another encoding than UTF-8 reads as uncommon here."""
    others = data.translate(None, bytes(range(128))).decode(errors="replace")
    return not (UNCOMMON.search(others) or (b"\\" in data and b"\\u" in data.lower()))


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1] or escape[2], 16)).encode(errors="ignore").decode()


@cache
def _bundled_characters() -> frozenset[int]:
    from uharfbuzz import Face

    return frozenset(Face((TEMPLATES / "fonts/Alegreya-Regular.ttf").read_bytes()).unicodes)
