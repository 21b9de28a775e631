"""Opens a campaign, and gathers what the GM is to be told of it."""

from typing import cast

from hexkit.build.request import Request
from hexkit.build.sources import sources_digest
from hexkit.campaign.folder import Folder
from hexkit.core.look import Style
from hexkit.play.game import Game, open_game
from hexkit.publish.fingerprints import digest
from hexkit.publish.last_build import Edition
from hexkit.render.pdf.proofreading import proofread
from hexkit.views.gm.recap import recap


def load(folder: Folder, request: Request, opened: Game | None = None) -> tuple[Game, Edition]:
    game = opened or open_game(
        folder, session=request.session, style=cast(Style | None, request.style), party=request.party
    )
    proofread(folder.files, game.campaign, game.problems)
    pictures = {path: digest(picture.source) for path, picture in game.campaign.pictures.items()}
    warnings = tuple(map(str, game.warnings))
    return game, Edition(sources_digest(folder, request), pictures, warnings, tuple(recap(game)))
