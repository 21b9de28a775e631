"""Tells the titles in a list from its rows."""

from collections.abc import Iterator
from itertools import pairwise

from hexkit.campaign.table_reading.cells import Line
from hexkit.campaign.table_reading.headings import names_whole_row
from hexkit.campaign.table_reading.ranges import Span, follows, plain, split_die, split_row
from hexkit.core.regex import regex

BULLET = regex(r"[-*+•·▪◦–]\s+(?=\S)|•")
TITLE = regex(r"[^.]{0,60}(?::|\b(?:Encounters?|Events|Results?|Rumou?rs|Table))|d[0-9]+ Things?")
NO_ROW = regex(r"#(?![0-9]).*|[-=_*─\s]{3,}|")
_DIE = regex(r"1?[dD]([0-9]{1,3})(?: [A-Z].*)?|.+ \(?[dD]([0-9]{1,3})\)?")


def split_at_titles(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """The lists that stand one below another, each with its title; or none, if there is only one."""
    if numbered := _numbered_lists([line for line in lines if line.text.strip("#-=_*─ \t")]):
        return numbered
    rows = [line for line in lines if not NO_ROW.fullmatch(line.text.strip())]
    if len(rows) < 6 or 2 * sum(bool(split_row(row.text.strip())[0]) for row in rows) >= len(rows):
        return []
    for marks in _marks(rows, lines):
        if lists := _below_titles(rows, marks):
            return [(plain(title.text).rstrip(":"), below) for title, below in lists]
    return []


def _numbered_lists(rows: list[Line]) -> list[tuple[str, list[Line]]]:
    """The rows parted wherever their numbers start again below a line that has none."""
    texts, gaps = [plain(row.text).strip("#-=─ :") for row in rows], _after_gaps(rows)
    numbered = [(at, spans) for at, row in enumerate(rows) if (spans := split_row(row.text.strip())[0])]

    def title(between: range) -> int:
        """Of the lines between two lists, the first may end a row, and the last may head the columns."""
        named = [at for at in between if _is_name(texts[at])] or between
        return max(named, key=lambda at: (gaps[at] or rows[at - 1].text[0] == "#", at))

    starts = [
        title(range(above + 1, at))
        for (above, last), (at, first), (_, second) in zip(
            numbered[1:], numbered[2:], numbered[3:], strict=False
        )
        if at > above + 1 and _starts_again(last, first, second)
    ]
    if not starts:
        return []
    first = title(range(numbered[0][0])) if numbered[0][0] else -1
    return [
        (texts[at] if at >= 0 else "", rows[at + 1 : end])
        for at, end in pairwise([first, *starts, len(rows)])
    ]


def _is_name(text: str) -> bool:
    words = split_die(text)[1]
    return bool(words) and not names_whole_row(words) and _is_short(text)


def _starts_again(last: tuple[Span, ...], first: tuple[Span, ...], second: tuple[Span, ...]) -> bool:
    if not follows(first, second):
        return follows(second, first) and last[0].low < 3  # lists that count down
    lowest = first[0].low < min(4, last[-1].high or 100) or first[0].low in (11, 111)
    return lowest and first[0].low != last[-1].high + 1


def title_in_a_comment(lines: list[Line]) -> Line | None:
    """The second of several `# Title` lines that each stand above a list of their own."""
    filled = [line for line in lines if line.text.strip()]
    is_row = [not NO_ROW.fullmatch(line.text.strip()) for line in filled]
    kept = [
        (Line(line.number, line.text.strip("# \t")), not row)
        for line, (row, next_is_row) in zip(filled, pairwise([*is_row, False]), strict=True)
        if row or (next_is_row and line.text.lstrip().startswith("#") and line.text.strip("# \t"))
    ]
    lists = _below_titles([line for line, _ in kept], [is_comment for _, is_comment in kept]) if kept else []
    for title, (first, *_) in lists[1:2]:
        spans = split_row(first.text.strip())[0]
        if not spans or spans[0].low == 1:  # numbers that run on are plainly of one table
            return title
    return None


def _below_titles(rows: list[Line], marks: list[bool]) -> list[tuple[Line, list[Line]]]:
    """The rows parted at those that are marked, if each of those may be a title."""
    starts = [index for index, marked in enumerate(marks) if marked]
    lists = [(rows[a], rows[a + 1 : b]) for a, b in pairwise([*starts, len(rows)])]
    fits = marks[0] and len(lists) > 1 and all(_may_head(row.text.strip(), below) for row, below in lists)
    return lists if fits else []


def _after_gaps(rows: list[Line]) -> list[bool]:
    return [True, *(below.number > above.number + 1 for above, below in pairwise(rows))]


def _marks(rows: list[Line], lines: list[Line]) -> Iterator[list[bool]]:
    """Each way in which a title may differ from a row, as whether each line has it."""
    texts = [row.text.strip() for row in rows]
    rules = {line.number for line in lines if line.text.strip().startswith(("---", "===", "──"))}
    after_gap = _after_gaps(rows)
    yield [bool(TITLE.fullmatch(text)) for text in texts]
    if any(map(BULLET.match, texts)):
        yield [row.text[0].isupper() for row in rows]
    yield [row.number + 1 in rules for row in rows]
    yield [text.isupper() for text in texts]
    yield [_rows_on_die(text) > 0 for text in texts]
    yield [gap and before_gap for gap, before_gap in pairwise(after_gap)]
    if after_gap in ([text[0].isupper() for text in texts], [text.startswith("**") for text in texts]):
        yield after_gap


def _rows_on_die(title: str) -> int:
    match = _DIE.fullmatch(title)
    return int(match[1] or match[2]) if match else 0


def _may_head(title: str, below: list[Line]) -> bool:
    return _is_short(title) and len(below) > 1 and _rows_on_die(title) in (0, len(below))


def _is_short(title: str) -> bool:
    return title.count(" ") < 6 and title[-1] not in ".!?," and not BULLET.match(title)


def possible_title(rows: list[Line]) -> Line | None:
    """A line that stands as a title would, though nothing else tells it from a row."""
    if len(rows) < 3:
        return None
    bare = [at for at, row in enumerate(rows) if not BULLET.match(row.text.strip())]
    if 2 * len(bare) < len(rows):
        return next((rows[at] for at in bare if rows[at].text[0].isupper() and at + 2 < len(rows)), None)
    gaps = _after_gaps(rows)
    stands_apart = len(rows) > 3 and gaps[1] and not any(gaps[2:])
    if stands_apart or _rows_on_die(rows[0].text.strip()) == len(rows) - 1:
        return rows[0]
    return lists[1][0] if (lists := _below_titles(rows, gaps)) else None
