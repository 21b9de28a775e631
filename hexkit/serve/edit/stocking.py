"""Stocks empty hexes and rerolls a place, as `hexkit stock` does."""

from msgspec import Struct

from hexkit.campaign.places import Cell
from hexkit.core.problems import InputError
from hexkit.generate.record import GeneratorRecord
from hexkit.serve.workbench.state import Workbench


class Stocking(Struct, frozen=True):
    hexes: list[str] = []  # none is all that are empty


class Rerolling(Struct, frozen=True):
    hex: str


def offer(bench: Workbench, cell: Cell) -> str:
    """The button for a hex's page. A reroll may yet be refused, and then says why."""
    if not (cell.landmarks or cell.name or cell.gm.strip() or cell.players.strip()):
        return "stock"
    try:
        record, _ = GeneratorRecord.read(bench.campaign if bench.campaign.is_dir() else bench.campaign.parent)
    except InputError:
        return ""
    texts = [landmark.gm for landmark in cell.landmarks] or [cell.gm]
    return "reroll" if any(map(record.has, texts)) else ""


def stock_hexes(bench: Workbench, asked: Stocking) -> str:
    from hexkit.generate.stocking import stock

    return bench.history.record("Stock", lambda: stock(bench.campaign, asked.hexes))


def reroll_hex(bench: Workbench, asked: Rerolling) -> str:
    from hexkit.generate.rerolling import reroll

    return bench.history.record("Reroll", lambda: reroll(bench.campaign, asked.hex))
