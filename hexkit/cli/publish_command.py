"""`hexkit publish`."""

from pathlib import Path

import click

from hexkit.build.request import Request
from hexkit.cli.build_command import build_aloud, output_option, report_cautions
from hexkit.cli.shared import campaign_argument


@click.command()
@campaign_argument
@click.option("--to", "url", required=True, metavar="GIT_URL", help="A repository for the site alone.")
@click.option("--branch", default="gh-pages", show_default=True, help="The branch that the host serves.")
@click.option("--party", metavar="NAME", help="Publish that party's site. One that is apart must be named.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@output_option
def command(campaign: Path, url: str, branch: str, party: str | None, yes: bool, output: Path | None) -> None:
    """Build, and put the players' site online with Git.

    It shows what will newly be public, and asks. The branch keeps no history.
    """
    from hexkit.build.hosting import hosted_files
    from hexkit.build.summary import news_lines
    from hexkit.campaign.folder import read_folder
    from hexkit.campaign.parties import audience_named
    from hexkit.play.game import open_game
    from hexkit.publish.git_branch import site_branch
    from hexkit.publish.news import news

    source = read_folder(campaign)
    game = open_game(source)
    folder = audience_named(game.campaign.parties, party)
    with site_branch(url, branch, folder, source) as site:
        built = build_aloud(Request(campaign), output, (source, game))
        report_cautions(built)
        public = site.files()
        files = hosted_files(built.kit, folder, public)
        if files == public:
            click.echo(f"Nothing to publish: {branch} at {url} is up to date.")
            return
        click.echo("\n".join([*news_lines({folder: news(public, files)}), ""]))
        if not yes:
            click.confirm(f"Publish this to {branch} at {url}?", abort=True)
        site.replace(files)
    click.echo(f"Published {built.kit / folder} to {branch} at {url}.")
