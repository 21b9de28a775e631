"""Reads one note: its properties, its name, its hex and its text."""

import re
from typing import NamedTuple

from hexkit.campaign.notes.front_matter import BadFrontMatter, Property, read_front_matter
from hexkit.campaign.spellings import plain_key
from hexkit.core.markdown.comments import UNCLOSED, Passage, without_comments
from hexkit.core.problems import Problems, Where
from hexkit.core.regex import regex

_DATE = r"(?:19|20)[0-9]{2}[-_. ](?:[0-9]{1,2}|[WQ][0-9]{1,2})(?![0-9])|[0-9]{1,2}\.[0-9]{1,2}\.[0-9]"
_NUMBERED = regex(
    rf"(?!{_DATE})(?:hex[ _#-]*)?([0-9]{{6}}|[0-9]{{4}}|[0-9]{{2,3}}[.,][0-9]{{2,3}})"
    r"(?![^\W_])[\s_.:,–—-]*(.*)",
    re.IGNORECASE,
)
_TITLE = regex(r"\s*+#[ \t]++([^\n]*+)")
_TITLE_MARKS = regex(r"\[\[(?:[^\[\]|]*\|)?|[\[\]|*]|(?<!\S)_|_(?!\S)|\s#+\s*$")
_PLACED = regex(r"^\W?(?:hex|type)\W? *:", re.IGNORECASE | re.MULTILINE)


class Note(NamedTuple):
    file: str  # from the campaign's folder
    properties: dict[str, Property]
    name: str  # empty where the note is called only by its hex
    hex: str  # as typed, or empty
    body: Passage  # without its front matter, title and comments
    body_start: int  # where the front matter ends, in the note's text

    @property
    def stem(self) -> str:
        return stem_of(self.file)

    @property
    def where(self) -> Where:
        return Where(self.file, ("note",))

    def values(self, key: str) -> tuple[str, ...]:
        return self.properties[key].values if key in self.properties else ()

    @property
    def aliases(self) -> list[str]:
        values = self.values("aliases")
        return [name.strip() for name in values[0].split(",")] if len(values) == 1 else list(values)

    @property
    def is_template(self) -> bool:
        return "{{" in self.hex or "<%" in self.hex

    def line_of(self, where: Where) -> int:
        """Of the property that `where` ends in; else of the note's hex."""
        stated = self.properties.get(plain_key(str(where.keys[-1]))) or self.properties.get("hex")
        return stated.line if stated else 1


def stem_of(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def read_note(file: str, text: str, problems: Problems) -> Note:
    number, name = number_and_name(stem_of(file))
    try:
        properties, start = read_front_matter(text)
    except BadFrontMatter as error:
        # A place must not be built without its keys: one of them may be the alias that hides its name.
        report = problems.error if number or _PLACED.search(text) else problems.warn
        report(Where(file, line=error.line), str(error))
        properties, start = {}, 0
    body, unclosed = without_comments(text[start:], text.count("\n", 0, start) + 1)
    if unclosed:
        problems.warn(Where(file, line=unclosed), UNCLOSED)
    # One of several top headings is a section, and no title.
    if (title := _TITLE.match(body.text)) and "\n# " not in body.text[title.end() :]:
        name = number_and_name(_TITLE_MARKS.sub("", title[1]).strip())[1] or name
        body = Passage(body.text[title.end() :], body.lines[title[0].count("\n") :])
    if "hex" in properties:
        number = with_lost_zero(",".join(properties["hex"].values)) or number
    if "name" in properties:
        name = " ".join(properties["name"].values) or name
    return Note(file, properties, " ".join(name.split()), number, body, start)


def number_and_name(title: str) -> tuple[str, str]:
    match = _NUMBERED.match(title)
    return (match[1], match[2]) if match else ("", title)


def with_lost_zero(hex: str) -> str:
    """Obsidian saves a property of the type Number without its leading zero."""
    return f"0{hex}" if re.fullmatch("[0-9]{3}", hex) else hex
