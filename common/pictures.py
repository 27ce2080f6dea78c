"""Decodes pictures that anybody may have sent, within a fixed amount of memory."""

import io
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import IO, TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T")

MOST_PIXELS = 64_000_000  # as decoded; a JPEG decodes at a fraction of its size
MOST_MEMORY = 340 * 2**20  # enough for a phone's 48 megapixels
# The formats that are read, and the bytes that their decoders take for each pixel at worst.
BYTES_A_PIXEL = {"JPEG": 4, "PNG": 4, "GIF": 4, "BMP": 4, "TIFF": 12, "WEBP": 17, "AVIF": 17, "HEIF": 17}
PHONE_HEIF_BYTES_A_PIXEL = 7.3
LONGEST_SIDE_READ = 200_000
LONGEST_SIDE = 65_000  # what JPEG can hold
LARGEST_PROFILE = 256 * 1024
BAND_PIXELS = 1_000_000

# One lasting thread rather than a lock: the allocator keeps freed memory for each thread that has used it.
_decoder = ThreadPoolExecutor(1, thread_name_prefix="pictures")


class NotAPicture(Exception):
    pass


class TooManyPixels(Exception):
    pass


def format_of(file: IO[bytes]) -> str:
    """Such as "JPEG", from the header alone."""
    with _opened(file) as image:
        return _format(image)


def rewrite(file: IO[bytes], write: Callable[["Image"], T], *, pixels: int, side: int = LONGEST_SIDE) -> T:
    """What `write` makes of the picture: upright, RGB or RGBA, scaled down, and without its metadata.

    Pictures take turns, so `write` should give back bytes and let go of the pixels.
    """
    return _decoder.submit(lambda: write(_decoded(file, pixels, side))).result()


def scaled(image: "Image", *, pixels: int) -> "Image":
    """Of a picture that `rewrite` gave."""
    result = _resized(image, _size_within(image, pixels, LONGEST_SIDE))
    result.info = image.info
    return result


def jpeg(image: "Image", *, quality: int) -> bytes:
    """What is transparent becomes white."""
    from PIL import Image

    flat, output = image, io.BytesIO()
    if image.mode == "RGBA":
        flat = Image.new("RGB", image.size, "white")
        flat.paste(image, mask=image)
    flat.save(output, "JPEG", quality=quality, icc_profile=image.info["icc_profile"])
    return output.getvalue()


@contextmanager
def _opened(file: IO[bytes]) -> Iterator["Image"]:
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    try:
        with closing(Image.open(file, formats=list(BYTES_A_PIXEL))) as image:  # closing frees the pixels
            yield image
    except (TooManyPixels, Image.DecompressionBombError):
        raise TooManyPixels from None
    except Exception:  # decoders raise nearly anything on a broken file
        raise NotAPicture from None


def _format(image: "Image") -> str:
    return "JPEG" if image.format == "MPO" else image.format or ""


def _decoded(file: IO[bytes], pixels: int, side: int) -> "Image":
    from PIL import ExifTags, ImageOps

    with _opened(file) as original:
        whole = original.width * original.height
        original.draft(None, _size_within(original, pixels, side))
        if (
            max(original.size) > LONGEST_SIDE_READ
            or original.width * original.height > MOST_PIXELS
            or _memory(original, whole) > MOST_MEMORY
        ):
            raise TooManyPixels
        original.load()
        image = _resized(original, _size_within(original, pixels, side))
        profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
        image.getexif()[ExifTags.Base.Orientation] = original.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(image, in_place=True)
    image.info = {
        "icc_profile": profile if len(profile or b"") <= LARGEST_PROFILE else None,
        "format": _format(original),
    }
    return image


def _memory(image: Any, whole_pixels: int) -> float:
    pixels, info = int(image.width * image.height), image.info
    if (image.format, image.mode, info.get("chroma"), info.get("bit_depth")) == ("HEIF", "RGB", 420, 8):
        return pixels * PHONE_HEIF_BYTES_A_PIXEL
    memory = pixels * BYTES_A_PIXEL[_format(image)]
    if image.format == "PNG" and image.is_animated:
        return memory * 3
    if info.get("progressive"):  # two bytes for every sample, however small it is decoded
        samples: list[int] = [across * down for _, across, down, _ in image.layer]
        return memory + whole_pixels * 2 * sum(samples) / max(samples)
    return memory


def _size_within(image: "Image", pixels: int, side: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(pixels / (image.width * image.height)), side / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _resized(image: "Image", size: tuple[int, int]) -> "Image":
    """A band at a time, since converting and resizing would each copy the whole picture."""
    from PIL import Image

    result = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    step = image.height / result.height
    rows = max(1, int(BAND_PIXELS / image.width / step))
    for top in range(0, result.height, rows):
        height = min(rows, result.height - top)
        start, end = top * step, min((top + height) * step, image.height)
        band = image.crop((0, int(start), image.width, math.ceil(end)))
        if band.mode.startswith("I;16"):
            band = band.convert("I").point(lambda level: level / 256)
        box = (0, start - int(start), band.width, end - int(start))
        result.paste(band.convert(result.mode).resize((result.width, height), box=box), (0, top))
    return result
