"""A journey as lines of text."""

from hexkit.core.names import count, duration, listing, percent
from hexkit.play.game import Game
from hexkit.play.planner import travellers
from hexkit.rules.journey import Journey
from hexkit.views.gm.supplies import food_text


def itinerary(game: Game, journey: Journey) -> list[str]:
    if not journey.legs:
        return [f"The journey starts and ends in {journey.start}."]
    rules, names, rows = game.rules, list(journey.legs[0].stamina), []
    for leg in journey.legs:
        cell = game.geography.cells[leg.hex]
        for day, hex in enumerate(leg.camps, leg.day - len(leg.camps)):
            halt = {"Day": str(day), "Terrain": "rest"} if day in journey.rest_days else {"Terrain": "camp"}
            rows.append(halt | {"Hex": str(hex)})
        row = {"Day": str(leg.day)} if rules.travel else {}
        row |= {"Hex": str(leg.hex), "Terrain": ", ".join(filter(None, (cell.terrain.name, leg.way)))}
        if rules.threat or rules.stamina:
            row[game.figures.badge_title] = game.figures.badge(cell, game.world).text
        row |= {"Time": duration(leg.hours)} if rules.travel else {}
        # A space keeps a member's name apart from the other headings.
        row |= {f"{name} ": str(left) for name, left in leg.stamina.items()}
        rows.append(row | {"": f"{listing(leg.exhausted)} exhausted" if leg.exhausted else ""})
    lines = [[head.strip() for head in rows[-1]], *([row.get(head, "") for head in rows[-1]] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    time, *others = totals(game, journey)
    time += " The figures under each name are Stamina left." if names else ""
    given = f", with {journey.assumes}" if journey.assumes else ""
    return [
        f"From {journey.start} to {journey.legs[-1].hex}{given}:",
        "",
        *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines),
        "",
        time,
        *others,
        *journey.notes,
    ]


def totals(game: Game, journey: Journey) -> list[str]:
    camps = sum(len(leg.camps) for leg in journey.legs)
    time = f"{duration(journey.hours)} of travel: {count(journey.days, 'day')}, {count(camps, 'camp')}."
    lines = [time if game.rules.travel else f"{count(len(journey.legs), 'hex', 'hexes')}."]
    if journey.days:
        lines.append(food_text(travellers(game, journey.start), journey.days, game.world.supplies))
    if any(check.can_meet for check in game.rules.checks):
        lines.append(f"Chance of at least one encounter: {percent(journey.encounter_chance)}.")
    if journey.lost_chance:
        lines.append(f"Chance of being lost at least once: {percent(journey.lost_chance)}.")
    return lines
