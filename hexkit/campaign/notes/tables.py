"""Finds the roll tables in a note. One that cannot be rolled stays part of the text, and stops nothing."""

from collections.abc import Callable

from msgspec.structs import replace

from hexkit.campaign.notes.note import Note
from hexkit.campaign.table_reading import read_rolled_tables
from hexkit.core.markdown.comments import Passage
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex
from hexkit.core.tables import Table

_ROW = regex(r"\n[ \t>]*+(?:[0-9|*+-]|[^\n|]*+\|[ :]*-)")


def tables_in(note: Note, translate: Callable[[Passage], Passage], problems: Problems) -> list[Table]:
    if not _ROW.search(note.body.text):
        return []
    found = Problems()
    tables = read_rolled_tables(note.file, note.body.text, found)

    def in_note(line: int) -> Where:
        return Where(note.file, line=note.body.source_line(line))

    spoilt = set()
    for problem in found.all():
        is_error = problem.severity == "error"
        problems.warn(
            in_note(problem.line), "this is not rolled: " + problem.message if is_error else problem.message
        )
        if is_error:
            starts = [table.where.line for table in tables]
            spoilt.add(max((line for line in starts if line <= problem.line), default=min(starts, default=0)))
    sound = []
    for table in (each for each in tables if each.where.line not in spoilt):
        rows = []
        for row in table.rows:
            where = in_note(row.where.line)
            rows.append(replace(row, where=where, text=translate(Passage.whole(row.text, where.line)).text))
        sound.append(replace(table, rows=tuple(rows), where=in_note(table.where.line)))
    return sound
