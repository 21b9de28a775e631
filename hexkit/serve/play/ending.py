"""Choosing whose session it is, ending it, and opening it again."""

import datetime
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from hexkit.campaign.folder import Folder
from hexkit.campaign.writing.merging import merge_texts
from hexkit.campaign.writing.new_toml import Inline
from hexkit.core.names import fold
from hexkit.core.problems import InputError
from hexkit.play.game import Game, open_game
from hexkit.play.journal import story
from hexkit.play.marks import IN_PLAY, LogMark
from hexkit.publish.news import news
from hexkit.render.jobs import Job
from hexkit.render.kit import players_outputs
from hexkit.render.site.drawings import draw
from hexkit.rules.position import Position, stamina_left
from hexkit.serve.play.current import Current, change, current, in_play
from hexkit.serve.workbench.state import Workbench
from hexkit.views.gm.session_file import session_file


class ChosenParty(Struct, frozen=True):
    name: str


class Writing(Struct, frozen=True):
    key: Literal["title", "players", "gm"]
    was: str
    text: str


class End(Struct, frozen=True):
    session: int
    date: datetime.date | None = None
    stamina: dict[str, int] = {}
    supplies: dict[str, int] = {}


def choose_party(bench: Workbench, asked: ChosenParty) -> None:
    def edit(now: Current) -> Folder:
        if now.has_begun:
            raise InputError(f"{now.opening.session.party} have begun this session (end it first)")
        game, file = now.opening.game.for_party(asked.name), now.opening.file
        if now.folder.files.get(file, now.opening.blank) == now.opening.blank:
            return replace(now.folder, files=now.folder.files | {file: session_file(game).encode()})
        return now.with_values({("party",): game.world.party.name})

    change(bench, f"play with {asked.name}", edit)


def closing(bench: Workbench) -> object:
    """What the GM is asked, and told, before the session is ended."""
    now = current(bench)
    world, entry = now.game.world, now.entry
    marked = {fold(each.subject) for each in now.sitting.marks.values() if each.kind == "stamina"}
    stated = {name: left for name, left in entry.stamina.items() if fold(name) not in marked}
    return {
        "story": story(world.played[-1].happenings, now.game.campaign.calendar),
        "texts": {"title": entry.title, "players": entry.players, "gm": entry.gm},
        "date": entry.date,
        "stamina": _stamina(now) | stated,
        "supplies": world.supplies,
    }


def newly_seen(bench: Workbench) -> list[str]:
    """How the session changes its audience's site."""
    now = current(bench)
    if not now.has_begun:
        return []
    audience = now.game.world.party.audience
    old, new = (dict(_pages(game, audience)) for game in (now.opening.game, open_game(now.folder)))
    changed = [path for path in old | new if _shows(old.get(path)) != _shows(new.get(path))]
    return news(*({path: _undrawn(jobs[path]) for path in changed if path in jobs} for jobs in (old, new)))


def write_text(bench: Workbench, asked: Writing) -> str:
    """Saves the recap as it is typed. It gives the text as saved, with any that an editor has added."""

    def edit(now: Current) -> Folder:
        text = merge_texts(asked.was, asked.text, getattr(now.entry, asked.key))
        if text is None:
            raise InputError(
                f"the same words have been changed in {now.opening.file} (copy yours, and reload)"
            )
        return now.with_values({(asked.key,): text, ("log",): in_play(now.log)})

    return str(getattr(change(bench, "write the recap", edit, run=f"recap {asked.key}").entry, asked.key))


def end(bench: Workbench, asked: End) -> None:
    def edit(now: Current) -> Folder:
        if asked.session != now.opening.number or not now.has_begun:
            raise InputError(
                f"session {now.opening.number} has no log or recap yet, so there is nothing to end"
            )
        values: dict[tuple[str, ...], Any] = {
            ("log",): "\n".join(line for line in now.log.split("\n") if line.strip() != IN_PLAY)
        }
        values |= {("date",): asked.date} if asked.date else {}
        full = _stamina(now, at_first=True) | now.entry.stamina
        for key, stated, was in (
            ("stamina", asked.stamina, full),
            ("supplies", asked.supplies, now.game.world.supplies),
        ):
            before = {fold(name): left for name, left in was.items()}
            if changed := {name: left for name, left in stated.items() if left != before.get(fold(name))}:
                values[key,] = Inline(getattr(now.entry, key) | changed)
        return now.with_values(values)

    change(bench, f"end session {asked.session}", edit)


def reopen(bench: Workbench) -> None:
    def edit(now: Current) -> Folder:
        if now.has_begun or (last := now.opening.previous) is None:
            raise InputError("only the last session can be opened again, before the next has begun")
        # Play goes on from the Stamina that it ended with.
        stated = last.stamina if now.game.rules.stamina else {}
        marks = (str(LogMark("stamina", name, str(left))) for name, left in stated.items())
        return now.with_values({("log",): in_play(last.log, *marks)}, last.where.file)

    change(bench, "go on with the last session", edit)


def _stamina(now: Current, at_first: bool = False) -> dict[str, int]:
    position = Position() if at_first else now.sitting.position
    groups = now.game.world.groups if now.game.rules.stamina else ()
    return {name: max(0, left) for group in groups for name, left in stamina_left(group, position).items()}


def _pages(game: Game, audience: str) -> Iterator[tuple[str, Job]]:
    for output in players_outputs(game):
        folder, _, path = output.path.partition("/")
        if folder == audience and path.endswith(".html"):
            yield path, output.job


def _undrawn(page: Job) -> bytes:
    """Without the drawing of its map, which is most of the work and holds no news."""
    return page.make(*page.args, *(b"" if need.make is draw else need.run() for need in page.needs))


def _shows(job: Job | None) -> object:
    return job and (job.args, [*map(_shows, job.needs)])
