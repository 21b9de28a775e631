import pytest
from msgspec.structs import replace

from hexkit.render.map.drawing import draw_map
from hexkit.render.map.geometry.sheet import lay_out
from hexkit.render.map.options import MapOptions, Window
from hexkit.render.map.windows import atlas, crop, page_label, window_around
from hexkit.render.pdf.paper import PAPERS
from tests.render.map.views import LAYOUTS, at, busy, labels, millimetres, plain, steps

A4, A5 = (184, 245), (121, 163)


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_thirteen_by_thirteen_is_whole_on_every_paper(paper):
    assert [page.window for page in atlas(busy(13, 13), paper.frame())] == [Window(0, 12, 0, 12)]


def test_a_small_explored_part_of_a_large_map_takes_one_page():
    view = plain(40, 40)
    cells = (cell if cell.hex in Window(1, 4, 20, 22) else replace(cell, terrain="") for cell in view.cells)
    assert [page.window for page in atlas(replace(view, cells=tuple(cells)), A5)] == [Window(0, 7, 17, 25)]


@pytest.mark.parametrize("shape", [(13, 13), (17, 21), (30, 30), (1, 40), (60, 2), (100, 100)])
@pytest.mark.parametrize("frame", [A4, A5])
@pytest.mark.parametrize("layout", LAYOUTS[::3])
def test_an_atlas_covers_the_map_legibly_with_overlap(shape, frame, layout):
    view = plain(*shape, layout=layout)
    pages = {page.label: page for page in atlas(view, frame)}
    assert len(pages) > 1 or list(pages) == [""]
    covered = {
        (column, row)
        for w in (page.window for page in pages.values())
        for column in range(w.first_column, w.last_column + 1)
        for row in range(w.first_row, w.last_row + 1)
    }
    assert covered == {cell.hex[1:] for cell in view.cells}
    for page in pages.values():
        for pointer in page.pointers:
            own, other = page.window, pages[pointer.label].window
            assert page.label in [back.label for back in pages[pointer.label].pointers]
            assert pointer.side != "E" or own.first_column < other.first_column <= own.last_column
            assert pointer.side != "S" or own.first_row < other.first_row <= own.last_row
    first = next(iter(pages.values()))
    options = MapOptions(frame=frame, window=first.window, pointers=first.pointers, furniture=not first.label)
    sheet, (width, height) = lay_out(view, options), millimetres(draw_map(crop(view, first.window), options))
    assert width <= frame[0] and height <= frame[1]
    assert sheet.small_type * width / sheet.view_box[2] / 25.4 * 72 >= 5.99


def test_pages_are_named_on_the_overview_and_in_the_margins():
    view = busy(30, 30)
    pages = atlas(view, A4)
    assert {"A1", "B1", "A2", "B2"} <= set(
        labels(draw_map(view, MapOptions(frame=A4, overview=True, pages=pages)))
    )
    first = MapOptions(frame=A4, window=pages[0].window, pointers=pages[0].pointers, furniture=False)
    assert {"Map B1", "Map A2"} <= set(labels(draw_map(view, first)))


def test_labels_go_on_past_z():
    assert [page_label(n, 0) for n in (0, 25, 26, 52)] == ["A1", "Z1", "AA1", "BA1"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("window", [Window(0, 5, 0, 5), Window(7, 14, 9, 17), Window(3, 3, 2, 2)])
def test_a_cropped_view_draws_the_same_as_the_whole(layout, window):
    view = busy(20, 20, layout)
    view = replace(view, edges=view.edges + steps("river", *(at(9, row) for row in range(20))))
    options = MapOptions(window=window, frame=A4)
    assert draw_map(crop(view, window), options) == draw_map(view, options)


def test_a_crop_does_not_change_with_what_is_far_off():
    view, window = busy(20, 20), Window(0, 4, 0, 4)
    changed = replace(view, cells=(*view.cells[:-1], replace(view.cells[-1], badge="d4")))
    assert crop(changed, window) == crop(view, window)


@pytest.mark.parametrize("hex", [at(0, 0), at(15, 15), at(29, 3)])
def test_a_local_window_is_as_large_at_the_maps_edge(hex):
    window = window_around(plain(30, 30), hex, (184, 120))
    assert hex in window
    # Columns are 15.6 mm apart and rows 18.
    assert (window.last_column - window.first_column + 1, window.last_row - window.first_row + 1) == (10, 5)
