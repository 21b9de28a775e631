"""`check` and `route` beside another version. They are mostly start-up, so a few milliseconds count."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.bench import HEXKIT, Bench
from benchmarks.campaigns import number
from benchmarks.table import Line, race
from benchmarks.timing import Timing, measure

_RELEASED = Path(__file__).parent.parent / "tests/released"
_ROUTES = {"tallow-vale": ("0101", "0505"), "vacant-possession": ("0000", "0505")}
_TURNS_A_RUN = 5


def beside_another_version(bench: Bench) -> Iterator[Line]:
    if not bench.other:
        yield Line("`check` and `route`", "", "The other version: give --beside")
        return
    routes = {bench.campaign: (number(0, 0), number(bench.side - 1, bench.side - 1))}
    if bench.side == 13:
        routes |= {_RELEASED / name: ends for name, ends in _ROUTES.items()}
    for campaign, ends in routes.items():
        for arguments in ("check", campaign), ("route", campaign, *ends):
            turns = [
                [
                    measure([*HEXKIT, *arguments], 1, cwd=each.checkout).seconds
                    for each in (bench, bench.other)
                ]
                for _ in range(_TURNS_A_RUN * bench.runs)
            ]
            ours, theirs = (Timing(median(seconds)) for seconds in zip(*turns, strict=True))
            of = "" if campaign == bench.campaign else f" of {campaign.name}"
            yield race(f"`{arguments[0]}`{of}", ours, "The other version", theirs, 1)
