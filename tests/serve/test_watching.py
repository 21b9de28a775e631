import os
import sys
import threading
import time

import pytest

from hexkit.build.request import Request
from hexkit.serve.preview import Preview
from hexkit.serve.watching import follow_saves
from tests.build.campaign import write_campaign


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_saves_are_followed_past_a_file_whose_name_is_not_utf_8(tmp_path):
    file, stop, loaded = write_campaign(tmp_path) / "campaign.toml", threading.Event(), []
    preview = Preview(Request(tmp_path), loaded.append)
    watcher = threading.Thread(target=follow_saves, args=(preview, tmp_path, stop))
    watcher.start()
    try:
        for saves in range(3):
            (tmp_path / os.fsdecode(b"caf\xe9.bak")).write_text("old")
            with file.open("a") as stream:
                stream.write("\n")
            deadline = time.monotonic() + 30
            while len(loaded) <= saves:
                assert watcher.is_alive() and time.monotonic() < deadline
                time.sleep(0.01)
    finally:
        stop.set()
        watcher.join()
