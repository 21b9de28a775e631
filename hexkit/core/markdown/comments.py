"""Takes comments out of text: HTML's, Obsidian's, and the `[//]: # (...)` line."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexkit.core.markdown.parser import VERBATIM
from hexkit.core.regex import regex

UNCLOSED = "a comment is never closed, so all the text from here is left out (close it with --> or %%)"

_OPENING = regex(r"%%|<!(?:--|[–—])|\[(?://|comment)\]:")
_COMMENT = regex(
    r"(?P<apostrophe>(?<=\w)`(?=\w))|"  # as in it`s, which opens no code
    + VERBATIM
    + r"|%%(?s:.*?)%%|<!--(?s:.*?)-->"
    + r"|<![–—](?s:.*?)[-–—]>"  # as a word processor corrects it
    + r"|\[(?://|comment)\]: *(?:#|<>).*"
    + r"|(?P<unclosed>%%|<!(?:--|[–—]))(?s:.*)",
    re.MULTILINE,
)
_TO_THE_END = regex(r"(?P<unclosed>%%).*", re.DOTALL)
_QUOTE_MARKS = regex(r"[ \t>]*")
_GAP = "\0"  # stands for a comment while its line is put together; no file's text holds one
_GAP_AND_SPACES = regex(r"(?<![ \t\0])[ \t]*+\0[ \t\0]*+")


class Passage(NamedTuple):
    """Text, and the line of its source on which each of its lines starts."""

    text: str
    lines: Sequence[int]

    @classmethod
    def whole(cls, text: str, first_line: int = 1) -> "Passage":
        return cls(text, range(first_line, first_line + text.count("\n") + 1))

    @classmethod
    def of(cls, rows: Iterable[tuple[int, str]]) -> "Passage":
        lines, texts = tuple(zip(*rows, strict=True)) or ((1,), ("",))
        return cls("\n".join(texts), lines)

    def rows(self) -> list[tuple[int, str]]:
        return list(zip(self.lines, self.text.split("\n"), strict=True))

    def source_line(self, line: int) -> int:
        return self.lines[min(max(line, 1), len(self.lines)) - 1]


def may_have_comments(text: str) -> bool:
    return ("%%" in text or "<!" in text or "]:" in text) and bool(_OPENING.search(text))


def without_comments(text: str, first_line: int = 1) -> tuple[Passage, int]:
    """The text as if its comments had never been typed, and the line of one that is not closed, or 0."""
    if not may_have_comments(text):
        return Passage.whole(text, first_line), 0
    rows: list[tuple[int, list[str]]] = [(first_line, [])]
    number, position, unclosed = first_line, 0, 0

    def keep(kept: str) -> None:
        nonlocal number
        rest_of_row, *others = kept.split("\n")
        rows[-1][1].append(rest_of_row)
        rows.extend((number + offset, [other]) for offset, other in enumerate(others, 1))
        number += len(others)

    for comment in _comments(text):
        keep(text[position : comment.start()])
        unclosed = number if comment["unclosed"] else 0
        depth, later_lines = quote_depth(rows[-1][1][0]), comment[0].split("\n")[1:]
        number, position = number + len(later_lines), comment.end()
        rows[-1][1].append(_GAP)
        if any(quote_depth(line) < depth for line in later_lines):
            # The quotation ended inside the comment, so what follows must not join it.
            rows += [(number, [""]), (number, ["> " * quote_depth(later_lines[-1]), _GAP])]
    keep(text[position:])
    return Passage.of(_closed_up([(line, "".join(parts)) for line, parts in rows])), unclosed


def _comments(text: str) -> list[re.Match[str]]:
    found = [each for each in _COMMENT.finditer(text) if not (each["verbatim"] or each["apostrophe"])]
    signs = [each for each in found if each[0].startswith("%%")]
    if signs[1:] and signs[-1]["unclosed"]:
        # Any of the %% may be the stray one, and what follows that is inside out.
        start = signs[0].start()
        return [each for each in found if each.start() < start] + [*_TO_THE_END.finditer(text, start)]
    return found


def quote_marks(line: str) -> str:
    match = _QUOTE_MARKS.match(line)
    return match[0] if match else ""


def quote_depth(line: str) -> int:
    return quote_marks(line).count(">")


def _closed_up(rows: list[tuple[int, str]]) -> Iterable[tuple[int, str]]:
    """A line that held only a comment goes, unless it keeps two quotations apart."""
    for (number, row), (_, following) in zip(rows, [*rows[1:], (0, "")], strict=True):
        if _GAP not in row:
            yield number, row
        elif row.strip(" \t>" + _GAP) or quote_depth(following) > quote_depth(row):
            marks = quote_marks(row)
            words = _GAP_AND_SPACES.sub(_space, row.removeprefix(marks))
            yield number, (marks + words.strip()).rstrip()


def _space(gap: re.Match[str]) -> str:
    """One space where there was any, but none before a full stop or the like."""
    before_stop = gap[0].endswith(_GAP) and gap.string[gap.end() : gap.end() + 1] in tuple(".,;:!?)")
    return " " if gap[0].strip(_GAP) and not before_stop else ""
