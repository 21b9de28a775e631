"""A campaign's files as bytes. With pictures.py, this is all the reading that a build does."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from hexkit.campaign.printed import PRINTED_FILE
from hexkit.core import limits
from hexkit.core.decoding import decode
from hexkit.core.problems import InputError, refusal
from hexkit.core.regex import regex

CAMPAIGN_FILE = "campaign.toml"
NOTE_SUFFIXES = (".md", ".markdown")
# The suffixes that are read in each sub-folder; None for any.
SOURCE_FOLDERS: dict[str, tuple[str, ...] | None] = {
    "maps": (".toml",),
    "key": (".toml", *NOTE_SUFFIXES),
    "tables": (".txt", ".md", ".csv", ".tsv", ".json"),
    "sessions": (".toml",),
    "templates": None,
}
# What editors and file managers leave about.
_LITTER = regex(r"\..*|~\$.*|#.*#|.*(?:~|\.bak|\.swp|\.tmp)|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_TEMPLATE = regex(r"/(?:[^/]*[^a-z/])?template[sr]?(?:/|\.md$)|\.excalidraw\.md$", re.IGNORECASE)
_OWN_RULES = regex(rb"""rules\W{0,20}=\s{0,20}["']+([^"'\n]{1,200})""")
_TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}


class Folder(Struct, frozen=True):
    root: Path
    files: dict[str, bytes]  # by path from the root, the campaign file first
    skipped: tuple[str, ...] = ()  # files in the source folders that are of a kind that is not read
    pictures: tuple[str, ...] = ()  # the files under pictures/, which a note may show by name alone
    printed: bytes = b""  # the record of the booklet on paper

    @property
    def campaign_file(self) -> str:
        return next(iter(self.files))

    def under(self, folder: str) -> list[str]:
        return [name for name in self.files if name.casefold().startswith(f"{folder}/")]


def read_folder(path: Path) -> Folder:
    """`path` is the folder or its campaign file."""
    campaign_file = _find_campaign_file(path)
    root = campaign_file.parent.resolve()
    sources, skipped, pictures = [campaign_file.name], list[str](), list[str]()
    for folder in sorted(each for each in root.iterdir() if each.is_dir()):
        if folder.name.casefold() == "pictures":
            pictures += files_in(folder)
        elif folder.name.casefold() in SOURCE_FOLDERS:
            suffixes = SOURCE_FOLDERS[folder.name.casefold()]
            for file in without_templates(files_in(folder), folder):
                if suffixes is None:
                    _require_inside(file, root)
                set_aside = file.endswith("/") or file.rpartition("/")[2].startswith(("#", "~"))
                set_aside |= is_draft_session(file)
                is_read = not set_aside and (suffixes is None or file.casefold().endswith(suffixes))
                (sources if is_read else skipped).append(file)
    sources += (file for file in _own_rules(campaign_file, root) if file not in sources)
    # Plain strings, as pathlib would double the time that a vault of notes takes.
    sizes = {file: os.path.getsize(f"{root}/{file}") for file in sources}  # noqa: PTH202
    if sum(sizes.values()) > limits.INPUT_BYTES:
        raise refusal(_as_text(max(sources, key=sizes.__getitem__)), 0, too_much_input())
    files = {}
    for file in sources:
        with open(f"{root}/{file}", "rb", buffering=0) as stream:  # noqa: PTH123
            files[_as_text(file)] = stream.read()
    record = root / PRINTED_FILE
    printed = record.read_bytes() if record.is_file() and record.stat().st_size <= limits.INPUT_BYTES else b""
    return Folder(root, files, tuple(map(_as_text, skipped)), tuple(map(_as_text, pictures)), printed)


def _own_rules(campaign_file: Path, root: Path) -> Iterator[str]:
    """The files that `rules` may name. They are read with the rest, before any file is parsed."""
    with campaign_file.open("rb") as stream:
        text = stream.read(limits.INPUT_BYTES).replace(b"\0", b"")  # UTF-16 has those
    typed = (text[slice(*found.span(1))] for found in _OWN_RULES.finditer(text.lower()))
    for file in dict.fromkeys(rules_path(each.decode(errors="replace")) for each in typed):
        path = root / file
        if file and os.path.isfile(path) and path.resolve().is_relative_to(root):  # noqa: PTH113 (never raises)
            yield file


def rules_path(typed: str) -> str:
    """The path from the root, where `rules` names a file."""
    path = posixpath.normpath(typed.strip().replace("\\", "/"))
    return path if is_toml(path) else ""


def is_toml(file: str) -> bool:
    return file.casefold().endswith(".toml")


def is_note(file: str) -> bool:
    folded = file.casefold()
    return folded.startswith("key/") and folded.endswith(NOTE_SUFFIXES)


def is_draft_session(file: str) -> bool:
    """One in a folder under sessions/. To play it would publish what has not happened."""
    return file.casefold().startswith("sessions/") and file.count("/") > 1


def too_much_input() -> str:
    megabytes = limits.INPUT_BYTES // 10**6
    return f"the campaign is past the limit of {megabytes} MB of input (make this file smaller)"


def _find_campaign_file(path: Path) -> Path:
    if path.is_file():
        return path
    if not path.is_dir():
        raise InputError(
            f'there is no campaign at "{path}" (give its folder, or start one with "hexkit new")'
        )
    for file in sorted(path.iterdir()):
        if file.name.casefold() == CAMPAIGN_FILE and file.is_file():
            return file
    misnamed = sorted(path.glob("[Cc]ampaign.*"))
    fix = f'rename "{misnamed[0].name}"' if misnamed else 'start a campaign with "hexkit new"'
    raise InputError(f'there is no {CAMPAIGN_FILE} in "{path}" ({fix})')


def files_in(folder: Path, parent: str = "") -> Iterator[str]:
    """Paths from the campaign's folder, without litter. A link to a folder ends in a slash."""
    with os.scandir(folder) as listed:
        entries = sorted(listed, key=lambda entry: (entry.is_dir(), entry.name))
    here = f"{parent}{folder.name}/"
    for entry in entries:
        if _LITTER.fullmatch(entry.name):
            continue
        if entry.is_file():
            yield here + entry.name
        elif entry.is_dir():
            yield from [f"{here}{entry.name}/"] if entry.is_symlink() else files_in(Path(entry), here)


def without_templates(files: Iterable[str], folder: Path) -> Iterator[str]:
    """Passes over the notes in a folder that is named for templates, or that Obsidian keeps them in."""
    chosen = []
    for settings, key in _TEMPLATE_SETTINGS.items():
        with suppress(OSError, InputError, DecodeError, KeyError, TypeError, AttributeError):
            name = json.decode(decode((folder / settings).read_bytes()))[key].strip("/")
            chosen.append(f"{folder.name}/{name}/")
    for file in files:
        is_markdown = file.casefold().endswith(NOTE_SUFFIXES)
        if not (is_markdown and (file.startswith(tuple(chosen)) or _TEMPLATE.search(file))):
            yield file


def _require_inside(file: str, root: Path) -> None:
    # Templates are copied into the kit, so a shared campaign's links could publish any file on the disk.
    if not file.endswith("/") and not (root / file).resolve().is_relative_to(root):
        message = "this is a link to a file outside the campaign (copy the file in)"
        raise refusal(_as_text(file), 0, message)


def _as_text(file: str) -> str:
    """A name that is not UTF-8 could not be printed."""
    return file if file.isascii() else decode(os.fsencode(file))
