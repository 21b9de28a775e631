"""Gathers all that the GM can search for."""

from functools import partial

from hexkit.core.display import Chart
from hexkit.core.names import capital
from hexkit.core.weather import DEFAULT_STRIP
from hexkit.render.site.addresses import hex_on_map, session_on_map
from hexkit.render.site.pages import Site
from hexkit.render.site.search import SearchIndex, hex_shard, session_shard
from hexkit.views.common import Ref
from hexkit.views.gm.entry_views import KeyedHex
from hexkit.views.gm.view import GmView, RulesView

PROCEDURE = Ref("note", "procedure", "Procedure")  # starts the ids of its headings
_NOTES_A_SHARD = 100


def library(site: Site, view: GmView) -> SearchIndex:
    found = SearchIndex(site)
    found.add_page("index.html", view.title, "Front page", view.introduction, view.players_introduction)
    for clock in view.clocks:
        found.add(clock.ref, "Clock", clock.gm)
    for feast in view.calendar.feasts if view.calendar else ():
        found.add_page("calendar.html#feasts", feast.name, "Feast", feast.players, feast.gm)
    roster = [each.name for each in view.party.members] + [each.name for each in view.party.mounts]
    found.add_page("party.html", "The party", "Party", words=roster)
    _add_rules(found, view.rules)
    _add_pack(found, view)
    for number, special in enumerate(view.specials, 1):
        found.add_page(f"tables.html#special-{number}", special.name, "Special", special.text)
    hexes = {entry.ref: entry.hex for entry in view.hexes}
    for region in view.regions:
        on_map = hex_on_map(hexes[region.hexes[len(region.hexes) // 2]]) if region.hexes else ""
        found.add(region.ref, "Region", region.gm, region.players, on_map=on_map)
    for number, note in enumerate(view.notes):
        found.add(note.ref, "Note", note.gm, shard=f"notes-{number // _NOTES_A_SHARD}")
    for number, each in enumerate(view.subjects):
        kind, shard = capital(each.ref.kind), f"subjects-{number // _NOTES_A_SHARD}"
        kind += f" in {each.hex.label}" if each.hex else ""
        found.add(each.ref, kind, each.gm, each.players, words=[each.alias, each.stats], shard=shard)
    for table in view.tables:
        found.add(table.ref, "Table", *(row.text for row in table.rows))
    for creature in view.creatures:
        found.add(
            creature.ref, "Creature", creature.gm, creature.loot, words=[creature.stats, *creature.mien]
        )
    for session in view.sessions:
        shard, on_map = session_shard(session.number), session_on_map(session.map, session.number)
        found.add(
            session.ref,
            "Journal",
            session.players,
            session.gm,
            words=[session.title],
            shard=shard,
            on_map=on_map,
        )
    for entry in view.hexes:
        _add_hex(found, entry)
    return found


def _add_rules(found: SearchIndex, rules: RulesView) -> None:
    if rules.procedure:
        found.add_sections("rules.html", rules.title, "Procedure", rules.procedure, PROCEDURE, shard="rules")
    for number, chart in enumerate(rules.charts, 1):
        found.add_page(f"rules.html#chart-{number}", chart.title, "Chart", words=_words(chart), shard="rules")
    for number, each in enumerate(rules.rulings, 1):
        words = each.answer, each.house_key
        found.add_page(f"rules.html#ruling-{number}", each.question, "Ruling", words=words, shard="rules")


def _add_pack(found: SearchIndex, view: GmView) -> None:
    pack, add = view.pack, partial(found.add_page, shard="pack")
    for number, chart in enumerate(pack.next_legs + pack.charts, 1):
        add(f"pack.html#chart-{number}", chart.title, "Chart, for this party", words=_words(chart))
    for sheet in (each for each in pack.sheets if each.rows):
        add(f"sheets.html#sheet-{sheet.name}", sheet.title, "Sheet", view.rules.notes[sheet.name])
    for deck in pack.decks:
        add(
            f"decks.html#deck-{deck.table.ref.id}",
            deck.table.ref.label,
            "Deck of hazards" if deck.hazards else "Deck of encounters",
        )
    for change in pack.prepared:
        add("pack.html#notes", change.name, "Prepared change", change.gm)
    for number, strip in enumerate((each.strip for each in pack.weather), 1):
        where, name = (
            f"weather.html#weather-{number}",
            "" if strip.name == DEFAULT_STRIP else f", {strip.name}",
        )
        today = strip.rows[strip.today - 1]
        add(where, f"Today’s weather: {today.weather}", f"Weather{name}", words=[today.effect])
        rows = dict.fromkeys(": ".join(filter(None, (row.weather, row.effect))) for row in strip.rows)
        add(where, f"The weather {strip.kind}", f"Weather{name}", words=[*rows, strip.when])


def _words(chart: Chart) -> list[str]:
    return [chart.note, *(" ".join(row) for row in (chart.head, *chart.rows))]


def _add_hex(found: SearchIndex, entry: KeyedHex) -> None:
    shard, on_map = hex_shard(entry.hex), hex_on_map(entry.hex)
    texts = (
        entry.gm,
        entry.players,
        *(each.text for each in entry.placed),
        *(each.text for each in entry.notes),
    )
    names = [placed.name for placed in entry.placed]
    title = f"{entry.ref.label} {entry.name}".strip()
    found.add(
        entry.ref, f"Hex of {entry.terrain}", *texts, title=title, words=names, shard=shard, on_map=on_map
    )
    for each in entry.landmarks:
        texts = each.gm, each.players, *(each.inside.texts if each.inside else ())
        names = [each.alias, *(each.inside.plan.names if each.inside else ())]
        found.add(each.ref, f"Place in {entry.ref.label}", *texts, words=names, shard=shard, on_map=on_map)
