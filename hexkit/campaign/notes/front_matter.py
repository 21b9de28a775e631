"""Reads the YAML at the top of a note. Every value is text, so that `0304` is not an octal number."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from hexkit.campaign.spellings import plain_key
from hexkit.core.markdown.front_matter import TOP_BLOCK
from hexkit.core.regex import regex

_OPENING = regex(r"\s*+---[ \t]*+\n\s*+[\w -]{1,40}:")
_A_KEY = regex(r"""^["']?[\w -]{1,40}["']?:""", re.MULTILINE)
_TIGHT_COLON = regex(r"^([\w-]{1,40}):(?=[^\s:])", re.MULTILINE)
_NESTING = regex(r"[\[{]|[-?] (?=[-?] )")
_NOTHING = ("", "~", "null")
_MOST_BRACKETS = 1_000
_key = lru_cache(maxsize=1024)(plain_key)


class Property(NamedTuple):
    values: tuple[str, ...]  # one, unless it is a list
    line: int
    span: tuple[int, int]  # of the value, in the note's text


class BadFrontMatter(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_front_matter(text: str) -> tuple[dict[str, Property], int]:
    """The properties by plain key, and where the rest of the note starts."""
    block = TOP_BLOCK.match(text)
    if block is None:
        if _OPENING.match(text):
            raise BadFrontMatter(1, "the front matter is never closed (end it with a line of ---)")
        return {}, 0
    if block[1].strip() and not _A_KEY.search(block[1]):
        return {}, 0  # text between two rules
    start = block.start(1)
    first_line = text.count("\n", 0, start) + 1
    properties = {}
    for key, value in _pairs(block[1], first_line):
        name, line = _key(str(key.value)), first_line + key.start_mark.line
        if name in properties:
            raise BadFrontMatter(line, f"{name} is given twice (keep one)")
        span = start + value.start_mark.index, start + value.end_mark.index
        properties[name] = Property(_texts(value), line, span)
    return properties, block.end()


def _pairs(source: str, first_line: int) -> list[tuple[Any, Any]]:
    import yaml

    if tight := _TIGHT_COLON.search(source):
        line = first_line + source.count("\n", 0, tight.start())
        raise BadFrontMatter(line, f'a space must follow the colon (write "{tight[1]}: ...")')
    # The parser recurses without a limit of its own, and would crash the process.
    if len(source) > _MOST_BRACKETS < len(_NESTING.findall(source)):
        message = f"the front matter is past the limit of {_MOST_BRACKETS:,} brackets"
        raise BadFrontMatter(first_line, f"{message} (shorten it)")
    try:
        top = yaml.compose(source.replace("\t", " ").replace("\xa0", " "), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", "") or "it holds a control character"
        fix = 'write "key: value" on each line, and put a value that holds : or [ in quotes'
        line = first_line + (mark.line if mark else 0)
        raise BadFrontMatter(line, f"the front matter cannot be read: {cause} ({fix})") from error
    return top.value if isinstance(top, yaml.MappingNode) else []


def _texts(node: Any, depth: int = 0) -> tuple[str, ...]:
    """A link is its name, whether in quotes or, as YAML then has it, a list in a list."""
    if isinstance(node.value, str):
        text = node.value.strip().removeprefix("[[").removesuffix("]]")
        return () if text in _NOTHING else (text,)
    if node.id == "sequence" and depth < 2:
        items = node.value[:1] if depth else node.value
        return tuple(text for item in items for text in _texts(item, depth + 1))
    return ()
