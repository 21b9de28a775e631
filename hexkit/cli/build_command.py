"""`hexkit build`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexkit.build.request import PARTS, Listener, Request
from hexkit.cli.progress import ProgressLine
from hexkit.cli.shared import campaign_argument, party_option, report, session_option, style_option
from hexkit.publish.last_build import Edition

if TYPE_CHECKING:
    from hexkit.build.pipeline import Built
    from hexkit.campaign.folder import Folder
    from hexkit.play.game import Game


class _Terminal(Listener):
    def __init__(self, line: ProgressLine) -> None:
        self._line = line

    def loaded(self, edition: Edition) -> None:
        with self._line.cleared():
            report(edition.warnings)
            if edition.recap:
                click.echo("\n".join(edition.recap))
        self._line.text = "Laying out the kit"

    def waiting(self) -> None:
        with self._line.cleared():
            report(["Waiting for another build of this kit to finish."])

    def progress(self, done: int, total: int) -> None:
        self._line.text = f"Rendering: {done:,} of {total:,}" if done < total else "Writing the kit"


output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The kit's folder. The default is output/ and the name of the campaign's folder.",
)


def build_aloud(
    request: Request, output: Path | None, opened: "tuple[Folder, Game] | None" = None
) -> "Built":
    from hexkit.build.pipeline import build

    with ProgressLine("Reading the campaign") as line:
        return build(request, output, _Terminal(line), opened=opened)


def report_cautions(built: "Built") -> None:
    from hexkit.build.summary import cautions, pango_help

    report(cautions(built))
    if built.published.lacks_pango:
        report(pango_help())


@click.command()
@campaign_argument
@output_option
@session_option
@party_option
@click.option(
    "--only",
    type=click.Choice(PARTS, case_sensitive=False),
    multiple=True,
    help="Build just this part. Give it again for another.",
)
@style_option
def command(
    campaign: Path,
    output: Path | None,
    session: int | None,
    party: str | None,
    only: tuple[str, ...],
    style: str | None,
) -> None:
    """Write the kit: maps, PDFs and both sites.

    With --session N, the default folder has -session-N after its name.
    """
    from hexkit.build.summary import news_lines, summary

    request = Request(
        campaign, session, style, tuple(part for part in PARTS if part in only or not only), party
    )
    built = build_aloud(request, output)
    click.echo("\n".join([*news_lines(built.published.news), "", *summary(built)]))
    report_cautions(built)
    if built.published.lacks_pango:
        raise click.exceptions.Exit(1)
