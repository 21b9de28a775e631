"""The rows of the report. Targets against peers are set for 30 × 30, and memory's for 100 × 100."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import growth, starting
from benchmarks.bench import Bench
from benchmarks.campaigns import (
    number,
    write_campaign,
    write_notes,
    write_spreadsheet,
)
from benchmarks.peers import TEXT_MAPPER, find_chromium
from benchmarks.preview import hex_page, save_to_page, warm_builds
from benchmarks.table import MOST_MEGABYTES, Line, race, shown
from benchmarks.timing import Timing, megabytes_in

_FEELS_SLOW = 1.0
_LARGE_NEW, _LARGE_SAVE = 2.0, 0.33
_OTHER = "The other version"
_MOST_KILOBYTES = 100  # for a hex's page; a whole map or index is megabytes
_SMOOTH_FRAME_MS = 50
_MOST_TIMES_TOML = 3


def _against(bench: Bench, what: str, ours: Timing, **targets: float | None) -> Iterator[Line]:
    for peer, times in targets.items():
        yield race(what, ours, peer, bench.peer(peer), times if bench.side == 30 else None)


def cold(bench: Bench) -> Iterator[Line]:
    what, ours = "Cold `build`", bench.cold_build
    yield from _against(bench, what, ours, WeasyPrint=1.5, Chromium=None, Typst=None)
    if bench.other:
        yield race(what, ours, _OTHER, bench.other.cold_build, 3 if bench.side == 100 else 1)
    if bench.side == 100:
        yield Line("Its memory", shown(ours)).under(ours.megabytes, MOST_MEGABYTES, "MB", ours.megabytes > 0)


def _after(bench: Bench, what: str, change: Callable[[Bench], None], times: float) -> Iterator[Line]:
    def rebuilt(each: Bench) -> Timing:
        each.bring_up_to_date()
        return each.build(partial(change, each))

    ours = rebuilt(bench)
    yield from _against(bench, what, ours, Chromium=times)
    if bench.other and bench.side < 100:
        yield race(what, ours, _OTHER, rebuilt(bench.other), 1)


def session(bench: Bench) -> Iterator[Line]:
    return _after(bench, "`build` after a session", Bench.log_session, 1)


def edit(bench: Bench) -> Iterator[Line]:
    return _after(bench, "`build` after editing a hex", Bench.edit_hex, 1.5)


def warm(bench: Bench) -> Iterator[Line]:
    if bench.side == 30:
        bench.bring_up_to_date()
        session, edit = warm_builds(bench, bench.log_session, bench.edit_hex)
        yield from _against(bench, "A build at /edit/ after a session", session, Chromium=2)
        yield from _against(bench, "A build at /edit/ after editing a hex", edit, Chromium=2)


def idle(bench: Bench) -> Iterator[Line]:
    bench.bring_up_to_date()
    yield from _against(bench, "`build` with nothing changed", bench.build(), Chromium=5)


def serve(bench: Bench) -> Iterator[Line]:
    what, ours = "`serve`, from a save to the page", save_to_page(bench)
    if bench.side == 100:
        yield Line(what, shown(ours)).under(ours.seconds, _LARGE_SAVE, "s", judged=True)
    else:
        yield from _against(bench, what, ours, Typst=2)


def site(bench: Bench) -> Iterator[Line]:
    yield from _against(bench, "Cold `build --only site`", bench.cold_site, MkDocs=6, Hugo=None)
    yield Line("Size of both sites", f"{bench.site_megabytes:.1f} MB")


def svg_map(bench: Bench) -> Iterator[Line]:
    bare, svg = write_campaign(bench.folder / "bare", bench.side, keyed=False), bench.folder / "map.svg"
    seconds, theirs = TEXT_MAPPER[bench.side]
    timing = bench.time("map", bare, "-o", svg, before=lambda: svg.unlink(missing_ok=True))
    yield race("`map` to SVG", timing, "Text Mapper (recorded)", Timing(seconds), 2)
    ours = megabytes_in(svg)
    beside = f"Text Mapper (recorded) {theirs:.2f} MB"
    yield Line(
        "Size of that SVG", f"{ours:.2f} MB", beside, f"{ours / theirs:.2f}×", "no larger", ours <= theirs
    )


def printed_map(bench: Bench) -> Iterator[Line]:
    if bench.side != 30:
        return
    timings = []
    for name in "Башня 塔", "Tower":
        file = write_campaign(bench.folder / f"named-{len(name)}", 30, keyed=False) / "campaign.toml"
        landmark = f'\n[hex.0505]\nlandmarks = [{{ name = "{name}" }}]\n'
        file.write_text(file.read_text("utf-8") + landmark, "utf-8")
        pdf = file.parent.with_suffix(".pdf")
        timings.append(bench.time("map", file.parent, "-o", pdf, before=partial(pdf.unlink, missing_ok=True)))
    other, latin = timings
    ratio = f"{other.seconds / latin.seconds:.1f}×"
    yield Line("`map` to PDF, with a name in other scripts", shown(other), f"Latin {shown(latin)}", ratio)


def commands(bench: Bench) -> Iterator[Line]:
    side, key = bench.side, write_spreadsheet(bench.folder / "key.csv", bench.side)
    for name, timing in {
        "check": bench.time("check", bench.campaign),
        "route": bench.time("route", bench.campaign, number(0, 0), number(side - 1, side - 1)),
        "roll": bench.time("roll", bench.campaign, "open"),
        "import": bench.time_into("imported", "import", key, "-o"),
        "new": bench.time_into("new", "new", f"--size={side}x{side}", "--seed=1"),
        "--help": bench.time("--help"),
    }.items():
        is_large_new = name == "new" and side == 100
        limit, judged = (_LARGE_NEW, True) if is_large_new else (_FEELS_SLOW, side == 30)
        yield Line(f"`{name}`", shown(timing)).under(timing.seconds, limit, "s", judged=judged)


def notes(bench: Bench) -> Iterator[Line]:
    toml = bench.time("check", write_campaign(bench.folder / "toml", bench.side))
    ours = bench.time("check", write_notes(bench.folder / "notes", bench.side))
    ratio = ours.seconds / toml.seconds
    met = ratio <= _MOST_TIMES_TOML if bench.side == 100 else None
    target = f"at most {_MOST_TIMES_TOML}×"
    yield Line(
        "`check`, a note for each hex", shown(ours), f"TOML {shown(toml)}", f"{ratio:.1f}×", target, met
    )


def browser(bench: Bench) -> Iterator[Line]:
    if not (chromium := find_chromium()):
        yield Line("The site in a browser", "", "Chromium: absent")
        return
    from benchmarks.browsing import SLOWDOWN, browse

    seen = browse(chromium, bench.site, hex_page(bench))
    judged, kilobytes = bench.side == 100, seen.hex_page_kilobytes
    line = Line("A hex's page and all it loads, fonts aside", f"{kilobytes:.0f} kB")
    yield line.under(kilobytes, _MOST_KILOBYTES, "kB", judged=judged)
    for what, frames in ("Panning the map", seen.pan), ("Typing a search", seen.search):
        figures = f"{frames.slow_ms:.0f} ms (worst {frames.worst_ms:.0f})"
        line = Line(f"{what}: 95th percentile frame, processor slowed {SLOWDOWN}×", figures)
        yield line.under(frames.slow_ms, _SMOOTH_FRAME_MS, "ms", judged=judged)


def stroke(bench: Bench) -> Iterator[Line]:
    if not (chromium := find_chromium()):
        yield Line("A stroke in /edit/", "", "Chromium: absent")
        return
    from benchmarks import editing

    shown_ms, drawn_ms = editing.stroke(chromium, bench)
    line = Line("/edit/: a stroke shows", f"{shown_ms:.0f} ms")
    yield line.under(shown_ms, 100 if bench.side <= 30 else 300, "ms", judged=bench.side in (30, 100))
    yield Line("/edit/: it is saved, and hexkit's own drawing shows", f"{drawn_ms:.0f} ms")


def step(bench: Bench) -> Iterator[Line]:
    if not (chromium := find_chromium()):
        yield Line("A step in /play/", "", "Chromium: absent")
        return
    from benchmarks import playing

    shown_ms = playing.step(chromium, bench)
    line = Line("/play/: a step is saved, and shows with its checks", f"{shown_ms:.0f} ms")
    yield line.under(shown_ms, 100 if bench.side <= 30 else 300, "ms", judged=bench.side in (30, 100))


ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "cold": cold,
    "session": session,
    "edit": edit,
    "warm": warm,
    "idle": idle,
    "serve": serve,
    "site": site,
    "map": svg_map,
    "map-pdf": printed_map,
    "commands": commands,
    "start": starting.beside_another_version,
    "notes": notes,
    "browser": browser,
    "stroke": stroke,
    "step": step,
    "scaling": growth.scaling,
    "changes": growth.changes,
    "parties": growth.parties,
    "people": growth.people,
    "table": growth.long_table,
    "regions": growth.regions,
}
