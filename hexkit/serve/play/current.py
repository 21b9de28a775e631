"""The session that is being played, as the campaign's files have it at this moment."""

import threading
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from hexkit.campaign.folder import Folder, read_folder
from hexkit.campaign.model import Session
from hexkit.campaign.reading.campaign import load_campaign
from hexkit.campaign.schema.files import SessionFile
from hexkit.campaign.toml.files import read_toml
from hexkit.campaign.writing.editor import TomlEditor
from hexkit.core.hexes import Hex, parse_hex
from hexkit.core.problems import InputError, InvalidInput, Problems, Where
from hexkit.play.game import played
from hexkit.play.marks import IN_PLAY, is_in_play
from hexkit.play.prerolls import DrawnDeck, draw_decks
from hexkit.play.sitting import Sitting
from hexkit.play.words import words_of
from hexkit.serve.workbench.state import Workbench
from hexkit.views.gm.refs import GmRefs
from hexkit.views.gm.session_file import session_file, session_path
from hexkit.world.words import Word

_latest: WeakKeyDictionary[Workbench, "Current"] = WeakKeyDictionary()
_opening = threading.Lock()  # a page asks several things at once, and each needs the same work done


class Opening:
    """The campaign as the session began. Loading is most of a step's work, so a step does not repeat it."""

    def __init__(self, folder: Folder, party: str | None) -> None:
        self.folder, self.problems = folder, Problems()
        self.campaign, self.geography = load_campaign(folder, self.problems)
        sessions = self.campaign.sessions
        last = next((each for each in reversed(sessions) if each.played), None)
        self.number = number = 1 if last is None else last.number + (0 if is_in_play(last.log) else 1)
        self.previous = next(
            (each for each in reversed(sessions) if each.played and each.number < number), None
        )
        game = played(folder, self.campaign, self.geography.copy(), self.problems.copy(), number)
        blank = Session(number, Where(session_path(sessions, number)))
        session = next((each for each in sessions if each.number == number), blank)
        self.game = game.for_party(session.party or party)
        # The Stamina that it ended with, if it has been opened again, is not what it is played with.
        self.session = replace(session, party=self.game.world.party.name, stamina={})
        self.file, self.blank = session.where.file, session_file(self.game).encode()
        self.deck = cache(self._deck)

    def entry(self, folder: Folder, problems: Problems) -> SessionFile | None:
        return read_toml(self.file, folder.files.get(self.file, self.blank), SessionFile, problems)

    def holds_for(self, folder: Folder) -> bool:
        """Whether nothing has changed but the log of a session that has not ended."""
        old, new = (replace(each, files=each.files | {self.file: b""}) for each in (self.folder, folder))
        was, now = (self.entry(each, Problems()) for each in (self.folder, folder))
        if not (old == new and was and now and replace(was, log=now.log) == now):
            return False
        return is_in_play(now.log) or not replace(self.session, log=now.log).played

    def _deck(self, name: str, length: int) -> DrawnDeck | None:
        return draw_decks(self.game, length, name).get(name)


class Current:
    """Making one raises InvalidInput if the campaign has an error."""

    def __init__(self, opening: Opening, folder: Folder) -> None:
        self.opening, self.folder, problems = opening, folder, opening.problems.copy()
        self.entry = opening.entry(folder, problems) or SessionFile()
        self.log, self.sitting = self.entry.log, Sitting(opening.number, self.entry.log)
        earlier = (each for each in opening.campaign.sessions if each.number < opening.number)
        campaign = replace(opening.campaign, sessions=(*earlier, replace(opening.session, log=self.log)))
        self.game = played(folder, campaign, opening.geography.copy(), problems, sitting=self.sitting)
        self.group = next(iter(self.game.world.groups), None)  # the one that the log is about

    @cached_property
    def refs(self) -> GmRefs:
        return GmRefs(self.game.campaign, self.game.geography)

    @cached_property
    def words(self) -> dict[str, Word]:
        return words_of(self.game.rules)

    @property
    def has_begun(self) -> bool:
        return replace(self.opening.session, log=self.log).played

    def hex(self, typed: str) -> Hex:
        if (hex := parse_hex(typed)) is None or hex not in self.game.geography.cells:
            raise InputError(f"{typed[:40]} is not on the map")
        return hex

    def typed(self, hex: Hex) -> str:
        """As the log must have it, where a bare number is on the party's own map."""
        if self.group is None:
            return str(hex)
        return hex.as_typed_on(self.group.at.map)

    def with_values(self, values: Mapping[tuple[str, ...], Any], file: str = "") -> Folder:
        file = file or self.opening.file
        editor = TomlEditor(file, self.folder.files.get(file, self.opening.blank))
        if file == self.opening.file and self.opening.session.party and not self.entry.party.strip():
            editor.set(("party",), self.opening.session.party)
        for path, value in values.items():
            editor.set(path, value)
        return replace(self.folder, files=self.folder.files | {file: editor.to_bytes()})

    def with_lines(self, *lines: str) -> Folder:
        return self.with_values({("log",): in_play(self.log, *lines)})


def in_play(log: str, *lines: str) -> str:
    """The log with those lines at its end."""
    ended = log + "\n" if log and not log.endswith("\n") else log
    return ended + "".join(f"{line}\n" for line in (*(() if is_in_play(log) else (IN_PLAY,)), *lines))


def current(bench: Workbench, folder: Folder | None = None) -> Current:
    folder = folder or read_folder(bench.campaign)
    with _opening:
        last = _latest.get(bench)
        if last is None or last.folder != folder:
            holds = last and last.opening.holds_for(folder)
            opening = last.opening if last and holds else Opening(folder, bench.preview.request.party)
            last = _latest[bench] = Current(opening, folder)
        return last


def change(bench: Workbench, label: str, edit: Callable[[Current], Folder], run: str = "") -> Current:
    """Saves the files as `edit` leaves them, unless the campaign would then have an error."""
    after = []

    def files(folder: Folder) -> dict[str, bytes]:
        before = current(bench, folder)
        try:
            after.append(current(bench, new := edit(before)))
        except InvalidInput as error:
            raise InputError("\n".join(each.message for each in error.errors)) from None
        return {name: data for name, data in new.files.items() if data != folder.files.get(name)}

    bench.history.change(label, files, run)
    return after[-1]
