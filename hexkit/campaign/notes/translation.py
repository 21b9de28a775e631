"""Turns a note's text into the Markdown of the campaign's own files, in which no link depends on a vault."""

import re
from collections.abc import Mapping
from itertools import groupby
from urllib.parse import quote

from hexkit.campaign.notes.note import Note, number_and_name
from hexkit.campaign.notes.vault import Vault
from hexkit.core import limits
from hexkit.core.markdown.callouts import rows_and_code, split_callouts
from hexkit.core.markdown.comments import Passage, quote_marks
from hexkit.core.markdown.links import Link, is_picture, rewrite
from hexkit.core.markdown.parser import VERBATIM, literal
from hexkit.core.names import fold, heading_slug
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex

# Fenced blocks that a plug-in would run. Their source is of no use on paper, and may name secrets.
_PLUG_INS = ("dataview", "dataviewjs", "query", "base", "tasks", "button", "leaflet", "meta-bind")
_OBSIDIAN_MARKS = regex(
    VERBATIM
    + r"|(?<!\S)\^[a-zA-Z0-9-]++[ \t]*+$"  # a block's id
    + r"|==(?P<highlight>[^\s=][^=\n]*+)=="
    + r"|\[\^(?P<footnote>[^\s\[\]]++)\]:?"
    + r"|(?P<space><br ?/?>)",
    re.MULTILINE,
)
_ANY_OBSIDIAN_MARK = regex(r"```|`dice|~~~|\^|==|<br")
# Obsidian shows every line end. One before a small letter is only where a line was wrapped.
_SHOWN_LINE_END = regex(r"(?<=[^\s>])[ \t]*+\n(?=[ \t>]*+[^\sa-zà-ÿ])")
_DICE_ROLLER = regex(r"`dice(?:[+-]|-mod)?: *((?:\[\[[^\]]*\]\]|[^`|\\])+)[^`]*`")
_HEADING = regex(r"(#{1,6})[ \t]+(.*)")
_EMBEDDED_LINE = "\0"  # a line end that is not the note's own; no file's text holds one
_MOST_NESTED = 4


class Translator:
    def __init__(
        self, notes: Mapping[str, Note], targets: Mapping[str, str], vault: Vault, problems: Problems
    ) -> None:
        """`notes` and `targets` are by file. A target is what a link in the campaign would call the note."""
        self._notes, self._targets, self._vault, self._problems = notes, targets, vault, problems
        last_first = [*notes.values()][::-1]
        self._by_name = {fold(name): note for note in last_first for name in note.aliases}
        self._by_name |= {fold(note.name): note for note in last_first if note.name}
        self._bytes_left = limits.INPUT_BYTES  # for embedded text, which could otherwise multiply without end

    def translate(self, passage: Passage, within: tuple[Note, ...], for_players: bool) -> Passage:
        """`within` ends with the note that the passage is from, after any that embed it."""
        text = passage.text
        if _ANY_OBSIDIAN_MARK.search(text):
            text = _OBSIDIAN_MARKS.sub(_plain_markdown, text)

        def translated(link: Link) -> str:
            # Line ends inside a link are kept, so that later lines keep their numbers.
            new = self._link(link, Passage(text, passage.lines), within, for_players)
            return new + "\n" * (text.count("\n", link.start, link.end) - new.count("\n"))

        lines = _SHOWN_LINE_END.sub("  \n", rewrite(text, translated, within[-1].body.text))
        if _EMBEDDED_LINE not in lines:
            return _trimmed(Passage(lines, passage.lines))
        rows = zip(passage.lines, lines.split("\n"), strict=False)
        return _trimmed(Passage.of((n, part) for n, row in rows for part in row.split(_EMBEDDED_LINE)))

    def _link(self, link: Link, passage: Passage, within: tuple[Note, ...], for_players: bool) -> str:
        source, text = within[-1], passage.text
        if link.kind == "picture":
            path = self._vault.find(link.target, source.file)
            if path is None or not is_picture(path):
                line = passage.source_line(text.count("\n", 0, link.start) + 1)
                message = f'the picture "{link.target[:80]}" is left out (put it in key/ or pictures/)'
                self._problems.warn(Where(source.file, line=line), message)
                return literal(link.label)
            size = f"|{link.width}" if link.width else ""
            return f"![{literal(link.label)}{size}]({quote(path)})"
        name, _, part = (each.strip() for each in link.target.partition("#"))
        file = self._vault.find(name, source.file) if name else source.file
        note = self._notes.get(file) if file else self._by_name.get(fold(name))
        if note is None:
            if link.kind == "path":
                return link.label
            if file:  # a PDF or the like, which a kit cannot show
                return "" if for_players and not link.label else link.label or literal(name)
            return text[link.start : link.end].removeprefix("!")  # the campaign may have it
        if link.kind == "embed":
            before = text[text.rfind("\n", 0, link.start) + 1 : link.start]
            if not before.lstrip(" >").startswith("|") and (
                embedded := self._embedded(note, part, within, for_players)
            ):
                rows = ["", "", *embedded.split("\n"), "", ""]
                return (_EMBEDDED_LINE + quote_marks(before)).join(rows)
        in_file_name = number_and_name(note.stem)[1]
        # The players read what was typed: the title inside a note is the GM's until they find the place.
        words = (in_file_name or note.stem) if for_players else note.name or note.hex
        words = words if file else name
        target = self._targets[note.file]
        if part and not part.startswith("^") and not for_players:
            words = f"{words} › {part}" if name else part
            target += f"#{heading_slug(part.rpartition('#')[2])}"
        label = re.sub(r"[\[\]]", "", link.label or words)
        true_names = (*note.aliases, *((note.stem, in_file_name) if in_file_name else ()))
        if for_players and note.values("alias") and fold(label) in map(fold, true_names):
            label = note.name  # as much a true name as this one, for which the alias stands in
        return f"[[{target}|{label}]]"

    def _embedded(self, note: Note, part: str, within: tuple[Note, ...], for_players: bool) -> str:
        """Empty where a link must do instead."""
        # What a place tells the players is theirs only once they have found it.
        if (for_players and self._targets[note.file] != note.file) or len(within) > _MOST_NESTED:
            return ""
        if self._bytes_left < 0 or (not part and any(each is note for each in within)):
            return ""
        self._bytes_left -= len(note.body.text) + 1000
        if self._bytes_left < 0:
            message = "embedded notes are past the limit of input, so the rest are links (embed fewer)"
            self._problems.warn(Where(within[0].file), message)
        passage = _part_of(note.body, part) if part else note.body
        if for_players:
            passage = split_callouts(passage).players
        return self.translate(passage, (*within, note), for_players).text


def _plain_markdown(mark: re.Match[str]) -> str:
    if roll := _DICE_ROLLER.fullmatch(mark[0]):
        return roll[1]
    if mark["footnote"]:
        return rf"\[{mark['footnote']}\]"
    if mark["verbatim"]:
        is_query = (mark["language"] or "").strip().casefold() in _PLUG_INS
        return "\n".join(map(quote_marks, mark[0].split("\n"))) if is_query else mark[0]
    if mark["highlight"]:
        return f"**{mark['highlight']}**"
    return " " if mark["space"] else ""


def _part_of(body: Passage, part: str) -> Passage:
    """The block with the id `^part`, or the section under that heading."""
    if part.startswith("^"):
        runs = groupby(body.rows(), key=lambda row: bool(row[1].strip() and not _HEADING.match(row[1])))
        blocks = [list(rows) for filled, rows in runs if filled]
        for index, block in enumerate(blocks):
            if any(line.split()[-1] == part for _, line in block):
                return Passage.of(blocks[index - 1] if block[0][1].strip() == part else block)
        return Passage.of([])
    wanted, level, section = heading_slug(part.rpartition("#")[2]), 0, []
    for number, line, in_code in rows_and_code(body):
        if not in_code and (heading := _HEADING.match(line)):
            if len(heading[1]) <= level:
                break
            if not level and heading_slug(heading[2]) == wanted:
                level = len(heading[1])
        if level:
            section.append((number, line))
    return Passage.of(section)


def _trimmed(passage: Passage) -> Passage:
    text = passage.text.lstrip("\n")
    return Passage(text.rstrip(), passage.lines[len(passage.text) - len(text) :])
