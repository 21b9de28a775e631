"""Sets apart the passages of a chunk that outlast a session, so that only the rest of it is set again.

A template puts each between `<!--lasting-->` and `<!--/lasting-->`, directly in a block of columns. They
share one galley, as a galley for each would cost as much as it saved.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from hexkit.render.jobs import Job
from hexkit.render.pdf.chunks import Chunk
from hexkit.render.pdf.galley import Piece, read_galleys

_PASSAGE = re.compile(rb"<!--lasting-->(.*?)<!--/lasting-->", re.DOTALL)
_JOINT = b'<p data-role="joint"></p>'


def with_lasting_apart(whole: Chunk) -> Chunk:
    fragments = (Job(part, (), (whole.fragment,)) for part in (_changing, _lasting))
    galleys = tuple(replace(whole.galley, needs=(each,)) for each in fragments)
    return replace(whole, galley=Job(_spliced, (), galleys))


def _changing(fragment: bytes) -> bytes:
    return _PASSAGE.sub(_JOINT, fragment)


def _lasting(fragment: bytes) -> bytes:
    return b'<div class="columns">%b</div>' % (_JOINT.join(_PASSAGE.findall(fragment)) + _JOINT)


def _spliced(changing: bytes, lasting: bytes) -> bytes:
    """The first galley takes all the pieces, each of which names the galley that has its fonts."""
    passages = _pieces(lasting)
    pieces: list[Piece] = []
    for piece in _pieces(changing):
        pieces += takewhile(lambda each: each.role != "joint", passages) if piece.role == "joint" else [piece]
    first, *others = (replace(each, pieces=()) for each in read_galleys(changing, lasting))
    return msgspec.msgpack.encode([replace(first, pieces=tuple(pieces)), *others])


def _pieces(chunk: bytes) -> Iterator[Piece]:
    return (piece for galley in read_galleys(chunk) for piece in galley.pieces)
