"""The jobs that make a campaign's pictures anew from their pixels. No kit holds a picture's own file."""

import io
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec import Struct, msgpack
from msgspec.structs import astuple

from hexkit.core.display import Picture
from hexkit.core.limits import PRINT_SIDE
from hexkit.render.jobs import Job

_JPEG_QUALITY = 88
PACKING = 3  # zlib's usual level takes up to three times as long over a photograph


def pixels_job(picture: Picture) -> Job:
    """A JPEG or a PNG, at no more than print resolution."""
    return Job(_encode, (picture,))


def file_job(picture: Picture) -> Job:
    """A file of the kind that the picture's name says."""
    if picture.name.endswith(".svg"):
        return Job(_framed, (picture.width, picture.height), (pixels_job(picture),))
    return pixels_job(picture)


def pictures_in(value: object) -> Iterator[Picture]:
    """All those, at any depth of a view, that can be shown."""
    # Most views have none. To look for a Picture's field in the encoded whole takes a twentieth of a walk.
    with suppress(OverflowError, UnicodeEncodeError):
        if msgpack.encode("source") not in msgpack.encode(value, enc_hook=repr):
            return iter(())
    return _pictures_in(value)


def _pictures_in(value: object) -> Iterator[Picture]:
    if isinstance(value, Picture):
        if value.name:
            yield value
    elif isinstance(value, Struct):
        yield from _pictures_in(astuple(value))
    elif isinstance(value, Mapping):
        yield from _pictures_in(tuple(value.values()))
    elif isinstance(value, tuple | list):
        for each in value:
            if each and not isinstance(each, str | int):
                yield from _pictures_in(each)


def _encode(picture: Picture) -> bytes:
    from hexkit.core.pixels import shown

    image = shown(picture.source).image
    image.thumbnail((PRINT_SIDE, PRINT_SIDE))
    file = io.BytesIO()
    if picture.name.endswith(".jpg"):
        image.save(file, "JPEG", quality=_JPEG_QUALITY, optimize=True)
    else:
        image.save(file, "PNG", compress_level=PACKING)
    return file.getvalue()


def _framed(width: int, height: int, png: bytes) -> bytes:
    """A drawing has more pixels than its size on the page, which only a frame can tell a browser."""
    size = f'width="{width}" height="{height}"'
    image = f'<image {size} href="data:image/png;base64,{b64encode(png).decode()}"/>'
    frame = f'xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
    return f"<svg {frame}>{image}</svg>".encode()
