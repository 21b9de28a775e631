"""What Inkwell's two tools, Hexographer and Worldographer, have in common."""

import math
import re

from hexkit.campaign.reading.terrain import UNMAPPED
from hexkit.core.hexes import MAIN, Hex
from hexkit.importers.vocabulary import read_terrain


def hex_at(x: float, y: float, pointed: bool) -> Hex:
    """The hex under a point in the file, counting from 0."""
    across, along = (y, x) if pointed else (x, y)
    near = []
    for line in (math.floor((across - 150) / 225), math.ceil((across - 150) / 225)):
        start = 150 + 150 * (line % 2)
        place = round((along - start) / 300)
        # Every hex is 300 by 300 in the file, which stretches it one way.
        distance = math.hypot(across - 150 - 225 * line, (along - start - 300 * place) * math.sqrt(3) / 2)
        near.append((distance, (place, line) if pointed else (line, place)))
    return Hex(MAIN, *min(near)[1])


def terrain_name(name: str) -> str:
    """`Classic/Flat Forest Jungle` is `Forest Jungle`."""
    words = re.sub(r"^(?:Flat|Other) ", "", name.rpartition("/")[2].strip())
    if words in ("Blank", "Empty"):
        return UNMAPPED
    return words if read_terrain(words) else " ".join(words.split()[:3])
