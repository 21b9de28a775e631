"""Joins two changes that were made to one text, unless they meet."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from hexkit.campaign.folder import is_toml
from hexkit.campaign.toml.files import read_toml
from hexkit.campaign.toml.nested import values_in
from hexkit.campaign.writing.saving import TextFile
from hexkit.core.problems import Problems

_MOST_WORDS = 5_000  # that are compared one by one; the time grows as their square


class Replacement(NamedTuple):
    """What stands in place of the old pieces from `start` up to `end`."""

    start: int
    end: int
    pieces: tuple[str, ...]


def differences(old: Sequence[str], new: Sequence[str]) -> Iterator[Replacement]:
    # The matcher is slow, and most of a file is the same.
    head, tail = shared_ends(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > _MOST_WORDS)
    for how, start, end, first, last in matcher.get_opcodes():
        if how != "equal":
            yield Replacement(head + start, head + end, tuple(new[first:last]))


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many pieces both start with, and how many of the rest both end with."""
    head = _shared(old, new)
    return head, _shared(old[head:][::-1], new[head:][::-1])


def merge_texts(base: str, ours: str, theirs: str) -> str | None:
    """None where both changed the same words."""
    for piece in r"[^\n]*\n|[^\n]+", r"\w+|\W":
        old, *sides = (re.findall(piece, text) for text in (base, ours, theirs))
        merged, done, last = list[str](), 0, None
        for each in sorted({each for side in sides for each in differences(old, side)}):
            if each.start < done or each[:2] == last:
                break
            merged += *old[done : each.start], *each.pieces
            done, last = each.end, each[:2]
        else:
            return "".join(merged + old[done:])
    return None


def merge_files(file: str, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """None too where the lines join, but a key of the TOML would then stand under another heading."""
    saved = TextFile.of(theirs)
    text = merge_texts(TextFile.of(base).text, TextFile.of(ours).text, saved.text)
    if text is None:
        return None
    merged = saved.encode(text)
    if is_toml(file):
        joined, *sides = (_keys(file, data) for data in (merged, ours, theirs))
        if None not in sides and (joined is None or not joined <= set().union(*filter(None, sides))):
            return None
    return merged


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))


def _keys(file: str, data: bytes) -> set[tuple[str, ...]] | None:
    document: dict[str, Any] | None = read_toml(file, data, dict, Problems())
    if document is None:
        return None
    return {tuple(key for key in path if isinstance(key, str)) for path, _ in values_in(document)}
