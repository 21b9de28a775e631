"""`hexkit map`: one map, as SVG on standard output or as a file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexkit.cli.shared import campaign_argument, report, session_option, style_option

if TYPE_CHECKING:
    from hexkit.campaign.model import Campaign
    from hexkit.core.look import Style
    from hexkit.play.game import Game
    from hexkit.views.map_view import MapView

_FORMATS = (".svg", ".png", ".pdf")


@click.command("map")
@campaign_argument
@click.option("--players", is_flag=True, help="The players' map, with only what they know.")
@click.option(
    "--map", "name", default="main", metavar="NAME", help="A map from maps/, in place of the main one."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="An .svg, .png or .pdf file. Without it, SVG goes to standard output.",
)
@style_option
@session_option
@click.option("--party", metavar="NAME", help="With --players, the map of that party's site.")
@click.option("--poster", is_flag=True, help="Tile the map over several sheets of a PDF.")
@click.option(
    "--hex-size",
    type=float,
    metavar="SIZE",
    help="From side to side: mm on a poster (25.4 unless given), or pixels in a PNG.",
)
def command(
    campaign: Path,
    players: bool,
    name: str,
    output: Path | None,
    style: "Style | None",
    session: int | None,
    party: str | None,
    poster: bool,
    hex_size: float | None,
) -> None:
    """Draw one map, for the screen, print or a virtual tabletop."""
    from hexkit.campaign.folder import read_folder
    from hexkit.campaign.parties import audience_named
    from hexkit.play.game import open_game
    from hexkit.render.map.authorship import with_checksum

    format = output.suffix.casefold() if output else ".svg"
    _check_usage(format, poster, hex_size)
    game = open_game(read_folder(campaign), session, style, party)
    audience = audience_named(game.campaign.parties, party) if players else None
    if output:
        from hexkit.cli.map_file import check_target

        check_target(output, audience)
    report(game.warnings)
    map = game.geography.map_named(name.casefold())
    data, notes = _drawn(_view(game, map.name, audience), game.campaign, format, poster, hex_size)
    if output:
        from hexkit.cli.map_file import write_map

        write_map(output, with_checksum(data))
        click.echo("\n".join([f"Wrote {output}", *notes]))
    else:
        click.echo(with_checksum(data), nl=False)


def _check_usage(format: str, poster: bool, hex_size: float | None) -> None:
    if format not in _FORMATS:
        raise click.UsageError("the name of the file must end in .svg, .png or .pdf")
    if poster and format != ".pdf":
        raise click.UsageError("a poster is a PDF: add -o poster.pdf")
    if hex_size is not None and not (poster or format == ".png"):
        raise click.UsageError("--hex-size is for a --poster or a .png")
    if hex_size is not None and not 5 <= hex_size <= 2000:
        raise click.UsageError("--hex-size must be from 5 to 2000")
    if hex_size and not poster and not hex_size.is_integer():
        raise click.UsageError("for a .png, --hex-size is a whole number of pixels")


def _view(game: "Game", name: str, audience: str | None) -> "MapView":
    if audience:
        from hexkit.views.audience import players_map

        return players_map(game, name, audience)
    from hexkit.views.gm.maps import gm_map

    return gm_map(game, name)


def _drawn(
    view: "MapView", campaign: "Campaign", format: str, poster: bool, hex_size: float | None
) -> tuple[bytes, list[str]]:
    """The file, and what to tell the user about it."""
    from hexkit.render.map.drawing import draw_map
    from hexkit.render.map.options import MapOptions

    options = MapOptions(style=campaign.style, id_prefix="m")
    if format == ".svg":
        return f"{draw_map(view, options)}\n".encode(), []
    if format == ".png":
        from hexkit.render.map.virtual_tabletop import tabletop_png

        return tabletop_png(view, options, round(hex_size) if hex_size else None)
    from hexkit.render.jobs import PangoMissing
    from hexkit.render.map_print import map_pdf, poster_pdf
    from hexkit.render.pdf.paper import PAPERS
    from hexkit.render.theme import Theme

    paper = PAPERS[campaign.paper].width, PAPERS[campaign.paper].height
    theme = Theme.of(campaign.templates)
    try:
        if not poster:
            return map_pdf(view, options, paper, theme), []
        data, plan = poster_pdf(view, options, paper, theme, hex_size)
    except PangoMissing as error:
        from hexkit.build.summary import pango_help

        report(pango_help())
        raise click.exceptions.Exit(1) from error
    size = " × ".join(f"{side:.0f}" for side in plan.size)
    return data, [f"The poster is {size} mm, on {plan.columns} × {plan.rows} sheets. Print it at 100%."]
