"""Turns odds that are given as weights, percentages or fractions into ranges on one die."""

import re
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Record
from hexkit.campaign.table_reading.drafts import Remark, TableDraft, TypedRow
from hexkit.campaign.table_reading.headings import is_die_heading, is_like_a_weight, is_weight_heading, word
from hexkit.campaign.table_reading.ranges import NOTHING, Span, plain, read_spans
from hexkit.core import limits
from hexkit.core.regex import regex

_NUMBER = r"(?:[0-9]{1,5}(?:[.,][0-9]{1,17})?|\.[0-9]{1,17})(?:e[-+][0-9]{1,2})?"
_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅙": "1/6", "⅛": "1/8"}
_FRACTION = rf"[0-9]{{1,4}}(?: ?[/⁄] ?|[ -]in[ -])[1-9][0-9]{{0,3}}|[{''.join(_GLYPHS)}]"
_SHARE = rf"(?:{_NUMBER}\s?(?:%|per ?cent)|{_FRACTION})"
_DECIMAL = r"0?[.,][0-9]{1,17}"
_WEIGHT = rf"(?:(?<!\[)\^ ?|weight ?[:=]? ?)(?:{_FRACTION}|(?![0-9]{{5}}){_NUMBER})"
_ODDS = rf"[*_(\[]{{0,3}}(?P<odds>{_SHARE}|(?P<decimal>{_DECIMAL})|{_WEIGHT})(?: chance)?[*_)\]]{{0,3}}"
_PARTING = r"[\s:,;|=–—-]"
# All odds have one of these, and few rows do.
_SIGN = regex(rf"[%^/⁄{''.join(_GLYPHS)}]|[.,][0-9]|per ?cent|in[ -][1-9]|weight")
_OPENING = regex(rf"{_ODDS}{_PARTING}+(?:of )?(?P<text>.+)", re.I)
_CLOSING = regex(rf"(?P<text>.*?\S)(?:{_PARTING}{{1,9}}|(?=[(^])){_ODDS}\.?", re.I)
_BARE_NUMBER = regex(r"^[0-9]{1,3} ?[x×] |(?:[x×*,;:=\t] ?[0-9]{1,3}|\([x×]?[0-9]{1,3}[x×]?\))$")
_IN_A_SENTENCE = regex(rf"{_SHARE} (?:chance|of)\b", re.I)
_NO_DRAFT = TableDraft(())


class Odds(Struct, frozen=True):
    """With a `whole`, 100 for a percentage or 1 for a fraction, it is a share; with none, a weight."""

    amount: Fraction
    whole: int = 0


def read_odds(cell: str) -> Odds | None:
    text = plain(cell[:50]).casefold()
    if not re.fullmatch(f"{_SHARE}|{_WEIGHT}|{_NUMBER}", text):
        return None
    first, *below = re.findall(_NUMBER, _GLYPHS.get(text[-1], text))
    # A spreadsheet writes a third as 0.333333333333333.
    exact = Fraction(first.replace(",", "."))
    amount = (exact.limit_denominator(1000) or exact) / int(below[0] if below else 1)
    if re.search("%|cent", text):
        return Odds(amount, 100)
    return Odds(amount, 1 if re.fullmatch(_FRACTION, text) else 0)


def opens_with_odds(text: str) -> bool:
    return bool(_SIGN.search(text.casefold()) and _OPENING.match(text))


def weigh_rows(draft: TableDraft) -> TableDraft:
    """Reads the odds in the rows of a list: `50% heron`, `heron (1/3)` or `heron ^3`."""
    marked = [_marked(row.text) for row in draft.entries]
    odds = [_odds_in(match) if match else None for match in marked]
    rows = [
        replace(row, text=match["text"]) if match else row
        for row, match in zip(draft.entries, marked, strict=True)
    ]
    given = [each for each in odds if each]
    if any(row.spans for row in rows):
        carets = [row for row, each in zip(draft.entries, odds, strict=True) if each and "^" in row.text]
        if not carets:
            return draft
        # The numbers of `1. heron ^3` only count the rows, unless a die says that they are rolled.
        if draft.die or any(row.spans != (Span(at, at),) for at, row in enumerate(rows, 1)):
            fix = "remove it, or the die and the rows' numbers"
            return _warned(
                draft, carets[0].line, f'the weight in "{carets[0].text[:30]}" is read as text ({fix})'
            )
    if not given:
        return _with_doubt(draft)
    if not any(each.whole for each in given):
        return weighed(rows, [each or Odds(Fraction(1)) for each in odds], draft)
    plainly = [row for row, each in zip(draft.entries, odds, strict=True) if each]
    plainly = [row for row in plainly if not _IN_A_SENTENCE.match(row.text)]
    if _is_whole(given) and all(odds[1:]) and (plainly or len(set(given)) > 1):
        title = 0 if odds[0] else 1
        return weighed(rows[title:], given, draft)
    if 2 * len(plainly) <= len(given):
        return draft
    # `1/2 loaf` and `10% discount` may be results, so only a list that is mostly percentages is refused.
    refused = 2 * len(plainly) > len(rows) and given[0].whole == 100
    outcome = "" if refused else ", so the rows are read as equally likely"
    fault = _fault(draft.entries[0].line, odds, [row.line for row in rows])
    message = f"{fault.message}{outcome} (mend the odds, or number the rows if these are not odds)"
    return replace(draft, remarks=(*draft.remarks, Remark(fault.line, message, refused)))


def _odds_in(match: re.Match[str]) -> Odds | None:
    odds = read_odds(re.sub("^,", ".", match["odds"]))
    return replace(odds, whole=1) if odds and match["decimal"] else odds


def _with_doubt(draft: TableDraft) -> TableDraft:
    """In `heron x3` or `heron (3)`, the number may be a weight or may count herons."""
    marked = [row for row in draft.entries if _BARE_NUMBER.search(row.text)]
    if 2 * len(marked) < len(draft.entries) or len(draft.entries) < 2:
        return draft
    fix = "write a weight like ^3, or number the rows"
    message = f'the number in "{marked[0].text[:30]}" is read as text, so the rows are equally likely ({fix})'
    return _warned(draft, marked[0].line, message)


def _warned(draft: TableDraft, line: int, message: str) -> TableDraft:
    return replace(draft, remarks=(*draft.remarks, Remark(line, message, error=False)))


def weighed(rows: list[TypedRow], odds: list[Odds], draft: TableDraft = _NO_DRAFT) -> TableDraft:
    spans = zip(rows, _spans(odds), strict=True)
    entries = tuple(replace(row, spans=(span,)) for row, span in spans if span.low <= span.high)
    return replace(draft, entries=entries, die="")


def weigh_columns(head: Record, body: list[Record]) -> tuple[list[Record], list[int], list[Remark]]:
    """The rows with ranges in place of odds, the columns that held odds, and what is wrong with them."""
    weighted, remarks, typed = [], [], body
    if body and any(word(cell) in ("total", "sum", "grand total") for cell in body[-1].cells):
        body = body[:-1]
    for column in range(max((len(record.cells) for record in body), default=0)):
        if not _holds_odds(head, body, column):
            continue
        odds = _column_odds(head, body, column)
        given = [each for each in odds if each]
        if not all(odds) or (any(each.whole for each in given) and not _is_whole(given)):
            fault = _fault(head.line or body[0].line, odds, [record.line for record in body])
            fix = 'write each like 25% or 1/4, or like 3 under the heading "Weight"'
            remarks.append(replace(fault, message=f"{fault.message} ({fix})"))
            continue
        spans = _spans(given)
        if spans[-1].high > limits.TABLE_OUTCOMES:
            message = f"these odds need a die past the limit of {limits.TABLE_OUTCOMES:,} sides (round them)"
            remarks.append(Remark(head.line or body[0].line, message))
        cells = [f"{span.low}-{span.high}" if span.low <= span.high else "-" for span in spans]
        body = [record.with_cells(column, column + 1, cell) for record, cell in zip(body, cells, strict=True)]
        weighted.append(column)
    return body if weighted else typed, weighted, remarks


def _holds_odds(head: Record, body: list[Record], column: int) -> bool:
    cells = [cell for record in body if (cell := record.cell(column)).casefold() not in NOTHING]
    odds = [each for cell in cells if (each := read_odds(cell))]
    others = head.cells[:column] + head.cells[column + 1 :]
    # Beside a column of ranges or of prices, a weight is what a thing weighs.
    if not odds or 2 * len(odds) < len(cells) or is_price_list(head):
        return False
    numbered = column > 0 and not is_weight_heading(head.cell(0)) and any(read_spans(r.cell(0)) for r in body)
    if numbered or any(is_die_heading(cell) and word(cell) not in ("%", "range") for cell in others):
        return False
    if not is_weight_heading(head.cell(column)):
        shares = len(odds) == len(cells) and all(each.whole for each in odds)
        return shares and (_is_whole(odds) or (odds[0].whole == 100 and len(body[0].cells) == 2))
    counts_up = [each.amount for each in odds] == list(range(1, len(odds) + 1))
    ranged = any(read_spans(cell) and not read_odds(cell) for cell in cells)
    return word(head.cell(column)) == "weight" or not (ranged or (counts_up and not odds[0].whole))


def doubtful_columns(head: Record, body: list[Record]) -> list[int]:
    """Those that hold numbers under a heading such as `Rarity`, which may or may not be weights."""
    return [
        column
        for column, heading in enumerate(head.cells)
        if is_like_a_weight(heading)
        and (cells := [cell for row in body if (cell := row.cell(column)).casefold() not in NOTHING])
        and all(map(read_odds, cells))
    ]


def is_price_list(head: Record) -> bool:
    return any(word(cell) in ("cost", "price") for cell in head.cells)


def _column_odds(head: Record, body: list[Record], column: int) -> list[Odds | None]:
    """A blank weight is 1, a blank share is 0, and a dash is 0."""
    heading = word(head.cell(column))
    cells = [record.cell(column) for record in body]
    if any(re.fullmatch("[0-9]{2,3}", cell) for cell in cells):  # beside 500, 1,000 is a thousand
        cells = [re.sub("^([1-9]),([0-9]{3})$", r"\1\2", cell) for cell in cells]
    odds = [read_odds(cell) for cell in cells]
    given = [each for each in odds if each]
    if re.search("%|percent", heading) and sum(each.amount for each in given) > 1:
        odds = [each and replace(each, whole=each.whole or 100) for each in odds]
    elif heading == "weight" and not all(each.whole for each in given):
        odds = [each and replace(each, whole=0) if each and each.whole == 1 else each for each in odds]
    whole = max(each.whole for each in odds if each)
    for index, record in enumerate(body):
        if (cell := record.cell(column)).casefold() in NOTHING:
            has_result = record.cell(column + 1) or (column and record.cell(column - 1))
            odds[index] = Odds(Fraction(1 if has_result and not cell and not whole else 0), whole)
    return odds


def _marked(text: str) -> re.Match[str] | None:
    """Odds at the start or the end."""
    if not _SIGN.search(text.casefold()):
        return None
    ends_in_a_number = re.search(f"[0-9{''.join(_GLYPHS)}]", text[-20:])
    return _OPENING.fullmatch(text) or (ends_in_a_number and _CLOSING.fullmatch(text))


def _total(shares: list[Odds]) -> Fraction:
    return sum((share.amount / share.whole for share in shares), Fraction())


def _is_whole(odds: list[Odds]) -> bool:
    """Percentages may have been rounded, as three of 33% are."""
    if not all(each.whole for each in odds):
        return False
    return abs(_total(odds) - 1) <= (Fraction(1, 100) if odds[0].whole == 100 and len(odds) > 2 else 0)


def _fault(first_line: int, odds: list[Odds | None], lines: list[int]) -> Remark:
    shares = [each for each in odds if each and each.whole]
    for each, line in zip(odds, lines, strict=True):
        if not each or (shares and not each.whole):
            kind = "percentage or fraction" if shares else "weight"
            return Remark(line, f"this row has no {kind}, though others have")
    return Remark(first_line, f"the rows' odds add up to {float(100 * _total(shares)):.4g}%, not 100%")


def _spans(odds: list[Odds]) -> list[Span]:
    """Whole weights, and whole percentages that make 100, keep their size; others take the smallest die."""
    percent = all(each.whole == 100 for each in odds) and _total(odds) == 1
    amounts = [each.amount / each.whole if each.whole and not percent else each.amount for each in odds]
    scale = lcm(*(amount.denominator for amount in amounts))
    faces = [int(amount * scale) for amount in amounts]
    common = gcd(*faces) if scale > 1 else 1
    tops = accumulate(count // common for count in faces)
    return [Span(top - count // common + 1, top) for count, top in zip(faces, tops, strict=True)]
