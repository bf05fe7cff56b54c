"""Fit the network that tells a signature's marks from the rest of a page, on pages composed around train writers.

PARAPH_DATA=... python training/fit_sorter.py

It prints with the fonts in /usr/share/fonts, and takes a few dozen to do well.
"""

import io
import json
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import paperwork
import stationery
import torch
from layers import Layers
from numpy.typing import NDArray
from PIL import Image
from sources import SCAN_SETS, SOURCE, STYLUS_SETS
from stationery import Random
from torch import Tensor
from writers import train_rows

import paraph
from paraph import scan, synth

PAGES, WIDTH, STEPS, BATCH = 1800, 128, 6000, 1024
# Of the pages' marks nearly all are letters, so only so many of a page's other marks are kept.
OTHERS_A_PAGE = 250
# A mark is a signature's if this much of it is. The rest may be a stamp or a word that it touches.
SIGNATURE_SHARE = 0.3
# Kept back to measure with.
UNSEEN_FONTS = ("Carlito", "P052", "DejaVuSansMono")

Examples = tuple[NDArray[np.float32], NDArray[np.float32]]


@cache
def sources() -> list[list[Path]]:
    """The files of each set's train writers."""
    sets = [Path(os.environ["PARAPH_DATA"], name) for name in [*SCAN_SETS, STYLUS_SETS[0]]]
    return [[entry.path for rows in train_rows(folder) for entry in rows] for folder in sets]


def crop(rng: Random) -> Image.Image:
    """A real scan, or now and then a real or synthetic pen trace as ink."""
    if rng.random() < 0.08:
        return Image.open(io.BytesIO(synth.Signer(int(rng.integers(1000, 2**40))).sign(0).to_bytes("png")))
    paths = sources()[source := rng.integers(len(sources()))]
    path = paths[rng.integers(len(paths))]
    return Image.open(path if source < len(SCAN_SETS) else io.BytesIO(paraph.read(path).to_bytes("png")))


def marks(picture: Image.Image, truth: Image.Image, rng: Random) -> Examples:
    inputs, labels = scan.marks(np.asarray(picture.convert("L")), np.asarray(truth))
    others = np.flatnonzero(labels[:, 1] < SIGNATURE_SHARE)
    # The largest are the likeliest to be mistaken.
    dropped = others[np.argsort(-labels[others, 0] * rng.random(len(others)) ** 2)[OTHERS_A_PAGE:]]
    return np.delete(inputs, dropped, 0), np.delete(labels, dropped, 0)


def examples(number: int) -> list[Examples]:
    """Those of one page, and of some crops."""
    rng = np.random.default_rng(number)
    fonts = [None, *(path for path in stationery.installed_fonts() if not path.name.startswith(UNSEEN_FONTS))]
    inks, dpi = [paperwork.ink_of(crop(rng)) for _ in range(4)], float(rng.choice([110, 150, 150, 200, 200, 300]))
    if rng.random() < 0.2:
        page = paperwork.card(rng, fonts, inks, dpi)
    else:
        rows = int(rng.choice([0, 1, 1, 2, 3]))
        page = paperwork.form(rng, fonts, inks[:rows], dpi, max(1, rows) * rng.uniform(2.4, 4) + 0.6)
    for ink, (left, top) in page.signed[: int(rng.random() < 0.12)]:
        page.stamp(left / dpi, top / dpi, ink.width / dpi, 1)
    jpeg, truth, _ = paperwork.captured(page, rng)
    picture = Image.open(io.BytesIO(jpeg))
    found = [marks(picture, truth, rng)]
    for _ in range(2):
        # As --region cuts one, with a few words, a stamp or a part of a signature.
        left, top = (rng.random(2) * picture.size * 0.85).astype(int).tolist()
        box = (
            left,
            top,
            min(picture.width, left + page.pixels(rng.uniform(1, 4))),
            min(picture.height, top + page.pixels(rng.uniform(0.3, 1.5))),
        )
        found.append(marks(picture.crop(box), truth.crop(box), rng))
    for own in (paperwork.label(rng, fonts[rng.integers(len(fonts))]) for _ in range(2)):
        found.append(marks(own, Image.new("L", own.size), rng))
    for own in (crop(rng).convert("L") for _ in range(5)):
        scale = rng.choice([1, np.exp(rng.uniform(-0.9, 0.6))])
        own = own.resize((round(own.width * scale), round(own.height * scale)), Image.Resampling.LANCZOS)
        found.append(marks(own, Image.new("L", own.size, 255), rng))
    return found


def main() -> None:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        pictures = [own for page in pool.map(examples, range(PAGES), chunksize=10) for own in page]
    inputs, labels = (torch.from_numpy(np.concatenate(part)) for part in zip(*pictures, strict=True))
    # A mark counts by its length in stroke widths, up to a point: a mistake on a dot costs little.
    chances = inputs[:, 2].clamp(max=1.5).mul(0.6).exp()
    is_signature = (labels[:, 1] >= SIGNATURE_SHARE).float()
    torch.manual_seed(0)
    network = Layers(inputs.shape[1], WIDTH, 1)
    batches = iter(torch.multinomial(chances, STEPS * BATCH, replacement=True).view(STEPS, BATCH))

    def loss() -> Tensor:
        batch = next(batches)
        shown = inputs[batch] + 0.06 * torch.randn(BATCH, inputs.shape[1])
        return torch.nn.functional.binary_cross_entropy_with_logits(network(shown)[:, 0], is_signature[batch])

    (SOURCE.parent.parent / "paraph-scan/src/paper/sorter.json").write_text(
        json.dumps(network.fit(loss, STEPS, 0.01)) + "\n"
    )
    print(f"Fitted on {len(inputs)} marks, {is_signature.mean():.0%} of them of signatures")


if __name__ == "__main__":
    main()
