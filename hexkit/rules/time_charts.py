"""Charts of the time to cross each terrain, by speed, pace or weather."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from hexkit.campaign.places import Terrain
from hexkit.core.display import Chart, Fact
from hexkit.core.names import capital, count, duration, quantity
from hexkit.rules.figures import ground_facts
from hexkit.rules.journey import Step
from hexkit.rules.parts.travel import Gait
from hexkit.rules.rule_set import RuleSet

_MOST_WEATHERS = 6  # named at the head of one column


class Line(NamedTuple):
    """What a row of a chart stands for."""

    name: str
    terrain: Terrain
    way: str = ""


def terrain_lines(rules: RuleSet, terrains: Sequence[Terrain], at_sea: bool) -> list[Line]:
    """A path has a row where its speed is its own. Otherwise the note under the chart says what it does."""
    assert rules.travel
    lines = [Line(capital(each.name), each) for each in terrains if not each.water]
    lines += [Line(f"By {way}", rules.hardest, way) for way in ("trail", "road") if rules.travel.has_way(way)]
    return lines + ([Line("By ship", rules.geography.terrain_named("water"), "ship")] if at_sea else [])


def _step(rules: RuleSet, line: Line, gait: Gait, weather: str = "") -> Step:
    return rules.step_into(line.terrain, rules.usual_miles(line.way == "ship"), line.way, gait, weather)


def _times(rules: RuleSet, line: Line, gait: Gait, weather: str = "") -> list[Fact]:
    assert rules.travel
    step = _step(rules, line, gait, weather)
    facts = [Fact("To cross", rules.travel.time(step.hours, gait, step.way))]
    if rules.travel.entry.unit == "miles":
        miles = rules.travel.miles_a_day(rules.usual_miles(step.way == "ship"), step.hours)
        facts.append(Fact("Miles a day", quantity(miles)))
    if rules.stamina:
        spent = "–" if step.way == "ship" else duration(step.hours * rules.stamina.entry.exhaustion)
        facts += (
            Fact("Stamina", "0" if step.way == "ship" else str(ceil(step.hours))),
            Fact("Exhausted", spent),
        )
    return facts


def _chart(title: str, rows: Sequence[tuple[str, Sequence[Fact]]], note: str) -> Chart:
    labels = list(dict.fromkeys(fact.label for _, facts in rows for fact in facts))
    cells = ((name, {fact.label: fact.value for fact in facts}) for name, facts in rows)
    body = tuple((name, *(values.get(label, "–") for label in labels)) for name, values in cells)
    return Chart(title, ("Terrain", *labels), body, note)


def _title(rules: RuleSet, noun: str, gait: Gait) -> str:
    at = rules.travel.describe(gait) if rules.travel else ""
    return f"{noun} at {at}" if at else noun


def _day_note(rules: RuleSet, gait: Gait) -> str:
    assert rules.travel
    if rules.day.entry.whole_hexes:
        return rules.travel.note()
    return (
        f"A day is {rules.travel.time(rules.day.travel_hours, gait)} of travel. {rules.travel.note()}".strip()
    )


def by_terrain(rules: RuleSet, lines: Sequence[Line], gait: Gait) -> Chart:
    rows, search = [], rules.search
    for line in lines:
        name, terrain, way = line
        situation = _step(rules, line, gait).situation
        grade = rules.grounds.class_name(situation.ground) if rules.grounds.are_steps and not way else ""
        facts = [
            *([Fact("Class", grade)] if grade else []),
            *_times(rules, line, gait)[: 1 if rules.stamina else 2],
        ]
        if search and search.varies and not way:
            hours, *spot = search.facts(terrain, gait.move)
            facts += (
                Fact("To search", hours.value),
                Fact("Blocks", str(search.blocks(terrain, gait.move))),
                *spot,
            )
        if rules.sight.entry and not way:
            facts.append(Fact("Sight", f"{terrain.height}, dense" if terrain.dense else terrain.height))
        others = [_step(rules, Line(name, each, way), gait).situation for _, each, by in lines if not by]
        for fact in ground_facts(rules, situation):
            same = way in ("", "ship") or all(fact in ground_facts(rules, each) for each in others)
            facts.append(fact if same else Fact(fact.label, "as terrain"))
        rows.append((name, facts))
    block = (
        f" A block is {count(search.entry.block_hours, 'hour')} of searching."
        if search and search.varies
        else ""
    )
    return _chart(_title(rules, "Times", gait), rows, _day_note(rules, gait) + block)


def by_gait(rules: RuleSet, title: str, lines: Sequence[Line], gaits: Mapping[str, Gait], over: str) -> Chart:
    travel = rules.travel
    assert travel

    def time(line: Line, gait: Gait) -> str:
        """A hex costs the same points at any pace, so those are given as hours."""
        hours = _step(rules, line, gait).hours
        return duration(hours) if travel.entry.unit == "points" else travel.time(hours, gait)

    rows: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for line in (each for each in lines if each.way != "ship"):
        rows[tuple(time(line, gait) for gait in gaits.values())].append(line.way or line.terrain.name)
    body = tuple((capital(", ".join(names)), *times) for times, names in rows.items())
    return Chart(title, ("Terrain", *gaits), body, over=over)


def by_pace(rules: RuleSet, lines: Sequence[Line], move: int) -> Chart:
    assert rules.travel
    gaits = {capital(pace): Gait(move, pace) for pace in rules.travel.paces.values()}
    return by_gait(
        rules,
        f"Paces at {move}′ a round" if rules.travel.uses_move else "Paces",
        lines,
        gaits,
        "Time to cross",
    )


def by_weather(rules: RuleSet, lines: Sequence[Line], gait: Gait, today: Sequence[str] = ()) -> Chart:
    """Terrain that costs the same in every weather shares a row, and weathers that do the same a column."""
    travel, stamina = rules.travel, rules.stamina
    assert travel
    lines = sorted(
        (each for each in lines if each.way != "ship"),
        key=lambda each: (_step(rules, each, gait).hours, not each.way),
    )
    columns: dict[tuple[Fraction, ...], list[str]] = defaultdict(list)
    for weather in rules.weather.effects or ["Any"]:
        hours = tuple(_step(rules, line, gait, weather).hours for line in lines)
        columns[hours].append(f"{weather} (today)" if weather in today else weather)
    ordered = sorted(columns, key=sum)
    commonest = max(columns, key=lambda hours: len(columns[hours]))
    if len(columns[commonest]) > _MOST_WEATHERS:
        columns[commonest] = [*(each for each in columns[commonest] if each.endswith("(today)")), "Any other"]
    rows: dict[tuple[Fraction, ...], list[str]] = defaultdict(list)
    for index, (name, _, way) in enumerate(lines):
        rows[tuple(hours[index] for hours in ordered)].append(way or name[:1].lower() + name[1:])

    def cell(hours: Fraction) -> str:
        return (
            f"{quantity(hours)} / {quantity(hours * stamina.entry.exhaustion)}"
            if stamina
            else travel.time(hours, gait)
        )

    return Chart(
        "Hours and Stamina" if stamina else _title(rules, "Weather and times", gait),
        ("Terrain", *(", ".join(columns[hours]) for hours in ordered)),
        tuple((capital(", ".join(names)), *map(cell, hours)) for hours, names in rows.items()),
        "The first figure is the hours and the Stamina. The second is the hours for anyone who cannot pay."
        if stamina
        else "",
        "Cost / hours if exhausted, in each weather" if stamina else "Time to cross, in each weather",
    )


def travel_times(
    rules: RuleSet, seen: Sequence[tuple[Terrain, str, str]], gait: Gait, weather: str
) -> Chart | None:
    """For the players, so it is given only what they have seen: each terrain, way and today's weather."""
    if rules.travel is None or not seen:
        return None
    lines = [
        (Line(capital(terrain.name), terrain), each)
        for terrain, way, each in seen
        if not (way or terrain.water)
    ]
    lines += [(line, weather) for line in terrain_lines(rules, (), False)]
    lines += [(Line("By ship", terrain, way), each) for terrain, way, each in seen if way]
    matters = any(_times(rules, line, gait, each) != _times(rules, line, gait) for line, each in lines)
    several = matters and len({each for _, each in lines}) > 1
    rows = {
        (
            line.name,
            (*([Fact("Weather", each or "–")] if several else []), *_times(rules, line, gait, each)),
        ): None
        for line, each in lines
    }
    sky = f" In today’s weather{'' if several else f': {lines[0][1]}'}." if matters else ""
    return _chart(_title(rules, "Travel times", gait), list(rows), (_day_note(rules, gait) + sky).strip())
