"""Makes a campaign in a new or empty folder, and imports files, as `hexkit new` and `hexkit import` do."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexkit.campaign.writing.new_folder import invent_seed, is_empty, title_of, write_new_folder
from hexkit.core import limits
from hexkit.core.names import unknown
from hexkit.core.problems import InputError
from hexkit.generate.examples import example_files, example_names
from hexkit.rules.reading import shipped
from hexkit.rules.registry import RULE_SETS
from hexkit.serve.workbench.state import Workbench

Side = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]


class NewCampaign(Struct, frozen=True):
    how: Literal["generate", "blank", "example"]
    rules: str = RULE_SETS[0]
    columns: Side = 13
    rows: Side = 13
    example: str = ""
    sea: bool = False


class Upload(Struct, frozen=True):
    files: Annotated[dict[str, bytes], Meta(min_length=1)]  # by name, or by path if a folder was chosen
    rules: str = RULE_SETS[0]
    players: str = ""  # a column or heading


def is_unstarted(campaign: Path) -> bool:
    return not campaign.exists() or (campaign.is_dir() and is_empty(campaign))


def start_choices(campaign: Path) -> object:
    return {
        "folder": str(campaign.resolve()),
        "rules": {name: shipped(name).title for name in RULE_SETS},
        "examples": example_names(),
    }


def new_campaign(bench: Workbench, asked: NewCampaign) -> None:
    from hexkit.generate.planning import plan_blank, plan_campaign
    from hexkit.generate.writing import write_plan

    seed, shape = invent_seed(), (_known("rules", asked.rules, RULE_SETS), asked.columns, asked.rows)
    if asked.how == "example":
        files = example_files(_known("example", asked.example, example_names()), seed)
    elif asked.how == "blank":
        files = write_plan(plan_blank(*shape, seed, title_of(bench.campaign)))
    else:
        files = write_plan(plan_campaign(*shape, seed, asked.sea))
    write_new_folder(bench.campaign, files)


def import_files(bench: Workbench, asked: Upload) -> list[str]:
    """Gives the summary of what was read and guessed."""
    from hexkit.importers.pipeline import import_campaign, import_into

    players = [asked.players] if asked.players.strip() else []
    with TemporaryDirectory(prefix="hexkit-") as scratch:
        for name, data in asked.files.items():
            path = Path(scratch, name).resolve()
            if not path.is_relative_to(Path(scratch).resolve()) or not PurePosixPath(name).name:
                raise InputError(f'"{name}" cannot be the name of a file (rename it)')
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        paths = [
            Path(scratch, top) for top in dict.fromkeys(PurePosixPath(each).parts[0] for each in asked.files)
        ]
        try:
            if is_unstarted(bench.campaign):
                rules = _known("rules", asked.rules, RULE_SETS)
                lines = import_campaign(paths, bench.campaign, rules, invent_seed(), players)
            else:
                lines = bench.history.record("Import", lambda: import_into(paths, bench.campaign, players))
        except InputError as error:
            raise InputError(str(error).replace(scratch + os.sep, "")) from error
    return [line.replace(scratch + os.sep, "") for line in lines]


def _known(kind: str, word: str, choices: Sequence[str]) -> str:
    if word not in choices:
        raise InputError(unknown(kind, word, choices))
    return word
