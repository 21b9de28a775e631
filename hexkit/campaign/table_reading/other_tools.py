"""Reads what other programs write: Foundry's exports, and Hex Describe's and Perchance's lists."""

import re
from fractions import Fraction

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line
from hexkit.campaign.table_reading.drafts import Found, TableDraft, TypedRow, refused_draft
from hexkit.campaign.table_reading.lines import read_lines
from hexkit.campaign.table_reading.ranges import Span
from hexkit.campaign.table_reading.weights import Odds, read_odds, weighed
from hexkit.core.dice import DICE_PATTERN
from hexkit.core.html_text import without_tags
from hexkit.core.regex import regex

_FOUNDRY_ROLL = regex(r"\[\[(?:/[a-z]+ )?\s*([^\[\]#]*?)\s*(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")
_FOUNDRY_LINK = regex(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_WEIGHT_FIRST = regex(r"\s*([0-9.]+)\s*[,;\t ]\s*(.*)")


class _Result(Struct, rename="camel"):
    """A row, under the names that Foundry's versions 9 to 13 have had for its parts."""

    range: tuple[int | None, ...] | None = None
    weight: float | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None


class _RollTable(Struct):
    name: str = ""
    formula: str | None = None
    results: list[_Result] | None = None


def read_foundry(text: str) -> list[Found]:
    try:
        export: _RollTable | list[_RollTable] = msgspec.json.decode(
            text, type=_RollTable | list[_RollTable], strict=False
        )
    except (msgspec.DecodeError, RecursionError) as error:
        if '"results"' not in text:
            return []
        return [
            ((), refused_draft(0, f"it is not a RollTable as Foundry writes one: {error} (export it again)"))
        ]
    lines = (number for number, line in enumerate(text.split("\n"), 1) for _ in range(line.count('"range"')))
    found: list[Found] = []
    for table in export if isinstance(export, list) else [export]:
        if table.results is not None:
            rows = [TypedRow((), _foundry_text(result), next(lines, 0)) for result in table.results]
            draft = replace(_foundry_draft(table.formula or "", table.results, rows), aliases=(table.name,))
            found.append(((table.name,) if table.name else (), draft))
    return found


def _foundry_draft(formula: str, results: list[_Result], rows: list[TypedRow]) -> TableDraft:
    ranges = [[end for end in result.range or () if end is not None] for result in results]
    if not all(ranges) or (not formula and all(ends == ranges[0] for ends in ranges)):
        return weighed(rows, [read_odds(str(result.weight)) or Odds(Fraction(1)) for result in results])
    drawn: dict[Span, TypedRow] = {}
    for ends, row in zip(ranges, rows, strict=True):
        span = Span(ends[0], ends[-1])
        # Foundry draws every result that has the number rolled.
        text = f"{drawn[span].text}; {row.text}" if span in drawn else row.text
        drawn[span] = TypedRow((span,), text, row.line)
    return TableDraft(tuple(drawn.values()), formula)


def _foundry_text(result: _Result) -> str:
    name, description = (_plain_text(html or "") for html in (result.name or result.text, result.description))
    uuid = result.document_uuid or ""
    if "RollTable." in uuid or re.search(
        r"(?:\b|roll)tables?\b", result.document_collection or result.collection or "", re.I
    ):
        return f"[{name or description or uuid}]"
    return ": ".join(dict.fromkeys(filter(None, (name, description))))


def _plain_text(html: str) -> str:
    text = " ".join(without_tags(html).split())
    text = _FOUNDRY_LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], text)
    words = ""
    for index, part in enumerate(_FOUNDRY_ROLL.split(text)):
        if index % 2 and re.fullmatch(DICE_PATTERN, part):
            words += f"[{part}]"
        else:
            words += re.sub(r"[\[\]]", r"\\\g<0>", part)
    return re.sub(rf"^\[({DICE_PATTERN})\](?= \w)", r"\1", words)


def read_named_lists(lines: list[Line]) -> list[Found]:
    """Hex Describe puts `;name` above rows such as `3,heron`. Perchance indents a list below its name."""
    lines = [line for line in lines if line.text.strip() and not line.text.lstrip().startswith(("#", "//"))]
    if len(lines) > 1 and lines[0].text.lstrip().startswith(";") and _WEIGHT_FIRST.match(lines[1].text):
        lists = _below(lines, r"\s*;\s*(.+)")
        return [((name,), replace(read_weights_first(rows), aliases=(name,))) for name, rows in lists]
    if not all(
        line.text[0].isspace() or re.fullmatch(r"[^\W\d][\w -]{0,30}\s*", line.text) for line in lines
    ):
        return []
    lists = _below(lines, r"(\S.*)")
    if not lists or lines[0].text[0].isspace() or not all(rows for _, rows in lists):
        return []
    if not any("^" in line.text for line in lines) and (len(lists) < 2 or any(len(r) < 2 for _, r in lists)):
        return []
    return [((name,), replace(read_lines(rows), aliases=(name,))) for name, rows in lists]


def _below(lines: list[Line], name: str) -> list[tuple[str, list[Line]]]:
    lists: list[tuple[str, list[Line]]] = []
    for line in lines:
        if match := re.fullmatch(name, line.text):
            lists.append((match[1].strip(), []))
        elif lists:
            lists[-1][1].append(line)
    return lists


def read_weights_first(lines: list[Line]) -> TableDraft:
    rows, odds = [], []
    for line in lines:
        match = _WEIGHT_FIRST.fullmatch(line.text.rstrip())
        if not match or not (weight := read_odds(match[1])):
            return refused_draft(line.number, 'this row has no weight (write it like "1,a heron")')
        rows.append(TypedRow((), match[2], line.number))
        odds.append(weight)
    return weighed(rows, odds)
