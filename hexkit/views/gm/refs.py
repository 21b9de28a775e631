"""The GM's Ref for everything that has a name, and the Linker that uses them."""

from hexkit.campaign.geography import Geography
from hexkit.campaign.links import Target
from hexkit.campaign.model import Campaign, Clock, Creature, Page
from hexkit.campaign.places import Landmark, Region
from hexkit.campaign.subjects import SUBJECT_KINDS, Subject
from hexkit.core.hexes import Hex
from hexkit.core.names import fold
from hexkit.views.common import Kind, Ref
from hexkit.views.gm.headings import Headings
from hexkit.views.linking import Linker
from hexkit.views.refs import hex_ref, named_refs, place_refs


class GmRefs:
    """Tables, creatures, regions and clocks are by folded name, and pages by file."""

    def __init__(self, campaign: Campaign, geography: Geography) -> None:
        self.tables = _by_name("table", [each.name for each in campaign.tables.values()])
        self.creatures = _by_name("creature", [each.name for each in campaign.creatures.values()])
        self.regions = _by_name("region", [each.name for each in geography.regions.values()])
        self.clocks = _by_name("clock", [each.name for each in campaign.clocks.values()])
        pages = named_refs("note", [each.name for each in campaign.pages])
        self.pages = {page.where.file: ref for page, ref in zip(campaign.pages, pages, strict=True)}
        self.subjects: dict[str, Ref] = {}  # by id
        for kind in SUBJECT_KINDS:
            names = {each.id: each.name for each in geography.subjects if each.kind == kind}
            self.subjects.update(zip(names, named_refs(kind, [*names.values()]), strict=True))
        self.places: dict[str, Ref] = {}  # by id
        for hex, cell in geography.cells.items():
            if cell.landmarks:
                refs = place_refs(hex, [each.name for each in cell.landmarks])
                self.places.update(zip((each.id for each in cell.landmarks), refs, strict=True))
        self.text = Linker(
            campaign,
            geography,
            lambda typed, targets: (typed, self._ref(targets[0]) if targets else None),
            Headings(geography).anchor,
        )

    def _ref(self, target: Target) -> Ref | None:
        if isinstance(target, Hex):
            return hex_ref(target)
        if isinstance(target, Landmark):
            return self.places.get(target.id)
        if isinstance(target, Page):
            return self.pages[target.where.file]
        if isinstance(target, Subject):
            return self.subjects.get(target.id)
        named = {Region: self.regions, Creature: self.creatures, Clock: self.clocks}
        return named.get(type(target), self.tables)[fold(target.name)]

    def backlinks(self) -> dict[str, tuple[Ref, ...]]:
        """Of all the text that has been through the Linker."""
        sources: dict[str, list[Ref]] = {}
        for source, target in dict.fromkeys(self.text.links):
            if source != target:
                sources.setdefault(f"{target.kind}/{target.id}", []).append(source)
        return {target: tuple(refs) for target, refs in sources.items()}


def _by_name(kind: Kind, names: list[str]) -> dict[str, Ref]:
    return {fold(ref.label): ref for ref in named_refs(kind, names)}
