"""Keeps each of a campaign's pictures once in a printed document, however often it is shown.

A fragment holds only a blank of the picture's size. The pixels join it when the document is bound.
"""

import io
import re
import zlib
from base64 import b64encode

import msgspec

from hexkit.core.display import Picture
from hexkit.render.pdf.assets import data_url
from hexkit.render.pdf.galley import Galley
from hexkit.render.pdf.resources import PICTURE_KEY as PICTURE_KEY
from hexkit.render.pdf.resources import resources_of

BLANK = re.compile(r"data:image/svg\+xml;picture=([\w.]+);width=(\d+);height=(\d+);base64,[\w+/=]*")


def blank_url(picture: Picture) -> str:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{picture.width}" height="{picture.height}"/>'
    label = f"picture={picture.name};width={picture.width};height={picture.height}"
    return f"data:image/svg+xml;{label};base64,{b64encode(svg.encode()).decode()}"


def browser_rule(name: str, file: bytes) -> bytes:
    """A style that fills all of a picture's blanks."""
    return f'<style>img[src*="picture={name}"] {{ content: url("{data_url(name, file)}") }}</style>'.encode()


def picture_galley(name: str, pixels: bytes) -> bytes:
    """A galley with no pieces, whose one resource is the picture."""
    import pydyf
    from PIL import Image

    image, pdf = Image.open(io.BytesIO(pixels)), pydyf.PDF()

    def embedded(data: bytes, colours: str, filter: str = "/FlateDecode", **more: bytes) -> bytes:
        size = {"Width": image.width, "Height": image.height, "BitsPerComponent": 8}
        kind = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": colours, "Filter": filter}
        pdf.add_object(stream := pydyf.Stream([data], kind | size | more))
        return bytes(stream.reference)

    mask = {}
    if image.mode == "RGBA":
        mask["SMask"] = embedded(zlib.compress(image.getchannel("A").tobytes()), "/DeviceGray")
    if image.format == "JPEG":
        picture = embedded(pixels, "/DeviceRGB", "/DCTDecode")
    else:
        picture = embedded(
            zlib.compress(image.convert("RGB").tobytes()), "/DeviceRGB", "/FlateDecode", **mask
        )
    resources = pydyf.Dictionary({"XObject": pydyf.Dictionary({PICTURE_KEY: picture})})
    return msgspec.msgpack.encode([Galley(name, 0, resources_of(pdf, resources), ())])
