"""What hexkit/render/pdf/engine/ takes from WeasyPrint beyond its public interface. Start here at an upgrade."""

import inspect
import re
from functools import reduce
from importlib import import_module

import pytest

from hexkit.render.pdf.engine.documents import lay_out
from hexkit.render.theme import Theme
from tests.support import ROOT

MEND = "WeasyPrint has changed: mend hexkit/render/pdf/engine/"
FIRST_PARAMETERS = {
    "anchors:gather_anchors": "box anchors links bookmarks forms",
    "draw:draw_stacking_context": "stream stacking_context",
    "stacking:StackingContext.from_box": "box page",
    "document:Page.paint": "self stream scale",
    "images:RasterImage.get_intrinsic_size": "self",
    "images:RasterImage.draw": "self stream concrete_width concrete_height",
    "images:SVGImage": "tree base_url url_fetcher context",
    "images:SVGImage.draw": "self stream concrete_width concrete_height",
    "layout:LayoutContext": "style_for get_image_from_uri font_config counter_style target_collector",
    "pdf:generate_pdf": "document target zoom options",
    "pdf.stream:Stream.add_group": "self x y width height",
    "pdf.stream:Stream.set_alpha": "self alpha stroke fill",
    "pdf.stream:Stream.transform": "self a b c d e f",
    "pdf.stream:Stream.stacked": "self",
    "pdf.stream:Stream.draw_x_object": "self",
}
BOX_ATTRIBUTES = {
    "BlockBox": "children element style width height background border_top_width is_table_wrapper border_box_y "
    "border_height content_box_x is_in_normal_flow is_absolutely_positioned copy_with_children",
    "LineBox": "width descendants",
    "TableBox": "children",
    "TableRowGroupBox": "is_header",
    "TableRowBox": "children",
}


@pytest.fixture(scope="module")
def document():
    document = lay_out("<p>Words</p><table><thead><tr><th>Head<tbody><tr><td>Cell</table>", Theme())
    document.write_pdf()
    return document


@pytest.mark.parametrize(("name", "parameters"), FIRST_PARAMETERS.items())
def test_functions_take_what_we_give_them(name, parameters):
    module, path = name.split(":")
    function = reduce(
        lambda owner, part: getattr(owner, part, None), path.split("."), import_module(f"weasyprint.{module}")
    )
    assert function, MEND
    assert " ".join(inspect.signature(function).parameters).startswith(parameters), MEND


@pytest.mark.parametrize(("kind", "attributes"), BOX_ATTRIBUTES.items())
def test_boxes_have_what_we_read(document, kind, attributes):
    assert hasattr(document.pages[0], "_page_box"), MEND
    box = next((box for box in document.pages[0]._page_box.descendants() if type(box).__name__ == kind), None)
    assert [name for name in attributes.split() if not hasattr(box, name)] == [], MEND


def test_fonts_have_what_we_read(document):
    font = next(iter(document.fonts.values()))
    assert {"name", "tables", "svg", "png", "colr", "missing", "to_unicode"} <= vars(font).keys(), MEND
    assert re.match(rb"/[A-Z]{6}\+", font.name), MEND
    assert hasattr(import_module("weasyprint.text.ffi"), "harfbuzz_vector"), MEND


def test_only_the_adapter_touches_weasyprint():
    touches = re.compile(r"^\s*(from|import) weasyprint|_page_box", re.MULTILINE)
    folders = {
        path.parent for path in (ROOT / "hexkit").rglob("*.py") if touches.search(path.read_text("utf-8"))
    }
    assert folders == {ROOT / "hexkit/render/pdf/engine"}
