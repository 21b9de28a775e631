"""Builds that fail, fill the disk, are killed, are interrupted or meet another."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

import pytest

from hexkit.core.problems import InvalidInput
from hexkit.publish.last_build import Edition
from hexkit.publish.publisher import publish
from hexkit.publish.staging import staging_folder
from hexkit.publish.workers import Workers
from hexkit.render.jobs import Job, Output
from tests.publish.makers import bad_template, page, put
from tests.support import ROOT, read_files


def edition(name):
    return [page(path, f"{path} {name}") for path in ("gm/a", "players/a", f"players/{name}/b", f"gm/{name}")]


def fail_at(monkeypatch, owner, methods, step, error):
    steps = count()

    def failing(real):
        def method(path, *arguments, **options):
            if next(steps) == step:
                raise error
            return real(path, *arguments, **options)

        return method

    for name in methods:
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))


def test_a_failed_job_leaves_the_last_kit(tmp_path):
    put(tmp_path, edition("old"))
    before = read_files(tmp_path)
    with pytest.raises(InvalidInput):
        put(tmp_path, [*edition("new"), Output("gm/z", "site", Job(bad_template))])
    assert read_files(tmp_path) == before


def test_a_disk_that_fills_at_any_write_leaves_the_last_kit(tmp_path, monkeypatch):
    put(tmp_path, edition("old"))
    before = read_files(tmp_path)
    for step in count():
        with monkeypatch.context() as patch:
            fail_at(patch, Path, ["write_bytes"], step, OSError(errno.ENOSPC, "No space left on device"))
            try:
                put(tmp_path, edition("new"))
                break
            except OSError as error:
                assert error.filename == str(tmp_path.resolve())
                assert read_files(tmp_path) == before
    assert step > len(edition("new"))


@pytest.mark.parametrize("following", ["old", "new", "third"])
def test_after_a_build_is_cut_short_at_any_move_the_next_puts_all_right(tmp_path, monkeypatch, following):
    put(tmp_path / "clean", edition(following))
    for step in count():
        kit = tmp_path / str(step)
        put(kit, edition("old"))
        with monkeypatch.context() as patch:
            fail_at(patch, os, ["replace", "unlink"], step, SystemExit())
            try:
                put(kit, edition("new"))
                break
            except SystemExit:
                pass
        shutil.rmtree(kit / ".hexkit")
        put(kit, edition(following))
        assert read_files(kit) == read_files(tmp_path / "clean")
    assert step > len(edition("new"))


def test_a_second_build_waits_for_the_first(tmp_path):
    waiting = threading.Event()
    arguments = (tmp_path, edition("new"), ["site"], Edition(), Workers())
    second = threading.Thread(target=publish, args=arguments, kwargs={"waiting": waiting.set})
    with staging_folder(tmp_path, lambda: None):
        second.start()
        assert waiting.wait(60)
        assert not (tmp_path / "gm").exists()
    second.join()
    assert (tmp_path / "gm/a").read_text() == "gm/a new"


STUCK_BUILD = """
import signal, sys, pathlib
from tests.publish.makers import *
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    put(pathlib.Path(sys.argv[1]), [Output("gm/a", "pdf", Job(forever, (sys.argv[2],), heavy=True))])
except KeyboardInterrupt:
    sys.exit(1)
"""


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_workers_end_with_the_build(tmp_path, how):
    kit, started, scratch = tmp_path / "kit", tmp_path / "started", tmp_path / "scratch"
    started.mkdir()
    scratch.mkdir()
    build = subprocess.Popen(
        [sys.executable, "-c", STUCK_BUILD, kit, started],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    while not any(started.iterdir()):
        assert build.poll() is None
        time.sleep(0.02)
    os.killpg(build.pid, signal.SIGINT) if how == "ctrl-c" else build.kill()
    # The workers hold the pipe too, so it ends only once they all have.
    assert build.communicate(timeout=60)[1] == b""
    assert list(scratch.iterdir()) == []
    assert put(kit, edition("new")).written
    assert not (kit / ".hexkit/staging").exists()
