"""Finds all that is joined to a start, be it hexes, rooms or jobs."""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def steps_from(starts: Iterable[T], onward: Callable[[T], Iterable[T]], reach: float = inf) -> dict[T, int]:
    """The fewest steps to each that is within reach, nearest first."""
    steps = dict.fromkeys(starts, 0)
    found = list(steps)
    for each in found:
        if (further := steps[each] + 1) > reach:
            break
        for other in onward(each):
            if other not in steps:
                steps[other] = further
                found.append(other)
    return steps
