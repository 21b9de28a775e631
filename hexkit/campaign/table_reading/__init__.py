"""Reads roll tables as people keep them, and checks them.

Each layout's reader (`lines`, `columns`, `markdown`, `other_tools`) makes drafts; `drafts` checks them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import (
    MOST_COLUMNS,
    Record,
    find_delimiter,
    numbered_lines,
    read_records,
    split_pipe_tables,
)
from hexkit.campaign.table_reading.drafts import Found, TableDraft, finish, refused_draft
from hexkit.campaign.table_reading.headings import is_die_heading, is_weight_heading
from hexkit.campaign.table_reading.lines import read_lines, read_stacked
from hexkit.campaign.table_reading.other_tools import read_foundry, read_named_lists, read_weights_first
from hexkit.campaign.table_reading.references import block_alias, follow_aliases
from hexkit.campaign.table_reading.titles import title_in_a_comment
from hexkit.core import limits
from hexkit.core.markdown.comments import UNCLOSED, without_comments
from hexkit.core.names import fold
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex
from hexkit.core.tables import Table

_MOST_LINES = 5 * limits.TABLE_OUTCOMES
_FENCE = regex(r"^```\w*[ \t]*$", re.MULTILINE)  # copied with a table from a chat or a web page


def read_table(name: str, text: str, where: Where, problems: Problems) -> Table | None:
    """Reads a string under `[tables]`."""
    drafts = [draft for _, draft in _too_long(text) or _read_text(text, name)]
    if len(drafts) > 1:
        message = f"it holds {len(drafts)} tables (move it to a file in tables/, or keep one)"
        drafts = [replace(refused_draft(drafts[0].line, message), entries=drafts[0].entries)]
    return finish(name, drafts[0], where, problems)


def read_table_file(file: str, text: str, problems: Problems) -> list[Table]:
    """Reads a file in `tables/`. One table is named after the file; several, by heading or column."""
    path = PurePosixPath(file)
    kind = path.suffix.lower()
    text = text if kind in (".md", ".markdown") else _FENCE.sub("", text)
    if kind == ".json":
        found = read_foundry(text)
    elif refused := _too_long(text):
        found = refused
    elif kind in (".md", ".markdown"):
        from hexkit.campaign.table_reading.markdown import read_markdown

        found = read_markdown(_uncommented(file, text, problems))
    elif kind in (".csv", ".tsv") and not _is_prose(text):
        found = _read_delimited(text, path.stem, find_delimiter(text))
    else:
        found = _read_text(text, path.stem)
        if len(found) == 1 and (title := title_in_a_comment(numbered_lines(text))):
            fix = "to part them, rename the file .md; to keep one table, end the comment with a full stop"
            message = f'"# {title.text[:30]}" is a comment, so these lists are one table ({fix})'
            problems.warn(Where(file, line=title.number), message)
    if not found:
        problems.warn(Where(file), 'there is no roll table here (head a column with its die, like "d6")')
    named_by_foundry = path.stem.startswith("fvtt-")
    names = [path.stem] if len(found) == 1 and not named_by_foundry else _names(found, path.stem)
    return _finish_all(file, names, found, problems)


def read_rolled_tables(file: str, text: str, problems: Problems) -> list[Table]:
    """Reads what is plainly a roll table in a note. Each is named by its heading, or else after the note."""
    from hexkit.campaign.table_reading.markdown import read_markdown

    found = read_markdown(text, stated_only=True)
    stem = PurePosixPath(file).stem
    names = [stem] if len(found) == 1 and not found[0][0] else _names(found, stem)
    return _finish_all(file, names, found, problems)


def _finish_all(file: str, names: list[str], found: list[Found], problems: Problems) -> list[Table]:
    stem, tables = PurePosixPath(file).stem, []
    for name, (_, draft) in zip(names, found, strict=True):
        columns = [draft.column] if draft.sibling else ["", draft.column]
        blocks = [block_alias(stem, draft.block, column) for column in columns if draft.block]
        tables.append(finish(name, replace(draft, aliases=(*draft.aliases, *blocks)), Where(file), problems))
    return tables


def tell_apart(tables: Sequence[Table], taken: Iterable[str] = ()) -> list[Table]:
    """Puts the file's name before a heading or column that another file, or `taken`, uses as a name too."""
    taken = list(taken)
    uses = Counter(fold(name) for name in (*taken, *(table.name for table in tables)))
    stems = [PurePosixPath(table.where.file).stem for table in tables]
    renamed = [
        replace(table, name=f"{stem} {table.name}")
        if uses[fold(table.name)] > 1 and table.name != stem
        else table
        for table, stem in zip(tables, stems, strict=True)
    ]
    return follow_aliases(renamed, taken)


def _uncommented(file: str, text: str, problems: Problems) -> str:
    passage, unclosed = without_comments(text)
    if unclosed:
        problems.warn(Where(file, line=unclosed), UNCLOSED)
    kept = dict(passage.rows())
    return "\n".join(kept.get(line.number, "") for line in numbered_lines(text))


def _is_prose(text: str) -> bool:
    """A list typed into a .csv file, whose commas are its own: `wolves, hungry`."""
    return bool(re.match(r"[^\W\d][^,\n]*, [a-z]", text)) and not re.search(
        r'(?m)[,;]\S|[\t"]|^[0-9]+(?:-[0-9]+)?,|, [0-9]+(?:-[0-9]+)?(?:,|$)', text
    )


def _too_long(text: str) -> list[Found]:
    if text.count("\n") <= _MOST_LINES:
        return []
    return [((), refused_draft(0, f"it is past the limit of {_MOST_LINES:,} lines (split it up)"))]


def _read_delimited(text: str, name: str, delimiter: str) -> list[Found]:
    return _read_sheet(list(read_records(text, delimiter)), name, delimiter)


def _read_sheet(records: list[Record], name: str, delimiter: str) -> list[Found]:
    from hexkit.campaign.table_reading.columns import read_columns
    from hexkit.campaign.table_reading.sheets import unstack

    for record in records:
        if any(record.cells[MOST_COLUMNS:]):
            message = f"it is past the limit of {MOST_COLUMNS} columns (split it up)"
            return [((), refused_draft(record.line, message))]
    records = [Record(record.line, record.cells[:MOST_COLUMNS]) for record in records]
    stack = unstack(records) if records else []
    return [
        ((title,) if title and len(stack) > 1 else (), draft)
        for title, block in stack
        for draft in read_columns(block, name, delimiter)
    ] or [((), TableDraft(()))]


def _read_text(text: str, name: str) -> list[Found]:
    """Text may hold what was copied from a Markdown file, a spreadsheet or another program."""
    lines = numbered_lines(text)
    if text.lstrip().startswith("{") and '"results"' in text and (found := read_foundry(text)):
        return found
    if tables := split_pipe_tables(lines)[0]:
        return [found for records in tables for found in _read_sheet(records, name, "")]
    if all(line.text.lstrip()[:1] in ("|", "") for line in lines):
        return _read_delimited(re.sub(r"(?m)^[ \t]*\|", "", text), name, "|")
    if found := read_named_lists(lines):
        return found
    for line in lines[:5]:
        cells = [cell for cell in line.text.split("\t") if cell.strip()]
        if len(cells) > 2 and (is_die_heading(cells[0]) or "\t—" in text):
            return _read_delimited(text, name, "\t")
    head, *rows = [line for line in lines if line.text.strip()]
    cells = re.split(r"[,;|\t]", head.text.strip())
    if len(cells) > 1 and (
        any(map(is_weight_heading, cells)) or re.match(r"\s*d[0-9]+([,;])\w[^,;]*\1\w", head.text)
    ):
        return _read_delimited(text, name, find_delimiter(text))
    if (
        re.fullmatch(r"weights?:?(?: +\w+)?", head.text.strip(), re.I)
        and rows
        and rows[0].text.lstrip()[0].isdigit()
    ):
        return [((), read_weights_first(rows))]
    return [((), draft) for draft in read_stacked(lines) or [read_lines(lines)]]


def _names(found: list[Found], stem: str) -> list[str]:
    """The shortest of each table's possible names that no other table in the file shares."""
    options = []
    for titles, draft in found:
        title, parent = (*titles, stem, stem)[:2]
        full = f"{title} {draft.column}".strip()
        if draft.sibling and draft.column:
            options.append([draft.column, full, f"{parent} {full}"])
        else:
            options.append(
                [title if titles else draft.column or stem, f"{parent} {title}" if titles else full, full]
            )
        options[-1].append(draft.block or options[-1][0])
    names = [choices[0] for choices in options]
    for step in (1, 2, 3):
        uses = Counter(map(fold, names))
        offered = Counter(fold(choices[step]) for choices in options)
        names = [
            choices[step] if uses[fold(name)] > 1 and offered[fold(choices[step])] == 1 else name
            for name, choices in zip(names, options, strict=True)
        ]
    seen: Counter[str] = Counter()
    for index, name in enumerate(names):
        seen[fold(name)] += 1
        names[index] = name if seen[fold(name)] == 1 else f"{name} {seen[fold(name)]}"
    return names
