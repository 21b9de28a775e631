import gc
import threading
import time
import weakref

from hexkit.build.loading import load
from hexkit.build.request import Request
from hexkit.serve.preview import Preview
from hexkit.serve.watching import follow_saves
from tests.build.campaign import write_campaign


def test_the_campaigns_of_earlier_saves_are_freed_though_the_collector_is_held_back(tmp_path, monkeypatch):
    file, stop, loaded = write_campaign(tmp_path) / "campaign.toml", threading.Event(), []

    def load_and_note(*arguments):
        game, edition = load(*arguments)
        loaded.append(weakref.ref(game.geography))
        return game, edition

    monkeypatch.setattr("hexkit.serve.preview.load", load_and_note)
    preview = Preview(Request(tmp_path), lambda state: None)
    watcher = threading.Thread(target=follow_saves, args=(preview, tmp_path, stop))

    def alive():
        return sum(each() is not None for each in loaded)

    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    gc.disable()
    watcher.start()
    try:
        for saves in range(20):
            with file.open("a") as stream:
                stream.write("\n")
            wait_until(lambda saves=saves: len(loaded) > saves)
            assert alive() < 10
        wait_until(lambda: alive() == 1)
    finally:
        gc.enable()
        stop.set()
        watcher.join()
