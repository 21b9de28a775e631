import zlib

import msgspec

from hexkit.render.pdf.pdf_file import PdfFile, stream
from hexkit.render.pdf.resources import Resources, ResourceWriter, resources_of
from tests.render.pdf.reading import opened


def finished(file, **entries):
    pdf = opened(file.finish("塔 (a) 🗺", [], **entries))
    assert not pdf.get_warnings()
    return pdf


def test_another_reader_finds_every_object_by_its_number():
    file = PdfFile()
    late = file.reserve()
    numbers = [file.add_stream("", b"%d" % n) if n % 7 == 0 else file.add(b"[%d]" % n) for n in range(700)]
    file.add(b"[/Late]", late)
    pdf = finished(file, All=f"[{' '.join(f'{each} 0 R' for each in numbers)}]", Late=f"{late} 0 R")
    found = [int(each.read_bytes()) if n % 7 == 0 else each[0] for n, each in enumerate(pdf.Root.All)]
    assert found == list(range(700))
    assert pdf.Root.Late[0] == "/Late"
    assert pdf.docinfo.Title == "塔 (a) 🗺"


def test_resources_are_renumbered_but_not_within_strings_or_streams():
    data = b"1 0 R @x >>\nstream\n"
    objects = {7: stream("", zlib.compress(data, 0)), 12: rb"<</Name(A\) 2 0 R @x)/File 7 0 R>>"}
    taken = resources_of(b"<</A 12 0 R/B 12 0 R>>", objects.__getitem__)
    file = PdfFile()
    writer = ResourceWriter(
        file, {"a": msgspec.msgpack.decode(msgspec.msgpack.encode(taken), type=Resources)}
    )
    pdf = finished(file, Own=f"{writer.number('a')} 0 R")
    assert pdf.Root.Own.A.objgen == pdf.Root.Own.B.objgen
    assert pdf.Root.Own.A.Name == "A) 2 0 R @x"
    assert pdf.Root.Own.A.File.read_bytes() == data
