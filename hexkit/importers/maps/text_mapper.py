"""Reads a Text Mapper map, as text or as the SVG that it renders."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from hexkit.core import limits
from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.core.html_text import without_tags
from hexkit.core.problems import InputError, refusal
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import Bounds, FileReading, ImportedEntry, ImportedText, Run, Stray, too_wide
from hexkit.importers.vocabulary import icon_for, is_only_terrain, nearest_terrain, path_kind

_POINT = r"(-?[0-9]{2,9})\.(-?[0-9]{2,9})(?:\.([0-9]{2,9}))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?"
_WAYPOINT = re.compile(rf"(?:{_POINT})(?:-(?=.)|$)")
_LABEL = re.compile(
    r'(?:\b([a-z]{1,20})=)?["“„]([^"“”]*)["”“]((?:\s*(?:left|right|[0-9.]+(?:%|p[xt]|em)?|\w+\([^()]*\))(?![^\s"“„]))*)'
)
_STYLING = re.compile(
    r"(?:\S+\s+)?(?:<|(?:path\s+)?attributes\s|path\s+[Mm]|(?:lib|xml)\s+<)|(?:text|label|glow)\s+[\w-]+=|url\s+\S+$"
)
_DRAWING_ONLY = re.compile(r"dry|shadow|cliff[0-5]|(?:arrow|height)[0-9]+|empty")
_COLOURS = {
    **dict.fromkeys(("light-green", "light-soil", "soil", "dark-soil"), "plains"),
    **dict.fromkeys(("green", "dark-green"), "forest"),
    **dict.fromkeys(("grey", "gray", "dark-grey", "blue-green", "poisoned"), "swamp"),
    **dict.fromkeys(("white", "rock"), "mountains"),
    **dict.fromkeys(("dust", "sand"), "desert"),
    **dict.fromkeys(("water", "ocean", "coast", "coastal"), "water"),
    "light-grey": "hills",
}
_SQUARES = re.compile(
    r"^\s*(?:include\s.*(?:gridmapper|square)|(?:option|type)\s+squares?\s*$|#.*\btype\W{1,3}square)",
    re.I | re.M,
)
_NOT_HEXES = "this is a Text Mapper map of squares, not hexes (import a hex map)"
_MOST_WAYPOINTS = limits.MAP_SIDE**2
_MOST_STEPS = 5 * _MOST_WAYPOINTS


def source_of_svg(svg: str) -> str:
    if re.search(r"""<rect id=["']square-?[0-9]""", svg):
        raise InputError(_NOT_HEXES)
    source, closed, _ = svg.partition("<!-- Source")[2].partition("-->")
    if not closed:
        raise InputError("this SVG does not carry a Text Mapper source (import the map's text instead)")
    return html.unescape(source)


def is_text_mapper(text: str) -> bool:
    """A key in plain text has hex numbers too, but sentences follow them."""
    rests = [rest for _, _, rest in _statements(text[:200_000])]
    terse = sum(_is_terse(_split(rest)[0]) for rest in rests)
    known = any(
        word in _COLOURS or word[0] in '"“' or nearest_terrain(word)
        for rest in rests[:200]
        for word in rest.split()[:2]
    )
    styled = bool(re.search(r"^include \S+$|^\S+ attributes ", text, re.M))
    return bool(rests) and (styled or (known and 4 * terse >= 3 * len(rests)))


def _is_terse(words: list[str]) -> bool:
    return len(words) < 7 and all(
        re.fullmatch(r"[\w%-]+", word) and (word == word.lower() or is_only_terrain(word)) for word in words
    )


def _statements(text: str) -> Iterator[tuple[int, list[tuple[Hex, int]], str]]:
    """The line, the hexes with their levels, and the rest of each statement about a hex or a path."""
    for number, line in enumerate(text.split("\n"), 1):
        if points := _points(line):
            yield number, points, "".join(line.split(maxsplit=1)[1:]).strip()


def _points(line: str) -> list[tuple[Hex, int]]:
    word = "".join(line.split(maxsplit=1)[:1])
    points, position = list[tuple[Hex, int]](), 0
    while position < len(word) and len(points) <= _MOST_WAYPOINTS:
        if not (match := _WAYPOINT.match(word, position)):
            return []
        column, row, level = match.groups()[:3] if match[1] else match.groups()[3:]
        points.append((Hex(MAIN, int(column), int(row)), int(level or 0)))
        position = match.end()
    return points


def read_text_mapper(file: str, text: str) -> FileReading:
    if _SQUARES.search(text):
        raise InputError(_NOT_HEXES)
    reading = FileReading(file, "a Text Mapper map", Layout(odd_shifted=False))
    lines = text.split("\n")
    bounds: dict[int, Bounds] = defaultdict(lambda: Bounds(file))
    statements = []
    for number, points, rest in _statements(text):
        if len(points) == 1:
            bounds[points[0][1]].add(points[0][0], number)
        statements.append((number, points, rest))
    if not bounds:
        raise InputError('this map has no hexes (a hex is a line such as "0101 forest")')
    level, steps = min(bounds), 0
    words: dict[Hex, list[tuple[int, str]]] = defaultdict(list)
    paths = []
    for number, points, rest in statements:
        hexes = [hex for hex, _ in points]
        if points[0][1] != level:
            reading.strays.append(Stray(number, "on another level", lines[number - 1].strip()))
        elif len(hexes) == 1:
            words[hexes[0]].append((number, rest))
        else:
            steps += sum(abs(a.column - b.column) + abs(a.row - b.row) for a, b in pairwise(hexes))
            if (
                steps > _MOST_STEPS
                or len(hexes) > _MOST_WAYPOINTS
                or any(map(bounds[level].is_far_from, hexes))
            ):
                raise refusal(file, number, too_wide("this path"))
            paths.append((number, hexes, rest))
        lines[number - 1] = ""
    _read_other_lines(reading, lines)
    for hex, said in words.items():
        _read_hex(reading, hex, said[0][0], " ".join(rest for _, rest in said))
    for path in paths:
        _read_path(reading, *path)
    return reading


def _read_other_lines(reading: FileReading, lines: list[str]) -> None:
    """Comments and credits are the GM's introduction. An `include` is never fetched."""
    comment: list[str] = []
    for line in [*map(str.strip, lines), ""]:
        keyword, _, rest = line.partition(" ")
        if keyword == "option" and rest in ("horizontal", "swap-even-odd") and reading.layout:
            pointed, odd = reading.layout.pointed, reading.layout.odd_shifted
            reading.layout = Layout(pointed or rest == "horizontal", odd or rest != "horizontal")
        elif keyword in ("license", "other"):
            reading.introduction.append(ImportedText(without_tags(rest)))
        elif line.strip("#`") and keyword not in ("include", "option") and not _STYLING.match(line):
            comment.append(line.lstrip("# "))
        elif comment:
            reading.introduction.append(ImportedText(" ".join(comment)))
            comment = []


def _split(rest: str) -> tuple[list[str], list[str], list[ImportedText]]:
    """The words, the labels, and other attributes such as `race="elf"`."""
    found = _LABEL.findall(rest)
    labels = [bare_name(label) for key, label, _ in found if key in ("", "name") and label.strip()]
    others = [ImportedText(value, label=key) for key, value, _ in found if key not in ("", "name")]
    return _LABEL.sub(" ", rest).split(), list(dict.fromkeys(labels)), others


def _read_hex(reading: FileReading, hex: Hex, line: int, rest: str) -> None:
    words, labels, texts = _split(rest)
    colours, icons, places, unknown = (list[str]() for _ in range(4))
    for word in words:
        if _DRAWING_ONLY.fullmatch(word):
            continue
        if word.lower() in _COLOURS:
            colours.append(_COLOURS[word.lower()])
        elif icon_for(word):
            places.append(word.replace("-", " "))
        else:
            (icons if nearest_terrain(word) else unknown).append(word)
    # A word that no library defines is terrain where it stands alone, as it would be drawn as such.
    ground = icons or colours[-1:] or ([unknown.pop(0)] if unknown and words[0] == unknown[0] else [])
    stacked = " ".join(ground).replace("-", " ").rstrip("0123456789")
    if len(ground) > 1 and not is_only_terrain(stacked, ("terrain", "words")):
        stacked, unknown = ground[0].replace("-", " "), ground[1:] + unknown
    reading.terrain[hex] = stacked
    if marks := unknown + (places if labels else places[1:]):
        texts.append(ImportedText(", ".join(marks), label="On the map"))
    names = labels or [place.capitalize() for place in places[:1]]
    for name in names or ([""] if texts else []):
        reading.entries.append(ImportedEntry(hex, line, name, tuple(texts), kind=" ".join(places)))
        texts = []


def _read_path(reading: FileReading, line: int, waypoints: list[Hex], rest: str) -> None:
    words, labels, _ = _split(rest)
    hexes = waypoints[:1]
    for waypoint in waypoints[1:]:
        while hexes[-1] != waypoint:
            hexes.append(_step(hexes[-1], waypoint, reading.layout or Layout()))
    what = " ".join(words) or "line"
    on_map = [hex for hex in hexes if hex in reading.terrain]
    if (kind := path_kind(what)) and len(on_map) > 1:
        reading.runs.append(Run(kind, tuple(hexes)))
    else:
        reason = "off the map" if kind else f"hexkit draws no {what[:20]} lines"
        reading.strays.append(Stray(line, reason, f"{'-'.join(hex.number for hex in waypoints)} {rest}"))
    if on_map and labels:
        texts = tuple(ImportedText(label, label=what.capitalize()) for label in labels)
        reading.entries.append(ImportedEntry(on_map[len(on_map) // 2], line, texts=texts))


def _step(hex: Hex, goal: Hex, layout: Layout) -> Hex:
    """As Text Mapper fills a gap, so that a path keeps to the hexes in which the GM has seen it."""
    *others, north_west = layout.neighbours(hex)
    return min(
        [north_west, *others], key=lambda to: (to.column - goal.column) ** 2 + (to.row - goal.row) ** 2
    )
