"""Reads [clock] entries."""

from collections.abc import Mapping

from hexkit.campaign.dates import read_day
from hexkit.campaign.model import Clock, NamedChange
from hexkit.campaign.schema.days import ClockEntry
from hexkit.campaign.schema.files import KeyFile
from hexkit.core.calendar import Calendar, day_text
from hexkit.core.names import fold, unknown
from hexkit.core.problems import Problems, Where


def read_clocks(
    files: Mapping[str, KeyFile],
    calendar: Calendar | None,
    changes: Mapping[str, NamedChange],
    problems: Problems,
) -> dict[str, Clock]:
    clocks: dict[str, Clock] = {}
    for file, document in files.items():
        for name, entry in document.clock.items():
            where = Where(file, ("clock", name))
            if first := clocks.get(fold(name)):
                problems.defined_twice(f'the clock "{name}"', where, first.where, "rename one")
            if entry.then and fold(entry.then) not in changes:
                names = problems.worth_suggesting(each.name for each in changes.values())
                fix = f'add [change."{entry.then[:80]}"]'
                problems.error(where.at("then"), unknown("change", entry.then, names, fix))
            clocks[fold(name)] = _clock(" ".join(name.split()), entry, calendar, where, problems)
    return clocks


def _clock(
    name: str, entry: ClockEntry, calendar: Calendar | None, where: Where, problems: Problems
) -> Clock:
    start, due = 1, None
    with problems.reporting(where.at("start")):
        start = 1 if entry.start is None else read_day(entry.start, calendar)
    with problems.reporting(where.at("due")):
        due = None if entry.due is None else read_day(entry.due, calendar, start)
    if due and due < start:
        problems.error(
            where.at("due"), f"it is due before it starts, on {day_text(calendar, start)} (move one)"
        )
    if entry.steps is None and (entry.every or entry.due is None):
        problems.error(where, "steps is missing (add steps = 6, or give it only a due day)")
    return Clock(name, where, entry.steps or 0, entry.every or 0, start, due, fold(entry.then), entry.gm)
