"""Divides a list among chunks. A chunk is what one change sets again, and each has a small fixed cost."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from zlib import crc32

T = TypeVar("T")


def batches(
    items: Iterable[T], size: int, name: Callable[[Any], str] = lambda each: each.ref.id
) -> list[list[T]]:
    """Of about that size. Names decide where they start, so a new item leaves the other batches alone."""
    found: list[list[T]] = []
    for item in items:
        length = len(found[-1]) if found else 2 * size
        if length >= 2 * size or (2 * length >= size and crc32(ascii(name(item)).encode()) % size < 2):
            found.append([])
        found[-1].append(item)
    return found
