"""Finds the links and pictures in Markdown by running the parser's own rules, and rewrites them."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from urllib.parse import unquote

from hexkit.core.markdown.parser import new_parser
from hexkit.core.regex import regex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

# Each way to match starts with a plain character, which lets `re` skip to it. In a table, the bar is `\|`.
_OPENING, _NAME = r"(\[|!\[)", r"\[([^\[\]|]{1,300}?)(?:\\?\|([^\[\]]{0,300}))?\]\]"
_BRACKETS = regex(_OPENING + _NAME)
_PLAIN_MARK = regex(rf"{_OPENING}(?:{_NAME}|(?<=!\[)(?P<words>[^\[\]\n\\`*_~&<|]*)\]\((?P<path>[\w./-]+)\))")
_SPACED_PICTURE = regex(r'!\[([^\[\]]{0,500})\]\(((?:[^()"\n]|\([^()\n]{0,50}\)){1,500})(?:"[^"\n]*")?\)')
_SIZE = regex(r"(?:^|\\?\|) *([0-9]{1,4})(?:x[0-9]{1,4})? *$")
_VERBATIM_MARK = regex(r"`|\\|~~~|<\S")
_KEPT_SCHEME = regex(r"(?i)https?://|mailto:|hexkit:")


class Link(NamedTuple):
    """A `name` is `[[target|label]]`, an `embed` is `![[target]]`, and a `path` is `[label](target)`."""

    kind: Literal["name", "embed", "path", "picture"]
    start: int
    end: int
    target: str
    label: str = ""  # Markdown; but plain text for a picture
    width: int = 0  # of a picture, in pixels


class _Edit(NamedTuple):
    """Drops what no reader is shown: a link's title, or a definition."""

    start: int
    end: int
    text: str


def find_links(text: str) -> list[Link]:
    return [mark for mark in _marks(text, "") if isinstance(mark, Link)]


def rewrite(text: str, replacement: Callable[[Link], str], whole: str = "") -> str:
    """Replaces each link and picture, and drops titles and definitions.

    `whole` is the document that the text is a part of, whose definitions hold too.
    """
    parts: list[str] = []
    position = 0
    for mark in _marks(text, whole if "]:" in whole else ""):
        parts += text[position : mark.start], replacement(mark) if isinstance(mark, Link) else mark.text
        position = mark.end
    return "".join(parts) + text[position:]


def is_picture(path: str) -> bool:
    return path.casefold().endswith(PICTURE_SUFFIXES)


def _marks(text: str, whole: str) -> tuple[Link | _Edit, ...]:
    if "[" not in text:
        return ()
    # Most text has only [[links]], [tables] and plain pictures. To parse it takes a hundred times as long.
    rest, marked = _PLAIN_MARK.subn("", text)
    if "](" in rest or "]:" in rest or (whole and "[" in rest) or (marked and _VERBATIM_MARK.search(rest)):
        return tuple(_parsed(text, whole))
    return tuple(
        _picture(*each.span(), each["path"], each["words"]) if each["path"] else _bracketed(each)
        for each in _PLAIN_MARK.finditer(text)
    )


@lru_cache(maxsize=4096)
def _parsed(text: str, whole: str) -> list[Link | _Edit]:
    parser, found = _parser(), list[Link | _Edit]()
    context: dict[str, Any] = {}
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    blocks = {
        (token.map[0], token.map[1]): token.type
        for token in parser.parse(text.replace("\r", " "), context)
        if token.map and token.type in ("inline", "definition")
    }
    parser.parse(whole, context)
    for (first, last), kind in blocks.items():
        start, end = starts[first], starts[last] - 1
        if kind == "definition":
            found.append(_Edit(start, end, "\n" * (last - first - 1)))
            continue
        # The block's own lines are parsed, marks of lists and quotations and all, so that places are true.
        marks: list[Link | _Edit] = []
        block = text[start:end]
        parser.inline.parse(block, parser, context | {"block": block, "marks": marks}, [])
        found += (mark._replace(start=start + mark.start, end=start + mark.end) for mark in marks)
    return found


def _bracketed(match: re.Match[str]) -> Link:
    is_embed, target, label = match[1] == "![", match[2].strip(), match[3] or ""
    if is_embed and is_picture(target.partition("#")[0]):
        return _picture(*match.span(), target.partition("#")[0], label)
    return Link("embed" if is_embed else "name", *match.span(), target, label)


def _picture(start: int, end: int, path: str, label: str) -> Link:
    size = _SIZE.search(label)
    words = " ".join(_SIZE.sub("", label).split())
    return Link("picture", start, end, path.strip().replace("\\", "/"), words, int(size[1]) if size else 0)


@cache
def _parser() -> "MarkdownIt":
    parser = new_parser(inline_definitions=True)
    parser.core.ruler.enableOnly(["block"])
    parser.inline.ruler.before("link", "brackets", _read_brackets)
    parser.inline.ruler.at("link", _read_link)
    parser.inline.ruler.at("image", _read_picture)
    vars(parser).update(normalizeLink=str, validateLink=lambda address: True)
    return parser


def _record(state: "StateInline", mark: Link | _Edit) -> None:
    if state.src is state.env["block"]:  # and not the words of a picture, which are parsed apart
        state.env["marks"].append(mark)


def _read_brackets(state: "StateInline", silent: bool) -> bool:
    if not (match := _BRACKETS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        _record(state, _bracketed(match))
        state.push("text", "", 0).content = match[3] or match[2]
    state.pos = match.end()
    return True


def _read_link(state: "StateInline", silent: bool) -> bool:
    from markdown_it.rules_inline import link

    start, tokens, marks = state.pos, len(state.tokens), len(state.env["marks"])
    if not (matched := link(state, silent)) or silent:
        return matched
    address = next(str(token.attrs["href"]) for token in state.tokens[tokens:] if token.type == "link_open")
    label_end = state.md.helpers.parseLinkLabel(state, start, True)
    if (kept := _KEPT_SCHEME.match(address)) or len(state.env["marks"]) > marks:
        escaped = re.sub(r"[\\<>&]", r"\\\g<0>", address) if kept else ""
        breaks = "\n" * min(1, state.src.count("\n", label_end, state.pos))
        _record(state, _Edit(label_end, state.pos, f"](<{escaped}>{breaks})"))
    else:
        _record(state, Link("path", start, state.pos, unquote(address), state.src[start + 1 : label_end]))
    return True


def _read_picture(state: "StateInline", silent: bool) -> bool:
    from markdown_it.rules_inline import image

    start = state.pos
    if image(state, silent):
        if not silent:
            token = state.tokens[-1]
            _record(
                state, _picture(start, state.pos, unquote(str(token.attrs["src"])), "".join(_words(token)))
            )
        return True
    # CommonMark allows no space in a path, but people type them.
    if not (match := _SPACED_PICTURE.match(state.src, start, state.posMax)):
        return False
    if not silent:
        _record(state, _picture(*match.span(), unquote(match[2]), match[1]))
    state.pos = match.end()
    return True


def _words(token: Any) -> Iterator[str]:
    for child in token.children or ():
        if child.type == "image":
            yield from _words(child)
        else:
            yield " " if child.type.endswith("break") else child.content
