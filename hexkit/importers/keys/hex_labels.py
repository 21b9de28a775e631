"""Reads hex numbers as a key has them. What a spreadsheet did is judged by the whole column."""

import re
from collections.abc import Collection
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from hexkit.core.hexes import MAIN, Hex, Layout
from hexkit.importers.reading import ImportedEntry, ImportedText

_TRIMMED = re.compile(r"^(?:hex(?:agon)?\b|hex(?=[0-9]))?[\s#*_`'\"=(\[:]*|[\s*_`'\")\]:.]{1,9}$", re.I)
_PAIR = re.compile(r"(-?[0-9]{1,9})(\s*[.,/:;_x]\s*|[-–]| +)(-?[0-9]{1,9})")
SEVERAL = re.compile(r"[0-9]{4}(?:(?:\s?[-–,;/&+]\s?| and | )[0-9]{4})+(?![0-9])")
_ANNOTATED = re.compile(r"(?![1-9][0-9]{3} [a-z])[0-9]{4}[\s:.–—-]{0,4}(?=\(?[^\W\d_])")
_SIGNED = re.compile(r"(-?[0-9]{2})(-?[0-9]{2})")
_THOUSANDS = re.compile(r"([1-9])[,.'’\s]([0-9]{3})")
_LETTERED = re.compile(r"([A-Za-z]{1,2})[-. ]?([0-9]{1,3})")


class Numbering(Struct, frozen=True):
    """How one key writes its hexes."""

    decimal: bool = False  # `5.2` is what a spreadsheet left of `05.20`
    wide: bool = False  # `3104` is what it left of `003104`
    grouped: bool = False  # `1,203` is what it made of `1203`

    def read(self, cell: str) -> Hex | None:
        text = trimmed(cell)
        if SEVERAL.match(text) or annotation(cell):
            text = text[:4]
        if match := re.fullmatch(r"([0-9]{1,6})|([0-9]{3,6})[.,]00?", text):
            digits = match[1] or match[2]
            if self.decimal and len(digits) < 3:
                return Hex(MAIN, int(digits), 0)
            three = len(digits) > 4 or (self.wide and digits[0] != "0" and len(digits) == 4)
            return Hex(MAIN, *divmod(int(digits), 1000 if three else 100))
        if text.startswith("-") and (match := _SIGNED.fullmatch(text)):
            return Hex(MAIN, int(match[1]), int(match[2]))
        if self.grouped and (match := _THOUSANDS.fullmatch(text)):
            return Hex(MAIN, *divmod(int(match[1] + match[2]), 100))
        if match := _PAIR.fullmatch(text):
            row = match[3].ljust(2, "0") if self.decimal and match[2] in ".," else match[3]
            return Hex(MAIN, int(match[1]), int(row))
        if match := _LETTERED.fullmatch(text):
            return Hex(MAIN, lettered_column(match[1]), int(match[2]))
        return None


def trimmed(cell: str) -> str:
    cell = re.sub(r"\]\([^()]*\)$", "", cell[:300])  # a Markdown link
    return _TRIMMED.sub("", normalize("NFKC", cell[:40]).strip().replace("−", "-"))


def lettered_column(letters: str) -> int:
    """A is 1, and AA is 27."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def signed_numbers(text: str) -> list[int]:
    """Those in `(2, −1)` or `q2 r-1`, without the `.0` that a spreadsheet adds."""
    plain = re.sub(r"\.0+\b", "", re.sub("[−–]", "-", normalize("NFKC", text[:100])))
    return [int(number) for number in re.findall("-?[0-9]{1,9}", plain)]


def annotation(cell: str) -> str:
    """What follows the number in `0304a`, `0304 (north)` or `0304 Owl Barrow`."""
    match = _ANNOTATED.match(cell.strip())
    return cell.strip()[match.end() :] if match and not SEVERAL.match(cell.strip()) else ""


def shared_out(entry: ImportedEntry, label: str) -> list[ImportedEntry]:
    """An entry for `0102, 0103` stands in the first hex, and the others point to it."""
    several = SEVERAL.search(label)
    if several is None:
        return [entry]
    first, *others = re.findall("[0-9]{4}", several[0])
    pointer = ImportedText(f"[[{first}]]", label="See")
    return [
        replace(entry, texts=(*entry.texts, ImportedText(several[0], label="Hexes"))),
        *(
            ImportedEntry(Hex(MAIN, int(n[:2]), int(n[2:])), entry.line, "", (pointer,), entry.terrain)
            for n in others
        ),
    ]


def is_plainly_hex(cell: str) -> bool:
    """Small numbers and dice are as likely to be anything else."""
    text = trimmed(cell)
    return bool(
        re.fullmatch(
            r"[0-9]{3,6}(?:\.0)?|-?[0-9]{1,3}[.,] ?-?[0-9]{1,3}|[A-Z]{1,2}[0-9]{1,3}|[0-9]{2}-[0-9]{2}", text
        )
    )


def numbering_of(cells: Collection[str]) -> Numbering:
    texts = [trimmed(cell) for cell in cells]
    return Numbering(
        decimal=any(re.fullmatch(r"[0-9]{1,2}[.,]0[1-9]", text) for text in texts) or _lost_zeros(texts),
        wide=any(re.fullmatch(r"[1-9][0-9]{4}", text) for text in texts)
        and not any(re.fullmatch(r"[1-9][0-9]{2}", text) for text in texts),
        grouped=all(_THOUSANDS.fullmatch(text) for text in texts if _PAIR.fullmatch(text)),
    )


def _lost_zeros(texts: list[str]) -> bool:
    """With no row below 10 to show it: `5.19, 5.2, 5.21` has no `5.20`, and its short rows fit as tens."""
    rows = [match[1] for text in texts if (match := re.fullmatch(r"[0-9]{1,2}\.([0-9]{1,2})", text))]
    short, full = ([int(row) for row in rows if len(row) == size] for size in (1, 2))
    return (
        bool(short and full)
        and all(row % 10 for row in full)
        and all(min(full) - 10 < 10 * row < max(full) + 10 for row in short)
    )


def doubled_layout(hexes: Collection[Hex], lettered: bool) -> Layout | None:
    """Where rows go up in twos (A02, A04; B03, B05), how the hexes tile once each row is halved."""
    parities = {(hex.column + hex.row) % 2 for hex in hexes}
    stepped = any(hex._replace(row=hex.row + 2) in hexes for hex in hexes)
    both_columns = len({hex.column % 2 for hex in hexes}) == 2
    if len(parities) == 1 and stepped and both_columns and len(hexes) >= (4 if lettered else 12):
        return Layout(odd_shifted=parities == {0})
    return None
