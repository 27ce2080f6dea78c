"""Drawings that stand in for residents' photos."""

import io
import random

from PIL import Image, ImageDraw, ImageFilter

SIZE = (640, 480)
TILE = 160
COLOURS = {  # the surface, its joints, and the water on it
    "stain": ((236, 232, 222), (222, 217, 205), (168, 132, 82, 38)),
    "puddle": ((208, 212, 214), (160, 165, 170), (96, 150, 196, 42)),
}


def draw(name: str, *, seed: int) -> bytes:
    surface, joints, water = COLOURS[name]
    picture = Image.new("RGB", SIZE, surface)
    pen = ImageDraw.Draw(picture, "RGBA")
    for line in range(TILE // 2, max(SIZE), TILE):
        pen.line([(line, 0), (line, SIZE[1])], joints, 4)
        pen.line([(0, line), (SIZE[0], line)], joints, 4)
    chance = random.Random(seed)
    for _ in range(24):
        pen.circle((chance.gauss(320, 70), chance.gauss(240, 40)), chance.uniform(30, 90), water)
    file = io.BytesIO()
    picture.filter(ImageFilter.GaussianBlur(2)).save(file, "JPEG")
    return file.getvalue()
