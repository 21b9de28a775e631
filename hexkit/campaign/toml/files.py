"""Reads a TOML file as its schema struct, and reports every problem in it."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, TypeVar

import toml_rs

from hexkit.campaign.schema import FORMAT
from hexkit.campaign.toml.comments import drop_comments, may_hide_text
from hexkit.campaign.toml.conversion import convert
from hexkit.campaign.toml.line_numbers import TomlLines
from hexkit.campaign.toml.nested import values_in
from hexkit.campaign.toml.syntax_errors import STRING_OR_COMMENT, explain, is_left_open, never_closed
from hexkit.core import limits
from hexkit.core.decoding import decode, printable
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.regex import regex

T = TypeVar("T")

_TEXT = regex(STRING_OR_COMMENT, re.DOTALL)
_NOT_STRUCTURE = regex(r"[^][{}.=\n]+")
_NOT_BRACKETS = regex(r"[^][{}]+")
_BEFORE_A_VALUE = regex(r"^[ \xa0]*+(?:[\w.-]++[ \xa0]*+=[ \xa0]*+)?", re.MULTILINE)
_LONG_NUMBER = regex(r"[0-9][0-9a-fA-F_xo]{99}")
_CONTROL_ESCAPE = regex(r"\\[bfeuUx]")
_ONE_LINE_VALUE = regex(r"[^=\[#]+=.*[^\s,\[{]\s*")
_MOST_SYNTAX_ERRORS = 20
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_text(file: str, data: bytes, problems: Problems) -> str | None:
    try:
        return decode(data)
    except InputError as error:
        problems.error(Where(file), str(error))
        return None


def read_toml(file: str, data: bytes, schema: type[T], problems: Problems) -> T | None:
    """None where the file cannot be read at all. A bad value is reported and takes its default."""
    text = read_text(file, data, problems)
    if text is None:
        return None
    if "\xa0" in text:  # as pasted from a web page
        text = _BEFORE_A_VALUE.sub(lambda match: match[0].replace("\xa0", " "), text)
    skeleton = _TEXT.sub("", text)  # a small part of a large file
    if _too_deep(skeleton):
        limit = f"the limit of {limits.TOML_DEPTH} deep"
        problems.error(
            Where(file), f"brackets or keys are nested past {limit} (check that each one is closed)"
        )
        return None
    if (document := _parse(file, text, problems)) is None:
        return None
    lines = TomlLines(text)
    problems.find_lines_with(file, lines)
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        message = f"format {version} is newer than this hexkit, which reads format {FORMAT} (upgrade hexkit)"
        problems.error(Where(file, ("format",)), message)
        return None
    if _LONG_NUMBER.search(skeleton) and _report_huge_numbers(document, Where(file), problems):
        return None
    if _CONTROL_ESCAPE.search(text):
        _report_control_characters(document, Where(file), problems)
    _join_dotted_hexes(document)
    if may_hide_text(text):
        document = drop_comments(document, file, lines, problems)
    return convert(document, schema, Where(file), problems)


def _parse(file: str, text: str, problems: Problems) -> dict[str, Any] | None:
    try:
        return toml_rs.loads(text)
    except toml_rs.TOMLDecodeError as error:
        for number, message in _syntax_errors(text.split("\n"), error):
            problems.error(Where(file, line=number), message)
    except (ValueError, OverflowError) as error:
        problems.error(
            Where(file), f"a date or number cannot be read: {error} (correct it, or put it in quotes)"
        )
    return None


def _syntax_errors(lines: list[str], first: toml_rs.TOMLDecodeError) -> Iterator[tuple[int, str]]:
    """The parser stops at one. A line that is wrong all by itself is set aside, to find the next."""
    error: toml_rs.TOMLDecodeError | None = first
    for _ in range(_MOST_SYNTAX_ERRORS):
        if error is None:
            return
        # The error's own `lineno` drifts in a file that has accents; the one in its message does not.
        stated = re.search(r"at line ([0-9]+)", error.msg)
        number = min(int(stated[1]) if stated else error.lineno, len(lines))
        if unclosed := never_closed("\n".join(lines), number):
            yield unclosed
            return
        # The parser blames the last line of a plain string that runs over several.
        start = next((at for at in range(number, 0, -1) if "=" in lines[at - 1]), number)
        number = start if is_left_open(lines[start - 1]) else number
        alone = _is_wrong_alone(lines[number - 1])
        if alone or error is first:
            yield number, explain(error.msg, lines[number - 1])
        lines[number - 1] = ""
        error = _syntax_error("\n".join(lines)) if alone else None


def _is_wrong_alone(line: str) -> bool:
    closed = len(re.findall('["“”„]', line)) % 2 == 0 and line.count("[") == line.count("]")
    return closed and "'''" not in line and bool(_ONE_LINE_VALUE.fullmatch(line) and _syntax_error(line))


def _syntax_error(text: str) -> toml_rs.TOMLDecodeError | None:
    try:
        if not _too_deep(_TEXT.sub("", text)):
            toml_rs.loads(text)
    except toml_rs.TOMLDecodeError as error:
        return error
    except (ValueError, OverflowError):
        pass  # a bad date, which is reported once the syntax is right
    return None


def _too_deep(skeleton: str) -> bool:
    """The parser recurses without a limit of its own, and would crash the process."""
    structure = _NOT_STRUCTURE.sub("", skeleton)
    brackets = _NOT_BRACKETS.sub("", structure).replace("][", "")  # one table after another is no deeper
    depths = accumulate(
        map(_DEPTH_CHANGE.__getitem__, brackets), lambda depth, change: max(0, depth + change)
    )
    return "." * limits.TOML_DEPTH in structure or max(depths, default=0) > limits.TOML_DEPTH


def _report_control_characters(document: Any, top: Where, problems: Problems) -> None:
    message = r"a backslash here makes a control character (use / in a path, or write \\)"
    for path, value in values_in(document):
        texts = (each.replace("\r", "\n") for each in (*path[-1:], value) if isinstance(each, str))
        if any(printable(text) != text for text in texts):
            problems.error(top.at(*path), message)


def _report_huge_numbers(document: Any, top: Where, problems: Problems) -> bool:
    """Python refuses to print a number of some thousands of digits."""
    message = "this number is past the limit of 1,000 digits (shorten it, or put it in quotes)"
    huge = [path for path, value in values_in(document) if type(value) is int and abs(value) >= 10**1000]
    for path in huge:
        problems.error(top.at(*path), message)
    return bool(huge)


def _join_dotted_hexes(document: dict[str, Any]) -> None:
    """TOML reads `[hex.03.04]` as a table 03 that holds a table 04."""
    hexes = document.get("hex")
    if isinstance(hexes, dict):
        for column in [key for key in hexes if len(key) < 4 and isinstance(hexes[key], dict)]:
            if hexes[column] and all(row.isdigit() for row in hexes[column]):
                hexes.update({f"{column}.{row}": entry for row, entry in hexes.pop(column).items()})
