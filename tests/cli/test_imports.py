"""A small campaign's commands are mostly start-up, so each imports only what it uses."""

import subprocess
import sys

import pytest

from hexkit.core.bundled import CAMPAIGNS

_LISTING = """import sys
from hexkit.cli import main
before = set(sys.modules)
main(sys.argv[1:], standalone_mode=False)
print(*set(sys.modules) - before, file=sys.stderr)"""
FOR_NONE = {
    *("weasyprint", "pikepdf", "fontTools", "jinja2", "markdown_it", "PIL", "starlette", "multiprocessing"),
    *("yaml", "tomlkit", "charset_normalizer", "typing_extensions", "dataclasses", "logging", "csv"),
    *("hexkit.publish", "hexkit.campaign.writing", "hexkit.campaign.notes.reader", "hexkit.play.sitting"),
    *("hexkit.campaign.table_reading.columns", "hexkit.campaign.toml.lenient_conversion"),
    "hexkit.rules.charts",
}
FOR_MAPS = {"uharfbuzz", "svgwrite", "hexkit.render.map"}
FOR_PICTURES = {"resvg_py", "hexkit.core.drawings"}


@pytest.mark.parametrize(
    ("command", "arguments", "unused"),
    [
        ("check", [], {*FOR_MAPS, "hashlib", "hexkit.views", "hexkit.play.prerolls"}),
        ("route", ["0101", "0505"], {*FOR_MAPS, *FOR_PICTURES, "hashlib", "hexkit.render"}),
        ("roll", ["rumours"], {*FOR_MAPS, *FOR_PICTURES, "hexkit.views", "hexkit.render"}),
        ("map", [], {*FOR_PICTURES, "hexkit.render.pdf"}),
    ],
)
def test_a_command_leaves_heavy_modules_alone(command, arguments, unused):
    campaign = CAMPAIGNS / "tallow-vale"  # it has a picture
    line = [sys.executable, "-c", _LISTING, command, campaign, *arguments]
    imported = set(subprocess.run(line, capture_output=True, check=True).stderr.decode().split())
    assert "hexkit.play.game" in imported
    assert imported & (FOR_NONE | unused) == set()


def test_the_command_line_itself_needs_only_click():
    listing = (
        "import sys, click; before = set(sys.modules); import hexkit.cli; print(*set(sys.modules) - before)"
    )
    imported = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    others = {name for name in imported if name.partition(".")[0] not in sys.stdlib_module_names}
    assert others == {"hexkit", "hexkit.cli", "hexkit.build", "hexkit.build.garbage_collection"}
