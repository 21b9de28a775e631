"""printed.txt, which records the booklet that is on paper: a line for each entry, with its fingerprint."""

from contextlib import suppress

from msgspec import Struct

from hexkit.core.decoding import decode
from hexkit.core.problems import InputError, Problems, Where
from hexkit.core.regex import regex

PRINTED_FILE = "printed.txt"
_FIRST_LINE = "# hexkit printed"
_HEADER = f"{_FIRST_LINE}: the booklet that is on paper. The pack carries each entry that differs from it."
_SESSION = regex(r"session\s+([0-9]{1,9})")
_ENTRY = regex(r"([0-9a-f]{10})\s+([a-z]+)\s+(.+)")

EntryName = tuple[str, str]  # its kind, and its name within the kind


class Printed(Struct, frozen=True):
    session: int  # that was to come
    fingerprints: dict[EntryName, str]


def is_record(data: bytes) -> bool:
    """A GM may have a file of their own by that name."""
    with suppress(InputError):
        return bool(data) and _FIRST_LINE in decode(data)
    return False


def read_printed(data: bytes, problems: Problems) -> Printed | None:
    if not is_record(data):
        return None
    session, fingerprints, unread = 1, {}, []
    for number, line in enumerate(map(str.strip, decode(data).split("\n")), 1):
        if found := _ENTRY.fullmatch(line):
            fingerprints[found[2], found[3]] = found[1]
        elif found := _SESSION.fullmatch(line):
            session = int(found[1])
        elif line and not line.startswith("#"):
            unread.append(number)
    if unread:
        fix = 'print the booklet and run "hexkit printed" again, or delete the line'
        message = f"this line cannot be read, so the pack may carry more than it need ({fix})"
        problems.warn(Where(PRINTED_FILE, line=unread[0]), message)
    return Printed(session, fingerprints)


def printed_text(printed: Printed) -> str:
    entries = (f"{fingerprint} {kind} {name}" for (kind, name), fingerprint in printed.fingerprints.items())
    return "\n".join([_HEADER, f"session {printed.session}", *entries, ""])
