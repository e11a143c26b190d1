import io
import random

import pytest
from PIL import Image

from bot.pictures.png import encode


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (800, 50)])
def test_pillow_reads_back_every_pixel(size):
    image = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    Image.open(io.BytesIO(encode(image))).verify()
    read = Image.open(io.BytesIO(encode(image)))
    assert (read.size, read.tobytes()) == (size, image.tobytes())
