"""Roll tables, creatures and specials: gathered from their files, and checked as a whole."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec.structs import replace

from hexkit.campaign.folder import Folder
from hexkit.campaign.model import Creature, Creatures, Special
from hexkit.campaign.schema.files import CampaignFile, CreatureEntry
from hexkit.campaign.table_reading import read_table, read_table_file, tell_apart
from hexkit.campaign.table_reading.references import NESTED, follow_aliases
from hexkit.campaign.toml.files import read_text
from hexkit.core import limits
from hexkit.core.dice import parse_dice
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.rolls import Rolls
from hexkit.core.tables import Nested, RollTooLarge, Row, Table, may_pass_limits, pieces, roll_table

_Named = TypeVar("_Named", Table, Creature, Special)


def read_tables(
    folder: Folder, document: CampaignFile, in_notes: list[Table], problems: Problems
) -> dict[str, Table]:
    where = Where(folder.campaign_file, ("tables",))
    found = [
        read_table(name, text, where.at(name), problems) or Table(name, parse_dice("d6"), (), where.at(name))
        for name, text in document.tables.items()
    ]
    filed: list[Table] = []
    for file in folder.under("tables"):
        if (text := read_text(file, folder.files[file], problems)) is not None:
            filed += read_table_file(file, text, problems)
        else:  # reported already; what rolls on it is not at fault
            filed.append(Table(PurePosixPath(file).stem, parse_dice("d6"), (), Where(file)))
    found += tell_apart(filed, taken=document.tables)
    if in_notes:
        found = _with_note_tables(found, in_notes, problems)
    tables = _by_name("table", found, problems)
    _check_nesting(tables, problems)
    return tables


def _with_note_tables(found: list[Table], in_notes: list[Table], problems: Problems) -> list[Table]:
    """A note's table gives way where names clash, and brackets in it that name no table are text."""
    names, added = {fold(table.name) for table in found}, []
    for table in tell_apart(in_notes, taken=names):
        numbered = (f"{table.name} {number}" for number in count(2))
        name = next(each for each in chain([table.name], numbered) if fold(each) not in names)
        names.add(fold(name))
        added.append(replace(table, name=name))

    def as_prose_if_unsound(row: Row) -> Row:
        try:
            if all(fold(each.name) in names for each in pieces(row.text) if isinstance(each, Nested)):
                return row
        except InputError:
            pass
        problems.warn(row.where, "this row is not rolled further, as its brackets hold no dice or table")
        return replace(row, text=NESTED.sub(r"\\[\1\\]", row.text))

    added = [replace(table, rows=tuple(map(as_prose_if_unsound, table.rows))) for table in added]
    return follow_aliases([*found, *added], ())


def read_creatures(
    entries: Mapping[str, CreatureEntry], tables: Mapping[str, Table], where: Where, problems: Problems
) -> Creatures:
    creatures = []
    for name, entry in entries.items():
        place, lair_number = where.at(name), None
        _nested_in(entry.loot, tables, place.at("loot"), problems)
        with problems.reporting(place.at("lair_number")):
            lair_number = parse_dice(entry.lair_number) if entry.lair_number else None
        if len(entry.mien) not in (0, 6):
            message = f"mien is rolled on a d6, and this has {len(entry.mien)} (list six; they may repeat)"
            problems.error(place.at("mien"), message)
        mien = tuple(entry.mien)
        creatures.append(
            Creature(name, place, entry.stats, entry.gm, entry.lair, lair_number, entry.loot, mien)
        )
    return Creatures(_by_name("creature", creatures, problems))


def read_specials(entries: Mapping[str, str], where: Where, problems: Problems) -> dict[str, Special]:
    return _by_name(
        "special", (Special(name, text, where.at(name)) for name, text in entries.items()), problems
    )


def _by_name(kind: str, things: Iterable[_Named], problems: Problems) -> dict[str, _Named]:
    named: dict[str, _Named] = {}
    for thing in things:
        first = named.setdefault(fold(thing.name), thing)
        if first is not thing:
            problems.defined_twice(f'the {kind} "{thing.name}"', thing.where, first.where, "rename one")
    return named


def _nested_in(text: str, tables: Mapping[str, Table], where: Where, problems: Problems) -> set[str]:
    """The tables that the text rolls on. Reports bad dice and unknown tables."""
    try:
        names = [piece.name for piece in pieces(text) if isinstance(piece, Nested)]
    except InputError as error:
        problems.error(where, str(error))
        return set()
    for name in names:
        if fold(name) not in tables:
            known = problems.worth_suggesting(tables)
            problems.error(where, unknown("table", name, known, r"add it, or write \[ for a plain bracket"))
    return {fold(name) for name in names if fold(name) in tables}


def _check_nesting(tables: Mapping[str, Table], problems: Problems) -> None:
    rows = {
        name: [_nested_in(row.text, tables, row.where, problems) for row in table.rows] or [set()]
        for name, table in tables.items()
    }
    ending = _depths(rows)
    trapped = [name for name in tables if name not in ending]
    for name in trapped:
        onward = listing(f"[{other}]" for other in sorted(set().union(*rows[name]) - ending.keys()))
        message = (
            f'the table "{tables[name].name}" loops through {onward} with no way out (add a row that ends)'
        )
        problems.error(tables[name].where, message)
    deepest = _depths({name: [set().union(*nested)] for name, nested in rows.items()})
    for name, depth in (ending | deepest).items():
        if depth == limits.TABLE_DEPTH + 1:
            message = f"this table is past the limit of tables nested {limits.TABLE_DEPTH} deep (join some)"
            problems.error(tables[name].where, message)
    for table in tables.values() if not problems.failed and may_pass_limits(tables) else ():
        try:
            roll_table(table, tables, Rolls("trial"))
        except RollTooLarge as error:
            problems.error(error.where, str(error))


def _depths(rows: Mapping[str, list[set[str]]]) -> dict[str, int]:
    """How deep each table's shallowest row goes. A table in which every row loops is left out."""
    waiting: dict[str, list[tuple[str, set[str]]]] = {name: [] for name in rows}
    for name, nested in rows.items():
        for unfinished in map(set, nested):
            for other in unfinished:
                waiting[other].append((name, unfinished))
    ready = [name for name, nested in rows.items() if not all(nested)]
    depths = dict.fromkeys(ready, 1)
    for finished in ready:
        for name, unfinished in waiting[finished]:
            unfinished.discard(finished)
            if not unfinished and name not in depths:
                depths[name] = depths[finished] + 1
                ready.append(name)
    return depths
