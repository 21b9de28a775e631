"""The rooms of a dungeon: laid on squared paper, with at least one loop and one secret way."""

from hexkit.core.flooding import steps_from
from hexkit.core.rolls import Rolls
from hexkit.generate.filling import Known, Scope

Square = tuple[int, int]
_FEWEST, _MOST = 5, 15
_POINTS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_INHABITANTS = ("band", "pack", "dead", "brute", "chief", "prize")


def make_rooms(scope: Scope) -> list[dict[str, str]]:
    """The last room holds the hoard, and only a secret way leads to it."""
    rolls = scope.dealer.rolls
    for word in _INHABITANTS:
        if not scope.known(word):
            scope.keep(word)
    size = _FEWEST + (rolls.die(_MOST - _FEWEST + 1) + rolls.die(_MOST - _FEWEST + 1)) // 2 - 1
    squares, ways = _lay_out(size - 1, rolls)
    last = len(squares) - 1
    before = next(at for at in range(last, -1, -1) if _free_beside(squares[at], squares))
    squares.append(rolls.choice(_free_beside(squares[before], squares)))
    secrets = [(before, last + 1), *rolls.shuffled(_unjoined(squares[:-1], ways))[:1]]
    roles = {0: "way in", rolls.die(last // 2): "held", last: "depths", last + 1: "hoard room"}
    style = scope.write("$delve.style").prose()
    rooms = []
    for at, (x, y) in enumerate(squares):
        inside = scope.child([style])
        room = inside.keep("room")
        gm, exits = [inside.deal(roles.get(at, "chamber")).sentences()], ["out"] if at == 0 else []
        for _, end in sorted(way for way in ways + secrets if way[0] == at):
            kind = "secret" if (at, end) in secrets else inside.deal("way").prose()
            point = _POINTS[squares[end][0] - x, squares[end][1] - y]
            exits.append(f"{end + 1} {point}" if kind == "open" else f"{end + 1} {kind} {point}")
            if kind == "secret":
                gm.append(inside.child(beyond=Known(f"room {end + 1}")).deal("tell").sentences())
        keys = {"name": room.sentences(), "players": room.sentences("look"), "gm": " ".join(gm)}
        rooms.append(keys | ({"exits": ", ".join(exits)} if exits else {}))
    return rooms


def _lay_out(rooms: int, rolls: Rolls) -> tuple[list[Square], list[tuple[int, int]]]:
    """A ring of four with others grown on, numbered outward from the way in, which is furthest south."""
    squares = [(0, 0), (1, 0), (1, 1), (0, 1)]
    joined = [{squares[at], squares[at - 1]} for at in range(4)]
    while len(squares) < rooms:
        start = rolls.choice([square for square in squares if _free_beside(square, squares)])
        squares.append(rolls.choice(_free_beside(start, squares)))
        joined.append({start, squares[-1]})
    way_in = max(squares, key=lambda square: square[1])
    order = list(steps_from([way_in], lambda at: (other for other in squares if {at, other} in joined)))
    ways = [(min(ends), max(ends)) for ends in ([order.index(end) for end in pair] for pair in joined)]
    return order, ways + rolls.shuffled(_unjoined(order, ways))[1:3]


def _free_beside(square: Square, squares: list[Square]) -> list[Square]:
    return [other for dx, dy in _POINTS if (other := (square[0] + dx, square[1] + dy)) not in squares]


def _unjoined(squares: list[Square], ways: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [
        (start, end)
        for end, (x, y) in enumerate(squares)
        for start, (other_x, other_y) in enumerate(squares[:end])
        if abs(x - other_x) + abs(y - other_y) == 1 and (start, end) not in ways
    ]
