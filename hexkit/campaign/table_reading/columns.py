"""Drafts each table that the cells of a spreadsheet or a Markdown table hold."""

from collections.abc import Callable

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line, Record
from hexkit.campaign.table_reading.drafts import Remark, TableDraft, TypedRow, date_remark
from hexkit.campaign.table_reading.headings import (
    hoard_text,
    is_detail,
    is_die_heading,
    is_hoard,
    is_weight_heading,
    names_whole_row,
    result_columns,
    row_text,
    word,
)
from hexkit.campaign.table_reading.lines import read_lines, read_stacked
from hexkit.campaign.table_reading.ranges import NOTHING, is_date, mostly_in_sequence, read_spans, split_die
from hexkit.campaign.table_reading.sheets import join_numbers, unroll_grid
from hexkit.campaign.table_reading.weights import (
    doubtful_columns,
    is_price_list,
    read_odds,
    weigh_columns,
    weigh_rows,
)


def read_columns(records: list[Record], title: str, delimiter: str = "") -> list[TableDraft]:
    """A Markdown table has no `delimiter`, and its first row is its header."""
    head, body, die = _split_header(unroll_grid(records), bool(delimiter))
    head, body = join_numbers(head, body)
    columns = [c for c in range(max((len(r.cells) for r in body), default=0)) if any(r.cell(c) for r in body)]
    body, weighted, faults = weigh_columns(head, body) if len(columns) > 1 else (body, [], [])
    if faults:
        return [TableDraft((), remarks=tuple(faults))]
    columns = sorted({*columns, *weighted})
    unsure = doubtful_columns(head, body)
    keys = weighted or [
        c for c in columns if c not in unsure and _holds_ranges(head, body, c, c == columns[0])
    ]
    figures = []
    if any(_is_bare_die(head.cell(key)) for key in keys):  # then `Level`, though it counts up, is not rolled
        figures = [key for key in keys if head.cell(key) and not is_die_heading(head.cell(key))]
        keys = [key for key in keys if key not in figures]
    if len(keys) == len(columns) > 1:
        keys = keys[:1]  # the results are numbers too
    if not keys or len(columns) == 1:
        return _lists(records, title, delimiter)
    texts = [column for column in columns if column not in keys]
    owned = [
        [c for c in texts if key < c < end]
        for key, end in zip(keys, [*keys[1:], columns[-1] + 1], strict=True)
    ]
    drafts = []
    if len(keys) > 1 and not all(owned):  # a row for each creature, a column of ranges for each terrain
        for key in keys:
            draft = _draft(head, body, key, texts, die, sparse=True)
            drafts.append(replace(draft, column=split_die(head.cell(key))[1] or head.cell(key)))
    else:
        owned[0] = [column for column in texts if column < keys[0]] + owned[0]
        for key, own in zip(keys, owned, strict=True):
            if is_hoard(head, body, own):
                drafts.append(_draft(head, body, key, own, die, wording=hoard_text))
            else:
                drafts += [
                    _draft(head, body, key, group, die) for group in result_columns(head, own, figures)
                ]
        drafts = _join_halves(drafts)
    return [replace(weigh_rows(draft), sibling=len(drafts) > 1) for draft in drafts]


def _is_bare_die(heading: str) -> bool:
    return is_die_heading(heading) and word(split_die(heading)[1]) in ("", "roll", "die", "dice")


def _split_header(records: list[Record], may_be_absent: bool) -> tuple[Record, list[Record], str]:
    """The header, the rows below it, and any die that a title above it states."""
    start = 1
    if may_be_absent:
        numbered = (index for index in range(len(records)) if _starts_rows(records[index : index + 2]))
        start = next(numbered, 0)
    elif read_spans(records[0].cell(0)):
        start = 0
    above = records[:start]
    wide = [record for record in above if len(record.filled) > 1]
    stating = [
        record for record in wide if any(is_die_heading(c) or is_weight_heading(c) for c in record.cells)
    ]
    head = (stating or wide or [Record(0, ())])[-1]
    if stating:  # what stands between the header and the first number is a row that has none
        start = records.index(head) + 1
    dice = [split_die(record.cells[0])[0] for record in above if record not in wide]
    body = [
        r
        for r in records[start:]
        if r.cells != head.cells and any(r.cells) and not r.cells[0].startswith("# ")
    ]
    return head, body, next(filter(None, reversed(dice)), "")


def _starts_rows(pair: list[Record]) -> bool:
    record, below = pair[0], pair[-1]
    if is_die_heading(record.cells[0]) and _is_range(below.cells[0]):
        return False  # such as `d6, 1, 2, 3`, with a column for each level
    if len(record.filled) < 2:
        return False
    if is_die_heading(below.cells[0]) and not any(map(_is_range, below.cells)):
        return False  # a title with a number or a date in it
    return any(_is_range(cell) or read_odds(cell) for cell in record.cells)


def _is_range(cell: str) -> bool:
    return bool(read_spans(cell)) or is_date(cell)


def _holds_ranges(head: Record, body: list[Record], column: int, leftmost: bool) -> bool:
    """Hit dice and numbers appearing are numbers too, but do not count up through a die."""
    cells = [cell for record in body if (cell := record.cell(column)).casefold() not in NOTHING]
    spans = [found for cell in cells if (found := read_spans(cell))]
    dates = sum(map(is_date, cells))
    if not cells or 2 * (len(spans) + dates) < len(cells):
        return False
    if is_die_heading(head.cell(column)):
        return True
    if leftmost:
        return not is_detail(head.cell(column)) or mostly_in_sequence(spans)
    if is_detail(head.cell(column)) or (is_die_heading(head.cell(0)) and _is_range(body[0].cell(0))):
        return is_die_heading(head.cell(0)) and not head.cell(column) and mostly_in_sequence(spans)
    spans.sort(key=lambda found: found[0].low or 1000)
    return (
        bool(dates)
        or len(spans) == 1
        or mostly_in_sequence(spans)
        or any(s[0].low < s[0].high for s in spans)
    )


def _draft(
    head: Record,
    body: list[Record],
    key: int,
    texts: list[int],
    die: str,
    sparse: bool = False,
    wording: Callable[[Record, Record, list[int]], str] = row_text,
) -> TableDraft:
    entries, remarks = [], []
    for record in body:
        cell, text = record.cell(key), wording(head, record, texts)
        if spans := read_spans(cell):
            entries.append(TypedRow(spans, text, record.line))
        elif is_date(cell):
            remarks.append(date_remark(record.line, cell))
        elif cell.casefold() in NOTHING and (sparse or cell or not text):
            continue
        elif not cell:
            remarks.append(Remark(record.line, f'"{text[:30]}" has no number (give it one, or remove it)'))
        else:
            is_note = len(record.filled) == 1 and not cell[0].isdigit()
            fix = "so the line is left out (start a note with #)" if is_note else "(write it like 4 or 1-3)"
            remarks.append(
                Remark(record.line, f'"{cell[:30]}" is not a number or a range {fix}', not is_note)
            )
    stated = split_die(head.cell(key))[0] or die
    return TableDraft(
        tuple(entries), stated, head.line, split_die(head.cell(texts[0]))[1], remarks=tuple(remarks)
    )


def _join_halves(drafts: list[TableDraft]) -> list[TableDraft]:
    """A draft whose numbers go on from those of an earlier one with its heading is that one's second half."""
    whole: list[TableDraft] = []
    for draft in drafts:
        for index, other in enumerate(whole):
            if _goes_on_from(other, draft):
                entries, remarks = other.entries + draft.entries, other.remarks + draft.remarks
                whole[index] = replace(other, entries=entries, remarks=remarks)
                break
        else:
            whole.append(draft)
    return whole


def _goes_on_from(first: TableDraft, second: TableDraft) -> bool:
    if word(second.column) not in (word(first.column), "") or not first.entries:
        return False
    start = first.entries[0].spans[0].low
    return not second.entries or second.entries[0].spans[0].low > max(start, 1)


def _lists(records: list[Record], title: str, delimiter: str) -> list[TableDraft]:
    """With no numbers, each column is a list of equally likely rows."""
    filled = [record.filled for record in records]
    used = {column for record in records for column, cell in enumerate(record.cells) if cell}
    # In a list typed by hand, a comma is part of the text, and the rows differ in width.
    if len(used) < 2 or (delimiter and _is_ragged(records)):
        lines = [
            Line(r.line, f"{delimiter} ".join(f).replace("\n", " "))
            for r, f in zip(records, filled, strict=True)
        ]
        if delimiter and (stacked := read_stacked(lines)):
            return stacked
        die, heading = split_die(lines[0].text)
        if not delimiter or (not die and (names_whole_row(heading) or word(heading) == word(title))):
            return [replace(read_lines(lines[1:], die), column=heading)]
        return [read_lines(lines)]
    head, *body = records[next((at for at, cells in enumerate(filled) if len(cells) > 1), 0) :]
    if delimiter and _is_name_and_text(head, body):
        head, body = Record(0, ("Result",) * (min(used) + 1) + ("Text",) * max(used)), [head, *body]
    columns = [c for c in range(max(len(r.cells) for r in records)) if any(r.cell(c) for r in body)]
    unsure = doubtful_columns(head, body)
    groups = result_columns(head, columns, unsure)
    unread = "does not hold odds, so the rows are equally likely (write each like 3 or 25%)"
    weights = [] if is_price_list(head) else filter(is_weight_heading, head.cells)
    remarks = [Remark(head.line, f'"{cell}" {unread}', error=False) for cell in weights]
    fix = 'if a higher number comes up more often, head the column "Weight"; if not, number the rows'
    remarks += [
        Remark(head.line, f'"{head.cell(c)}" is read as text, so the rows are equally likely ({fix})', False)
        for c in unsure
    ]
    drafts = []
    for group in groups:
        entries = [
            TypedRow((), row_text(head, record, group), record.line)
            for record in body
            if record.cell(group[0])
        ]
        die, heading = split_die(head.cell(group[0]))
        draft = TableDraft(tuple(entries), die, head.line, heading, len(groups) > 1, tuple(remarks))
        drafts.append(draft if group[1:] else weigh_rows(draft))
    return drafts


def _is_name_and_text(first: Record, below: list[Record]) -> bool:
    """Whether a sheet's first row is no header, as a cell after its first reads like a sentence."""
    name, *texts = first.filled or ["-"]
    stops = any(record.cells[-1].endswith(".") for record in below)
    return (
        name.count(" ") < 4
        and not any(map(names_whole_row, first.cells))
        and any(
            text.count(" ") > (1 if text.startswith(("A ", "An ")) else 3)
            or (text[-1] in ".!" and stops)
            or (name[0].isupper() and text[0].islower())
            for text in texts
            if not text.endswith(("?", ":", "...", "…")) and not is_die_heading(text)
        )
    )


def _is_ragged(records: list[Record]) -> bool:
    widths = [len(record.cells) for record in records]
    return widths[0] < max(widths) and 1 in (widths if len(widths) < 4 else widths[1:])
