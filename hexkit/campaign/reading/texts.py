"""Checks every piece of Markdown in a campaign, and reads the pictures that they show."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexkit.campaign.folder import Folder, is_note
from hexkit.campaign.geography import Geography
from hexkit.campaign.hex_names import off_the_map
from hexkit.campaign.links import Directory, Target
from hexkit.campaign.model import Campaign, Clock, Feast, Party, Session
from hexkit.campaign.places import Cell, Landmark, Region, Room
from hexkit.campaign.reading.key import JoinedTexts
from hexkit.campaign.reading.pictures import PictureReader
from hexkit.campaign.reading.true_names import TrueNames
from hexkit.campaign.subjects import Subject
from hexkit.core.hexes import Hex
from hexkit.core.markdown.links import find_links
from hexkit.core.names import fold, listing, unknown
from hexkit.core.problems import Problems, Where


def check_texts(
    campaign: Campaign, geography: Geography, joined: JoinedTexts, folder: Folder, problems: Problems
) -> Campaign:
    """The campaign with its pictures, and with the links that cannot be judged until the logs are played."""
    directory = Directory(campaign, geography)
    pictures = PictureReader(folder, problems)
    true_names = TrueNames(named_things(campaign, geography), directory, problems)
    open_links = []
    for text, where in _texts(campaign, geography, joined):
        number, counted = where.line or 1, 0
        for link in find_links(text):
            number, counted = number + text.count("\n", counted, link.start), link.start
            line = where.on_line(number)
            if link.kind == "picture":
                pictures.read(link.target, line)
            elif link.kind != "path":
                if targets := directory.candidates(link.target, line):
                    _check_link(link.target, line, targets, geography, problems)
                    if isinstance(targets[0], Clock) and where.keys[-1:] == ("players",) and not link.label:
                        fix = f"write [[{link.target}|other words]]"
                        problems.warn(line, f"the players will read the name of this clock ({fix})")
                else:
                    open_links.append((link.target, line))
        if true_names and where.keys[-1:] == ("players",):
            true_names.check_markdown(text, where)
    for text, where in _public_names(campaign, geography) if true_names else ():
        true_names.check_plain(text, where)
    return replace(campaign, pictures=pictures.by_path, open_links=tuple(open_links))


def check_open_links(campaign: Campaign, geography: Geography, problems: Problems) -> None:
    """Call it once all the logs are played, as they build and rename things."""
    if not campaign.open_links:
        return
    directory = Directory(campaign, geography)
    amendments = (each for change in campaign.changes.values() for each in change.amendments)
    to_come = {
        fold(name)
        for each in amendments
        for name in (each.name, each.fields.get("name", ""), each.fields.get("alias", ""))
    }
    unwritten = set()
    for text, where in campaign.open_links:
        if directory.candidates(text, where) or fold(text) in to_come:
            continue
        if not is_note(where.file):
            names = problems.worth_suggesting(directory.names())
            fix = r"name a hex or landmark, or write \[\[ for text"
            problems.error(where, unknown("link", text, names, fix))
        elif fold(text) not in unwritten:  # a vault links to notes that are yet to be written
            unwritten.add(fold(text))
            names = problems.worth_suggesting(directory.names())
            problems.warn(where, unknown("link", text, names, "it is plain text until that note is written"))


def _landmarks(campaign: Campaign, geography: Geography) -> list[Landmark]:
    return geography.landmarks() + [each for change in campaign.changes.values() for each in change.landmarks]


def named_things(campaign: Campaign, geography: Geography) -> list[Landmark | Subject]:
    """All whose name may be a secret, with those that changes are yet to add."""
    newcomers = (each for change in campaign.changes.values() for each in change.newcomers)
    return [*_landmarks(campaign, geography), *geography.subjects, *newcomers]


def _rooms(campaign: Campaign, geography: Geography) -> Iterator[Room]:
    for landmark in _landmarks(campaign, geography):
        yield from landmark.rooms
    for change in campaign.changes.values():
        yield from (room for each in change.amendments for room in each.fields.get("rooms", ()))


def _texts(campaign: Campaign, geography: Geography, joined: JoinedTexts) -> Iterator[tuple[str, Where]]:
    owners: tuple[Campaign | Region | Cell | Landmark | Subject | Room | Session | Feast, ...] = (
        campaign,
        *geography.regions.values(),
        *(cell for hex, cell in geography.cells.items() if hex not in joined),
        *_landmarks(campaign, geography),
        *_rooms(campaign, geography),
        *geography.subjects,
        *campaign.sessions,
        *campaign.feasts,
    )
    for owner in owners:
        if "[" in owner.gm:  # the GM's text is checked only for its links
            yield owner.gm, owner.where.at("gm")
        if owner.players:
            yield owner.players, owner.where.at("players")
    for texts in joined.values():
        yield from texts
    for change in campaign.changes.values():
        yield change.gm, change.where.at("gm")
        for each in change.amendments:
            yield from ((each.fields.get(key, ""), each.where.at(key)) for key in ("gm", "players"))
    for creature in campaign.creatures.values():
        yield creature.gm, creature.where.at("gm")
        yield creature.loot, creature.where.at("loot")
    yield from ((clock.gm, clock.where.at("gm")) for clock in campaign.clocks.values())
    yield from ((page.gm, page.where.at("gm")) for page in campaign.pages)
    yield from ((special.text, special.where) for special in campaign.specials.values())
    yield from ((row.text, row.where) for table in campaign.tables.values() for row in table.rows)


def _check_link(
    text: str, where: Where, targets: list[Target], geography: Geography, problems: Problems
) -> None:
    if isinstance(targets[0], Hex) and targets[0] not in geography.cells:
        report = problems.warn if is_note(where.file) else problems.error
        report(where, off_the_map(targets[0], geography.maps))
    if len(hexes := [each.hex for each in targets if isinstance(each, Landmark)]) > 1:
        fix = f"write [[{hexes[0]} {text}|{text}]] to choose"
        problems.warn(where, f'"{text}" is in {listing(hexes, most=5)}, and this links to the first ({fix})')


def _public_names(campaign: Campaign, geography: Geography) -> Iterator[tuple[str, Where]]:
    """All the plain text that the players may see."""
    yield campaign.title, campaign.where.at("title")
    yield from ((each.title, each.where.at("title")) for each in campaign.sessions)
    yield from ((each.name, each.where) for each in campaign.feasts if each.known)
    for map in geography.maps.values():
        yield map.title or map.name, map.where.at("title")
    yield from ((each.name, each.where) for each in geography.regions.values() if each.players)
    for landmark in _landmarks(campaign, geography):
        yield landmark.public_name, landmark.where.at("alias" if landmark.alias else "name")
    for each in geography.subjects:
        yield each.public_name, each.where.at("alias") if each.alias else each.where
    yield from ((room.name, room.where.at("name")) for room in _rooms(campaign, geography))
    yield from ((party.name, party.where) for party in campaign.parties.values())
    rosters: list[Party | Session] = [*campaign.parties.values(), *campaign.sessions]
    for roster in rosters:
        where = roster.where
        yield from ((each.name, where.at("members")) for each in roster.members or ())
        yield from ((each.name, each.where) for each in roster.mounts or ())
        yield from ((name, where.at("supplies", name)) for name in roster.supplies)
