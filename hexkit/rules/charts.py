"""Which charts the booklet and the pack have."""

from hexkit.core.display import Chart
from hexkit.core.names import duration, listing, quantity
from hexkit.core.weather import DEFAULT_STRIP
from hexkit.rules.figures import HexFigures
from hexkit.rules.journey import exits
from hexkit.rules.parts.stamina import stamina_of
from hexkit.rules.parts.travel import Gait
from hexkit.rules.rule_set import RuleSet, gait_of
from hexkit.rules.time_charts import by_gait, by_pace, by_terrain, by_weather, terrain_lines
from hexkit.world import Group, World

_SPEEDS = (10, 20, 30, 40, 60, 80)


def reference_charts(rules: RuleSet, world: World) -> dict[str, Chart]:
    """By name. They leave out today's weather."""
    charts: dict[str, Chart] = {}
    travel, gait = rules.travel, gait_of(world)
    if travel and travel.table:
        charts["travel"] = travel.table.chart(
            "Travel", f"Miles in a day of {duration(rules.day.travel_hours)}."
        )
    charts |= rules.search.charts() if rules.search else {}
    if rules.threat:
        rolls = sum(len(each.occasions) for each in rules.checks if each.by_threat and not each.by_voyage)
        charts["threat"] = rules.threat.chart(rolls or 1)
    if travel:
        lines = terrain_lines(rules, rules.geography.land_terrains(), rules.has_sea)
        weathers = by_weather(rules, lines, gait)
        charts |= {"weathers": weathers} if weathers.head[2:] or rules.stamina else {}
        charts["terrain"] = by_terrain(
            rules, [each for each in lines if not (each.way and rules.stamina)], gait
        )
        if len(travel.paces) > 1:
            charts["paces"] = by_pace(rules, lines, gait.move)
        if travel.uses_move and not travel.table and travel.entry.unit == "miles":
            gaits = {f"{move}′": Gait(move) for move in _SPEEDS}
            charts["travel"] = by_gait(
                rules, "Speeds", lines, gaits, "Time to cross, at so many feet a round"
            )
    if DEFAULT_STRIP in rules.strips and (table := rules.strips[DEFAULT_STRIP].chart()):
        charts["weather"] = table
    charts |= {check.name: chart for check in rules.checks if (chart := check.chart())}
    return charts | rules.cards.charts() | rules.sight.charts()


def party_charts(rules: RuleSet, world: World) -> tuple[Chart, ...]:
    """For the pack: this party's times."""
    if rules.travel is None:
        return ()
    lines = terrain_lines(rules, rules.geography.land_terrains(), rules.has_sea)
    today = [rules.weather_at(group.at, world) for group in world.groups]
    charts = []
    for gait in dict.fromkeys([gait_of(world), *map(gait_of, world.groups)]):
        weathers = by_weather(rules, lines, gait, today)
        charts += [] if rules.stamina else [by_terrain(rules, lines, gait)]
        charts += [weathers] if weathers.head[2:] or rules.stamina else []
        charts += [by_pace(rules, lines, gait.move)] if len(rules.travel.paces) > 1 else []
    return tuple(dict.fromkeys(charts))


def next_legs(rules: RuleSet, figures: HexFigures, group: Group, world: World) -> Chart:
    stamina, gait = stamina_of(group) if rules.stamina else {}, gait_of(group)
    rows = []
    for direction, cell in exits(rules.geography, group.at):
        step = rules.step(group.at, cell.hex, gait, world)
        row = {
            "Way": direction,
            "Hex": str(cell.hex),
            "Terrain": ", ".join(filter(None, (cell.terrain.name, step.way))),
        }
        row |= {"Threat": figures.badge(cell, world).text} if rules.threat else {}
        afloat, paid = cell.terrain.water and step.way != "ship", ["–"] * len(stamina)
        if rules.stamina:
            payment = rules.stamina.pay(step, group, stamina)
            row["Hours"] = "by boat" if afloat else quantity(payment.hours)
            paid = (
                paid
                if afloat
                else ["spent" if each in payment.exhausted else str(payment.paid[each]) for each in stamina]
            )
        elif rules.travel:
            row["Time"] = (
                "by boat" if afloat else rules.travel.time(step.hours, gait, step.way) if step.hours else "–"
            )
        row |= {
            each.title: each.figure(step.situation)
            for each in rules.checks
            if not (each.is_flat or each.by_threat)
        }
        rows.append((row, paid))
    title = f"From {group.at}" + (
        f": {listing(m.name for m in group.members)}" if world.groups[1:] and group.members else ""
    )
    note = (
        "Stamina paid in today’s weather. Whoever is spent pays none, and slows the rest." if stamina else ""
    )
    head = (*(rows[0][0] if rows else ("Way", "Hex", "Terrain")), *stamina)
    return Chart(title, head, tuple((*row.values(), *paid) for row, paid in rows), note)
