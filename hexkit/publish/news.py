"""Tells the GM how one set of the players' files differs from another. It reads nothing but the files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import takewhile

from hexkit.core.hexes import parse_hex, runs_text
from hexkit.core.names import listing
from hexkit.publish.page_text import PageText
from hexkit.publish.written_files import folder_of

_UNSEEN = "marked, though unseen"
# By a page's folder and state, or by its folder alone. Any other folder is its own heading.
_HEADINGS = {
    "hex visited": "visited",
    "hex seen": "seen",
    "hex": _UNSEEN,
    "region": "regions",
    "place": "places",
    "place rumoured": "rumours",
    "person": "people",
    "faction": "factions",
    "lore": "tales",
    "session": "journal",
    "map": "maps",
    "": "pages",
}
# These changes of heading take nothing back.
_ADVANCES = {("seen", "visited"), (_UNSEEN, "visited"), (_UNSEEN, "seen"), ("rumours", "places")}
_SIGHTED = "in sight, unnamed"
_MADE_FROM_THE_PAGES = ("search/", "patches/", "assets/art/", "pictures/", "routes.js")
# What the GM is told of an asset, by the end of its path. Any other is a theme's picture, and is named.
_ASSETS = {
    "styles": (".css", "assets/icon.svg"),
    "scripts": (".js", "-licence.txt"),
    "fonts": (".woff2", ".woff", ".ttf", ".otf", ".txt"),
}
_QUOTE_LENGTH = 300
_WORDS_AROUND = 3

_Thing = tuple[str, str]  # a heading, and a name under it


def news(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    """Lines for the GM: none only if the files are the same.

    Paths are under one players' folder. Files that are the same on both sides may be left out.
    """
    changed = [path for path in sorted({*before, *after}) if before.get(path) != after.get(path)]
    # Hexes and the site's own lists repeat what other pages say, so they come last.
    pages = sorted((path for path in changed if path.endswith(".html")), key=_repeats_others)
    old = {path: PageText(before[path]) for path in pages if path in before}
    new = {path: PageText(after[path]) for path in pages if path in after}
    had, have = _things(old), _things(new)
    kept = [path for path in pages if path in old and path in new]
    advanced = {
        _key(path, old[path])
        for path in kept
        if (_heading(path, old[path]), _heading(path, new[path])) in _ADVANCES
    }
    lines = _by_heading([thing for key, thing in have.items() if key not in had])
    losses = _by_heading([thing for key, thing in had.items() if key not in have and key not in advanced])

    same_state = [path for path in kept if _heading(path, old[path]) == _heading(path, new[path])]
    named = {*pages} - {*same_state}
    told = {text for path in named if path in new for text in new[path].paragraphs}
    told_lost = {text for path in named if path in old for text in old[path].paragraphs}
    for path in same_state:
        for was, now in _edits(old[path].paragraphs, new[path].paragraphs, told, told_lost):
            name = _name(path, new[path])
            if now:
                lines.append(f"text of {name}: {now}" + (f" (was {was})" if was else ""))
            else:
                losses.append(f"text of {name}: {was}")

    if details := [_name(path, new[path]) for path in same_state if old[path].details != new[path].details]:
        lines.append(f"details of: {_names(details)}")
    files = [path for path in changed if not path.endswith(".html")]
    if lines or losses:
        files = [path for path in files if not path.startswith(_MADE_FROM_THE_PAGES)]
    else:
        files = changed
    lines += _files([path for path in files if path in after])
    losses += _files([path for path in files if path not in after])
    return [*lines, *(f"taken back, {loss}" for loss in losses)]


def _files(paths: list[str]) -> Iterator[str]:
    assets = [path for path in paths if path.startswith(("assets/", "fonts/"))]
    if others := [path for path in paths if path not in assets]:
        yield f"files: {listing(others, most=8)}"
    if assets:
        yield f"the site's look: {listing(sorted({*map(_asset_name, assets)}), most=8)}"


def _asset_name(path: str) -> str:
    kinds = (kind for kind, endings in _ASSETS.items() if path.lower().endswith(endings))
    return next(kinds, path.removeprefix("assets/"))


def _repeats_others(path: str) -> tuple[bool, bool]:
    return "/" not in path, folder_of(path) == "hex"


def _heading(path: str, page: PageText) -> str:
    folder = path.rpartition("/")[0]
    return _HEADINGS.get(f"{folder} {page.state}") or _HEADINGS.get(folder, folder)


def _name(path: str, page: PageText) -> str:
    if folder_of(path) == "hex" and page.hex:
        return page.hex
    if folder_of(path) == "map":
        return f"the map of {page.title}"
    title = page.title or ("the front page" if path == "index.html" else path)
    return f"{title} ({page.hex})" if page.hex else title


def _key(path: str, page: PageText) -> tuple[str, str]:
    return _heading(path, page), f"{path} {_name(path, page)}"


def _things(pages: Mapping[str, PageText]) -> dict[tuple[str, str], _Thing]:
    """All on the pages that has a name, by its heading and what tells it from others."""
    things = {}
    for path, page in pages.items():
        name = _name(path, page)
        things[_key(path, page)] = (_heading(path, page), name)
        for icon in page.sightings:
            things[_SIGHTED, f"{path} {icon}"] = (_SIGHTED, f"{icon} ({name})")
        for file, description in page.pictures.items():
            picture = f"“{description}”" if description else "one with no caption"
            things.setdefault(("pictures", file), ("pictures", f"{picture} in {name}"))
    return things


def _by_heading(things: list[_Thing]) -> list[str]:
    names = defaultdict[str, list[str]](list, {heading: [] for heading in _HEADINGS.values()})
    for heading, name in things:
        names[heading].append(name)
    return [f"{heading}: {_names(under)}" for heading, under in names.items() if under]


def _names(names: list[str]) -> str:
    """Hexes come last, in runs down a column such as `0200–0203`."""
    hexes = sorted(hex for name in names if (hex := parse_hex(name)))
    alike = Counter(name for name in names if not parse_hex(name))
    others = (name if times == 1 else f"{name} (× {times})" for name, times in alike.items())
    return ", ".join([*others, runs_text(hexes)] if hexes else others)


def _edits(old: list[str], new: list[str], told: set[str], told_lost: set[str]) -> Iterator[tuple[str, str]]:
    """Quotes each change, as it was and as it is. A paragraph that several pages show is told once."""
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            continue
        lost = [text for text in old[old_start:old_end] if text not in told_lost]
        gained = [text for text in new[new_start:new_end] if text not in told]
        told_lost.update(lost)
        told.update(gained)
        if len(lost) == len(gained):
            yield from map(_differing_words, lost, gained)
        else:
            yield from (("", _quote(text)) for text in gained)
            yield from ((_quote(text), "") for text in lost)


def _differing_words(was: str, now: str) -> tuple[str, str]:
    """Both, with only a few of the words that they start and end with alike."""
    both = [was.split(), now.split()]
    same_start = _alike(*both)
    same_end = _alike(*(words[same_start:][::-1] for words in both))
    head, tail = max(same_start - _WORDS_AROUND, 0), max(same_end - _WORDS_AROUND, 0)
    old, new = (" ".join(words[head : len(words) - tail]) for words in both)
    opening, closing = "…" if head else "", "…" if tail else ""
    return _quote(opening + old + closing), _quote(opening + new + closing)


def _alike(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _quote(text: str) -> str:
    return f"“{text[:_QUOTE_LENGTH]}…”" if len(text) > _QUOTE_LENGTH else f"“{text}”"
