"""What a campaign's pictures show. Loading only reads their files, as most commands show none."""

from collections.abc import Mapping
from functools import lru_cache

from hexkit.campaign.model import PictureFile
from hexkit.core.display import Picture
from hexkit.core.names import listing
from hexkit.core.problems import InputError, Problems

_SIDE_TO_NAME_BY = 480  # pixels: enough to tell pictures apart, and quick to decode


def picture_of(file: PictureFile) -> Picture:
    return _decoded(file.source)[0]


def warn_of_pictures(files: Mapping[str, PictureFile], problems: Problems) -> None:
    for path, file in files.items():
        if fault := _fault(file.source):
            problems.warn(file.where, f'the picture "{path}" {fault}')


@lru_cache(maxsize=256)  # `serve` reads the campaign again at every save
def _fault(source: bytes) -> str:
    from hexkit.core.drawings import read_drawing

    if not (drawing := read_drawing(source)):
        from hexkit.core.pixels import is_sound

        return "" if is_sound(source) else _decoded(source)[1]
    try:
        drawing.try_out()
    except InputError as error:
        return _left_out(error)
    others = listing([f'"{each[:80]}"' for each in drawing.left_out], most=3)
    return others and f"is drawn without {others} (embed that in it)"


@lru_cache(maxsize=256)
def _decoded(source: bytes) -> tuple[Picture, str]:
    """The picture, and its fault."""
    from hashlib import sha256

    from hexkit.core.pixels import shown

    try:
        image, side, suffix = shown(source, _SIDE_TO_NAME_BY)
    except InputError as error:
        return Picture("", source), _left_out(error)
    width, height = (max(1, round(length * side / max(image.size))) for length in image.size)
    name = sha256(f"{width} {height} ".encode() + image.tobytes()).hexdigest()[:16]
    return Picture(name + suffix, source, width, height), ""


def _left_out(error: InputError) -> str:
    return f"is left out, as {error}"
