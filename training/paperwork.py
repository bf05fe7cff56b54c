"""Composes forms and specimen cards around signatures, and derives what a scanner or a phone makes of them."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
import stationery
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from stationery import Random

Box = tuple[int, int, int, int]


def ink_of(picture: Image.Image) -> Image.Image:
    """A clean crop's ink without its paper, trimmed."""
    grey = np.asarray(picture.convert("L"), np.float32)
    ink = 1 - grey / np.median(grey)
    layer = Image.fromarray((255 * (ink / ink.max() - 0.08).clip(0) / 0.92).astype(np.uint8))
    # A speck in a corner is no part of it.
    masses = (np.asarray(layer).sum(axis).cumsum() for axis in (0, 1))
    (left, right), (top, bottom) = (np.searchsorted(own, own[-1] * np.array([0.002, 0.998])).tolist() for own in masses)
    return layer.crop((left - 4, top - 4, right + 5, bottom + 5))


@dataclass
class Form:
    """A page of ink, in which 0 is paper. `signed` has each signature's ink alone."""

    rng: Random
    fonts: Sequence[Path | None]
    dpi: float
    inches: tuple[float, float]
    signed: list[tuple[Image.Image, tuple[int, int]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.ink = Image.new("L", (self.pixels(self.inches[0]), self.pixels(self.inches[1])))
        self.face, self.points = self.any_font(), self.rng.uniform(7.5, 13)
        self.line = max(1, self.pixels(self.rng.uniform(0.004, 0.016) * self.rng.choice([1, 1, 1, 3])))

    def pixels(self, inches: float) -> int:
        return round(inches * self.dpi)

    def any_font(self) -> Path | None:
        return self.fonts[int(self.rng.integers(len(self.fonts)))]

    def put(self, layer: Image.Image, x: float, y: float, darkness: float = 1) -> tuple[int, int]:
        """Places are in inches. Gives the layer's corner in pixels."""
        left, top = self.pixels(x), self.pixels(y)
        under = self.ink.crop((left, top, left + layer.width, top + layer.height))
        self.ink.paste(ImageChops.screen(under, layer.point(lambda value: round(value * darkness))), (left, top))
        return left, top

    def write(self, text: str, x: float, y: float, size: float = 1, face: Path | None = None) -> float:
        """Gives the text's height."""
        layer = stationery.printed(text, stationery.font(face or self.face, self.points * size * self.dpi / 72))
        self.put(layer, x, y, 0.92)
        return layer.height / self.dpi

    def rule(self, left: float, top: float, right: float, bottom: float, dash: float = 0) -> None:
        draw = ImageDraw.Draw(self.ink)
        for start in np.arange(left, right, 2 * dash) if dash else [left]:
            x1, y1, x2, y2 = map(self.pixels, (start, top, start + dash if dash else right, bottom))
            draw.rectangle([x1, y1, x2 + self.line - 1, y2 + self.line - 1], None, 225, self.line)

    def sign(self, ink: Image.Image, x: float, y: float, width: float, height: float) -> None:
        """Somewhere within that room, which it may fill or not."""
        scale = self.dpi * min(width / ink.width, height / ink.height, 2.8 / ink.width) * self.rng.uniform(0.65, 1)
        ink = ink.resize((round(ink.width * scale), round(ink.height * scale)), Image.Resampling.LANCZOS)
        x += (width - ink.width / self.dpi) * self.rng.random()
        y += (height - ink.height / self.dpi) * self.rng.uniform(0.5, 1)
        self.signed.append((ink, self.put(ink, x, y, self.rng.uniform(0.5, 1))))

    def add_print(self, top: float) -> float:
        """A heading, a paragraph or a table. Gives where it ends."""
        rng, kind, right = self.rng, self.rng.integers(5), self.inches[0] - 0.4
        if kind == 0:
            self.put(stationery.ornament(rng, self.pixels(rng.uniform(0.4, 0.7))), right - 1.3, top)
            heading = stationery.phrase(rng, int(rng.integers(1, 4)))
            return top + max(0.7, self.write(heading, 0.4, top, rng.uniform(1.2, 3), self.any_font()))
        rows, pitch = int(rng.integers(1, 6)), self.points / 72 * rng.uniform(1.15, 2)
        if kind == 1:
            pitch, columns = pitch + 0.1, np.linspace(0.4, right, rng.integers(3, 6))
            for y in top + pitch * np.arange(rows):
                for start, end in pairwise(columns):
                    self.rule(start, y, end, y + pitch)
                    self.write(stationery.phrase(rng, int(rng.integers(2))), start + 0.05, y + 0.03)
        else:
            many_scripts = [path for path in self.fonts if path and path.stem in ("FreeSerif", "FreeSans")]
            is_foreign = bool(many_scripts) and rng.random() < 0.15
            script = stationery.OTHER_SCRIPTS[rng.integers(len(stationery.OTHER_SCRIPTS))] if is_foreign else None
            for y in top + pitch * np.arange(rows):
                text = stationery.phrase(rng, int(rng.integers(1, int(2 + 17 * right / self.points))), script)
                self.write(text, 0.4, y, face=many_scripts[rng.integers(len(many_scripts))] if is_foreign else None)
        return top + rows * pitch

    def add_field(
        self, top: float, left: float, width: float, fill: Callable[[float, float, float, float], None]
    ) -> None:
        """A labelled box or line, an inch high, for `fill` to write in."""
        label, kind = stationery.phrase(self.rng, int(self.rng.integers(1, 3))), self.rng.integers(4)
        if kind == 0:
            self.rule(left, top, left + width, top + 0.95)
            self.write(label, left + 0.04, top + 0.02, 0.7)
            fill(left + 0.08, top + 0.17, width - 0.16, 0.8)
            return
        if kind < 3:
            self.rule(left, top + 0.75, left + width, top + 0.75, float(self.rng.choice([0, 0, 0.008, 0.03])))
        if self.rng.random() < 0.3:
            self.write(label[:8] + ":", left - 0.3, top + 0.74 - self.points / 72)
            left, width = left + 0.4, width - 0.4
        else:
            self.write(label, left, top + self.rng.uniform(0.78, 0.9), 0.85)
        fill(left, top, width, 0.85)

    def fill_in(self, x: float, y: float, _width: float, height: float) -> None:
        """A date, or now and then block capitals."""
        text = stationery.date(self.rng) if self.rng.random() < 0.65 else stationery.capitals(self.rng)
        size = self.rng.uniform(0.11, min(0.28, 1.9 / len(text)))
        layer = stationery.written(text, self.rng, size * self.dpi, self.rng.uniform(0.008, 0.022) * self.dpi)
        self.put(
            layer,
            x + self.rng.uniform(0, 0.3),
            y + height - size - self.rng.uniform(0.08, 0.25),
            self.rng.uniform(0.5, 1),
        )

    def stamp(self, x: float, y: float, width: float, _height: float) -> None:
        layer = stationery.stamp(self.rng, self.any_font(), self.pixels(self.rng.uniform(0.8, 1.4)))
        self.put(layer, x + (width - 1.2) * self.rng.random(), y - 0.2, self.rng.uniform(0.45, 0.9))


def form(
    rng: Random, fonts: Sequence[Path | None], inks: Sequence[Image.Image], dpi: float, height: float = 11
) -> Form:
    """Print, and for each of `inks` a row with it, a handwritten date and perhaps a stamp."""
    page, top, rows = Form(rng, fonts, dpi, (8.3, height)), 0.3, max(1, len(inks))
    for row in range(rows):
        while top < (height - 0.3) * (row + 1) / rows - 2.9:
            top = page.add_print(top) + rng.uniform(0.05, 0.4)
        top, left = top + rng.uniform(-0.05, 0.25), 0.4
        for part in rng.permutation(3):
            width = (2.9, 1.9, 1.8)[part]
            if part == 0:
                page.add_field(
                    top, left, width, lambda *room: page.sign(inks[len(page.signed)], *room) if inks else None
                )
            elif part == 1 and inks:
                page.add_field(top, left, width, page.fill_in)
            elif part == 2 and rng.random() < 0.75:
                page.stamp(left, top, width, 1)
            left += width + 0.4
        top += 1.4
    return page


def card(rng: Random, fonts: Sequence[Path | None], inks: Sequence[Image.Image], dpi: float) -> Form:
    """Signatures in one or two columns, in a grid, on lines or on bare paper."""
    columns, width, height, kind = int(rng.integers(1, 3)), rng.uniform(2.8, 3.8), rng.uniform(1, 1.9), rng.integers(4)
    page = Form(rng, fonts, dpi, (columns * width + 0.8, -(-len(inks) // columns) * height + 1.2))
    if kind != 3:
        page.write(stationery.phrase(rng, 1), 0.4, 0.2, rng.uniform(1, 1.8))
        page.fill_in(1.5, 0, 2, 0.65)
    for place, ink in enumerate(inks):
        left, top = 0.4 + place % columns * width, 0.8 + place // columns * height
        if kind < 3:
            page.rule(left, top + height * (kind == 2), left + width - 0.4 * (kind == 2), top + height)
        page.sign(ink, left + 0.15, top + 0.2, width - (0.3 if kind < 2 else 1.3), height - 0.3)
    return page


def label(rng: Random, path: Path | None) -> Image.Image:
    """A word or two of print, alone on paper."""
    text = (
        stationery.phrase(rng, int(rng.integers(1, 3)))
        if rng.random() < 0.7
        else "/".join(stationery.capitals(rng)[:2])
    )
    ink = stationery.printed(text, stationery.font(path, np.exp(rng.uniform(2.8, 5))))
    return shaded(ImageOps.expand(ink, int(rng.integers(5, 150))), rng, 0.02)


def shaded(ink: Image.Image, rng: Random, shadow: float) -> Image.Image:
    """Ink on grainy paper of any shade, under uneven light and a shadow with an edge."""
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 64))
    across, down = rng.normal(size=2)
    edge = 1 / (1 + np.exp(-rng.uniform(3, 40) * (across * x + down * y + rng.normal() * 0.3).clip(-2, 2)))
    light = rng.uniform(190, 255) * (1 - shadow * (0.8 * edge + 0.1 * (x * x + y * y)))
    paper = np.asarray(Image.fromarray(light.astype(np.float32)).resize(ink.size, Image.Resampling.BILINEAR))
    grain = np.resize(rng.standard_normal(100_003, np.float32), paper.shape) * np.float32(rng.uniform(0, 4))
    return Image.fromarray((paper * (1 - np.asarray(ink, np.float32) / 270) + grain).clip(0, 255).astype(np.uint8))


def as_jpeg(picture: Image.Image, quality: int) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def worn(page: Form, rng: Random) -> Image.Image:
    """Now and then with dust, smudges, a fold, or the ragged shadow of the sheet's edge."""
    wear, (width, height) = Image.new("L", page.ink.size), page.ink.size
    draw = ImageDraw.Draw(wear)
    for _ in range(rng.choice([0, 5, 60])):
        draw.circle((rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(0.5, 2.5), int(rng.integers(40, 255)))
    for _ in range(rng.choice([0, 0, 2])):
        corner = int(rng.integers(width)), int(rng.integers(height))
        wear.paste(stationery.smudge(rng, page.pixels(rng.uniform(0.3, 1))), corner)
    for _ in range(rng.choice([0, 0, 1, 2])):
        along = np.sort(rng.uniform(-0.2, 1.2, 12))
        across = rng.choice([0.004, 0.996, rng.random()]) + rng.normal(size=12) * rng.uniform(0, 0.002)
        places = np.c_[along, across][:, rng.permutation(2)] * (width, height)
        draw.line(places.ravel().tolist(), int(rng.integers(20, 150)), int(rng.integers(1, 6)))
    return ImageChops.screen(page.ink, wear)


def captured(page: Form, rng: Random) -> tuple[bytes, Image.Image, list[Box]]:
    """A JPEG of the page as scanned, faxed or photographed; where its signatures' ink is; and their boxes."""
    turn, way = (
        rng.normal() * rng.choice([0, 0.7, 2.5]),
        rng.choice(["scanned", "faxed", "photographed"], p=[0.55, 0.1, 0.35]),
    )
    truth = Image.new("L", page.ink.size)
    boxes: list[Box] = []
    for ink, corner in page.signed:
        own = Image.new("L", page.ink.size)
        own.paste(ink.filter(ImageFilter.BoxBlur(1)).point(lambda value: 255 * (value > 12)), corner)
        own = own.rotate(turn)
        truth, boxes = ImageChops.lighter(truth, own), [*boxes, own.getbbox() or (0, 0, 0, 0)]
    ink = worn(page, rng).rotate(turn, Image.Resampling.BILINEAR, fillcolor=int(rng.choice([0, 0, 60, 200])))
    ink = ink.filter(ImageFilter.BoxBlur(rng.uniform(0, 0.004) * page.dpi))
    if way == "faxed":
        ink = ink.point(lambda value: 255 * (value > 45))
    picture = shaded(ink, rng, rng.uniform(0.2, 0.55) if way == "photographed" else 0.02)
    return as_jpeg(picture, int(rng.integers(55, 95))), truth, boxes


def on_ruled_paper(crop: Image.Image, rng: Random) -> bytes:
    """A clean crop laid on ruled paper or in a form's box, under a shadow, as a turned JPEG."""
    grey, (left, top) = np.asarray(crop.convert("L"), np.float32), rng.integers(40, 160, 2).tolist()
    ink = Image.new("L", (crop.width + 2 * left, crop.height + 2 * top))
    ink.paste(Image.fromarray((255 * (1 - grey / np.median(grey)).clip(0)).astype(np.uint8)), (left, top))
    lines, width, darkness = Image.new("L", ink.size), int(rng.integers(1, 5)), int(rng.integers(50, 230))
    draw = ImageDraw.Draw(lines)
    if rng.random() < 0.5:
        for y in range(rng.integers(60), ink.height, rng.integers(60, 110)):
            draw.line([0, y, ink.width, y], darkness, width)
    else:
        draw.rectangle([left - 25, top - 20, ink.width - left + 25, ink.height - top + 20], None, darkness, width)
        y = top + crop.height * rng.uniform(0.55, 0.9)
        draw.line([left - 10, y, ink.width - left + 10, y], darkness, width)
    turned = ImageChops.screen(ink, lines).rotate(rng.uniform(-6, 6), Image.Resampling.BICUBIC, expand=True)
    return as_jpeg(shaded(turned, rng, rng.uniform(0.25, 0.55)), 75)
