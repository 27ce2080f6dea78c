import io
import subprocess
import sys

import pytest
from PIL import Image, ImageChops

from common import pictures

DECODE_AT_ONCE = """
import re, sys
from concurrent.futures import ThreadPoolExecutor
from bots.attachments.formats import as_picture
with ThreadPoolExecutor(4) as threads:
    list(threads.map(lambda _: as_picture(open(sys.argv[1], "rb")), range(4)))
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])
"""


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_the_largest_pictures_at_once_leave_room_for_the_site_within_500_mib(tmp_path):
    Image.new("1", (8000, 8000)).save(tmp_path / "large.png", transparency=0)
    command = [sys.executable, "-c", DECODE_AT_ONCE, tmp_path / "large.png"]
    assert int(subprocess.check_output(command)) < 380 * 1024


@pytest.mark.parametrize(("kind", "options"), [("WEBP", {}), ("JPEG", {"progressive": True})])
def test_a_decoder_that_takes_more_memory_gets_fewer_pixels(monkeypatch, kind, options):
    monkeypatch.setattr(pictures, "MOST_MEMORY", 50_000)
    image = Image.new("RGB", (100, 100))
    assert pictures.rewrite(saved(image, "JPEG"), lambda each: each.size, pixels=10_000) == (100, 100)
    with pytest.raises(pictures.TooManyPixels):
        pictures.rewrite(saved(image, kind, **options), lambda each: each.size, pixels=10_000)


@pytest.mark.parametrize("side", [256, 100, 3])
def test_scaling_in_bands_leaves_no_seams(monkeypatch, side):
    monkeypatch.setattr(pictures, "BAND_PIXELS", 5000)
    image = Image.radial_gradient("L").convert("RGB")
    scaled = pictures.rewrite(saved(image, "PNG"), lambda each: each, pixels=side**2)
    worst = ImageChops.difference(scaled, image.resize((side, side))).convert("L").getextrema()[1]
    assert worst <= {256: 0, 100: 2, 3: 30}[side]
