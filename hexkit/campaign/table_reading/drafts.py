"""Makes a `Table` of the rows that were found: settles its die, and checks that they cover it."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.table_reading.ranges import Span
from hexkit.campaign.table_reading.references import with_inline_rolls
from hexkit.core import limits
from hexkit.core.dice import Dice, Term, parse_dice, plain_die
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.tables import Row, Table

_DIGIT_DICE = ("66", "88", "44", "666")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_STATE_IT = 'state the die above the rows, like "2d6" or "d8+1"'


class TypedRow(Struct, frozen=True):
    """A row as typed. With no spans, it is one of a list of equally likely rows."""

    spans: tuple[Span, ...]
    text: str
    line: int


class Remark(Struct, frozen=True):
    line: int
    message: str
    error: bool = True


class TableDraft(Struct, frozen=True):
    entries: tuple[TypedRow, ...]
    die: str = ""  # as stated
    line: int = 0
    column: str = ""  # the heading of its column
    sibling: bool = False  # one of several that stand side by side
    remarks: tuple[Remark, ...] = ()
    aliases: tuple[str, ...] = ()
    block: str = ""  # Obsidian's `^name` below it


Found = tuple[tuple[str, ...], TableDraft]  # with the titles above it, nearest first


def refused_draft(line: int, message: str) -> TableDraft:
    return TableDraft((), remarks=(Remark(line, message),))


def date_remark(line: int, cell: str) -> Remark:
    return Remark(
        line,
        f'"{cell}" is a date: a spreadsheet has probably made it from a range such as 1-3 '
        "(format the column as text, then type the range again)",
    )


def finish(name: str, draft: TableDraft, where: Where, problems: Problems) -> Table:
    """A table with an error comes back as a plain list, so that its rows' text can still be checked."""
    entries = tuple(replace(entry, text=with_inline_rolls(entry.text, where.file)) for entry in draft.entries)
    draft, remarks = replace(draft, entries=entries), list(draft.remarks)
    place = where.on_line(draft.line)
    if not any(remark.error for remark in remarks):
        try:
            dice, rows = _settle(draft, where, remarks)
        except InputError as error:
            remarks.append(Remark(draft.line or (draft.entries[0].line if draft.entries else 0), str(error)))
    for remark in remarks:
        report = problems.error if remark.error else problems.warn
        report(where.on_line(remark.line), f'table "{name}": {remark.message}')
    if any(remark.error for remark in remarks):
        rows = _listed(draft.entries[: limits.TABLE_OUTCOMES], where)
        dice = plain_die(len(rows) or 1)
    return Table(name, dice, tuple(rows), place, draft.aliases)


def _listed(entries: tuple[TypedRow, ...], where: Where) -> list[Row]:
    return [Row(face, face, entry.text, where.on_line(entry.line)) for face, entry in enumerate(entries, 1)]


def _settle(draft: TableDraft, where: Where, remarks: list[Remark]) -> tuple[Dice, list[Row]]:
    entries = draft.entries
    if not entries:
        raise InputError("it has no rows (write one result on each line)")
    if len(entries) > limits.TABLE_OUTCOMES:
        raise InputError(f"it is past the limit of {limits.TABLE_OUTCOMES:,} rows (split it into several)")
    stated = parse_dice(draft.die) if draft.die else None
    if not entries[0].spans:
        return _unnumbered(entries, stated, where)
    spans = _read_zeros(_rising([(span, entry) for entry in entries for span in entry.spans]), stated)
    for span, entry in spans:
        if not entry.text:
            remarks.append(
                Remark(entry.line, f'row {_shown(span)} has no text (write a result, or "nothing")')
            )
        if span.low > span.high:
            remarks.append(Remark(entry.line, f"{_shown(span)} runs backwards (put the lower number first)"))
    spans = sorted(
        ((s, e) for s, e in spans if s.low <= s.high), key=lambda pair: (pair[0].low, pair[1].line)
    )
    if len(spans) < len(entries):
        return plain_die(1), []
    dice = _die([span for span, _ in spans], stated)
    faults: list[Remark] = []
    rows = _cover(spans, dice, where, faults)
    numbers = [entry.spans[0].low for entry in entries if entry.spans[0].low == entry.spans[-1].high]
    if not stated and len(numbers) == len(entries) > 1:
        fix = 'if the numbers are weights, put the line "Weight" above them'
        is_in_order = sorted(numbers) in (numbers, numbers[::-1])
        if faults and numbers[0] >= numbers[1]:
            faults[0] = replace(faults[0], message=f"{faults[0].message[:-1]}; {fix})")
        elif not (faults or draft.line or is_in_order) and numbers[0] > 1:
            message = f"the numbers are out of order, and are read as {dice} ({fix})"
            faults.append(Remark(entries[0].line, message, error=False))
    remarks += faults
    return dice, rows


def _unnumbered(entries: tuple[TypedRow, ...], stated: Dice | None, where: Where) -> tuple[Dice, list[Row]]:
    rows = _listed(entries, where)
    if stated is None:
        return plain_die(len(rows)), rows
    totals = _totals(stated)
    if len(totals) != len(rows):
        raise InputError(
            f"{stated} has {len(totals)} results but there are {len(rows)} rows "
            "(number the rows, or remove the die)"
        )
    return stated, [replace(row, low=total, high=total) for row, total in zip(rows, totals, strict=True)]


def _rising(spans: list[tuple[Span, TypedRow]]) -> list[tuple[Span, TypedRow]]:
    """In a table that counts down, `5-4` is 4 to 5."""
    lows = [span.low for span, _ in spans if span.low]
    if lows != sorted(lows, reverse=True) or not any(span.low > span.high != 0 for span, _ in spans):
        return spans
    return [
        (replace(span, low=span.high, high=span.low) if span.low > span.high or not span.low else span, entry)
        for span, entry in reversed(spans)
    ]


def _read_zeros(spans: list[tuple[Span, TypedRow]], stated: Dice | None) -> list[tuple[Span, TypedRow]]:
    """`00` or `0` is the die's top face, unless it stands next to 1, where the table counts from zero."""
    if any(span.low < 0 for span, _ in spans):
        return spans
    highest = max(max(span.low, span.high) for span, _ in spans)
    # `06-00` is on percentile dice, though no number in the table passes 9.
    percentile = _totals(stated)[-1] == 100 if stated else any(span.padded and span.low for span, _ in spans)
    top = max(10 ** len(str(highest)), 100 if percentile else 0)
    read = []
    for index, (span, entry) in enumerate(spans):
        beside = [other for other, _ in spans[max(0, index - 1) : index + 2]]
        ends_table = index > 0 and beside[0].high == top - 1
        if span.high == 0 and (span.low or ends_table or not (any(s.low == 1 for s in beside) or index == 0)):
            span = replace(span, low=span.low or top, high=top)
        read.append((span, entry))
    return read


def _die(spans: list[Span], stated: Dice | None) -> Dice:
    low, high = spans[0].low, max(span.high for span in spans)
    dice = stated or _infer(spans, low, high)
    if low == 0 and not dice.bonus and dice.terms in [(Term(1, sides),) for sides in (10, 100, 1000)]:
        return replace(dice, bonus=-1)  # these dice have a face marked 0
    return dice


def _infer(spans: list[Span], low: int, high: int) -> Dice:
    ends = [str(end) for span in spans for end in (span.low, span.high)]
    fitting = [
        sides
        for sides in _DIGIT_DICE
        if all(len(end) == len(sides) and "1" <= min(end) <= max(end) <= sides[0] for end in ends)
    ]
    if fitting and str(low) == "1" * len(fitting[0]):
        return parse_dice(f"d{high if str(high) in fitting else fitting[0]}")
    if low in (0, 1) and 90 <= high <= 100 and any(span.padded for span in spans):
        return plain_die(100)
    if low == 1:
        return plain_die(high)
    if low == 0:
        return (
            plain_die(high + 1) if high in (9, 99, 999) else Dice(f"d{high + 1}-1", (Term(1, high + 1),), -1)
        )
    if 1 < low <= 10 and high % low == 0 and high // low in _USUAL_SIDES:
        return parse_dice(f"{low}d{high // low}")
    raise InputError(
        f"no usual die runs from {low} to {high} (add the missing rows, or {_STATE_IT}; "
        'if these are not row numbers, number the rows too, like "1. 3 wolves")'
    )


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> tuple[int, ...]:
    return tuple(dice.odds())


def _cover(spans: list[tuple[Span, TypedRow]], dice: Dice, where: Where, remarks: list[Remark]) -> list[Row]:
    """Rows that hold each total once. `spans` are in rising order."""
    totals = _totals(dice)
    rows: list[Row] = []
    covered, holder = 0, 0  # how many totals have a row, and the line of the row that holds the last

    def gap(end: int, line: int) -> None:
        missing = _shown(Span(totals[covered], totals[end - 1]))
        remarks.append(Remark(line, f"no row for {missing} on {dice} (add one, or widen a range)"))

    for span, entry in spans:
        low = totals[0] if span.downward else span.low
        high = totals[-1] if span.upward else span.high
        start, end = bisect_left(totals, low), bisect_right(totals, high)
        if start >= end or low < totals[0] or high > totals[-1]:
            message = f"{_shown(span)} is outside {dice}, which rolls {totals[0]} to {totals[-1]}"
            remarks.append(Remark(entry.line, f"{message} (change the range or the die)"))
        if start >= end:
            continue
        if start > covered:
            gap(start, entry.line)
        elif start < covered:
            twice = _shown(Span(totals[start], totals[min(end, covered) - 1]))
            other = f'the row "{rows[holder].text[:30]}"'
            remarks.append(Remark(entry.line, f"{twice} overlaps {other} (give each number to one row)"))
        row = Row(totals[start], totals[end - 1], entry.text, where.on_line(entry.line))
        if rows and start == covered and (rows[-1].where, rows[-1].text) == (row.where, row.text):
            row = replace(rows.pop(), high=row.high)  # `11,12` is one row
        rows.append(row)
        if end > covered:
            covered, holder = end, len(rows) - 1
    if covered < len(totals):
        gap(len(totals), spans[-1][1].line)
    return rows


def _shown(span: Span) -> str:
    return (
        str(span.low) if span.low == span.high else f"{span.low}{' to ' if span.low < 0 else '-'}{span.high}"
    )
