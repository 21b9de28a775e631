"""Reads the XML of a Worldographer `.wxx`."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.core import limits
from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.core.html_text import without_tags
from hexkit.core.problems import InputError
from hexkit.importers.maps.inkwell import hex_at, terrain_name
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import Bounds, FileReading, ImportedEntry, ImportedText, Run, Stray, too_wide
from hexkit.importers.vocabulary import path_kind

_MOST_ELEMENTS = 1_000_000
# XML 1.1, which newer files declare, allows references to control characters. The parser knows only 1.0.
_CONTROL = re.compile(r"&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));", re.I)
_CATEGORY = re.compile(r"^(?:Building|Settlement|Structure|Symbol|Military|Natural|Resource)s? ")
_AGAIN = "save it again from Worldographer"


def read_worldographer(file: str, xml: str) -> FileReading:
    root = _parse(xml)
    tiles = root.find("tiles")
    if root.tag != "map" or tiles is None:
        raise InputError("this Worldographer file holds no map, and may be settings (import the map's file)")
    if root.get("hexOrientation", "COLUMNS") not in ("COLUMNS", "ROWS"):
        raise InputError("this is a map of squares, not hexes (import a hex map)")
    try:
        return _Map(file, root, tiles).read()
    except (ValueError, OverflowError) as error:
        raise InputError(f"this map has a number that cannot be read ({_AGAIN})") from error


def _parse(xml: str) -> Element:
    if "<!ENTITY" in xml or "<!DOCTYPE" in xml[: max(0, xml.find("<map"))]:
        raise InputError(f"this file declares XML entities, which no map needs ({_AGAIN})")
    for size in re.findall(r' tiles(?:Wide|High)="([0-9]{3,20})"', xml):
        if int(size) > limits.MAP_SIDE:
            raise InputError(too_wide(f"a side of {size}"))
    if xml.count("<") > _MOST_ELEMENTS:
        raise InputError(f"this is past the limit of {_MOST_ELEMENTS:,} XML tags (import a part of the map)")
    try:
        return fromstring(_CONTROL.sub("", re.sub(r"\A\s*<\?xml[^>]*>", "", xml)))
    except ParseError as error:
        raise InputError(f"this file is damaged: {error} ({_AGAIN})") from error


class _Map:
    def __init__(self, file: str, root: Element, tiles: Element) -> None:
        self._root, self._tiles = root, tiles
        numbering = root.find("gridandnumbering")
        self._numbering = {} if numbering is None else numbering.attrib
        self._first = [int(self._numbering.get(f"numberFirst{axis}", 0)) for axis in ("Col", "Row")]
        pointed = root.get("hexOrientation") == "ROWS"
        self._layout = Layout(pointed, odd_shifted=self._first[1 if pointed else 0] % 2 == 0)
        self._bounds = Bounds(file)
        self._reading = FileReading(file, "a Worldographer map", self._layout)

    def read(self) -> FileReading:
        self._read_tiles()
        for feature in self._root.iterfind("features/feature"):
            kind = _CATEGORY.sub("", feature.get("type", "").rpartition("/")[2])
            label, tags = _label(feature.find("label")), ImportedText(feature.get("tags", ""), label="Tags")
            texts = (ImportedText(kind, label="On the map"), tags) if label else (tags,)
            self._place(feature.find("location"), label or kind, texts, kind)
        for element in self._root.iterfind("labels/label"):
            self._place(element.find("location"), _label(element), ())
        for note in self._root.iterfind("notes/note"):
            text = ImportedText(without_tags("".join(note.itertext())), label=note.get("title", ""))
            self._place(
                note.find("location") if note.get("x") is None else note,
                "",
                (text if text.words else ImportedText(text.label),),
            )
        for shape in self._root.iterfind("shapes/shape"):
            self._read_shape(shape)
        for page in self._root.iterfind("informations//information"):
            title, words = page.get("title", ""), without_tags(page.text or "")
            if words not in ("", title):
                self._reading.introduction.append(
                    ImportedText(
                        " · ".join(filter(None, words.removeprefix(f"{title}\n").split("\n"))), label=title
                    )
                )
        if self._numbering.get("numberOrder") == "ROW_COL":
            self._reading.guesses.append("The map numbers its hexes row first; hexkit puts the column first.")
        return self._reading

    def _read_tiles(self) -> None:
        pairs = (self._root.findtext("terrainmap") or "").strip().split("\t")
        names = {
            index.strip(): terrain_name(name) for name, index in zip(pairs[::2], pairs[1::2], strict=False)
        }
        for column, element in enumerate(self._tiles.iterfind("tilerow"), self._first[0]):
            lines = (element.text or "").strip().split("\n", limits.MAP_SIDE)
            for row, fields in enumerate((line.split() for line in lines if line.strip()), self._first[1]):
                hex, name = Hex(MAIN, column, row), names.get(fields[0], UNMAPPED)
                self._bounds.add(hex)
                if fields[3:4] == ["1"] and name != UNMAPPED:  # players would see it from the next hex
                    self._reading.entries.append(
                        ImportedEntry(hex, texts=(ImportedText(name, label="GM-only terrain"),))
                    )
                    name = ""
                self._reading.terrain[hex] = name
        if not self._reading.terrain:
            raise InputError(f"this map has no hexes ({_AGAIN})")
        for extra in self._root.iterfind("extraTerrain//terrainAndLocation"):
            x, y = (float(part) + 150 for part in extra.get("location", "").split(","))  # from its corner
            text = ImportedText(extra.get("name", "").rpartition("/")[2], label="On another layer")
            self._reading.entries.append(ImportedEntry(self._hex_at(x, y), texts=(text,)))

    def _hex_at(self, x: float, y: float) -> Hex:
        _, column, row = hex_at(x, y, self._layout.pointed)
        return Hex(MAIN, column + self._first[0], row + self._first[1])

    def _hex_of(self, point: Element) -> Hex:
        return self._hex_at(float(point.get("x", "")), float(point.get("y", "")))

    def _is_on_this_level(self, level: str | None) -> bool:
        return level in (None, "null", self._tiles.get("viewLevel"))

    def _place(
        self, location: Element | None, name: str, texts: tuple[ImportedText, ...], kind: str = ""
    ) -> None:
        if not name and not any(text.words for text in texts):
            return
        if location is not None and self._is_on_this_level(location.get("viewLevel")):
            self._reading.entries.append(ImportedEntry(self._hex_of(location), 0, name, texts, kind=kind))
        else:
            words = [name, *(part for text in texts if text.words for part in (text.label, text.words))]
            self._reading.strays.append(Stray(0, "on another level", " | ".join(filter(None, words))))

    def _read_shape(self, shape: Element) -> None:
        tags, points = shape.get("tags", ""), list(dict.fromkeys(map(self._hex_of, shape.iterfind("p"))))
        kind = path_kind(f"{tags} {shape.get('strokeTexture', '')}")
        if not self._is_on_this_level(shape.get("currentShapeViewLevel")):
            reason = "on another level"
        elif kind is None or shape.get("type") != "Path":
            reason = "a shape that is not tagged as a river, road or trail"
        elif shape.get("isGMOnly") == "true":
            reason = "a GM-only path, which players would see on the map"
        elif any(map(self._bounds.is_far_from, points)):
            raise InputError(too_wide(f"a {kind}"))
        else:
            self._reading.runs.append(Run(kind, self._layout.through(points, self._reading.terrain)))
            return
        self._reading.strays.append(
            Stray(0, reason, " ".join([tags or "shape", *(hex.number for hex in points)]))
        )


def _label(element: Element | None) -> str:
    return "" if element is None else bare_name("".join(element.itertext()).replace("\\n", " "))
