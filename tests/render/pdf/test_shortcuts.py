"""WeasyPrint draws the same with hexkit's shortcuts as without."""

import pytest

from hexkit.render.pdf.engine.shortcuts import REPLACED
from hexkit.render.pdf.paper import PAPERS
from hexkit.render.pdf.styles import Design
from hexkit.render.pdf.typesetting import set_galleys
from hexkit.render.theme import Theme

TEXTS = (
    "The bailiff remembers extraordinarily uncharacteristic misunderstandings, and <b>keeps</b> a ledger. "
    * 4,
    "Averyveryverylongwordthatfitsnowherebesideaflower then more",
    '<span class="where">a run that may not be broken anywhere at all</span> and the rest',
    "Quoi ! Vraiment ? ( oui ) — un\u00adtrait, Ελλάδα, Москва",
    '<span class="ticks">□□□□□ □</span> <u>under</u> <i style="letter-spacing: 1pt">wide apart</i>',
    '<span style="color: red">red</span> <span style="color: blue">blue</span> <span lang="de">Wald</span>',
    'Threat&nbsp;<b>d12</b> <a href="#hex-1">one</a> <sup>up</sup> <span style="padding: 0 5%">wide</span>',
    'Threat&nbsp;<b>d12</b> <a href="#hex-2">one</a> <sup>up</sup> <span style="padding: 0 5%">wide</span>',
    "A line that Pages ended\u2028and the next<br>and one more",
    '<span style="float: left; height: 3em">A</span> float, and <span style="display: inline-block">a box</span>',
)
TABLE = "<table><tr><th>Roll<th>What it is<tr><td>1 !<td>A heron, or two herons</table><pre>a\tb c\n d</pre>"
HTML = "".join(
    f'<article class="hex" id="hex-{number}"><h2 data-label="Hex {number}">Hex</h2><div class="flower"></div>'
    f'<p>{text}</p><p style="text-align: justify">{text}</p>{TABLE}</article>'
    for number, text in enumerate(TEXTS * 3)
)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_galley_is_the_same_byte_for_byte(language, monkeypatch):
    design, fragment = Design(PAPERS["a5"], "colour", language, Theme()), f'<div class="columns">{HTML}</div>'
    quick = set_galleys(design, fragment.encode())
    for owner, name, original in REPLACED:
        assert getattr(owner, name) is not original
        monkeypatch.setattr(owner, name, original)
    assert set_galleys(design, fragment.encode()) == quick
