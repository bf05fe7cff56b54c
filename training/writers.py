"""The signatures that may be fitted on, by writer."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import paraph
from paraph import Sample, pen


@dataclass(frozen=True)
class Writer:
    """`source` tells their data set from others, and `sessions` gives each genuine sample's sitting."""

    source: int
    genuine: list[Sample]
    sessions: list[int]
    forged: list[Sample]

    def converted(self, convert: Callable[[Sample], Sample]) -> "Writer":
        return replace(self, genuine=list(map(convert, self.genuine)), forged=list(map(convert, self.forged)))


def read_writers(manifests: list[Path]) -> list[Writer]:
    """The writers with at least two genuine samples, but none who has a row in the split "test"."""
    writers = []
    for source, manifest in enumerate(manifests):
        rows = defaultdict(list)
        for entry in paraph.Dataset(manifest, split="all").entries():
            rows[entry.writer].append(entry)
        for own in rows.values():
            genuine = [entry for entry in own if entry.genuine]
            if len(genuine) > 1 and all(entry.split != "test" for entry in own):
                forged = [read_usable(entry.path) for entry in own if not entry.genuine]
                sessions = [entry.session or 0 for entry in genuine]
                writers.append(Writer(source, [read_usable(entry.path) for entry in genuine], sessions, forged))
    return writers


def read_usable(path: Path) -> Sample:
    # By its path, so that a fault names the file before any long work.
    pen.clean(path)
    return paraph.read(path)
