"""Roll tables, creatures and specials, as the GM sees them."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from hexkit.campaign.model import Special
from hexkit.core.dice import Dice
from hexkit.core.names import fold, percent
from hexkit.core.problems import Where
from hexkit.core.tables import Nested, Row, Table, final_odds, pieces
from hexkit.play.game import Game
from hexkit.play.prerolls import creature_in
from hexkit.play.rolling import as_told
from hexkit.views.common import Prose, Ref
from hexkit.views.gm.entry_views import CreatureView, SpecialView, TableRow, TableView
from hexkit.views.gm.refs import GmRefs
from hexkit.views.linking import link, literal
from hexkit.views.refs import hex_ref


def table_entries(game: Game, refs: GmRefs) -> dict[str, TableView]:
    entries = {name: _table_entry(table, game, refs) for name, table in game.campaign.tables.items()}
    others = defaultdict[str, set[tuple[tuple[str, str], ...]]](set)
    for tables in {each for cell in game.geography.cells.values() for each in (cell.table, cell.hazards)}:
        others[tables.at("")].add(tuple(tables.exceptions()))
    for name, (exceptions, *differing) in others.items():
        # One is short enough to be said at each hex.
        if name in entries and len(exceptions) > 1 and not differing:
            stand_ins = tuple((when, refs.tables.get(other)) for when, other in exceptions)
            entries[name] = replace(entries[name], stand_ins=stand_ins)
    return entries


def _table_entry(table: Table, game: Game, refs: GmRefs) -> TableView:
    ref = refs.tables[fold(table.name)]

    def creature(row: Row) -> Ref | None:
        named = creature_in(row, game.campaign) if game.campaign.creatures else None
        return refs.creatures[fold(named.name)] if named else None

    rows = tuple(
        TableRow(row.numbers, _unrolled(row.text, row.where, game, refs, ref), percent(chance), creature(row))
        for row, chance in zip(table.rows, table.odds(), strict=True)
    )
    nested = (piece for row in table.rows for piece in pieces(row.text) if isinstance(piece, Nested))
    rolls_on = dict.fromkeys(refs.tables[fold(piece.name)] for piece in nested)
    return TableView(ref, str(table.dice), rows, tuple(rolls_on))


def creature_entries(game: Game, refs: GmRefs) -> Iterator[CreatureView]:
    campaign = game.campaign
    chances: dict[str, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for name, table in campaign.tables.items() if campaign.creatures else ():
        for row, chance in final_odds(table, campaign.tables).items():
            if creature := creature_in(row, campaign):
                chances[creature.name][name] += chance
    for name, creature in sorted(campaign.creatures.items()):
        ref = refs.creatures[name]
        met_on = ((refs.tables[table], chance) for table, chance in chances[creature.name].items())
        yield CreatureView(
            ref=ref,
            stats=creature.stats,
            gm=refs.text.prose(creature.gm, creature.where, ref),
            facts=game.rules.cards.creature_facts(creature),
            loot=_unrolled(creature.loot, creature.where, game, refs, ref),
            mien=creature.mien,
            tables=tuple(
                replace(table, label=f"{table.label} ({percent(chance)})") for table, chance in met_on
            ),
        )


def special_entry(special: Special, game: Game, refs: GmRefs) -> SpecialView:
    hexes = [
        each.hex for each in game.world.placements if (each.kind, each.name) == ("special", special.name)
    ]
    return SpecialView(
        special.name, refs.text.prose(special.text, special.where), hex_ref(hexes[-1]) if hexes else None
    )


def _unrolled(text: str, where: Where, game: Game, refs: GmRefs, source: Ref) -> Prose:
    """Dice stand as they are, and a nested table is a link in brackets."""
    words = []
    for piece in pieces(text):
        if isinstance(piece, str | Dice):
            words.append(str(piece))
        else:
            table = refs.tables[fold(piece.name)]
            refs.text.links.append((source, table))
            words.append(rf"\[{link(literal(table.label), table)}\]")
    return refs.text.prose(as_told("".join(words), game), where, source)
