"""Works out the least change to a TOML file's text that replaces, adds or removes one value."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import toml_rs

from hexkit.campaign.writing.new_toml import document_text, key_text, takes_heading, value_text
from hexkit.campaign.writing.outline import Outline, Part, parse_value
from hexkit.core.decoding import printable
from hexkit.core.problems import Keys

_COMMA = re.compile(r"[ \t]*,[ \t]*")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#[^\n]*)?\r?(?:\n|\Z)")


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def replacing(outline: Outline, part: Part, value: Any) -> Splice:
    assert part.value is not None
    written = printable(outline.text[part.value : part.end])
    return Splice(part.value, part.end, _in_same_quotes(written, value) or value_text(value))


def _in_same_quotes(written: str, value: Any) -> str:
    """A string in the quotes of the one that it replaces, with its unchanged lines as they were typed."""
    opening = re.match(r"""(\"\"\"|'''|')\n?""", written)
    if not opening or not isinstance(value, str):
        return ""
    quotes, typed = opening[1], written[opening.end() : -len(opening[1])].split("\n")
    old = parse_value(written).split("\n")
    kept = dict(zip(old, typed, strict=True)) if len(old) == len(typed) else {}
    lines = (
        kept.get(line, line.replace("\\", "\\\\") if quotes == '"""' else line) for line in value.split("\n")
    )
    text = opening[0] + "\n".join(lines) + quotes
    with suppress(toml_rs.TOMLDecodeError):
        if printable(text) == text and parse_value(text) == value:
            return text
    return ""


def widening(outline: Outline, path: Keys, key: str | int) -> list[Splice]:
    """Makes room for `key` where the file has a short form: a hex that is only text, or a list of one."""
    part = outline.parts.get(path)
    if isinstance(key, int):
        if outline.is_list(path) or part is None:
            return []
        start, end = (
            (part.start, outline.text.index("]", part.keys[-1][1]))
            if part.value is None
            else (part.value, part.end)
        )
        return [Splice(start, start, "["), Splice(end, end, "]")]
    if part and outline.is_bare_hex(path):
        return [Splice(part.keys[-1][1], part.keys[-1][1], ".gm")]
    return []


def adding(outline: Outline, parent: Keys, key: str | int, value: Any) -> Splice:
    """`parent` is a table or list of the file. The value goes after its last, and in the same style."""
    path, inside = (*parent, key), outline.within[parent] if parent else list(outline.parts.values())[1:]
    own = outline.parts.get(parent)
    # A table that is made of dotted keys has no part of its own.
    dotted = [
        part.holder for part in inside if part.value and part.holder and len(part.holder.path) < len(parent)
    ]
    holder = own or next(iter(dotted), None)
    siblings = [part for part in inside if part.holder is holder and part.value is not None]
    if holder and holder.value is not None:
        return _adding_in_brackets(outline, holder, siblings, path, value)
    in_braces = bool(siblings) and all(outline.text[part.end - 1] == "}" for part in siblings)
    if isinstance(key, int) or (takes_heading(value) and not (in_braces and isinstance(value, Mapping))):
        ends = [part.end for part in (holder, *inside) if part]
        at = max(ends) if parent else len(outline.text)
        return _after_line(outline, at, ("\n" if outline.text else "") + document_text(value, path))
    if holder is None:
        at = _above_comments(outline, inside[0].start)
        return Splice(at, at, f"[{key_text(*parent)}]\n{key_text(key)} = {value_text(value)}\n\n")
    name, indent = key_text(*path[len(holder.path) :]), ""
    if siblings:
        indent = outline.text[outline.line_start(siblings[-1].start) : siblings[-1].start]
        widths = {outline.text.index("=", part.keys[-1][1]) - part.start for part in siblings}
        is_padded = any(outline.text.startswith("  ", part.keys[-1][1]) for part in siblings)
        name = name.ljust(min(widths) - 1 if is_padded else 0)
    line = f"{indent}{name} = {value_text(value)}\n"
    if not siblings and holder is outline.top:
        return Splice(outline.line_start(0), outline.line_start(0), line)
    return _after_line(outline, siblings[-1].end if siblings else holder.end, line)


def _adding_in_brackets(
    outline: Outline, holder: Part, siblings: list[Part], path: Keys, value: Any
) -> Splice:
    name = key_text(*path[len(holder.path) :])
    text = f"{name} = {value_text(value)}" if name else value_text(value)
    if not siblings:
        assert holder.value is not None
        return Splice(holder.value + 1, holder.value + 1, f" {text} " if name else text)
    last = siblings[-1]
    if not _has_own_lines(outline, last):
        return Splice(last.end, last.end, f", {text}")
    indent, end = outline.text[outline.line_start(last.start) : last.start], outline.line_end(last.end)
    if _COMMA.match(outline.plain, last.end):
        return Splice(end, end, f"{indent}{text},\n")
    return Splice(last.end, end, f",{printable(outline.text[last.end : end])}{indent}{text}\n")


def removing(outline: Outline, part: Part) -> Splice:
    """Comments on the lines above stay, as they may be about more than this part."""
    if part.is_inline and not _has_own_lines(outline, part):
        if comma := _COMMA.match(outline.plain, part.end):
            return Splice(part.start, comma.end())
        line_start = outline.line_start(part.start)
        before = outline.plain[line_start : part.start].rstrip().removesuffix(",")
        return Splice(line_start + len(before), part.end)
    start = outline.line_start(part.start)
    if part.value is None and start > outline.line_start(0):
        above = outline.line_start(start - 1)
        start = start if outline.plain[above:start].strip() else above
    return Splice(start, outline.line_end(part.end))


def _has_own_lines(outline: Outline, part: Part) -> bool:
    before = outline.plain[outline.line_start(part.start) : part.start]
    return not before.strip() and bool(_REST_OF_LINE.match(outline.plain, part.end))


def _after_line(outline: Outline, at: int, text: str) -> Splice:
    end = outline.line_end(at)
    is_open = end > outline.line_start(0) and outline.plain[end - 1] != "\n"
    return Splice(end, end, "\n" + text if is_open else text)


def _above_comments(outline: Outline, at: int) -> int:
    at = outline.line_start(at)
    while at > outline.line_start(0):
        above = outline.line_start(at - 1)
        line = outline.plain[above:at].strip()
        if not line.startswith("#") or '"""' in line or "'''" in line:  # it may end a string
            break
        at = above
    return at
