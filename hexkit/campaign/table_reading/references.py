"""Rewrites the ways in which other programs' rows roll dice and tables as `[1d6]` and `[name]`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec.structs import replace

from hexkit.core.dice import DICE_PATTERN
from hexkit.core.names import fold
from hexkit.core.regex import regex
from hexkit.core.tables import Table

# Obsidian's Dice Roller: `dice: 1d6`, `dice: [[note#^block]]|Column` or `dice: [](note.md#^block)`.
_DICE_ROLLER = regex(
    rf"`dice(?:[+-]|-mod)?:\s*(?:(?P<dice>{DICE_PATTERN})|(?P<times>[1-9])?d?\s*"
    r"(?:\[\[(?P<link>[^\[\]`]+)\]\]|\[[^\[\]`]*\]\((?P<address>[^()`]+)\)))\s*(?:\|(?P<option>[^`]*))?`",
    re.I,
)
_DISPLAY_OPTION = regex(r"|(?:no)?(?:dice|form|render|paren)|avg|none|exp|text\(.*", re.I)
NESTED = regex(r"(?<![\[\\])\[([^\[\]]+)\](?![\](])")


def with_inline_rolls(text: str, file: str) -> str:
    def rewritten(roll: re.Match[str]) -> str:
        if roll["dice"]:
            opens_row = roll.start() == 0 and text[roll.end() :].startswith(" ")
            return roll["dice"] if opens_row else f"[{roll['dice']}]"
        note, _, block = (roll["link"] or unquote(roll["address"])).partition("^")
        name = PurePosixPath(note.rstrip("#") or file).name.removesuffix(".md")
        column = "" if _DISPLAY_OPTION.fullmatch(roll["option"] or "") else roll["option"]
        return ", ".join(
            [f"[{block_alias(name, block, column) if block else name}]"] * int(roll["times"] or 1)
        )

    return _DICE_ROLLER.sub(rewritten, text) if "`" in text else text


def block_alias(note: str, block: str, column: str = "") -> str:
    return f"{note}#^{block} {column}".strip()


def follow_aliases(tables: Sequence[Table], taken: Iterable[str]) -> list[Table]:
    """Makes rows that roll on a table by another program's name for it use its name here."""
    own = {fold(name) for name in (*taken, *(table.name for table in tables))}
    names = {fold(alias): table.name for table in tables for alias in table.aliases if fold(alias) not in own}
    if not names:
        return list(tables)

    def renamed(text: str) -> str:
        return NESTED.sub(lambda nested: f"[{names.get(fold(nested[1]), nested[1])}]", text)

    return [
        replace(table, rows=tuple(replace(row, text=renamed(row.text)) for row in table.rows))
        for table in tables
    ]
