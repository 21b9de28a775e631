"""Builds the parts that both views have."""

from hexkit.campaign.model import Campaign
from hexkit.campaign.places import Map
from hexkit.core.hexes import MAIN
from hexkit.core.names import capital
from hexkit.core.weather import DEFAULT_STRIP
from hexkit.play.game import Game
from hexkit.rules.rule_set import gait_of
from hexkit.views.calendars import Almanac
from hexkit.views.common import GroupView, Look, MemberView, MountView, PartyView
from hexkit.views.refs import hex_ref
from hexkit.world import Group


def look(campaign: Campaign) -> Look:
    return Look(campaign.paper, campaign.style, campaign.language, campaign.calendar)


def party_strip(game: Game) -> str | None:
    """The name of the strip where the group is that the log was last about."""
    groups = game.world.groups
    name = (
        game.rules.weather.over(game.geography.cells[groups[0].at], game.world.day)
        if groups
        else DEFAULT_STRIP
    )
    return name if name in game.rules.strips else None


def party_view(game: Game, for_players: bool = False) -> PartyView:
    world, strip = game.world, party_strip(game)
    groups = tuple(_group(game, group, for_players) for group in world.groups)
    weather = game.rules.strips[strip].weather(world.weather[strip]) if strip else ""
    calendar = game.campaign.calendar
    today = Almanac(calendar, ()).day(world.day)
    return PartyView(
        name=world.party.name,
        day=world.day,
        groups=groups,
        members=tuple(MemberView(each.name, each.stamina, each.unconscious) for each in world.members),
        mounts=tuple(MountView(each.name, each.stamina, each.slots, each.riders) for each in world.mounts),
        pace=game.rules.travel.describe(gait_of(world)).removesuffix(" pace") if game.rules.travel else "",
        weather=next((each.weather for each in groups if each.weather), "") if groups else weather,
        supplies=tuple(world.supplies.items()),
        date=calendar.text(world.day) if calendar else "",
        weekday=today.weekday,
        season=game.campaign.season(world.day),
        moons=today.moons,
    )


def _group(game: Game, group: Group, for_players: bool) -> GroupView:
    members = tuple(member.name for member in group.members)
    if group.last_known and for_players:  # the weather would tell them which strip they are under
        return GroupView(hex_ref(group.last_known), members, lost=True)
    cell = game.world.as_left(group.at) if for_players else game.geography.cells[group.at]
    weather = game.rules.weather.at(cell, game.world)
    return GroupView(hex_ref(group.at), members, weather, lost=bool(group.last_known))


def map_title(campaign: Campaign, map: Map) -> str:
    return map.title or (campaign.title if map.name == MAIN else capital(map.name.replace("-", " ")))
