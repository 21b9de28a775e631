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
from hexkit.render.pdf.pdf_file import stream
from hexkit.render.pdf.resources import resources_of
from hexkit.render.pictures import PACKING

BLANK = re.compile(r"data:image/svg\+xml;picture=([\w.]+);width=(\d+);height=(\d+);base64,[\w+/=]*")
# The key under which a blank's form in a PDF names its picture, and the name by which it draws it.
PICTURE_KEY = "Picture"


def blank_url(picture: Picture) -> str:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{picture.width}" height="{picture.height}"/>'
    label = f"picture={picture.name};width={picture.width};height={picture.height}"
    return f"data:image/svg+xml;{label};base64,{b64encode(svg.encode()).decode()}"


def browser_rule(name: str, file: bytes) -> bytes:
    """A style that fills all of a picture's blanks."""
    return f'<style>img[src*="picture={name}"] {{ content: url("{data_url(name, file)}") }}</style>'.encode()


def picture_galley(name: str, pixels: bytes) -> bytes:
    """A galley with no pieces, whose one resource is the picture."""
    from PIL import Image

    image = Image.open(io.BytesIO(pixels))
    entries = f"/Type/XObject/Subtype/Image/Width {image.width}/Height {image.height}/BitsPerComponent 8"
    in_colour = f"{entries}/ColorSpace/DeviceRGB" + ("/SMask 1 0 R" if image.mode == "RGBA" else "")
    if image.format == "JPEG":
        objects = [stream(in_colour, pixels, "DCTDecode")]
    else:
        objects = [stream(in_colour, zlib.compress(image.convert("RGB").tobytes(), PACKING))]
    if image.mode == "RGBA":
        opacity = zlib.compress(image.getchannel("A").tobytes(), PACKING)
        objects.append(stream(f"{entries}/ColorSpace/DeviceGray", opacity))
    resources = resources_of(f"<</XObject<</{PICTURE_KEY} 0 0 R>>>>".encode(), objects.__getitem__)
    return msgspec.msgpack.encode([Galley(name, 0, resources, ())])
