"""The one dialect in which links are found and prose is rendered."""

from typing import TYPE_CHECKING

from hexkit.core.regex import regex

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

OUTSIDE_SCHEMES = ("http://", "https://", "mailto:")
# The first line of a quotation that makes it a callout: `[!tip]- A title`.
CALLOUT = regex(r"\[!\s*(?P<kind>[^\[\]|\n]{1,60}?)\s*(?:\|[^\[\]\n]{0,200})?\][+-]?(?P<title>.*)")
# A pattern that starts with this passes over escapes, code spans and closed fences.
VERBATIM = (
    r"(?P<verbatim>\\."
    r"|^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<language>[^\n]*+)\n"
    r"(?:(?![ \t>]*+(?P=fence))[^\n]*+\n)*+[ \t>]*+(?P=fence)[`~]*+"
    r"|(?P<ticks>`++)[^`\n]++(?P=ticks))"
)
_PUNCTUATION = regex(r"[!-/:-@\[-`{-~]")


def new_parser(**options: bool) -> "MarkdownIt":
    """Raw HTML stays text, and indented text is not code."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, **options})
    return parser.enable(["table", "strikethrough", "smartquotes"]).disable("code")


def literal(text: str) -> str:
    """Markdown that shows the text as it is."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)
