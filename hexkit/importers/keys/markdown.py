"""Reads a hex key in Markdown or plain text. All that is about no one hex is the introduction."""

import re
from collections import Counter

from msgspec.structs import replace

from hexkit.campaign.table_reading.cells import Line, split_pipe_tables
from hexkit.campaign.table_reading.markdown import MarkdownSection, sections
from hexkit.core.markdown.front_matter import front_matter_of, without_front_matter
from hexkit.core.names import fold, listing
from hexkit.importers.keys.hex_labels import SEVERAL, Numbering, shared_out
from hexkit.importers.keys.rows import read_rows
from hexkit.importers.markup import bare_name
from hexkit.importers.reading import FileReading, ImportedEntry, ImportedText, NoHexes, Stray
from hexkit.importers.vocabulary import ends_in_terrain, is_kind_of_land, only_describes

_NUMBER = r"[0-9]{6}|[0-9]{4}|[0-9]{2,3}\.[0-9]{2,3}"
_ANY_NUMBER = r"[0-9]{3,6}|-?[0-9]{1,3}[.,] ?-?[0-9]{1,3}|[A-Z]{1,2}[0-9]{1,3}"
_HEX = (
    rf"(?:(?i:hex(?:es)?)\s*[#:]?\s*[(\[]*({SEVERAL.pattern}|{_ANY_NUMBER})"
    rf"|[#(\[]*({SEVERAL.pattern}|{_NUMBER}|[A-Z][0-9]{{2}}))(?![\w%]|[.,][0-9])[)\]]*"
)
_OPENING = re.compile(rf"{_HEX}[\s:.,|–—-]*")
_CLOSING = re.compile(rf"[\s:,–—-]+(?=[(\[]|(?i:hex))[(\[]?{_HEX}$")
_LINE = re.compile(rf"(?:[-*+]\s+)?(\*\*|__)?{_HEX}[\s:.,|–—-]*")
_A_NUMBER = re.compile(r"(?:[-*+] )?[1-9][0-9]{3} [a-z]")  # such as `1200 gp`
_TERRAIN_LINE = re.compile(r"[-*+_\s]{0,9}(?:terrain|biome)[*_]*:[*_\s]*(.+)", re.I)


def read_markdown_key(file: str, text: str, markdown: bool = True) -> FileReading:
    reading = FileReading(file, "a hex key")
    if front := front_matter_of(text):
        reading.strays.append(Stray(1, "front matter", front.strip("-\n")))
    found = sections(without_front_matter(text))
    headings = [_split_heading(section) for section in found]
    levels = _hex_levels(found, headings)
    index = 0
    while index < len(found):
        section, (label, title) = found[index], headings[index]
        index += 1
        if not label or section.level not in levels:
            _read_other(reading, section, markdown, has_entries=bool(levels))
            continue
        lines = list(section.lines)
        while (
            index < len(found)
            and found[index].level > min(section.level, 6)
            and not (headings[index][0] and found[index].level in levels)
        ):
            lines += [found[index].heading, *found[index].lines]
            index += 1
        _add(reading, label, title, section.heading.number, [line.text for line in lines], markdown)
    if not reading.entries and not reading.terrain:
        raise NoHexes(
            'no hexes were found (use headings such as "## 0304 Name", a table with a Hex column, '
            'or a Text Mapper line such as "0304 forest")'
        )
    _tell_names_from_terrain(reading)
    return reading


def _tell_names_from_terrain(reading: FileReading) -> None:
    """`Whispering Woods` may be either. Over several hexes it is terrain, as places do not share a name."""
    unsure = {
        at: entry
        for at, entry in enumerate(reading.entries)
        if not entry.terrain and ends_in_terrain(entry.name)
    }
    uses = Counter(fold(entry.name) for entry in unsure.values())
    places = []
    for at, entry in unsure.items():
        if uses[fold(entry.name)] > 1 or entry.name.islower():
            reading.entries[at] = replace(entry, name="", terrain=entry.name)
        else:
            places.append(f'"{entry.name}"')
    if places:
        reading.guesses.append(
            f'Read as places, not terrain: {listing(places, most=8)}. A line "Terrain: ..." settles it.'
        )


def _split_heading(section: MarkdownSection) -> tuple[str, str]:
    """The hex in a heading, if any, and its other words."""
    title = bare_name(section.titles[0][:300], markdown=True) if section.titles else ""
    if match := _OPENING.match(title) or _CLOSING.search(title):
        return match[1] or match[2], (title[: match.start()] + title[match.end() :]).strip()
    return "", title


def _hex_levels(found: list[MarkdownSection], headings: list[tuple[str, str]]) -> set[int]:
    """A lone `## 2024 notes` is no hex."""
    votes: Counter[int] = Counter()
    for section, (label, _) in zip(found, headings, strict=True):
        if label:
            votes[section.level] += 2 if label[0] == "0" or "hex" in section.titles[0].lower() else 1
    return {level for level, count in votes.items() if count > 1}


def _read_other(reading: FileReading, section: MarkdownSection, markdown: bool, has_entries: bool) -> None:
    """Takes out tables with a Hex column, and lines that open with a hex."""
    taken: set[int] = set()
    for records in split_pipe_tables(section.lines)[0]:
        if read_rows(reading, records, markdown=True):
            taken.update(range(records[0].line, records[-1].line + 1))
    rest: list[str] = []
    entries: list[tuple[re.Match[str], Line, list[str]]] = []
    for line in (line for line in section.lines if line.number not in taken):
        if not has_entries and (match := _LINE.match(line.text)) and not _A_NUMBER.match(line.text):
            entries.append((match, line, []))
        else:
            (entries[-1][2] if entries else rest).append(line.text)
    for match, line, below in entries:
        title, text = "", line.text[match.end() :]
        if match[1] and match[1] in text:  # **0304 Name.** Text
            title, _, text = text.partition(match[1])
        text = text.lstrip(" :.–—-")
        if not title and (bold := re.match(r"\*\*([^*]{1,60})\*\*[\s:.–—-]*", text)):
            title, text = bold[1], text[bold.end() :]
        if (
            not title
            and (first := re.match(r"([\w ]{1,30})(?:[.:]|$)\s*", text))
            and is_kind_of_land(first[1])
        ):
            title, text = first[1], text[first.end() :]
        _add(
            reading,
            match[2] or match[3],
            bare_name(title, True).rstrip(".:"),
            line.number,
            [text, *below],
            markdown,
        )
    body = "\n".join(rest).strip()
    if section.level:
        body = f"{'#' * min(section.level, 6)} {section.titles[0]}\n\n{body}"
    reading.introduction.append(ImportedText(body, markdown))


def _add(reading: FileReading, label: str, title: str, line: int, body: list[str], markdown: bool) -> None:
    """A title is terrain (`Coast`), a name, or both (`Owl Barrow (Forest)`)."""
    terrain = ""
    for text in body:
        if match := _TERRAIN_LINE.fullmatch(text.strip()):
            terrain, body = bare_name(match[1], markdown), [other for other in body if other is not text]
            break
    parts = [part.strip() for part in re.split(r"\s[-–—|]\s|[:(\[]|[)\]]$", title) if part.strip()]
    lands = [part for part in parts if is_kind_of_land(part)]
    if lands and (not terrain or len(parts) == 1):
        about = [part for part in parts if part not in lands and (only_describes(part) or part.islower())]
        title = ": ".join(part for part in parts if part not in (*lands, *about))
        terrain = ", ".join(dict.fromkeys(filter(None, (terrain, *lands, *about))))
    hex = Numbering().read(label)
    assert hex, "every label that the patterns find can be read"
    texts = (ImportedText("\n".join(body), markdown),)
    reading.entries += shared_out(
        ImportedEntry(hex, line, title, texts, terrain, typed=label, is_row=True), label
    )
