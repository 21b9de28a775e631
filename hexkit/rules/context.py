"""What each part is given: the campaign, and a way to read and report on the values of the rules file."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from hexkit.campaign.geography import Geography
from hexkit.campaign.model import Campaign
from hexkit.core.problems import InputError, Keys, Problems, Where
from hexkit.core.regex import regex

T = TypeVar("T")

Number = Annotated[float | str, Meta(description='A number, or a fraction in quotes: 2, 1.5 or "2/3".')]
InSix = Annotated[int, Meta(ge=0, le=6, description="A chance in 6.")]
Text = Annotated[
    str, Meta(description="Markdown. {day.travel_hours} shows a key, and {weather? …} a clause.")
]

_LEAST, _MOST = Fraction(1, 100), 9999
_MIXED = regex(r"(?:([0-9]{1,4}) )?([0-9]{1,4}) ?[/⁄] ?([0-9]{1,4})")


class Context(Struct, frozen=True):
    campaign: Campaign
    geography: Geography  # replay changes it, so what is kept from it must `watch` it
    problems: Problems
    file: Where
    house: Mapping[Keys, Where]  # the keys of the file that the campaign's [house] has changed

    def where(self, keys: Keys) -> Where:
        for changed, place in self.house.items():
            if keys[: len(changed)] == changed:
                return place.at(*keys[len(changed) :])
        return self.file.at(*keys)

    def error(self, keys: Keys, message: str) -> None:
        self.problems.error(self.where(keys), message)

    def read(self, keys: Keys, reader: Callable[[Any], T], typed: object, stand_in: T) -> T:
        """What the reader makes of the value. If it raises InputError, that is reported."""
        try:
            return reader(typed)
        except InputError as error:
            self.error(keys, str(error))
            return stand_in

    def number(self, keys: Keys, typed: float | str) -> Fraction:
        return self.read(keys, read_fraction, typed, Fraction(1))


def read_fraction(typed: float | str) -> Fraction:
    """Reads `2`, `1.5`, `2/3`, `1 1/2` or `×1½`."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", str(typed))
    text = unicodedata.normalize("NFKC", spaced).strip().lstrip("×x* ").replace(",", ".")
    number = None
    with suppress(ValueError, ZeroDivisionError):
        if mixed := _MIXED.fullmatch(text):
            number = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
        elif re.fullmatch("-?[0-9.]{1,20}", text):
            number = Fraction(text)
    if number is None:
        raise InputError(f'cannot read the number "{str(typed)[:40]}" (write it like 2, 1.5 or "2/3")')
    if not _LEAST <= number <= _MOST:
        raise InputError(f"{text.removesuffix('.0')} is out of range (use 0.01 to {_MOST})")
    return number
