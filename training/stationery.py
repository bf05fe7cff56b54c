"""Draws what shares a page with a signature: print, stamps, logos, and derived handwritten dates and block capitals.

Each function gives a layer of ink, in which 0 is paper. Sizes are in pixels.
"""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont
from scipy.interpolate import make_interp_spline

Random = np.random.Generator
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

WORDS = """the of and to in is for that by this with on be or as account holder bank payment amount date name address
signature applicant customer number total invoice agreement terms conditions shall hereby confirm received approved
paid branch office limited company witness please sign below within box declaration true information given page
reference order cheque sum only dollars authorised director tax form section policy copy original"""
OTHER_SCRIPTS = [(0x915, 0x939), (0x995, 0x9A8), (0x410, 0x44F), (0x627, 0x63A)]

# The strokes of each digit, separator and common capital, as x and y from 0 to 9 in turn. Some have two forms.
SIGNS = {
    "0": ["50 12 06 39 77 82 40", "60 22 17 49 86 71 31"],
    "1": ["50 45 49", "13 50 50 55 49"],
    "2": ["12 40 72 45 09 09 48 89", "11 50 73 38 08 26 59 88"],
    "3": ["11 50 72 34 34 76 59 08"],
    "4": ["40 13 06 06 46 86|62 56 59", "10 14 45 84|70 65 69"],
    "5": ["80 50 20 20 14 14 54 77 49 08", "20 14 14 54 77 49 08|20 50 90"],
    "6": ["60 23 07 39 77 55 16"],
    "7": ["00 40 80 80 55 39", "00 40 80 80 55 39|15 55 85"],
    "8": ["71 40 12 45 77 49 17 44 71"],
    "9": ["71 40 12 34 72 70 70 65 69", "71 40 12 34 71 71 76 59 18"],
    "/": ["70 45 19"],
    "-": ["15 45 75"],
    ".": ["38 49 39"],
    " ": [],
    "A": ["09 24 40 40 64 89|15 45 75"],
    "B": ["10 15 19|10 61 63 24 24 76 68 19"],
    "C": ["81 40 04 39 87"],
    "D": ["10 15 19|00 61 85 58 09"],
    "E": ["80 40 10 10 15 19 19 49 89|14 44 74"],
    "F": ["80 40 10 10 15 19|14 44 74"],
    "G": ["81 40 04 39 75 75 77 79|45 65 95"],
    "H": ["10 15 19|80 85 89|15 45 85"],
    "I": ["40 45 49", "40 45 49|10 40 70|19 49 79"],
    "J": ["60 65 58 29 07"],
    "K": ["10 15 19|70 43 15 15 57 89"],
    "L": ["10 15 19 19 49 89"],
    "M": ["09 04 10 10 33 46 46 63 80 80 94 99"],
    "N": ["19 14 10 10 45 89 89 84 80"],
    "O": ["50 12 06 49 86 82 40"],
    "P": ["10 15 19|10 61 73 55 15"],
    "R": ["10 15 19|10 61 63 24 24 57 89"],
    "S": ["71 40 12 44 77 49 08"],
    "T": ["00 40 90|40 45 49"],
    "U": ["10 16 49 76 80"],
    "V": ["00 25 49 49 65 90"],
    "W": ["00 15 29 29 36 53 53 66 79 79 85 90"],
    "Y": ["00 22 44 44 72 90|44 46 49"],
}


@cache
def installed_fonts() -> list[Path]:
    """Those that are not imitations of handwriting or symbols."""
    paths = [path for end in ("ttf", "otf") for path in Path("/usr/share/fonts").rglob(f"*.{end}")]
    return sorted(path for path in paths if not any(part in path.name for part in ("Math", "Symbol", "D050", "Z003")))


def font(path: Path | None, size: float) -> Font:
    return ImageFont.truetype(path, round(size)) if path else ImageFont.load_default(round(size))


def phrase(rng: Random, words: int, script: tuple[int, int] | None = None) -> str:
    def word() -> str:
        if script:
            return "".join(map(chr, rng.integers(*script, size=rng.integers(2, 7))))
        if rng.random() < 0.12:
            return str(rng.integers(10 ** rng.integers(1, 9))) + str(rng.choice(["", ".00", "/27", ")", "%"]))
        return str(rng.choice(WORDS.split())) + str(
            rng.choice(["", ",", ".", ":", "?"], p=[0.82, 0.07, 0.06, 0.04, 0.01])
        )

    text = " ".join(word() for _ in range(words))
    return [text, text.capitalize(), text.title(), text.upper()][rng.integers(4)]


def printed(text: str, face: Font) -> Image.Image:
    _, _, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((2, 2), text, face)
    layer = Image.new("L", (int(right) + 4, int(bottom) + 4))
    ImageDraw.Draw(layer).text((2, 2), text, 255, face)
    return layer


def stamp(rng: Random, path: Path | None, size: int) -> Image.Image:
    """Round, oval or square, turned, and inked unevenly."""
    layer, line = Image.new("L", (size, size)), max(2, round(size * rng.uniform(0.008, 0.03)))
    draw, is_round = ImageDraw.Draw(layer), rng.random() < 0.55
    if is_round:
        for inset in (0.02, 0.05, 0.22)[: rng.integers(1, 4)]:
            draw.ellipse([size * inset, size * inset, size * (1 - inset), size * (1 - inset)], None, 255, line)
        for place, letter in enumerate(phrase(rng, 6).upper()[:26]):
            glyph = Image.new("L", layer.size)
            ImageDraw.Draw(glyph).text((size / 2, size * 0.07), letter, 255, font(path, size * 0.11), "ma")
            layer = ImageChops.lighter(layer, glyph.rotate(150 - 12 * place, Image.Resampling.BILINEAR))
    else:
        draw.rounded_rectangle([2, size * 0.22, size - 3, size * 0.78], size * rng.uniform(0, 0.08), None, 255, line)
    text = "\n".join(phrase(rng, 1).upper()[:9] for _ in range(rng.integers(1, 3)))
    ImageDraw.Draw(layer).text((size / 2, size / 2), text, 255, font(path, size * (0.1 if is_round else 0.17)), "mm")
    layer = layer.resize((size, round(size * rng.choice([1, 1, 0.7]))))
    pressure = Image.fromarray(rng.integers(rng.integers(20, 220), 256, (9, 9), np.uint8))
    layer = ImageChops.multiply(layer, pressure.resize(layer.size, Image.Resampling.BICUBIC))
    return layer.rotate(rng.normal() * 14, Image.Resampling.BILINEAR, expand=True)


def ornament(rng: Random, size: int) -> Image.Image:
    """A bar code, a square code, a logo, a punched hole, a chart's line or a row of boxes to tick."""
    layer = Image.new("L", (2 * size, size))
    draw, kind = ImageDraw.Draw(layer), rng.integers(6)
    if kind < 2:
        cells = rng.integers(0, 2, (25, 25) if kind else (1, 90), np.uint8) * np.uint8(255)
        return Image.fromarray(cells).resize((size, size) if kind else (2 * size, size // 2), Image.Resampling.NEAREST)
    if kind == 2:
        for _ in range(rng.integers(1, 4)):
            circle = (size * rng.uniform(0.5, 1.5), size / 2, size * rng.uniform(0.2, 0.48))
            fill, line = int(rng.choice([0, 255])), int(rng.integers(2, size // 10 + 3))
            draw.regular_polygon(circle, int(rng.choice([3, 4, 6, 40])), rng.uniform(0, 90), fill, 255, line)
    elif kind == 5:
        heights = rng.uniform(0.1, 0.9, rng.integers(4, 14))
        draw.line((np.c_[np.linspace(0, 2, len(heights)), heights] * size).ravel().tolist(), 255, max(1, size // 50))
    elif kind == 3:
        draw.ellipse([0, 0, size / 3, size / 3], 255)
    else:
        side = size * rng.uniform(0.15, 0.35)
        for left in np.arange(0, 2 * size - side, side * rng.choice([1, 1.2, 3])):
            draw.rectangle([left, 0, left + side, side], None, 255, max(1, size // 90))
    return layer


def date(rng: Random) -> str:
    day, month, year = rng.integers([1, 1, 1990], [32, 13, 2040])
    return str(rng.choice(["/", "-", "."])).join(
        [f"{day:0{rng.integers(1, 3)}}", f"{month:02}", str(year)[rng.choice([0, 2]) :]]
    )


def capitals(rng: Random) -> str:
    return "".join(sign for sign in phrase(rng, 4).upper() if sign in SIGNS)[: rng.integers(4, 12)]


def smudge(rng: Random, size: int) -> Image.Image:
    """Toner or dirt, as grains that thin out towards its edge."""
    layer = Image.new("L", (size, size))
    for x, y in rng.normal(size / 2, size * rng.uniform(0.03, 0.2, 2), (int(size * rng.uniform(0.5, 5)), 2)):
        ImageDraw.Draw(layer).circle((x, y), rng.uniform(0.3, 1.4), int(rng.integers(30, 200)))
    return layer


def written(text: str, rng: Random, height: float, pen_width: float) -> Image.Image:
    """A derived hand: each writer has a slant and proportions, and each stroke is bent a little."""
    fine, slant, width, left = 3, rng.normal(0.15, 0.15), rng.uniform(0.45, 1), 0.6
    layer = Image.new("L", (round(fine * height * (len(text) * 1.5 + 2)), round(fine * height * 2)))
    for sign in text:
        size, drop = np.exp(rng.normal() * 0.1) * (1.3 if sign == "/" else 1), rng.normal() * 0.06
        for stroke in str(rng.choice(SIGNS[sign])).split("|") if SIGNS[sign] else []:
            corners = np.array([[int(x), int(y)] for x, y in map(tuple, stroke.split())]) / 9
            corners += rng.normal(size=corners.shape) * 0.045
            x, y = make_interp_spline(np.linspace(0, 1, len(corners)), corners, 2)(np.linspace(0, 1, 50)).T
            places = np.c_[left + size * (x * width - slant * (y - 0.5)), 1 + drop + size * (y - 0.5)] * fine * height
            shade = int(rng.integers(190, 256))
            ImageDraw.Draw(layer).line(places.ravel().tolist(), shade, max(2, round(fine * pen_width)), "curve")
        left += width * size * rng.uniform(0.95, 1.45)
    layer = layer.reduce(fine)
    return layer.crop(layer.getbbox())
