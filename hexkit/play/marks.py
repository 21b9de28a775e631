"""What a log's comments record of the table, so that the place on the sheets follows from the log alone.

They change nothing in the World. A comment that is not one of these is only a comment.
"""

from typing import Literal, get_args

from msgspec import Struct

from hexkit.core.regex import regex
from hexkit.play.log import comment_in

IN_PLAY = "# in play"  # a line of its own, until the session is ended

Kind = Literal[
    "check",  # one that the party asked for
    "card",  # drawn from that table's deck, with no check
    "toward",  # the hex for which the party was making when it camped
    "stamina",  # a member = what they have left
    "ruled",  # a reading's key = its result
    "rolled",  # a reading's key = a real die
]
_MARK = regex(rf"#\s*({'|'.join(get_args(Kind))}): (.+)")
_WITH_VALUES = ("stamina", "ruled", "rolled")


class LogMark(Struct, frozen=True):
    kind: str
    subject: str
    value: str = ""

    def __str__(self) -> str:
        return " ".join(f"# {self.kind}: {self.subject}{f' = {self.value}' if self.value else ''}".split())


def marks_in(log: str) -> dict[int, LogMark]:
    """By line."""
    lines = enumerate(log.split("\n"), 1)
    return {line: mark for line, text in lines if "#" in text and (mark := _mark_in(text))}


def _mark_in(line: str) -> LogMark | None:
    if not (match := _MARK.fullmatch(comment_in(line).strip())):
        return None
    subject, _, value = match[2].rpartition(" = ") if match[1] in _WITH_VALUES else (match[2], "", "")
    return LogMark(match[1], subject, value)


def is_in_play(log: str) -> bool:
    return IN_PLAY in map(str.strip, log.split("\n"))
