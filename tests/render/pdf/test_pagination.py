import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexkit.core.hexes import Hex, Layout
from hexkit.render.map.options import Sketch
from hexkit.render.pdf.galley import Piece
from hexkit.render.pdf.pagination import paginate
from hexkit.render.pdf.paper import PAPERS, POINTS

PAPER = PAPERS["a4"]
COLUMN, HEIGHT = PAPER.column * POINTS, PAPER.text_height * POINTS


def piece(height, column=COLUMN, **more):
    return Piece("galley", b"", 0, height, column=column, **more)


@given(st.lists(st.tuples(st.integers(5, 150), st.booleans(), st.integers(0, 5)), min_size=1, max_size=80))
def test_every_piece_is_placed_once_in_order_and_pages_are_full(shapes):
    pieces = [piece(height, COLUMN * narrow, depth=depth, space=3) for height, narrow, depth in shapes]
    pages = paginate(pieces, PAPER)
    assert [id(placed.piece) for page in pages for placed in page.placed] == [id(each) for each in pieces]
    for page in pages:
        foot = max(placed.y + placed.piece.height for placed in page.placed)
        assert foot <= HEIGHT + 0.01
        assert any(page is each for each in pages[-2:]) or foot > HEIGHT * 0.7
        assert all(b.y >= a.y + a.piece.height or b.x > a.x for a, b in pairwise(page.placed))


def test_the_last_columns_are_balanced():
    (page,) = paginate([piece(20) for _ in range(9)], PAPER)
    assert [placed.y for placed in page.placed] == [0, 20, 40] * 3


def test_a_title_goes_over_with_its_text():
    pages = paginate([piece(HEIGHT - 40, 0), piece(30, 0, leads=True), piece(20, leads=True)], PAPER)
    assert [len(page.placed) for page in pages] == [1, 2]


def test_a_one_page_section_shrinks_to_fit():
    (page,) = paginate([piece(HEIGHT * 0.6, 0, starts="one-page"), piece(HEIGHT * 0.5, 0)], PAPER)
    assert [placed.scale for placed in page.placed] == [0.9, 0.9]


def test_text_runs_on_round_a_plate():
    before, plate, after = piece(50, 0), piece(HEIGHT, 0, inset="pages 1"), piece(60, 0)
    pages = paginate([before, plate, after], PAPER)
    assert [[placed.piece for placed in page.placed] for page in pages] == [[before, after], [plate]]


def lines(count, **more):
    return [piece(20, **more) for _ in range(count)]


@given(st.lists(st.integers(1, 36), min_size=1, max_size=30))
def test_an_entry_that_fits_a_column_stays_in_one_and_no_page_but_the_last_is_sparse(lengths):
    pages = paginate(
        [line for n, count in enumerate(lengths) for line in lines(count, keep=f"column {n}")], PAPER
    )
    spots = {(each.piece.keep, n, each.x) for n, page in enumerate(pages) for each in page.placed}
    assert len(spots) == len(lengths) or min(len(page.placed) for page in pages) * 20 > HEIGHT
    assert all(len(page.placed) * 20 > HEIGHT for page in pages[:-2])


def test_a_table_goes_whole_to_the_next_page():
    pages = paginate([*lines(70), *lines(60, keep="page 1")], PAPER)
    assert [len(page.placed) for page in pages] == [70, 60]


def test_a_few_lines_are_not_left_alone_on_a_page():
    pages = paginate(lines(3 * int(HEIGHT / 20) + 4), PAPER)
    assert len(pages) == 2 and all(len(page.placed) * 20 > HEIGHT for page in pages)


def test_the_two_pages_of_an_inset_face_each_other():
    place = [piece(HEIGHT * 0.8, 0, inset="pages 1") for _ in range(2)]
    for before in 10, 120:
        pages = paginate([*lines(before), *place, *lines(400)], PAPER)
        left, right = (n for n, page in enumerate(pages, 1) if page.placed[0].piece.inset)
        assert left % 2 == 0 and right == left + 1


def test_a_figure_is_as_wide_as_the_page_and_does_not_break_the_columns():
    figure = piece(50, inset="figure 1", fills=True, width=COLUMN)
    (page,) = paginate([*lines(4), figure, *lines(5)], PAPER)
    assert [each.y for each in page.placed[:9]] == [0, 20, 40] * 3
    assert round(page.placed[9].scale * COLUMN) == round(PAPER.text_width * POINTS)


@pytest.mark.parametrize("seed", range(40))
def test_any_key_is_poured_whole_with_a_crop_on_each_spread(seed):
    rng = random.Random(seed)
    paper, rows = rng.choice(list(PAPERS.values())), rng.choice([1, 7, 60])
    column, pieces = paper.column * POINTS, []
    hexes = [Hex("main", n // rows, n % rows) for n in range(rng.randint(1, 200))]
    for n, hex in enumerate(hexes):
        count = rng.choice([1, 1, 1, 1, 1, 6, 6, 12, 70])
        pieces += [piece(22, column, hex=hex, keep=f"column {n}") for _ in range(count)]
        if rng.random() < 0.03:
            pieces.append(piece(rng.randint(30, 600), column, inset=f"figure {n}", fills=True, width=column))
        if rng.random() < 0.03:
            pieces += [piece(200, 0, inset=f"pages {n}") for _ in range(rng.randint(1, 7))]
    stamps = {hex: ["s"] for hex in hexes}
    pages = paginate(pieces, paper, {"main": Sketch(Layout(seed % 2 == 0), stamps, stamps)})
    placed = [each for page in pages for each in page.placed]
    assert all(page.placed for page in pages)
    assert len([each for each in placed if each.piece.role != "sketch"]) == len(pieces)
    assert all(each.y + each.piece.height <= paper.text_height * POINTS + 0.1 for each in placed)
    for spread in ([*pages[max(0, n - 1) : n + 1]] for n in range(0, len(pages) + 1, 2)):
        on_it = [each.piece for page in spread for each in page.placed]
        if any(each.hex for each in on_it) and not any(each.fills for each in on_it):
            assert any(each.role == "sketch" for each in on_it)


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("rooms", range(5, 16))
def test_the_last_rooms_are_not_left_on_a_nearly_empty_page(paper, rooms):
    column, height = paper.column * POINTS, paper.text_height * POINTS
    place = [piece(30, 0, inset="pages 1", leads=True)]
    place.append(piece(100 * POINTS, 0, inset="pages 1", fills=True, width=120 * POINTS))
    place += [piece(20, column, inset="pages 1", keep=f"column {n // 4}") for n in range(4 * rooms + 8)]
    for page in paginate(place, paper):
        assert max(each.y + each.piece.height for each in page.placed) > height / 3


def test_sharing_the_last_two_pages_does_not_empty_the_first_of_them():
    paper = PAPERS["a5"]
    column, height = paper.column * POINTS, paper.text_height * POINTS
    regions = [piece(height / 10, column, keep=f"column {n}") for n in range(11)]
    pages = paginate([piece(height * 0.45, column), piece(40, 0, leads=True), *regions], paper)
    assert all(sum(each.piece.height for each in page.placed) > height * 2 / 3 for page in pages)
