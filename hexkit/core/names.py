"""Matching names as people type them, and wording lists and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_STRAIGHT_QUOTES = str.maketrans("‘’‚′“”„″", "''''\"\"\"\"")
_VULGAR_FRACTIONS = {(1, 2): "½", (1, 3): "⅓", (2, 3): "⅔", (1, 4): "¼", (3, 4): "¾"}


@lru_cache(maxsize=1 << 12)
def fold(name: str) -> str:
    """The form in which names are compared: case, spacing and curly quotes do not count."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_STRAIGHT_QUOTES).casefold().split())


def words_in(text: str) -> list[str]:
    """Its runs of letters and digits in any script, folded."""
    return re.findall(r"[^\W_]+", fold(text))


def alphabetical(name: str) -> str:
    """The key by which names are listed: accents and a leading "The" do not count."""
    letters = unicodedata.normalize("NFKD", fold(name).removeprefix("the "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def slug(name: str) -> str:
    """A short ASCII form for ids and file names. It is never empty, and not always unique."""
    plain = unicodedata.normalize("NFKD", fold(name).replace("'", "")).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:40].strip("-") or "x"


def heading_slug(heading: str) -> str:
    """Its words in any script, by which a link finds it."""
    return "-".join(words_in(heading))


def unique_slugs(names: Iterable[str]) -> list[str]:
    """A slug for each name, with `--2`, `--3`... after those that would repeat."""
    uses: dict[str, int] = {}
    slugs = []
    for stem in map(slug, names):
        uses[stem] = uses.get(stem, 0) + 1
        slugs.append(stem if uses[stem] == 1 else f"{stem}--{uses[stem]}")
    return slugs


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_fold = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(word)[:100], by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def unknown(kind: str, word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The message for a name that matches nothing: the nearest choice, else `otherwise`, else the choices."""
    choices = list(choices)
    if nearest := closest(word, choices):
        hint = f'did you mean "{nearest}"?'
    elif otherwise or not choices:
        hint = otherwise or "the campaign has none"
    else:
        hint = f"use {listing(choices, 'or', most=25)}"
    return f'unknown {kind} "{word[:80]}" ({hint})'


def listing(words: Iterable[object], conjunction: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` words, `a, b and 7 more`."""
    texts = [str(word) for word in words]
    if most is not None and len(texts) > most:
        texts[most:] = [f"{len(texts) - most} more"]
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def half_up(value: Fraction) -> int:
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def duration(hours: Fraction | int) -> str:
    """`27 min`, `2 h` or `1 h 20 min`, to the nearest minute."""
    whole, minutes = divmod(half_up(Fraction(hours) * 60), 60)
    if whole and minutes:
        return f"{whole} h {minutes} min"
    return f"{whole} h" if whole else f"{minutes} min"


def percent(chance: Fraction) -> str:
    """To one decimal place. Only what is certain or impossible reads 100% or 0%."""
    tenths = half_up(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths // 10}.{tenths % 10}%"


def quantity(value: Fraction | int) -> str:
    """`12`, `1⅓` or `4.2`."""
    whole, part = divmod(Fraction(value), 1)
    if vulgar := _VULGAR_FRACTIONS.get((part.numerator, part.denominator)):
        return f"{whole or ''}{vulgar}"
    return f"{float(value):.2f}".rstrip("0").rstrip(".")
