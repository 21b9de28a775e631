"""Builds the kit that a request asks for. When nothing has changed, the campaign is not even loaded."""

from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from hexkit.build.garbage_collection import collecting_seldom
from hexkit.build.placement import check_placement
from hexkit.build.request import Listener, Request
from hexkit.build.sources import is_current
from hexkit.campaign.folder import Folder, read_folder
from hexkit.publish.fingerprints import digest_of_file
from hexkit.publish.kit_contents import kit_contents
from hexkit.publish.last_build import LastBuild, Published
from hexkit.publish.private_files import read_last_build
from hexkit.render.jobs import Output, Part

if TYPE_CHECKING:
    from hexkit.play.game import Game
    from hexkit.publish.workers import Workers

WARM_UP = "hexkit.render.pdf.typesetting:warm_up"
_WARM_UP_PAGES = "hexkit.render.kit:warm_up"


class Built(Struct, frozen=True):
    kit: Path  # as the user would type it
    published: Published


def build(
    request: Request,
    kit: Path | None = None,
    listener: Listener | None = None,
    workers: "Workers | None" = None,
    opened: "tuple[Folder, Game] | None" = None,
) -> Built:
    """`workers` are left running, for the next build. `opened` is the campaign, if the caller has it."""
    listener = listener or Listener()
    folder, game = opened or (read_folder(request.campaign), None)
    suffix = f"-session-{request.session}" if request.session else ""  # today's kit stays as it is
    kit = kit or Path("output", folder.root.resolve().name + suffix)
    place = kit.resolve()
    check_placement(place, folder.root.resolve())
    last = read_last_build(place)
    standing = last.parts if last.parts and is_current(last.edition, folder, request) else ()
    is_whole = {*request.parts} <= {*standing}
    if is_whole and _is_intact(last, place):
        listener.loaded(last.edition)
        return Built(kit, Published(last))
    built = {*request.parts, *standing}
    if "site" in standing and not is_whole:  # so that it links to what is added
        request = replace(request, parts=tuple(dict.fromkeys((*request.parts, "site"))))
    with collecting_seldom():
        return Built(kit, _rebuild(request, folder, game, place, listener, last.parts, built, workers))


def _is_intact(last: LastBuild, kit: Path) -> bool:
    found = kit_contents(kit, last.files)
    found.refuse_secrets_among_players()
    expected = last.file_lists | {path: file.digest for path, file in last.files.items()}
    return (
        expected.keys() <= found.files
        and found.file_lists() == last.file_lists.keys()
        and all(digest_of_file(kit / path) == digest for path, digest in expected.items())
    )


def _rebuild(
    request: Request,
    folder: Folder,
    opened: "Game | None",
    kit: Path,
    listener: Listener,
    built_before: Collection[Part],
    built: Collection[Part],
    warm: "Workers | None",
) -> Published:
    from hexkit.publish.workers import SPARE_CORES, Workers

    warm_up = WARM_UP if "pdf" in request.parts else _WARM_UP_PAGES
    with nullcontext(warm) if warm else Workers(warm_up) as workers:
        # They load their libraries while this process loads the campaign. More start as work comes.
        if "pdf" in request.parts:
            workers.start(min(SPARE_CORES, 3) if "pdf" in built_before else 4)
        elif "site" in request.parts and "site" not in built_before:
            workers.start(1)

        from hexkit.build.loading import load
        from hexkit.publish.publisher import publish
        from hexkit.render.kit import gm_outputs, players_outputs

        game, edition = load(folder, request, opened)
        listener.loaded(edition)

        def outputs(linked: Collection[Part]) -> list[Output]:
            return [*gm_outputs(game, request.parts, linked), *players_outputs(game, linked)]

        return publish(
            kit,
            outputs(built),
            request.parts,
            edition,
            workers,
            listener.progress,
            listener.waiting,
            unlinked=lambda: outputs({*built} - {"pdf"}),
        )
