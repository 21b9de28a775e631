"""Bytes to text, for every file that a user saves."""

import re

from hexkit.core.problems import InputError
from hexkit.core.regex import regex

_NOT_UTF_8 = regex("[\udc80-\udcff]")
_NOT_ASCII = regex("[^\x00-\x7f]")
_CYRILLIC_WORD = regex(rb"[\xc0-\xff]{3,}")  # in Windows-1251; accented letters do not come in threes
_FORBIDDEN_IN_XML = map(chr, [*range(9), *range(0x0E, 0x20), 0x7F, 0xFFFE, 0xFFFF])
_STAND_INS = dict.fromkeys(["\r\n", "\r", "\x0b", "\x0c"], "\n") | dict.fromkeys(_FORBIDDEN_IN_XML, "")


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` line ends and no byte-order mark or control characters."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
        strays = len(_NOT_UTF_8.findall(text))
        is_mostly_utf_8 = 2 * strays <= len(_NOT_ASCII.findall(text))
        text = _NOT_UTF_8.sub(_as_pasted, text) if is_mostly_utf_8 else _from_windows(data, strays)
    return printable(text.removeprefix("\ufeff"))


def _as_pasted(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")


def _from_windows(data: bytes, strays: int) -> str:
    from charset_normalizer import from_bytes

    # Left to choose a code page, the library misreads short files and those that are mostly English.
    page = "cp1251" if 2 * sum(map(len, _CYRILLIC_WORD.findall(data))) > strays else "cp1252"
    readings = from_bytes(
        data, cp_isolation=["utf_16", "utf_32", page], threshold=100, preemptive_behaviour=False
    )
    if (best := readings.best()) is None:
        raise InputError("this is not a text file (save it as UTF-8 text)")
    return str(best)


def printable(text: str) -> str:
    for character, stand_in in _STAND_INS.items():  # many times quicker than one pattern
        if character in text:
            text = text.replace(character, stand_in)
    return text
