"""Finds the thing and the field that a problem is about, from its line."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hexkit.campaign.folder import is_note
from hexkit.campaign.writing.note_rooms import PlaceEditor
from hexkit.campaign.writing.outline import Outline
from hexkit.campaign.writing.saving import TextFile
from hexkit.campaign.writing.text_editor import TEXT
from hexkit.core.names import fold
from hexkit.core.problems import Problem
from hexkit.serve.edit.documents import FieldPath, Item, follow
from hexkit.serve.edit.draft import Draft
from hexkit.serve.edit.fields import Field
from hexkit.serve.edit.things import FILE, SETTINGS, Thing


def place_problems(
    draft: Draft, thing: Thing, fields: list[Field], problems: Sequence[Problem]
) -> list[Problem]:
    """Gives each field its own, and returns those about the thing as a whole."""
    rest = []
    for problem in problems:
        if problem.file != thing.file or not _holds(draft, thing.path, problem):
            continue
        if found := [*_innermost(draft, fields, problem)]:
            max(found, key=lambda field: _likelihood(field, fold(problem.message))).problems.append(problem)
        elif thing.kind != SETTINGS:
            rest.append(problem)
    return rest


def thing_with(draft: Draft, problem: Problem) -> Thing | None:
    """Where no form has the line, it is the file as text."""
    things = draft.contents(problem.file).things if problem.file in draft.files else ()
    holding = [each for each in things if _holds(draft, each.path, problem)]
    in_grid = any(each.kind == "map" and _holds(draft, (*each.path, "grid"), problem) for each in holding)
    return max(holding, key=lambda each: ((each.kind == FILE) == in_grid, len(each.path)), default=None)


def _innermost(draft: Draft, fields: list[Field], problem: Problem) -> Iterator[Field]:
    for field in fields:
        if _holds(draft, field.path, problem):
            yield from [*_innermost(draft, field.fields, problem)] or [field]


def _likelihood(field: Field, message: str) -> tuple[bool, ...]:
    """Where fields share a line, the message quotes the value or names the key."""
    quoted = re.search('"(.+?)"', message)
    value = fold(str(field.value or ""))
    has_quoted = bool(quoted and quoted[1] in value)
    return bool(value) and f'"{value}"' in message, has_quoted, fold(field.key) in message, value in message


def _holds(draft: Draft, path: FieldPath, problem: Problem) -> bool:
    contents = draft.contents(problem.file)
    if path in ((), (TEXT,)):
        return True
    if is_note(problem.file):
        steps = tuple(step.at if isinstance(step, Item) else step for step in path)
        return problem.line in PlaceEditor(problem.file, contents.data).line_span(steps)
    outline, starts = _outline(contents.data)
    parts = outline.within.get(outline.find(follow(contents.document, path)[0]), ())
    return any(
        bisect_right(starts, each.start) <= problem.line <= bisect_right(starts, each.end) for each in parts
    )


@lru_cache(maxsize=2)
def _outline(data: bytes) -> tuple[Outline, list[int]]:
    """With where each line starts."""
    outline = Outline(TextFile.of(data).text)
    return outline, [0, *(line_end.end() for line_end in re.finditer("\n", outline.plain))]
