"""One campaign under test, with the timings that several rows share, each taken once."""

import shutil
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from benchmarks.campaigns import edit_hex, write_campaign, write_session
from benchmarks.peers import PEERS
from benchmarks.timing import Timing, measure, megabytes_in

HEXKIT = (sys.executable, "-m", "hexkit")
SESSIONS = 10
# With 10,000 hexes WeasyPrint takes minutes, and MkDocs, which lists every page on every page, gigabytes.
_TOO_SLOW_AT_100 = ("WeasyPrint", "MkDocs")


class Bench:
    """`checkout` holds another version of hexkit to run, and `beside` one to compare with."""

    def __init__(
        self,
        root: Path,
        side: int,
        runs: int,
        sessions: int = SESSIONS,
        *,
        checkout: Path | None = None,
        beside: Path | None = None,
    ) -> None:
        self.root, self.side, self.runs, self.sessions = root, side, runs, sessions
        self.folder = root / f"{side}-{sessions}"
        self.campaign = write_campaign(self.folder / "campaign", side, sessions)
        self.kit = self.folder / "output" / "campaign"  # where `serve` builds it too
        self.other = Bench(root / "beside", side, runs, checkout=beside) if beside else None
        self.checkout = checkout
        self._peers: dict[str, Timing | str] = {}

    def time(self, *arguments: str | Path, before: Callable[[], object] = lambda: None) -> Timing:
        return measure([*HEXKIT, *arguments], self.runs, before, self.checkout)

    def time_into(self, name: str, *arguments: str | Path) -> Timing:
        """For a command whose last argument is a folder that it makes."""
        folder = self.folder / name
        return self.time(*arguments, folder, before=lambda: shutil.rmtree(folder, ignore_errors=True))

    def build(self, before: Callable[[], object] = lambda: None) -> Timing:
        return self.time("build", self.campaign, "-o", self.kit, before=before)

    def bring_up_to_date(self) -> None:
        measure([*HEXKIT, "build", self.campaign, "-o", self.kit], 1, cwd=self.checkout)

    def log_session(self) -> None:
        write_session(self.campaign, self.side, len(list(self.campaign.glob("sessions/*"))) + 1)

    def edit_hex(self) -> None:
        edit_hex(self.campaign, self.side, "Edited")

    @cached_property
    def cold_build(self) -> Timing:
        return self.build(lambda: shutil.rmtree(self.kit, ignore_errors=True))

    @cached_property
    def cold_site(self) -> Timing:
        return self.time_into("site", "build", self.campaign, "--only=site", "-o")

    @property
    def site(self) -> Path:
        """A kit with the sites and the print-ready HTML."""
        _ = self.cold_site
        return self.folder / "site"

    @property
    def site_megabytes(self) -> float:
        for_print = megabytes_in(self.site / "gm/booklet.html", self.site / "gm/session.html")
        return megabytes_in(self.site / "gm", self.site / "players") - for_print

    def peer(self, name: str) -> Timing | str:
        """Its timing, or why there is none."""
        if name not in self._peers:
            self._peers[name] = self._time_peer(name)
        return self._peers[name]

    def _time_peer(self, name: str) -> Timing | str:
        if self.side == 100 and name in _TOO_SLOW_AT_100:
            return "not run at this size"
        folder = self.folder / name
        command = PEERS[name](self.side, folder)
        if command is None:
            return "absent"
        return measure(command, self.runs, lambda: shutil.rmtree(folder / "site", ignore_errors=True))
