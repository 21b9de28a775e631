"""Divides a list among chunks. A chunk is what one change sets again, and each has a small fixed cost."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, TypeVar

T = TypeVar("T")


def batches(
    items: Iterable[T], size: int, name: Callable[[Any], str] = lambda each: each.ref.id
) -> list[list[T]]:
    """Of about that size. Names decide where they start, so a new item leaves the other batches alone."""
    found: list[list[T]] = []
    for item in items:
        length = len(found[-1]) if found else 2 * size
        may_start = int.from_bytes(sha256(name(item).encode(errors="replace")).digest()) % size < 2
        if length >= 2 * size or (2 * length >= size and may_start):
            found.append([])
        found[-1].append(item)
    return found
