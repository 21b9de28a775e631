"""The files that a printed page may use, by their path under templates/."""

import re
from base64 import b64encode

from hexkit.core.bundled import TEMPLATES
from hexkit.core.media_types import media_type
from hexkit.render.theme import Theme

# How the address of a map or an icon starts. The parameter tells them from a campaign's own pictures.
DRAWING = "data:image/svg+xml;by=hexkit;base64,"
_PLAIN_PATH = re.compile(r"(?:[\w-]+/)*[\w-]+\.\w+")


def has_asset(theme: Theme, name: str) -> bool:
    return name in dict(theme.files) or bool(_PLAIN_PATH.fullmatch(name) and (TEMPLATES / name).is_file())


def read_asset(theme: Theme, name: str) -> bytes:
    """Nothing, for a file that is not in templates/. Proofreading warns of those."""
    return theme.read(name) if has_asset(theme, name) else b""


def data_url(name: str, data: bytes) -> str:
    return f"data:{media_type(name)};base64,{b64encode(data).decode()}"


def drawing_url(svg: str) -> str:
    return DRAWING + b64encode(svg.encode()).decode()
