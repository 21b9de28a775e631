"""Finds the block between two lines of dashes at the top of a Markdown file."""

from hexkit.core.regex import regex

TOP_BLOCK = regex(r"\s*+---[ \t]*+\n((?:[^\n]*+\n)*?)(?:---+|\.\.\.)[ \t]*+(?:\n|\Z)")
_KEY_FIRST = regex(r"---[ \t]*+\n[\w-]++:")


def front_matter_of(text: str) -> str:
    """Only a block that opens with a key, as a file of tables or hexes may open with a rule."""
    return block[0] if _KEY_FIRST.match(text) and (block := TOP_BLOCK.match(text)) else ""


def without_front_matter(text: str) -> str:
    """Every other line keeps its number."""
    front = front_matter_of(text)
    return "\n" * front.count("\n") + text.removeprefix(front)
