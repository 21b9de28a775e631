from hexkit.render.pdf.engine.column_breaks import bands
from hexkit.render.pdf.engine.documents import lay_out
from hexkit.render.theme import Theme


def test_a_head_of_several_rows_stays_with_the_tables_first_row():
    head = "<tr><th>Day</th></tr><tr><td>Hours</td></tr>"
    html = f"<table><thead>{head}</thead><tbody>{'<tr><td>Row</td></tr>' * 3}</tbody></table>"
    page = lay_out(html, Theme()).pages[0]._page_box
    assert [len(band.paths) for band in bands(page.children[0])] == [3, 1, 1]


def test_a_long_passage_with_a_bar_may_break_and_a_short_one_may_not():
    def count(paragraphs):
        text = '<p style="margin: 0; line-height: 50px">Line</p>' * paragraphs
        page = lay_out(f'<div style="border-left: 2px solid">{text}</div>', Theme()).pages[0]._page_box
        return len(bands(page.children[0]))

    assert (count(3), count(6)) == (1, 6)
