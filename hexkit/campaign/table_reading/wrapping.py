"""Joins lines pasted from a narrow column into whole rows. A wrapped line may start with a number."""

from math import inf

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line
from hexkit.campaign.table_reading.drafts import Remark, TypedRow
from hexkit.campaign.table_reading.ranges import follows
from hexkit.core.dice import parse_dice
from hexkit.core.problems import InputError
from hexkit.core.regex import regex

_CUT_SHORT = regex(
    r"(?:[,&(+]|\b(?:a|an|the|of|and|or|with|by|for|to|from|in|on|at|is|are|has|have|than|about|worth|plus))$"
)
_FULL_LINE = 20  # no printed column is narrower, in characters


def join_wrapped(lines: list[Line], found: list[TypedRow], die: str) -> tuple[list[TypedRow], list[Remark]]:
    """Joins each line that is no row to the row above, and warns where it may have been meant as one."""
    has_die, top = bool(die), _highest_roll(die)
    rows, parts, remarks = [found[0]], [[found[0].text]], []
    full = max(_FULL_LINE, 0.6 * max(len(line.text.strip()) for line in lines))
    others_wrap = not all(entry.spans for entry in found)
    numbers_stand_alone = not found[0].text and len(found) > 1 and not found[1].spans
    for index in range(1, len(lines)):
        above, line, entry = lines[index - 1], lines[index], found[index]
        text, before = line.text.strip(), above.text.strip()
        long = line.number == above.number + 1 and len(before) >= _FULL_LINE
        unfinished = long and len(before) >= full and before[-1] not in ".!?"
        indented = indent(line) > indent(lines[0]) + 1 and (long or not entry.spans)
        cut_short = bool(_CUT_SHORT.search(before[-12:])) and (long or before.count(" ") > 1)
        sure = indented or (long and cut_short)
        if entry.spans and entry.text and numbers_stand_alone and not parts[-1][-1]:
            sure = True
        elif entry.spans:
            later = [other for other in found[index + 1 : index + 12] if other.spans]
            # Any two of these show that the number counts things, however short the line above.
            signs = (cut_short, entry.spans[0].low > top, not follows(rows[-1].spans, entry.spans))
            sure = sure or (sum(signs) > 1 and entry.spans[0].low == entry.spans[-1].high)
            may_run_on = sure or (unfinished and (others_wrap or has_die))
            if not (
                may_run_on and _breaks_sequence(rows[-1], entry, later, sure and (has_die or bool(later)))
            ):
                rows.append(entry)
                parts.append([entry.text])
                continue
            sure = bool(has_die or later) and (sure or others_wrap or entry.text[:1].islower())
        else:
            sure = sure or not parts[-1][-1] or (long and (len(before) >= full or text[0].islower()))
        if not sure:
            message = (
                f'"{text[:30]}" is read as the end of the row above (indent it if so; if not, number it)'
            )
            remarks.append(Remark(line.number, message, error=False))
        parts[-1].append(text)
    texts = (" ".join(part).strip() for part in parts)
    return [replace(row, text=text) for row, text in zip(rows, texts, strict=True)], remarks


def _highest_roll(die: str) -> float:
    try:
        return max(parse_dice(die).odds())
    except InputError:  # there is none, or it is reported later
        return inf


def _breaks_sequence(row: TypedRow, entry: TypedRow, later: list[TypedRow], surely_wrapped: bool) -> bool:
    """Whether the rows count on better without `entry`."""
    start, low, high = entry.spans[0].low, row.spans[0].low, row.spans[-1].high
    if not later:
        return surely_wrapped or (not low <= start <= high + 3 and not follows(row.spans, entry.spans))
    rivals = later[:1] if follows(row.spans, entry.spans) else later[:3]
    if not any(follows(row.spans, rival.spans) for rival in rivals):
        return False
    # A number given twice is more likely a slip, unless the words plainly read on.
    reads_on = entry.text[:1].islower() and row.text[:1].isupper()
    return surely_wrapped or reads_on or not low <= start <= high + 1


def indent(line: Line) -> int:
    text = line.text.expandtabs(4)
    return len(text) - len(text.lstrip())
