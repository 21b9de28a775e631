import subprocess
import sys
from xml.etree.ElementTree import fromstring

from hexkit.render.map.paint.svg import Canvas, finished, group, path, uses

LEAN_THEN_WHOLE = """
import sys
import hexkit.render.map.paint.writing
assert not {"urllib.request", "svgwrite.data.full11"} & sys.modules.keys()
import svgwrite
assert svgwrite.Drawing(debug=True).tostring().startswith("<svg")
"""


def test_svgwrite_is_loaded_in_part_and_left_whole_for_others():
    subprocess.run([sys.executable, "-c", LEAN_THEN_WHOLE], check=True)


def test_what_is_written_beforehand_keeps_its_place():
    inner = group([uses([("#c", 3, 0, 1)]), finished([path("M4 4", stroke_width=2)])])
    nodes = [uses([("#a", 1, 1, 1)]), uses([("#b", 2, 2, 0.5)]), inner, uses([("#d", 5, 5, 1)])]
    written = fromstring(Canvas("m").document(nodes))
    assert [each.attrib for each in written.iter() if not len(each)] == [
        {"href": "#a", "x": "1", "y": "1"},
        {"href": "#b", "transform": "matrix(.5 0 0 .5 2 2)"},
        {"href": "#c", "x": "3"},
        {"d": "M4 4", "stroke-width": "2"},
        {"href": "#d", "x": "5", "y": "5"},
    ]
