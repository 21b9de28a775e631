"""Where on the GM's site a link such as [[Note#Heading]] opens."""

from functools import cache
from itertools import pairwise

from hexkit.campaign.geography import Geography
from hexkit.campaign.links import Target
from hexkit.campaign.places import Landmark
from hexkit.core.hexes import Hex
from hexkit.core.markdown.links import rewrite
from hexkit.core.markdown.parser import new_parser
from hexkit.core.names import heading_slug
from hexkit.views.common import Ref


class Headings:
    def __init__(self, geography: Geography) -> None:
        self._cells = geography.cells
        self._parser = cache(new_parser)
        self._slugs = cache(self._read_slugs)

    def anchor(self, target: Target, ref: Ref, heading: str) -> str:
        """Empty if there is no such heading, so that the link opens at the top."""
        wanted = heading_slug(heading)
        if wanted in self._slugs(
            getattr(self._cells.get(target) if isinstance(target, Hex) else target, "gm", "")
        ):
            return ref.anchor(heading)
        if isinstance(target, Landmark):  # a note's numbered headings are its rooms
            place = [each.id for each in self._cells[target.hex].landmarks].index(target.id) + 1
            for number, room in enumerate(target.rooms, 1):
                if heading_slug(room.name) in (wanted, wanted.removeprefix("room-").partition("-")[2]):
                    return f"room-{place}-{number}"
        return ""

    def _read_slugs(self, markdown: str) -> set[str]:
        tokens = self._parser().parse(rewrite(markdown, lambda link: link.label or link.target))
        titles = (
            inline.children or () for opening, inline in pairwise(tokens) if opening.type == "heading_open"
        )
        return {heading_slug("".join(span.content for span in spans)) for spans in titles}
