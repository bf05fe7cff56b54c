"""Measure how well signatures are found on pages, and how little paper and scanner move a verdict.

    PARAPH_DATA=... python training/measure_scans.py [--split train]

Prints the tables of docs/scans.md and docs/paperwork.md. Nothing is fitted here.
"""

import argparse
import io
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import paperwork
import stationery
from fit_sorter import UNSEEN_FONTS
from paperwork import Box
from PIL import Image, ImageFilter, ImageOps
from stationery import Random

import paraph
from paraph import Sample, metrics

SETS = ["cedar", "bhsig260-bengali", "bhsig260-hindi"]
# A box is found if what it shares with a reported one is this much of what the two cover.
OVERLAP = 0.5

Change = Callable[[Image.Image, Random], bytes]


def folder(name: str) -> Path:
    return Path(os.environ["PARAPH_DATA"], name)


def overlap(a: Box, b: Box) -> float:
    shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return shared / (sum((own[2] - own[0]) * (own[3] - own[1]) for own in (a, b)) - shared)


def boxes_in(page: bytes) -> list[Box]:
    found = paraph.inspect(page)["signatures"]
    return [(own["x"], own["y"], own["x"] + own["width"], own["y"] + own["height"]) for own in found]


def finding(pages: Iterable[tuple[bytes, Sequence[Box]]]) -> dict[str, float]:
    hits, false = [], []
    for page, wanted in pages:
        found = boxes_in(page)
        hits += [any(overlap(box, own) >= OVERLAP for own in found) for box in wanted]
        false.append(sum(all(overlap(box, own) < OVERLAP for box in wanted) for own in found))
    counts = {"pages": len(false), "signatures": len(hits), "found %": 100 * sum(hits) / max(1, len(hits))}
    return counts | {"false a page": sum(false) / len(false), "most on one": max(false)}


def sheets() -> Iterator[tuple[bytes, list[Box]]]:
    for part in (folder("ssbi-sheets") / name for name in ("genuine", "forged")):
        labels = json.loads((part / "labels.json").read_text())
        for image in labels["images"]:
            boxes = [own["bbox"] for own in labels["annotations"] if own["image_id"] == image["id"]]
            yield (part / "data" / image["file_name"]).read_bytes(), [(x, y, x + w, y + h) for x, y, w, h in boxes]


def forms(split: str, count: int, signatures: int) -> Iterator[tuple[bytes, list[Box]]]:
    """In fonts that the sorter has not seen."""
    fonts = [None, *(path for path in stationery.installed_fonts() if path.name.startswith(UNSEEN_FONTS))]
    paths = [[entry.path for entry in paraph.Dataset(folder(name), split=split).entries()] for name in SETS]
    for rng in (np.random.default_rng([signatures, number]) for number in range(count)):
        chosen = [
            own[rng.integers(len(own))] for own in (paths[index] for index in rng.choice([0, 0, 1, 2], signatures))
        ]
        inks = [paperwork.ink_of(Image.open(path)) for path in chosen]
        page = paperwork.form(rng, fonts[1:] or fonts, inks, float(rng.choice([150, 200, 300])))
        jpeg, _, boxes = paperwork.captured(page, rng)
        yield jpeg, boxes


def as_png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def paper_of(crop: Image.Image) -> int:
    return int(np.median(np.asarray(crop)))


def resized(factor: float) -> Change:
    return lambda crop, _: as_png(
        crop.resize((round(crop.width * factor), round(crop.height * factor)), Image.Resampling.LANCZOS)
    )


CHANGES: dict[str, Change] = {
    "none": lambda crop, _: as_png(crop),
    "shade": lambda crop, _: as_png(crop.point(lambda grey: round(0.7 * grey))),
    "contrast": lambda crop, _: as_png(crop.point(lambda grey: round(255 - 0.5 * (255 - grey)))),
    "margins": lambda crop, _: as_png(ImageOps.expand(crop, (250, 30, 70, 400), paper_of(crop))),
    "150 dpi": resized(0.5),
    "600 dpi": resized(2),
    "bolder pen": lambda crop, _: as_png(crop.filter(ImageFilter.MinFilter(3))),
    "ruled": paperwork.on_ruled_paper,
}


def steadiness(name: str, split: str, changes: Sequence[str]) -> dict[str, dict[str, float]]:
    """For each change to the probes: the skilled EER, and the share of decisions that differ from the first's."""
    dataset = paraph.Dataset(folder(name), split=split)
    paths, trials = [entry.path for entry in dataset.entries()], dataset.trials(rounds=1)
    references = {index: paraph.read(paths[index]) for trial in trials for index in trial.references}
    templates = {}
    for number, trial in enumerate(trials):
        with suppress(paraph.EnrollmentError):
            templates[number] = paraph.enroll([references[index] for index in trial.references])

    def changed(index: int, change: Change) -> Sample | None:
        with suppress(paraph.InputError):
            return paraph.parse(change(Image.open(paths[index]).convert("L"), np.random.default_rng(index)))
        return None

    def judge(number: int, probes: Sequence[Sample | None]) -> list[tuple[bool, float, str]]:
        own = [
            (index in trials[number].genuine, probes[index])
            for index in (*trials[number].genuine, *trials[number].skilled)
        ]
        verdicts = [(label, templates[number].verify(probe) if probe else None) for label, probe in own]
        return [(label, -99, "error") if one is None else (label, one.score, one.decision) for label, one in verdicts]

    figures, first = {}, None
    with ThreadPoolExecutor() as pool:
        for change in changes:
            probes = list(pool.map(changed, range(len(paths)), [CHANGES[change]] * len(paths)))
            outcomes = [one for own in pool.map(judge, templates, [probes] * len(templates)) for one in own]
            labels, scores, decisions = map(np.array, zip(*outcomes, strict=True))
            first = decisions if first is None else first
            figures[change] = {
                "EER %": 100 * metrics.equal_error_rate(scores[labels], scores[~labels]),
                "changed %": 100 * float(np.mean(decisions != first)),
                "genuine accepted %": 100 * float(np.mean(decisions[labels] == "accept")),
                "unread %": 100 * float(np.mean(decisions == "error")),
            }
    return figures


def show(title: str, figures: dict[str, float]) -> None:
    print(f"{title:28}", ", ".join(f"{name} {round(value, 2)}" for name, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--split", default="test")
    split = parser.parse_args().split
    if split == "test":
        show("ssbi-sheets", finding(sheets()))
    show("signed forms", finding(forms(split, 100, 2)))
    show("unsigned forms", finding(forms(split, 30, 0)))
    for name in SETS:
        for change, figures in steadiness(name, split, list(CHANGES)[: None if name == "cedar" else -2]).items():
            show(f"{name}, {change}", figures)


if __name__ == "__main__":
    main()
