"""Dice expressions: reading, rolling and exact odds."""

import re
from collections import Counter
from fractions import Fraction

from msgspec import Struct

from hexkit.core import limits
from hexkit.core.problems import InputError
from hexkit.core.regex import regex
from hexkit.core.rolls import Rolls

# Dice that are read digit by digit: the sides of one die, and how many there are.
_DIGIT_DICE = {44: (4, 2), 66: (6, 2), 88: (8, 2), 666: (6, 3)}
_DIE = r"[0-9]*[dD](?:[0-9]+|%)"
_TIMES = r"(?:\s*[x×X*]\s*[0-9]+(?:,[0-9]{3})*)?"
# An expression that opens with a die, to find in running text.
DICE_PATTERN = rf"{_DIE}{_TIMES}(?:\s*[-+−]\s*(?:{_DIE}|[0-9]+){_TIMES})*"
_TERM = regex(
    r"\s*([-+−]?)\s*(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))(?:\s*[x×*]\s*([0-9]{1,9}))?\s*(?=[-+−]|$)"
)


class Term(Struct, frozen=True):
    """`count` dice of `sides`, summed and multiplied by `times`, which is negative to subtract."""

    count: int
    sides: int
    times: int = 1


class Dice(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        return self.text

    def roll(self, rolls: Rolls) -> int:
        return self.bonus + sum(
            term.times * rolls.die(term.sides) for term in self.terms for _ in range(term.count)
        )

    def odds(self) -> dict[int, Fraction]:
        """The chance of each total, lowest first."""
        if sum(term.count * (term.sides - 1) for term in self.terms) >= limits.TABLE_OUTCOMES:
            raise self._too_wide()
        ways = Counter({self.bonus: 1})
        for term in self.terms:
            before, ways = ways, Counter()
            sums = _ways_to_sum(term.count, term.sides)
            if len(before) * len(sums) > 100 * limits.TABLE_OUTCOMES:
                raise self._too_wide()
            for total, total_ways in before.items():
                for added, added_ways in enumerate(sums, term.count):
                    ways[total + added * term.times] += total_ways * added_ways
        all_ways = ways.total()
        return {total: Fraction(ways[total], all_ways) for total in sorted(ways)}

    def _too_wide(self) -> InputError:
        return InputError(f"{self} is past the limit of {limits.TABLE_OUTCOMES:,} totals for a table's dice")


def parse_dice(text: str) -> Dice:
    """Reads `2d6+2`, `D10x20`, `d%`, `d66` or a plain number."""
    source = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text.strip().lower())
    terms: list[Term] = []
    bonus = position = rolled = 0
    while position < len(source) or not position:
        match = _TERM.match(source, position)
        if match is None:
            raise InputError(f'cannot read the dice "{text[:80]}" (write them like 2d6, d4-1 or 3d6x10)')
        sign, count, sides, constant, factor = match.groups()
        times = int(factor or 1) * (-1 if sign in ("-", "−") else 1)
        position = match.end()
        if constant:
            bonus += int(constant) * times
            continue
        term = Term(int(count or 1), 100 if sides == "%" else int(sides), times)
        if not term.count or not term.sides:
            raise InputError(f'"{text[:80]}" has no dice or no sides (write it like 1d6)')
        rolled += term.count
        if rolled > limits.DICE:
            raise InputError(f'"{text[:80]}" is past the limit of {limits.DICE:,} dice in an expression')
        terms += _digit_by_digit(term)
    return Dice("".join(source.split()).replace("x", "×").replace("*", "×"), tuple(terms), bonus)


def _digit_by_digit(term: Term) -> list[Term]:
    if term.sides not in _DIGIT_DICE:
        return [term]
    sides, digits = _DIGIT_DICE[term.sides]
    return [Term(term.count, sides, term.times * 10**place) for place in reversed(range(digits))]


def plain_die(sides: int) -> Dice:
    """One die with equally likely faces from 1 to `sides`, even where `sides` is 66."""
    return Dice(f"1–{sides}" if sides in _DIGIT_DICE else f"d{sides}", (Term(1, sides),))


def _ways_to_sum(count: int, sides: int) -> list[int]:
    """The number of ways to roll each total, from `count` upward."""
    ways = [1]
    for _ in range(count):
        window, summed = 0, []
        for index in range(len(ways) + sides - 1):
            window += ways[index] if index < len(ways) else 0
            window -= ways[index - sides] if index >= sides else 0
            summed.append(window)
        ways = summed
    return ways
