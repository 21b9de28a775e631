"""What a [[link]] may name."""

from collections import defaultdict
from collections.abc import Iterator

from hexkit.campaign.geography import Geography
from hexkit.campaign.hex_names import home_map
from hexkit.campaign.model import Campaign, Clock, Creature, Page
from hexkit.campaign.places import Landmark, Region
from hexkit.campaign.subjects import Subject
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.names import fold
from hexkit.core.problems import Where
from hexkit.core.tables import Table

Target = Hex | Landmark | Subject | Region | Table | Creature | Clock | Page


class Directory:
    """All that has a name: landmarks, then subjects, regions, hexes, tables, creatures, clocks and pages."""

    def __init__(self, campaign: Campaign, geography: Geography) -> None:
        self._geography = geography
        self._named: dict[str, list[Target]] = defaultdict(list)
        self._spelling: dict[str, str] = {}
        for name, target in _names(campaign, geography):
            if target not in self._named[key := fold(name)][-1:]:
                self._named[key].append(target)
                self._spelling.setdefault(key, name)

    def candidates(self, text: str, where: Where) -> list[Target]:
        """What a link could mean, likeliest first.

        A hex number need not be on a map, and a landmark may be one that a change has yet to add.
        """
        if hex := parse_hex(text, home_map(where.file)):
            return [hex]
        found: list[Target] = [
            *self._geography.landmarks_named(text, home_map(where.file)),
            *self._geography.subjects.named(text),
            *self._named.get(fold(text), ()),
        ]
        name, heading_mark, _ = text.rpartition("#")
        return self.candidates(name, where) if heading_mark and not found else found

    def without_heading(self, text: str, where: Where) -> tuple[str, str]:
        """The name and the heading of `Note#Heading`. A name may hold a `#` of its own."""
        name, heading_mark, heading = text.rpartition("#")
        if heading_mark and (found := self.candidates(name, where)) and found == self.candidates(text, where):
            return self.without_heading(name, where)[0].strip(), heading.strip()
        return text, ""

    def names(self) -> Iterator[str]:
        for each in (*self._geography.landmarks(), *self._geography.subjects):
            yield from filter(None, (each.name, each.alias))
        yield from self._spelling.values()


def _names(campaign: Campaign, geography: Geography) -> Iterator[tuple[str, Target]]:
    yield from ((region.name, region) for region in geography.regions.values())
    yield from ((cell.name, hex) for hex, cell in geography.cells.items() if cell.name)
    yield from ((table.name, table) for table in campaign.tables.values())
    yield from ((creature.name, creature) for creature in campaign.creatures.values())
    yield from ((clock.name, clock) for clock in campaign.clocks.values())
    for page in campaign.pages:
        yield from ((name, page) for name in (page.where.file, page.name, *page.link_names))
    for change in campaign.changes.values():
        for landmark in change.landmarks:
            if not geography.has_landmark(landmark.id):
                yield from ((name, landmark) for name in (landmark.name, landmark.alias) if name)
        for subject in change.newcomers:
            if not geography.subjects.get(subject.id):
                yield from ((name, subject) for name in (subject.name, subject.alias) if name)
