"""Writes a kit. Everything is made and checked before the first file of the kit changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from hexkit.publish.cache import DiskCache
from hexkit.publish.fingerprints import digest, digest_of_file
from hexkit.publish.interrupts import ignoring_ctrl_c
from hexkit.publish.kit_contents import KitContents, kit_contents
from hexkit.publish.last_build import LAST_BUILD, PRIVATE, Edition, LastBuild, Published, Written
from hexkit.publish.news import news
from hexkit.publish.private_files import read_last_build, read_record, record_bytes
from hexkit.publish.runner import Made, Progress, run_jobs, with_needs
from hexkit.publish.staging import (
    make_folders,
    move_aside,
    move_in,
    remove_empty_folders,
    remove_files,
    stage,
    staging_folder,
)
from hexkit.publish.workers import Workers
from hexkit.publish.written_files import GM, file_lists, folder_of, is_players
from hexkit.render.jobs import Job, Output, Part

_RESULTS = f"{PRIVATE}/results"
_Results = dict[Part, dict[str, str]]  # for each part's last build, {fingerprint: digest}


def publish(
    kit: Path,
    outputs: Sequence[Output],
    parts: Collection[Part],
    edition: Edition,
    workers: Workers,
    progress: Progress = lambda done, total: None,
    waiting: Callable[[], None] = lambda: None,
    unlinked: Callable[[], Sequence[Output]] | None = None,
) -> Published:
    """Builds `parts`. `outputs` has the players' other parts too, to tell which of those files may stay.

    `unlinked` gives the same files with no link to a PDF, for when it turns out that none can be made.
    """
    kit = kit.resolve()
    _check_paths(outputs)
    with staging_folder(kit, waiting) as staging:
        last = read_last_build(kit)
        found = kit_contents(kit, [*last.files, *(output.path for output in outputs)])
        found.refuse_secrets_among_players()
        before, edited = found.owned(last.files)
        set_aside = {path: found.place_aside(path) for path in edited}
        results = read_record(kit / _RESULTS, _Results) or {}
        known = {fingerprint: result for table in results.values() for fingerprint, result in table.items()}
        in_kit = {file.digest: kit / path for path, file in before.items()}
        cache = DiskCache(kit / PRIVATE / "cache", staging, known, in_kit)

        def make(outputs: Sequence[Output]) -> tuple[list[Output], list[Output], dict[Job, Made]]:
            wanted = [output for output in outputs if output.part in parts]
            doubted = [output for output in outputs if output.part not in parts and output.path in before]
            jobs, light = ((output.job for output in each) for each in (wanted, doubted))
            return wanted, doubted, run_jobs(jobs, cache, workers, if_light=light, progress=progress)

        wanted, doubted, made = make(outputs)
        lacks_pango = any(output.job not in made for output in wanted)
        if lacks_pango and unlinked:
            wanted, doubted, made = make(unlinked())
        build = _next_build(last, edition, parts, before, wanted, doubted, made)
        adopted = _same_already(found, build.files, {*before, *edited})
        changed = [
            path for path, file in build.files.items() if (before.get(path) or adopted.get(path)) != file
        ]
        stale = sorted(before.keys() - build.files.keys())
        found.refuse_obstacles(
            [*changed, *build.file_lists, *set_aside.values()], ours={*before, *edited, *found.file_lists()}
        )

        whole = {output.part for output in wanted} - {
            output.part for output in wanted if output.job not in made
        }
        results |= {part: _results_of(part, wanted, made) for part in sorted(whole)}
        staged = {path: cache.take(build.files[path].digest) for path in changed}
        records = {_RESULTS: record_bytes(dict(sorted(results.items()))), LAST_BUILD: record_bytes(build)}
        withdrawn = sorted({output.path for output in outputs}.intersection(stale))
        replaced = found.files.intersection([*changed, *stale, *edited]).difference(withdrawn)
        told = _news_by_folder({path: kit / path for path in replaced}, staged)
        move_aside(kit, set_aside)
        _replace_files(kit, staging, before, build.files, staged, stale, records)
        cache.keep_only({result for table in results.values() for result in table.values()})
    return Published(build, tuple(changed), tuple(stale), tuple(withdrawn), told, set_aside, lacks_pango)


def _check_paths(outputs: Sequence[Output]) -> None:
    for output in outputs:
        folder, _, rest = output.path.partition("/")
        if (
            not (folder == GM or is_players(folder))
            or not rest
            or any(bad in output.path for bad in ("/.", "//", "\\", ":"))
        ):
            raise ValueError(f"{output.path!r} is no path for a file of the kit")


def _news_by_folder(old: Mapping[str, Path], new: Mapping[str, Path]) -> dict[str, list[str]]:
    def under(folder: str, files: Mapping[str, Path]) -> dict[str, bytes]:
        return {
            path.partition("/")[2]: file.read_bytes()
            for path, file in files.items()
            if folder_of(path) == folder
        }

    folders = sorted({folder_of(path) for path in (*old, *new) if is_players(path)})
    return {folder: news(under(folder, old), under(folder, new)) for folder in folders}


def _next_build(
    last: LastBuild,
    edition: Edition,
    parts: Collection[Part],
    before: Mapping[str, Written],
    wanted: Sequence[Output],
    doubted: Sequence[Output],
    made: Mapping[Job, Made],
) -> LastBuild:
    """The kit as it is to be: what was made, and what may stay of the rest."""

    def result(output: Output) -> Written | None:
        return Written(output.part, made[output.job].result) if output.job in made else None

    files = {output.path: file for output in wanted if (file := result(output))}
    unmade = {output.path: output.part for output in wanted if output.path not in files}
    files |= {output.path: before[output.path] for output in doubted if result(output) == before[output.path]}
    left = {
        path: file
        for path, file in before.items()
        if path.startswith("gm/") and path not in files and (file.part not in parts or path in unmade)
    }
    files = dict(sorted((files | left).items()))
    same = last.edition == edition
    current = {path for path, file in last.files.items() if same and files.get(path) == file} - {
        *last.outdated
    }
    spoilt = {file.part for path, file in last.files.items() if path not in current}
    whole = {*parts, *(part for part in last.parts if same and part not in spoilt)} - {*unmade.values()}
    listings = {path: digest(data) for path, data in file_lists(files).items()}
    return LastBuild(edition, tuple(sorted(whole)), files, listings, tuple(sorted(left.keys() - current)))


def _same_already(
    found: KitContents, files: Mapping[str, Written], before: Collection[str]
) -> dict[str, Written]:
    """Unlisted files that are just what hexkit would write, as in a kit copied without its hidden files."""
    return {
        path: file
        for path, file in files.items()
        if path not in before and path in found.files and digest_of_file(found.kit / path) == file.digest
    }


def _results_of(part: Part, outputs: Sequence[Output], made: Mapping[Job, Made]) -> dict[str, str]:
    jobs = with_needs(output.job for output in outputs if output.part == part)
    return {made[job].fingerprint: made[job].result for job in jobs}


def _replace_files(
    kit: Path,
    staging: Path,
    before: Mapping[str, Written],
    after: Mapping[str, Written],
    staged: Mapping[str, Path],
    stale: Sequence[str],
    records: Mapping[str, bytes],
) -> None:
    """Wherever this is cut short, the file lists list every file of hexkit's, for the next build to tidy."""
    meanwhile, final = file_lists(before, after), file_lists(after)
    first = {path: data for path, data in meanwhile.items() if digest(data) != digest_of_file(kit / path)}
    last = {path: data for path, data in final.items() if data != meanwhile[path]}
    opening, closing = stage(staging, "first", first), stage(staging, "last", {**last, **records})
    with ignoring_ctrl_c():
        make_folders(kit, [*opening, *staged])
        move_in(kit, opening)
        remove_files(kit, stale)  # first, as they may hold what is now a secret
        move_in(kit, staged)
        move_in(kit, closing)
        remove_files(kit, meanwhile.keys() - final.keys())
        remove_empty_folders(kit, stale)
