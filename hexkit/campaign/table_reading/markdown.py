"""Finds the roll tables in a Markdown file, each with the headings above it."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line, Record, numbered_lines, split_pipe_tables
from hexkit.campaign.table_reading.columns import read_columns
from hexkit.campaign.table_reading.drafts import Found, TableDraft, finish
from hexkit.campaign.table_reading.headings import is_die_heading, is_weight_heading, word
from hexkit.campaign.table_reading.lines import read_lines
from hexkit.campaign.table_reading.ranges import split_die, split_row
from hexkit.campaign.table_reading.titles import BULLET
from hexkit.core.markdown.front_matter import front_matter_of, without_front_matter
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex

_HEADING = regex(r"(#{1,6})\s+(.*)|\*\*([^*]+)\*\*:?")
_QUOTED = regex(r"^(?:[ \t]*>(?!=|[0-9]+ ) ?)+(?:\[![\w-]+\][-+]? *)?", re.MULTILINE)  # but not `>6`
_BLOCK = regex(r"\^([\w-]+)")
_ROLLED, _LIST, _OTHER = range(3)  # a file's tables are those of the first rank that it has


class MarkdownSection(Struct, frozen=True):
    """The lines from one heading to the next. `titles` are its heading and those above it, nearest first."""

    titles: tuple[str, ...]
    level: int  # 7 for a line in bold, 0 before any heading
    heading: Line
    lines: list[Line]


def sections(text: str) -> list[MarkdownSection]:
    """Front matter is left in the first section, as it is text like any other to a hex key."""
    found = [MarkdownSection((), 0, Line(0, ""), [])]
    above: list[tuple[int, str]] = []
    lines = numbered_lines(text)
    front = front_matter_of(text).count("\n")
    fenced = False
    for line in lines:
        stripped, body = line.text.strip(), found[-1].lines
        fenced ^= stripped.startswith(("```", "~~~"))
        level, title = 0, ""
        if fenced or line.number <= front:
            pass
        elif (match := _HEADING.fullmatch(stripped)) and (match[1] or not _is_row_or_die(match[3])):
            level, title = len(match[1] or "#" * 7), (match[3] or match[2].rstrip("# "))
        elif re.fullmatch("={3,}|-{3,}", stripped) and _ends_in_lone_line(body):
            line = body.pop()
            level, title = 1 if stripped[0] == "=" else 2, line.text.strip()
        if level:
            above = [*(pair for pair in above if pair[0] < level), (level, title)]
            found.append(MarkdownSection(tuple(title for _, title in reversed(above)), level, line, []))
        else:
            body.append(line)
    return found


def _is_row_or_die(text: str) -> bool:
    return not split_die(text)[1] or (bool(split_row(text)[0]) and not re.match("[0-9]{4}", text))


def _ends_in_lone_line(lines: list[Line]) -> bool:
    return bool(lines) and bool(lines[-1].text.strip()) and (len(lines) == 1 or not lines[-2].text.strip())


def read_markdown(text: str, stated_only: bool = False) -> list[Found]:
    """What states a die is a roll table. What only looks like one counts if it is sound, or all there is."""
    text = _QUOTED.sub("", without_front_matter(text))
    rolled_on = set(re.findall(r"\^([\w-]+)[\])]", text))
    found = [
        (
            _ROLLED if draft.block in rolled_on else rank,
            tuple(filter(None, map(_name, section.titles))),
            draft,
        )
        for section in sections(text)
        for rank, draft in _candidates(section)
    ]
    best = _ROLLED if stated_only else min((rank for rank, _, _ in found), default=_ROLLED)
    return [(titles, draft) for rank, titles, draft in found if rank == best]


def _candidates(section: MarkdownSection) -> Iterator[tuple[int, TableDraft]]:
    die = split_die(section.titles[0])[0] if section.titles else ""
    tables, others = split_pipe_tables(section.lines)
    names = {line.number: match[1] for line in others if (match := _BLOCK.fullmatch(line.text.strip()))}

    def name_below(line: int) -> str:
        return names.get(line + 1) or names.get(line + 2, "")

    for records in tables:
        drafts = [replace(draft, block=name_below(records[-1].line)) for draft in read_columns(records, "")]
        numbered = any(draft.remarks or (draft.entries and draft.entries[0].spans) for draft in drafts)
        fits = numbered or all(draft.die and _is_sound(draft) for draft in drafts)
        rolled = (fits and _states_die(records[0])) or (
            _may_be_rolled(records[0], drafts) and any(map(_is_sound, drafts))
        )
        if die and len(tables) == 1 and numbered:
            rolled, drafts = True, [replace(draft, die=draft.die or die) for draft in drafts]
        yield from ((_ROLLED if rolled else _OTHER, draft) for draft in drafts)
    blocks = list(_lists(others))
    for above, block in blocks:
        own, words = split_die(above)
        if not own or (len(words) > 40 and not above.endswith(":")):
            own, words = (die, "a heading") if len(blocks) == 1 and not tables else ("", "")
        name = name_below(block[-1].number)
        draft = replace(read_lines(block, own), block=name)
        if own and (not words or _is_sound(draft) or any(entry.spans for entry in draft.entries)):
            yield _ROLLED, draft
            continue
        draft = replace(read_lines(block), block=name) if own else draft
        ranged = any(span.low < span.high for entry in draft.entries for span in entry.spans)
        yield _ROLLED if ranged and _is_sound(draft) else _LIST, draft
    if not tables and not blocks and _is_one_block(others):
        rolled = bool(die) and _is_sound(read_lines(others, die))
        yield (_ROLLED, read_lines(others, die)) if rolled else (_OTHER, read_lines(others))


def _name(title: str) -> str:
    return split_die(re.sub(r"\[([^\[\]]*)\]\([^()]*\)|\{#[^{}]*\}", r"\1", title))[1].rstrip(":")


def _states_die(head: Record) -> bool:
    """`d20 + level` is no die that can be rolled here, and `Range` may be a bow's."""
    return (is_weight_heading(head.cell(0)) and word(head.cell(0)) != "%") or any(
        is_die_heading(cell)
        and word(cell) not in ("range", "%")
        and "+" not in split_die(cell)[1]
        and (column == 0 or bool(split_die(cell)[0]))
        for column, cell in enumerate(head.cells)
    )


def _may_be_rolled(head: Record, drafts: list[TableDraft]) -> bool:
    """`Level | XP` counts from 1 like a die, but its heading says what it counts."""
    spans = [span for draft in drafts for entry in draft.entries for span in entry.spans]
    if word(head.cell(0)) in ("", "#", "no", "number", "result", "range", "%") or split_row(head.cell(0))[0]:
        return bool(spans)
    if word(head.cell(0)) in ("level", "lvl", "score") or all(len(draft.entries) < 2 for draft in drafts):
        return False
    return any(span.low < span.high for span in spans)


def _is_sound(draft: TableDraft) -> bool:
    trial = Problems()
    finish("", draft, Where(""), trial)
    return not trial.failed


def _lists(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Each run of numbered or bulleted lines, with the line that introduces it."""
    above, block, items, after_blank = "", list[Line](), 0, True
    for line in [*lines, Line(0, ""), Line(0, "end")]:
        text = line.text.strip()
        is_item = bool(BULLET.match(text) or split_row(text)[0])
        if text.startswith(("```", "~~~", "^")):
            text = ""
        elif is_item or (text and block and (line.text[0].isspace() or not after_blank)):
            block.append(line)
            items += is_item
        elif text:
            if items > 1:
                yield above, block
            above, block, items = text, [], 0
        after_blank = not text


def _is_one_block(lines: list[Line]) -> bool:
    filled = [line.number for line in lines if line.text.strip()]
    return len(filled) > 1 and filled[-1] - filled[0] == len(filled) - 1
