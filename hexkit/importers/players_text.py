"""Marks the column or heading that the GM names as the players' text. All other text stays the GM's."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexkit.core.decoding import decode
from hexkit.core.names import fold, unknown, words_in
from hexkit.core.problems import InputError
from hexkit.importers.reading import FileReading, ImportedEntry, ImportedText

_LIKELY = re.compile(
    r"read ?(?:aloud|out)|box(?:ed)? text|players?(?: .*)?|(?:for (?:the )?)players|public.*"
)
# A heading, a callout, or words in bold or before a colon that open a line.
_OPENING = re.compile(
    r" {0,3}(?:#{1,6} +(?P<heading>.*)"
    r"|> ?\[!(?P<callout>[^\]]{1,40})\][-+]?(?P<title>.*)"
    r"|(?:[-*+] +|> ?)?(?:(?P<mark>\*\*?|__?)(?P<bold>[^*_]{1,40})(?P=mark)[ :.–—-]*"
    r"|(?P<label>\w[^:.!?]{0,39}):(?: +|$))(?P<rest>.*))"
)
_RULE = re.compile(r" *(?:[-*_=] *){3,}")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.S)


def mark_players_text(readings: list[FileReading], names: Sequence[str]) -> None:
    """With no names, offers the option where a heading suggests it."""
    wanted = set(map(_plain, names))
    known: dict[str, str] = {}
    for reading in readings:
        found = {_plain(name): name for entry in reading.entries for name in _names(entry)}
        known |= found
        for plain, name in found.items():
            if plain not in wanted and _LIKELY.fullmatch(plain):
                reading.guesses.append(
                    f'"{name}" is GM text. To give it to the players, add --players "{name}".'
                )
        if wanted & found.keys():
            reading.entries = [_marked_entry(reading, entry, wanted) for entry in reading.entries]
    for name in names:
        if _plain(name) not in known:
            problem = unknown("column or heading", name, known.values(), "give one that holds text")
            raise InputError(f"--players: {problem}")


def _plain(name: str) -> str:
    return " ".join(words_in(fold(name).replace("'", "")))


def _names(entry: ImportedEntry) -> Iterator[str]:
    for text in entry.texts:
        yield from filter(None, (text.label, text.heading))
        lines = (line for line in text.words.split("\n") if not (entry.note and "[!players]" in line.lower()))
        yield from filter(None, (_opening(line)[0] for line in lines))


def _marked_entry(reading: FileReading, entry: ImportedEntry, wanted: set[str]) -> ImportedEntry:
    """In the copy of a note, the players' text becomes a callout."""
    if not entry.note:
        return replace(entry, texts=tuple(part for text in entry.texts for part in _marked(text, wanted)))
    body = entry.texts[0].words
    parts = _split_parts(body, wanted)
    if parts[1:]:
        front_matter = decode(reading.copies[entry.note]).removesuffix(body)
        blocks = (_callout(words) if for_players else words.strip("\n") for words, for_players in parts)
        reading.copies[entry.note] = (front_matter + "\n\n".join(filter(None, blocks)) + "\n").encode()
    return entry


def _callout(words: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in ("[!players]", *words.strip().split("\n")))


def _opening(line: str) -> tuple[str, str]:
    """The name of the part that the line opens, if any, and the part's first words."""
    match = _OPENING.fullmatch(line)
    if match is None:
        return "", line
    name = (
        match["heading"]
        or (match["title"] or "").strip()
        or match["callout"]
        or match["bold"]
        or match["label"]
    )
    return (name or "#").strip("*_:. ") or "#", match["rest"] or ""


def _marked(text: ImportedText, wanted: set[str]) -> Iterator[ImportedText]:
    is_column = bool({_plain(text.label), _plain(text.heading)} & wanted)
    for words, for_players in [(text.words, True)] if is_column else _split_parts(text.words, wanted):
        if for_players:
            yield ImportedText(_COMMENT.sub("", words), text.markdown, for_players=True)
            yield from (ImportedText(comment, text.markdown) for comment in _COMMENT.findall(words))
        else:
            yield replace(text, words=words)


def _split_parts(text: str, wanted: set[str]) -> list[tuple[str, bool]]:
    """Each stretch of the text, and whether it is the players'. In doubt, theirs ends early.

    It ends at the next heading, callout, label or rule; with its quote, if it is one; and with its
    paragraph or item, if it is not under a heading. It never starts in a comment or another callout.
    """
    parts: list[tuple[list[str], bool]] = [([], False)]
    opening, is_quoted = "", False
    in_callout = False
    blanked = _COMMENT.sub(lambda comment: "%\n" * comment[0].count("\n") + "%", text)
    for line, shown in zip(text.split("\n"), blanked.split("\n"), strict=True):
        name, rest = _opening(line)
        lines, for_players = parts[-1]
        is_guarded = shown.startswith("%") or (in_callout and line.lstrip().startswith(">"))
        in_callout = line.lstrip().startswith(">") and (in_callout or "[!" in line)
        if name and _plain(name) in wanted and not is_guarded:
            parts.append(([rest], True))
            opening, is_quoted = line.lstrip(), line.lstrip().startswith(">")
            continue
        if for_players and not any(lines) and line.strip():
            is_quoted = is_quoted or line.lstrip().startswith(">")
        bare = re.sub(r"^ *> ?", "", line) if for_players and is_quoted else line
        if not any(lines) and not (is_quoted and bare == line and opening.startswith(">")):
            goes_on = True
        elif is_quoted:
            goes_on = bare != line
        else:
            goes_on = opening.startswith("#") or line.lstrip()[:1].islower()  # a line that was wrapped
        if for_players and (name or _opening(bare)[0] or _RULE.fullmatch(bare) or not goes_on):
            parts.append(([line], False))
        else:
            lines.append(bare)
    return [("\n".join(lines), for_players) for lines, for_players in parts]
