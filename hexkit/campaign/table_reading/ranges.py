"""Reads the many spellings of a table's numbers and of its die."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from msgspec import Struct

from hexkit.core.regex import regex

NOTHING = {"", "-", "--", "—", "–", "−", "n/a", "x", "."}  # what an empty cell may hold
_NUMBER = r"(?:[-−–](?=[1-9]))?[0-9]{1,6}"
_DASH = "[-‐‑‒–—−~]"
_OPEN_END = r"\+|\s+(?:or|and)\s+(?:more|less|higher|lower|up|above|below|over|under)\b"
_MARKS = "*_`"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = regex(
    rf"(?:[0-9]{{1,2}}(?:[-/]|\. ?| ){_MONTH}(?:[-/ ][0-9]{{2,4}})?"
    rf"|{_MONTH}[-/ ][0-9]{{1,4}}(?:, [0-9]{{4}})?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}|[0-9]{1,2}/[0-9]{1,2}|[45][0-9]{4})(?:[ T]00:00(?::00)?)?",
    re.I,
)
_DIE = r"[0-9]{0,4}d(?:[0-9]{1,6}|%)"
_DICE = regex(rf"(?<![\w\[]){_DIE}(?:\s?[-+−x×*]\s?(?:{_DIE}|[0-9]{{1,6}}))*(?![\w\]])", re.I)
_ROUND_DICE = regex(r"\b(?:roll|dice|die)\b:?|\(\s*\)|\[\s*\]", re.I)


class Span(Struct, frozen=True):
    """The totals from `low` to `high`, as typed: `00` is still 0."""

    low: int
    high: int
    padded: bool = False  # has a leading zero, as on percentile dice
    upward: bool = False  # `12+`
    downward: bool = False  # `2 or less`


def _span_pattern(space: str) -> str:
    join = rf"{space}{_DASH}{{1,2}}{space}|\s+to\s+|\.\.\.?|…"
    return rf"(?:([<≤>≥]=?)\s?)?({_NUMBER})(?:%?(?:{join})({_NUMBER})%?|({_OPEN_END}))?"


@cache
def _opening(spaced_ranges: bool) -> re.Pattern[str]:
    span = _span_pattern(r"\s{0,3}" if spaced_ranges else "")
    return re.compile(
        rf"[{_MARKS}(]{{0,3}}(?P<spans>{span}(?:,\s?{span}){{0,30}})[{_MARKS}]{{0,3}}"
        rf"(?:(?P<stop>[.:)|,;])[{_MARKS}]{{0,3}}(?![0-9])|(?=\s|$)|[–—](?=[^\W\d])|-(?=[A-Z][a-z]))"
        rf"\s*(?P<dash>(?:{_DASH}|[|:=])\s+)?"
    )


_PLAIN_SPAN = regex(r"([0-9]{1,3})(?:[-–]([0-9]{1,3}))?")
_SPAN = regex(_span_pattern(r"\s*"))


def plain(text: str) -> str:
    """Without the emphasis that Markdown puts round numbers and headings."""
    return " ".join(re.sub(r"[*`]|\b_+|_+\b", "", text).split())


@lru_cache(maxsize=1024)  # the same few open the rows of every table
def read_spans(cell: str) -> tuple[Span, ...]:
    """The spans of a cell that holds nothing else, such as `01–07` or `**11,12**`; otherwise none."""
    if match := _PLAIN_SPAN.fullmatch(cell):  # as nearly all are
        return (_span(None, match[1], match[2], None),)
    if len(cell) > 200 or is_date(cell):
        return ()
    # A spreadsheet writes 1 as 1.0, and is kept from making dates by '1-3 or ="1-3".
    text = re.sub(r"(?<=[0-9])[.,]00?$", "", plain(cell).strip("'\"=()")).rstrip(".:")
    spans = []
    for part in re.split(r"[,;&]|\bor (?=[0-9])", re.sub(r"^([0-9]+)[-–−]$", r"≤\1", text)):
        if not (match := _SPAN.fullmatch(part.strip())):
            return ()
        spans.append(_span(*match.groups()))
    return tuple(spans)


def _span(sign: str | None, first: str, last: str | None, end: str | None) -> Span:
    low, high = (int(re.sub("[−–]", "-", number)) for number in (first, last or first))
    shift = {"<": -1, ">": 1}.get(sign or "", 0)
    downward = bool(re.search("[<≤]|less|low|under", sign or end or ""))
    padded = any(len(number) > 1 and number[0] == "0" for number in (first, last or ""))
    return Span(low + shift, high + shift, padded, bool(sign or end) and not downward, downward)


@lru_cache(maxsize=1024)  # each layout that is tried asks it of the same lines
def split_row(line: str, spaced_ranges: bool = True) -> tuple[tuple[Span, ...], str]:
    """The spans that open a line, if any, and the rest. `spaced_ranges` reads `1 - 3` as one range."""
    match = _opening(spaced_ranges).match(line)
    spans = read_spans(match["spans"]) if match else ()
    if not match or not spans:
        return (), line
    # In `**1 Wolves**` the emphasis runs on into the text.
    marks = re.match(rf"[{_MARKS}]*", line)
    unclosed = marks[0] if marks and match[0].count(marks[0]) == 1 else ""
    return spans, unclosed + line[match.end() :]


def dash_parts_number_from_text(lines: list[str]) -> bool:
    """Whether `2 - 4 wolves` is row 2, as it is below `1 - An ogre`."""
    openings = [match for line in lines if (match := _opening(True).match(line)) and match["dash"]]
    return any(re.match(_DASH, match["dash"]) for match in openings) and not any(
        " " in match["spans"].replace(", ", "") for match in openings
    )


def is_date(cell: str) -> bool:
    return not _PLAIN_SPAN.fullmatch(cell) and bool(_DATE.fullmatch(cell))


def split_die(heading: str) -> tuple[str, str]:
    """The dice in a heading such as `Rumours (d8)` or `dice: 1d100`, if any, and its other words."""
    text = plain(heading[:300])
    match = _DICE.search(text)
    if match is None:
        return "", text
    rest = _ROUND_DICE.sub("", _ROUND_DICE.sub("", text[: match.start()] + text[match.end() :]))
    return match[0], " ".join(rest.split()).strip(" :,.-–—|")


def follows(before: tuple[Span, ...], after: tuple[Span, ...]) -> bool:
    """Whether `after` takes up where `before` leaves off, on any die."""
    high, low = before[-1].high, after[0].low
    if low == high + 1 or (low == 0 and high in (9, 99, 999)):
        return True
    if high < 11 or high % 10 not in (4, 6, 8):
        return False
    digits = str(high)  # on d66, 21 follows 16
    carried = int(digits.rstrip(digits[-1]) or 0) + 1
    return low == int(str(carried).ljust(len(digits), "1"))


def mostly_in_sequence(column: list[tuple[Span, ...]]) -> bool:
    """Whether at least half of the steps from one row to the next are those of a die's faces."""
    steps = list(pairwise(column))
    in_step = sum(follows(a, b) or follows(b, a) or a[0].high - 1 == b[0].low for a, b in steps)
    return bool(steps) and 2 * in_step >= len(steps)
