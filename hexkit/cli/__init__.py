"""The `hexkit` command. Each subcommand is the `command` of the module of its name."""

import atexit
import gc
import io
import sys
from importlib import import_module

from hexkit import __version__
from hexkit.build.garbage_collection import collecting_seldom

with collecting_seldom():
    import click

_COMMANDS = (
    "new",
    "import",
    "stock",
    "check",
    "build",
    "serve",
    "publish",
    "session",
    "printed",
    "route",
    "roll",
    "map",
    "rules",
    "schema",
)


def _import_msgspec() -> None:
    """Without typing_extensions, which it loads if it can, though Python 3.11 has all that it uses of it."""
    if (unwanted := "typing_extensions") not in sys.modules:
        sys.modules[unwanted] = None  # type: ignore[assignment]
        try:
            import_module("msgspec")
        finally:
            del sys.modules[unwanted]


class _Commands(click.Group):
    """Imports only the command that is asked for, and shows input errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"hexkit.cli.{cmd_name}_command").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            from hexkit.core.names import unknown

            ctx.fail(unknown("command", args[0], _COMMANDS))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        ctx.with_resource(collecting_seldom())
        _import_msgspec()
        from hexkit.core.problems import InputError, InvalidInput

        try:
            return super().invoke(ctx)
        except InvalidInput as error:
            click.echo(error, err=True)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
        except BrokenPipeError:
            raise  # click ends quietly when a pager or `head` stops reading
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"{place}error: {error.strerror or error}", err=True)
        raise click.exceptions.Exit(1)


@click.group("hexkit", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="hexkit")
def main() -> None:
    """Make, print and play a hex crawl. To start, run `serve` on a new folder."""
    atexit.register(gc.freeze)  # spares Python a last sweep of all that a command has loaded
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot carry every name
