"""Makes Prose of a campaign's Markdown, with its links and pictures resolved for one reader."""

from collections.abc import Callable
from urllib.parse import quote

from hexkit.campaign.geography import Geography
from hexkit.campaign.links import Directory, Target
from hexkit.campaign.model import Campaign
from hexkit.campaign.pictures import picture_of
from hexkit.campaign.places import Landmark
from hexkit.campaign.subjects import Subject
from hexkit.core.markdown.comments import may_have_comments, without_comments
from hexkit.core.markdown.links import Link, rewrite
from hexkit.core.markdown.parser import literal as literal
from hexkit.core.names import fold
from hexkit.core.problems import Where
from hexkit.views.common import LINK_SCHEME, PICTURE_SCHEME, Prose, Ref

# From the text of a link and all that it could mean, to the words to show and what to link them to.
Resolve = Callable[[str, list[Target]], tuple[str, Ref | None]]
# From what a link leads to and the heading that it asks for, to an anchor on that page, if it has one.
FindHeading = Callable[[Target, Ref, str], str]
_NOTHING = Prose()


def link(label: str, ref: Ref, anchor: str = "") -> str:
    return f"[{label}]({LINK_SCHEME}{ref.kind}/{quote(ref.id)}{f'#{quote(anchor)}' if anchor else ''})"


class Linker:
    def __init__(
        self,
        campaign: Campaign,
        geography: Geography,
        resolve: Resolve,
        find_heading: FindHeading | None = None,
    ) -> None:
        """A reader who cannot `find_heading` is not shown the heading's words either."""
        self._pictures, self._resolve, self._find_heading = campaign.pictures, resolve, find_heading
        self._directory = Directory(campaign, geography)
        self.links: list[tuple[Ref, Ref]] = []  # from, to

    def _is_true_name(self, label: str, typed: str, where: Where) -> bool:
        """As in `[[0304 Name|Name]]`, where an alias must stand in for the label too."""
        targets = self._directory.candidates(typed, where)
        named = [each for each in targets if isinstance(each, Landmark | Subject)]
        names = [each.name for each in named]
        names += (
            name for each in named if each.alias or isinstance(each, Subject) for name in each.link_names
        )
        return fold(label) in map(fold, names)

    def prose(self, text: str, where: Where, source: Ref | None = None) -> Prose:
        if not text:
            return _NOTHING
        if may_have_comments(text):  # as a table's row may, which is kept as typed
            text = without_comments(text)[0].text
        if "[" not in text:
            return Prose(text.strip("\n").rstrip())
        pictures = {}

        def resolved(found: Link) -> str:
            if found.kind == "path":
                return found.label
            if found.kind == "picture":
                if not (file := self._pictures.get(found.target)):
                    return literal(found.label)
                picture = picture_of(file)
                pictures[picture.name] = picture
                width = f' "{found.width}"' if found.width else ""
                return f"![{literal(found.label)}]({PICTURE_SCHEME}{picture.name}{width})"
            typed, heading = self._directory.without_heading(found.target, where)
            targets = self._directory.candidates(typed, where)
            words, ref = self._resolve(typed, targets)
            if ref and source:
                self.links.append((source, ref))
            label = found.label or literal(words)
            if words != typed and self._is_true_name(label, typed, where):
                label = literal(words)
            anchor = ""
            if heading and ref and self._find_heading:
                anchor = self._find_heading(targets[0], ref, heading)
                label = found.label or literal(f"{words} › {heading}")
            # The joiner keeps a "!" in front from turning the link into a picture.
            bang = "!\u2060" if found.kind == "embed" else ""
            return bang + (link(label, ref, anchor) if ref else label)

        return Prose(rewrite(text, resolved).strip("\n").rstrip(), tuple(pictures.values()))
