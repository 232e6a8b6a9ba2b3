"""A made-up photo of a 180 x 120 cm table, taken from its side, with a patch in each quarter."""

import io
from math import dist

from PIL import Image, ImageDraw
from PIL.ImageColor import getrgb

SIZE = 1200, 800
PATCHES = {(30, 20): "red", (150, 20): "blue", (150, 100): "yellow", (30, 100): "black"}
CORNERS = (0, 0), (180, 0), (180, 120), (0, 120)


def seen(x, y, near="south"):
    """Where a point of the table is in the photo, as fractions of it, by a pinhole camera."""
    x, y = x / 180 - 0.5, y / 120 - 0.5
    across, away = {"south": (x, y), "north": (-x, -y), "east": (y, -x), "west": (-y, x)}[near]
    distance = 1.7 + away
    return 0.5 + 1.1 * across / distance, -0.6 + 1.8 / distance


def photograph(near="south", **options):
    image = Image.new("RGB", SIZE, "white")
    pen = ImageDraw.Draw(image)

    def paint(points, colour):
        spots = (seen(*point, near) for point in points)
        pen.polygon([(across * SIZE[0], down * SIZE[1]) for across, down in spots], colour)

    paint(CORNERS, "green")
    for (x, y), colour in PATCHES.items():
        paint([(x - 3, y - 3), (x + 3, y - 3), (x + 3, y + 3), (x - 3, y + 3)], colour)
    file = io.BytesIO()
    image.save(file, "JPEG", **options)
    return file.getvalue()


def colour_at(jpeg, x, y):
    """The nearest of the table's colours, at a point in cm of the straightened photo."""
    image = Image.open(io.BytesIO(jpeg))
    found = image.getpixel((int(x / 180 * image.width), int((1 - y / 120) * image.height)))
    return min([*PATCHES.values(), "green", "white"], key=lambda name: dist(getrgb(name), found))
