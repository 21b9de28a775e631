"""`hexkit check`."""

from pathlib import Path

import click

from hexkit.cli.shared import campaign_argument, report


@click.command()
@campaign_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(campaign: Path, strict: bool) -> None:
    """Report every problem in a campaign, and write nothing."""

    from hexkit.campaign.folder import read_folder
    from hexkit.core.names import count
    from hexkit.core.tables import may_pass_limits
    from hexkit.play.game import open_game
    from hexkit.render.pdf.proofreading import proofread

    folder = read_folder(campaign)
    game = open_game(folder)
    if may_pass_limits(game.campaign.tables, (each.loot for each in game.campaign.creatures.values())):
        from hexkit.play.prerolls import draw_decks

        draw_decks(game)  # only the dice can tell whether this session's do
    proofread(folder.files, game.campaign, game.problems)
    report(game.warnings)
    if strict and game.warnings:
        raise click.exceptions.Exit(1)
    sizes = (
        count(len(game.geography.cells), "hex", "hexes"),
        count(len(game.geography.landmarks()), "landmark"),
        count(len(game.campaign.tables), "table"),
        f"{count(len(game.world.played), 'session')} played",
    )
    verdict = count(len(game.warnings), "warning") if game.warnings else "no problems"
    click.echo(f"{game.campaign.title}: {', '.join(sizes)}; {verdict}.")
