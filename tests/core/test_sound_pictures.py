import io
from random import Random

import pytest
from PIL import Image

from hexkit.core.pixels import is_sound, shown


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK")])
def test_a_picture_that_is_called_sound_is_shown_however_it_is_damaged(kind, mode):
    random, file = Random(kind + mode), io.BytesIO()
    Image.frombytes("RGB", (24, 16), random.randbytes(24 * 16 * 3)).convert(mode).save(file, kind)
    whole = file.getvalue()
    assert is_sound(whole) == (kind == "PNG")
    assert not is_sound(whole[:12]) and not is_sound(b"")
    for _ in range(300):
        at = random.randrange(len(whole))
        damaged = whole[:at] + random.randbytes(2) + random.choice([whole[at + 2 :], b""])
        if is_sound(damaged):
            assert shown(damaged, 32).image.mode in ("RGB", "RGBA")
