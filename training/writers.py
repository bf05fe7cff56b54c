"""The signatures that may be fitted on, by writer."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import paraph
from paraph import Entry, Sample, pen


@dataclass(frozen=True)
class Writer:
    """`source` tells their data set from others, and `sessions` gives each genuine sample's sitting."""

    source: int
    genuine: list[Sample]
    sessions: list[int]
    forged: list[Sample]

    def converted(self, convert: Callable[[Sample], Sample]) -> "Writer":
        return replace(self, genuine=list(map(convert, self.genuine)), forged=list(map(convert, self.forged)))


def train_rows(manifest: Path) -> list[list[Entry]]:
    """The rows of each writer with at least two genuine samples, but of none who has a row in the split "test"."""
    rows = defaultdict(list)
    for entry in paraph.Dataset(manifest, split="all").entries():
        rows[entry.writer].append(entry)
    return [
        own
        for own in rows.values()
        if sum(entry.genuine for entry in own) > 1 and all(entry.split != "test" for entry in own)
    ]


def read_pen(path: Path) -> Sample:
    # By its path, so that a fault names the file before any long work.
    pen.clean(path)
    return paraph.read(path)


def read_writers(manifests: list[Path], read: Callable[[Path], Sample | None] = read_pen) -> list[Writer]:
    """The writers of `train_rows`, without the files for which `read` gives None."""
    writers = []
    with ThreadPoolExecutor() as pool:
        for source, own in ((source, own) for source, one in enumerate(manifests) for own in train_rows(one)):
            samples = zip(own, pool.map(read, [entry.path for entry in own]), strict=True)
            kept = [(entry, sample) for entry, sample in samples if sample is not None]
            genuine, forged = ([sample for entry, sample in kept if entry.genuine == label] for label in (True, False))
            writers.append(Writer(source, genuine, [entry.session or 0 for entry, _ in kept if entry.genuine], forged))
    return writers
