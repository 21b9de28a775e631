"""Drafts one table from lines of text, typed or pasted from a PDF."""

import re

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line
from hexkit.campaign.table_reading.drafts import Remark, TableDraft, TypedRow, date_remark
from hexkit.campaign.table_reading.ranges import (
    dash_parts_number_from_text,
    follows,
    is_date,
    mostly_in_sequence,
    split_die,
    split_row,
)
from hexkit.campaign.table_reading.titles import BULLET, NO_ROW, TITLE, possible_title, split_at_titles
from hexkit.campaign.table_reading.weights import opens_with_odds, weigh_rows
from hexkit.campaign.table_reading.wrapping import indent, join_wrapped
from hexkit.core.regex import regex

_OPENS_WITH_DICE = regex(r"[0-9]*d[0-9]+\S* \w")
_RUN_IN = regex(r"(?<!\S)\(?([0-9]{1,3})[.):] ")


def read_stacked(lines: list[Line]) -> list[TableDraft]:
    """A draft for each titled list, if there are several."""
    stack = [(split_die(title), rows) for title, rows in split_at_titles(lines)]
    return [replace(read_lines(rows, die), column=name, sibling=True) for (die, name), rows in stack]


def read_lines(lines: list[Line], die: str = "") -> TableDraft:
    """`die` is one that a heading above the lines states."""
    return weigh_rows(_read_rows(lines, die))


def _read_rows(lines: list[Line], die: str) -> TableDraft:
    lines = _fold_sub_lists([line for line in lines if not NO_ROW.fullmatch(line.text.strip())])
    if sum(bool(split_row(line.text.strip())[0]) for line in lines) == 1:
        lines = [Line(line.number, text) for line in lines for text in _run_in_rows(line.text)]
    texts = [line.text.strip() for line in lines]
    bullets = [BULLET.match(text) for text in texts]
    texts = [text[bullet.end() :] if bullet else text for text, bullet in zip(texts, bullets, strict=True)]
    spaced = not dash_parts_number_from_text(texts)
    found = [TypedRow(*split_row(text, spaced), line.number) for text, line in zip(texts, lines, strict=True)]
    first = next((index for index, entry in enumerate(found) if entry.spans), len(found))
    header = _header(texts[:first])
    stated, line = (split_die(texts[header])[0], lines[header].number) if header is not None else (die, 0)
    if len(found) > first + 1 and all(text.startswith("1. ") for text in texts[first:]):
        return TableDraft(tuple(replace(entry, spans=()) for entry in found[first:]), stated, line)
    certain = bool(die) or (header is not None and not split_die(texts[header])[1])
    weighted = 2 * sum(map(opens_with_odds, texts)) > len(texts)
    if weighted or not _is_numbered(found, first, certain, header is not None, any(bullets)):
        return _plain_list(lines, texts, [bool(bullet) for bullet in bullets], die)
    dates = [
        date_remark(line.number, word)
        for line, text in zip(lines, texts, strict=True)
        if text and is_date(word := text.split()[0]) and ("-" in word or word.count("/") > 1)
    ]
    for index in range(first + 1, len(found) - 1):
        is_title = lines[index].number > lines[index - 1].number + 1 or _header([texts[index]]) == 0
        if not found[index].spans and is_title and _starts_again(found[index + 1]):
            message = "a second table starts here (give each its own file, or its own heading in a .md file)"
            return TableDraft(tuple(found[first:index]), remarks=(Remark(lines[index].number, message),))
    entries, remarks = join_wrapped(lines[first:], found[first:], stated)
    return TableDraft(tuple(_unfold_halves(entries)), stated, line, remarks=(*dates, *remarks))


def _fold_sub_lists(lines: list[Line]) -> list[Line]:
    """Bullets that are indented below a numbered or bulleted row are part of it."""
    rows: list[list[Line]] = []
    depth = None  # of the last row
    for line in lines:
        text = line.text.strip()
        bullet = BULLET.match(text)
        if bullet and depth is not None and indent(line) > depth + 1:
            rows[-1].append(Line(line.number, text[bullet.end() :]))
        else:
            rows.append([line])
            depth = indent(line) if bullet or split_row(text)[0] else None
    if len(rows) == 1 and len(rows[0]) > 2 and BULLET.match(lines[0].text.strip()):
        return lines[1:]  # an outline: its one top bullet is the title
    return [
        Line(row.number, f"{row.text.rstrip()} ({'; '.join(each.text for each in below)})") if below else row
        for row, *below in rows
    ]


def _run_in_rows(text: str) -> list[str]:
    """`1. wolves 2. bears 3. owls` is three rows."""
    marks = list(_RUN_IN.finditer(text))
    if (
        len(marks) < 3
        or [int(mark[1]) for mark in marks] != list(range(1, len(marks) + 1))
        or marks[0].start()
    ):
        return [text]
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    return [text[mark.start() : end].rstrip(" ,;") for mark, end in zip(marks, ends, strict=True)]


def _starts_again(entry: TypedRow) -> bool:
    return bool(entry.spans) and entry.spans[0].low == 1


def _header(above: list[str]) -> int | None:
    """Which of the lines above the rows states the die: `2d4`, `d8 Thing` or `Rumours (d8)`."""
    split = list(enumerate(map(split_die, above)))
    bare = [index for index, (die, words) in split if die and not words]
    titled = [
        index
        for index, (die, words) in split
        if die and (words.count(" ") < 5 or above[index].startswith(die) or f"({die})" in above[index])
    ]
    return max(bare or titled, default=None)


def _is_numbered(
    found: list[TypedRow], first: int, die_stated: bool, die_named: bool, bulleted: bool
) -> bool:
    """Rows of a plain list may start with numbers too: `2 wolves`."""
    column = [entry.spans for entry in found if entry.spans]
    if not any(entry.text for entry in found[first:]):
        return False
    if sum(bool(_OPENS_WITH_DICE.match(entry.text)) for entry in found[:first]) > 1:
        return False
    from_one = column[0][0].low in (0, 1)
    if bulleted:
        return len(column) == len(found) - first > 1 and mostly_in_sequence(column)
    if die_stated:
        return 2 * len(column) >= len(found) - first or mostly_in_sequence(column)
    if len(column) == 1:
        return from_one and len(found) == 1
    if len(column) == len(found) or 3 * len(column) > 2 * len(found):
        return True
    ranged = any(spans[0].low != spans[0].high for spans in column)
    enough = len(column) > 2 or ranged or (from_one and (die_named or len(found) == 3))
    steps = sum(any(follows(a, b) for b in column[index + 1 : index + 4]) for index, a in enumerate(column))
    return enough and 2 * steps >= len(column) - 1


def _plain_list(lines: list[Line], texts: list[str], bulleted: list[bool], die: str) -> TableDraft:
    """Each line is a row; among bullets, each bullet is, and lines above the first are a title."""
    start = bulleted.index(True) if 2 * sum(bulleted) > len(lines) else 0
    only_bullets = start > 0 or (bool(lines) and bulleted[0])
    dice = [found if not words else "" for found, words in map(split_die, texts[: start + 2])]
    line = 0
    if any(dice[: start or 1]) and not dice[-1]:
        at = next(index for index, found in enumerate(dice) if found)
        die, line, start = dice[at], lines[at].number, start or 1
    if not start and len(lines) > 2 and not bulleted[0] and TITLE.fullmatch(texts[0]):
        start = 1
    remarks = []
    if doubt := possible_title(lines[start:]):
        fix = "if it is a title, end it with a colon; if not, number the rows"
        remarks.append(Remark(doubt.number, f'"{doubt.text.strip()[:30]}" is read as a row ({fix})', False))
    entries: list[TypedRow] = []
    for source, text, bullet in list(zip(lines, texts, bulleted, strict=True))[start:]:
        if entries and only_bullets and not bullet and (source.text[0].isspace() or text[0].islower()):
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {text}")
        else:
            entries.append(TypedRow((), text, source.number))
    return TableDraft(tuple(entries), die, line, remarks=tuple(remarks))


def _unfold_halves(entries: list[TypedRow]) -> list[TypedRow]:
    """Splits `1 Wolves   4 Bears` where every line holds a second row, and those count on from the first."""
    done: list[TypedRow] = []
    for _ in range(10):
        left, right, last = [], [], entries[-1].spans
        for entry in entries:
            for space in re.finditer(r"\s+(?=[0-9*])", entry.text[:500]):
                spans, text = split_row(entry.text[space.end() :])
                if spans and text and follows(last, spans) and (len(entries) > 2 or space[0] != " "):
                    left.append(replace(entry, text=entry.text[: space.start()].rstrip(" |")))
                    right.append(TypedRow(spans, text, entry.line))
                    last = spans
                    break
            else:
                break
        if len(right) < max(2, len(entries) - 1):
            break
        done += left + entries[len(left) :]
        entries = right
    return done + entries
