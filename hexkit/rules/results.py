"""What each total of some dice means."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from hexkit.core.dice import Dice, parse_dice, plain_die
from hexkit.core.names import listing
from hexkit.core.problems import InputError, Keys
from hexkit.core.regex import regex
from hexkit.rules.context import Context

ResultsEntry = Annotated[
    list[str] | dict[str, str],
    Meta(description='One for each total, lowest first; or by range: { 1 = "encounter", 2-6 = "" }.'),
]
_RANGE = regex(r"(-?[0-9]{1,6})\s*(?:(\+)|[-–—]\s*([0-9]{1,6}))?")
_D6 = plain_die(6)


def read_dice(context: Context, place: Keys, typed: str) -> Dice:
    return context.read(place, countable_dice, typed, _D6)


def countable_dice(typed: str) -> Dice:
    """A bare number is a die of so many sides, as one total is no roll."""
    dice = parse_dice(f"d{typed.strip()}" if typed.strip().isdigit() else typed)
    dice.odds()  # refuses those with too many totals
    return dice


class Results:
    """Reports a total that has no result or two, and a result that cannot be rolled."""

    def __init__(
        self,
        context: Context,
        place: Keys,
        typed: Sequence[str] | Mapping[str, str],
        dice: Dice | None = None,
    ) -> None:
        self.dice = dice = dice or plain_die(max(1, len(typed)))
        self.odds = dice.odds()
        self._by_total: dict[int, str] = {}
        if isinstance(typed, Mapping):
            for key, result in typed.items():
                totals = context.read((*place, key), self._totals, key, list[int]())
                if twice := [total for total in totals if total in self._by_total]:
                    context.error((*place, key), f"{listing(twice, most=6)} has two results (keep one)")
                self._by_total |= dict.fromkeys(totals, result.strip())
        else:
            self._by_total = {total: each.strip() for total, each in zip(self.odds, typed, strict=False)}
            if len(typed) > len(self.odds):
                context.error(
                    place, f"{dice} has {len(self.odds)} totals, and here are {len(typed)} (cut some)"
                )
        if gaps := [total for total in self.odds if total not in self._by_total]:
            fix = f'add {gaps[0]} = "", if nothing happens' if isinstance(typed, Mapping) else "list one each"
            context.error(place, f"{dice} can roll {listing(gaps, most=6)}, which has no result ({fix})")

    def _totals(self, key: str) -> list[int]:
        match = _RANGE.fullmatch(key.strip())
        if match is None:
            raise InputError(f'cannot read the roll "{key}" (write it like 2, 3-5 or "9+")')
        last = max(self.odds) if match[2] else int(match[3] or match[1])
        totals = [total for total in self.odds if int(match[1]) <= total <= last]
        if not totals or int(match[1]) < min(self.odds) or last > max(self.odds):
            raise InputError(
                f"{self.dice} cannot roll all of {key} (use {min(self.odds)} to {max(self.odds)})"
            )
        return totals

    def __getitem__(self, total: int) -> str:
        """A modified roll that is off the table reads the next result down, or the first."""
        if total not in self.odds:
            total = max((each for each in self.odds if each < total), default=min(self.odds))
        return self._by_total.get(total, "")

    def chances(self) -> dict[str, Fraction]:
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for total, chance in self.odds.items():
            chances[self[total]] += chance
        return chances

    def rows(self) -> list[tuple[str, str]]:
        """Each run of totals with its result, such as `3–5` and `hostile`."""
        runs = ((list(totals), result) for result, totals in groupby(self.odds, key=self.__getitem__))
        return [(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]), result) for run, result in runs]
