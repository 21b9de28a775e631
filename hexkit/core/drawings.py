"""Reads a GM's SVG, and draws it as pixels without reading any other file."""

from typing import Any
from xml.etree import ElementTree

from msgspec import Struct

from hexkit.core.bundled import TEMPLATES
from hexkit.core.limits import PRINT_SIDE
from hexkit.core.problems import InputError
from hexkit.core.regex import regex

NO_PICTURE = "it is damaged, or is no PNG, JPEG, GIF, WebP or SVG (save it again)"
_SVG = "{http://www.w3.org/2000/svg}"
_WITHIN_THE_FILE = regex(r"\s*(#[^/\\]*$|data:[^,#]*,)")
_LENGTH = regex(r"\s*(\d+\.?\d*|\.\d+)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_TRIAL_SIDE = 16


class Drawing(Struct, frozen=True):
    root: ElementTree.Element
    left_out: tuple[str, ...]  # the other files that it asks for

    @property
    def side(self) -> int:
        """The longer, on a page. One that states no size is as large as the page allows."""
        lengths = filter(None, (_LENGTH.fullmatch(self.root.get(name, "")) for name in ("width", "height")))
        longer = max((float(length[1]) * _PIXELS_IN[length[2]] for length in lengths), default=PRINT_SIDE)
        return max(1, round(min(longer, PRINT_SIDE)))

    def png(self, most_pixels: int) -> bytes:
        return self._drawn(
            min(most_pixels, max(4 * self.side, PRINT_SIDE // 2)),
            skip_system_fonts=self.root.find(f".//{_SVG}text") is None,
            font_dirs=[str(TEMPLATES / "fonts")],
            font_family="Alegreya",
            serif_family="Alegreya",
            sans_serif_family="Alegreya Sans",
        )

    def try_out(self) -> None:
        """Raises InputError if `png` would."""
        self._drawn(_TRIAL_SIDE, skip_system_fonts=True)

    def _drawn(self, side: int, **fonts: Any) -> bytes:
        import resvg_py

        try:
            text = ElementTree.tostring(self.root, encoding="unicode")
            return resvg_py.svg_to_bytes(text, width=side, height=side, dpi=96, **fonts)
        except (ValueError, RecursionError) as error:
            raise InputError(NO_PICTURE) from error


def read_drawing(source: bytes) -> Drawing | None:
    """None for a file that is not XML."""
    try:
        root = ElementTree.fromstring(source)
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
    return Drawing(root, _cut_links(root))


def _cut_links(root: ElementTree.Element) -> tuple[str, ...]:
    """Removes each address of another file, which resvg would read from the disk, and gives them."""
    cut = []
    for element in root.iter():
        for name, address in element.items():
            if name.rpartition("}")[2] == "href" and not _WITHIN_THE_FILE.match(address):
                del element.attrib[name]
                if element.tag != f"{_SVG}a":
                    cut.append(address)
    return tuple(dict.fromkeys(cut))
