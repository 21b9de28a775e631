"""Makes the GmView of a Game."""

from functools import cached_property

from msgspec.structs import replace

from hexkit.campaign.model import Feast, Page
from hexkit.core.calendar import Calendar
from hexkit.core.hexes import MAIN
from hexkit.play.game import Game
from hexkit.play.journal import story
from hexkit.views.calendars import Almanac
from hexkit.views.common import Prose
from hexkit.views.gm.clocks import clock_entries, gm_almanac
from hexkit.views.gm.entry_views import NotePage
from hexkit.views.gm.key import Key, region_entry
from hexkit.views.gm.maps import gm_map
from hexkit.views.gm.pack import journeys, pack
from hexkit.views.gm.refs import GmRefs
from hexkit.views.gm.rules import rules_view
from hexkit.views.gm.subjects import subject_entries
from hexkit.views.gm.tables import creature_entries, special_entry, table_entries
from hexkit.views.gm.view import GmView, SessionView
from hexkit.views.gm.weather import weather_sheet
from hexkit.views.refs import session_ref, walk_refs
from hexkit.views.shared_parts import look, party_view
from hexkit.world import PlayedSession


def gm_view(game: Game) -> GmView:
    return GmDraft(game).view


class GmDraft:
    """A GmView in the making, so that one page need not wait for all of it."""

    outline: GmView  # with no `hexes`, and no `journeys` in its pack
    key: Key

    def __init__(self, game: Game) -> None:
        self._game, self._refs = game, GmRefs(game.campaign, game.geography)
        self.outline, self.key = _outline(game, self._refs)

    @cached_property
    def view(self) -> GmView:
        return replace(
            self.outline,
            hexes=tuple(map(self.key.entry, self.key.hexes.values())),
            pack=replace(self.outline.pack, journeys=journeys(self._game, self._refs)),
        )


def _outline(game: Game, refs: GmRefs) -> tuple[GmView, Key]:
    campaign, rules = game.campaign, game.rules
    maps = tuple(gm_map(game, name) for name in game.geography.maps)
    tables = table_entries(game, refs)
    weather = {name: weather_sheet(game, name) for name in rules.strips}
    session_pack = pack(game, refs, tables, weather)
    key = Key(game, refs, (hex for map in game.geography.maps.values() for hex in map.hexes))

    def feast_texts(feast: Feast) -> list[Prose]:
        return [refs.text.prose(text, feast.where) for text in (feast.players, feast.gm)]

    view = GmView(
        title=campaign.title,
        subtitle=campaign.subtitle,
        look=look(campaign),
        duplex=campaign.duplex,
        introduction=refs.text.prose(campaign.gm, campaign.where),
        players_introduction=refs.text.prose(campaign.players, campaign.where),
        rules=rules_view(game, session_pack.sheets),
        party=party_view(game),
        parties=tuple(party_view(game.of_party(name)) for name in campaign.parties),
        maps=maps,
        hexes=(),
        regions=tuple(region_entry(region, refs) for region in game.geography.regions.values()),
        subjects=tuple(subject_entries(game, refs)),
        notes=tuple(_note_page(page, refs) for page in campaign.pages),
        tables=tuple(tables.values()),
        creatures=tuple(creature_entries(game, refs)),
        specials=tuple(special_entry(special, game, refs) for special in campaign.specials.values()),
        strips=tuple(sheet.strip for sheet in weather.values()),
        calendar=gm_almanac(game).view(game.world.day, feast_texts),
        year=Almanac(campaign.calendar, campaign.feasts).year(game.world.day, feast_texts),
        printed=campaign.printed,
        clocks=tuple(clock_entries(game, refs)),
        sessions=tuple(_session_entry(played, refs, campaign.calendar) for played in game.world.played),
        pack=session_pack,
        backlinks=refs.backlinks(),  # last, once all the text has been linked
    )
    return view, key


def _note_page(page: Page, refs: GmRefs) -> NotePage:
    ref, folders = refs.pages[page.where.file], page.where.file.split("/")[1:-1]
    return NotePage(ref, " › ".join(folders), refs.text.prose(page.gm, page.where, ref))


def _session_entry(played: PlayedSession, refs: GmRefs, calendar: Calendar | None) -> SessionView:
    session, ref = played.session, session_ref(played.session.number)
    return SessionView(
        ref=ref,
        number=session.number,
        party=session.party,
        title=session.title,
        date=session.date,
        days=played.days,
        story=story(played.happenings, calendar),
        walks=walk_refs(played.walks),
        map=played.groups[0].at.map if played.groups else MAIN,
        players=refs.text.prose(session.players, session.where, ref),
        gm=refs.text.prose(session.gm, session.where, ref),
    )
