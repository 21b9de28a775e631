"""Turns a picture's file into the pixels that it shows, which leaves behind all that it hides."""

import io
import warnings
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError
from PIL import WebPImagePlugin as WebPImagePlugin  # or Pillow loads all its plugins to find this one

from hexkit.core import limits
from hexkit.core.drawings import NO_PICTURE, read_drawing
from hexkit.core.limits import PRINT_SIDE
from hexkit.core.problems import InputError

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")

# As browsers do. WeasyPrint sets this too, and what is shown must not depend on whether that is loaded.
ImageFile.LOAD_TRUNCATED_IMAGES = True


class Shown(NamedTuple):
    image: Image.Image  # upright, in sRGB, and with no metadata
    side: int  # its longer side on a page, in CSS pixels
    suffix: str  # of the kind of file that suits it


def shown(source: bytes, side: int = PRINT_SIDE) -> Shown:
    """`side` is the most pixels that are wanted, though more may come. Raises InputError."""
    if drawing := read_drawing(source):
        return Shown(_in_srgb(Image.open(io.BytesIO(drawing.png(side)))), drawing.side, ".svg")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _raster(Image.open(io.BytesIO(source), formats=_FORMATS), side)
    except UnidentifiedImageError:
        raise InputError(NO_PICTURE if source else "the file is empty (save it again)") from None
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError("it is damaged (save it again)") from error


def is_sound(source: bytes) -> bool:
    """True of a PNG that is sure to be shown, which its checksums tell far sooner than its pixels."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(source), formats=("PNG",))
            image.verify()
    except Exception:  # `shown` names the fault
        return False
    return image.width * image.height <= limits.PICTURE_PIXELS and "default_image" not in image.info


def _too_large() -> InputError:
    return InputError(f"it has over {limits.PICTURE_PIXELS // 10**6} million pixels (save it smaller)")


def _raster(image: Image.Image, side: int) -> Shown:
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise _too_large()
    on_page = min(max(image.size), PRINT_SIDE)
    lossy = image.format in ("JPEG", "MPO", "WEBP")
    shrink = max(image.size) / side
    image.draft(None, (max(1, int(image.width / shrink)), max(1, int(image.height / shrink))))
    if image.info.get("default_image"):  # browsers show an animated PNG's frames, and never this
        image.seek(1)
    image.load()
    with suppress(Exception):  # cameras write much faulty EXIF, and Pillow raises all sorts for it
        ImageOps.exif_transpose(image, in_place=True)
    plain = _in_srgb(image)
    return Shown(plain, on_page, ".jpg" if lossy and plain.mode == "RGB" else ".png")


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    alpha = None
    if image.has_transparency_data:
        grey = image.mode in ("L", "LA")
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
        image = image.convert("L" if grey else "RGB")
    image = image.convert(image.mode if image.mode in ("L", "CMYK") else "RGB")
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # browsers too pass over a faulty profile
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    image = image.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        image.putalpha(alpha)
        # Multiplying by the opacity and dividing again keeps only as much colour as can be seen.
        image = image.convert("RGBa").convert("RGBA")
    image.info = {}
    return image
