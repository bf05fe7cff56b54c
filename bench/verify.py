"""Time one `paraph verify` of all SVC2004 Task 2 files beside dtaidistance doing only the same warps.

    cargo build --release
    PARAPH_DATA=... python bench/verify.py

Both run on one thread. Paraph's time is the whole process: it starts, opens the template, reads and describes
each file, and prints verdicts. The peer gets 12-channel arrays of the files' lengths, ready in memory.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from dtaidistance import dtw_ndim
from numpy.typing import NDArray

BINARY = Path(__file__).resolve().parent.parent / "target/release/paraph"
TURNS = 3


def twelve_channels(path: Path) -> NDArray[np.float64]:
    """Position and pressure with three derivatives of each, z-scored."""
    orders = [np.loadtxt(path, skiprows=1, usecols=(0, 1, 6))]
    for _ in range(3):
        orders.append(np.gradient(orders[-1], axis=0))
    channels = np.hstack(orders)
    return np.ascontiguousarray((channels - channels.mean(axis=0)) / channels.std(axis=0))


def seconds(job: Callable[[], None]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def compare(folder: Path, writer: int, template: Path) -> None:
    files = sorted(folder.glob("U*S*.TXT"))
    references = [folder / f"U{writer}S{number}.TXT" for number in range(1, 6)]
    subprocess.run([BINARY, "enroll", "--force", "-o", template, *references], check=True, stdout=subprocess.DEVNULL)
    probes, enrolled = ([twelve_channels(path) for path in paths] for paths in (files, references))

    def ours() -> None:
        done = subprocess.run([BINARY, "verify", "--json", "--threads", "1", template, *files], capture_output=True)
        if done.stdout.count(b'"decision"') != len(files):
            sys.exit(f"not every file got a verdict: {done.stderr!r}")

    def peer() -> None:
        for probe in probes:
            for reference in enrolled:
                dtw_ndim.distance_fast(reference, probe)

    our_s, peer_s = np.min([(seconds(ours), seconds(peer)) for _ in range(TURNS)], axis=0)
    points = np.mean([len(reference) for reference in enrolled])
    print(f"| {writer} | {points:.0f} | {our_s:.2f} | {peer_s:.2f} | {peer_s / our_s:.1f} |", flush=True)


def main() -> None:
    print("| Enrolled writer | Points a reference | Paraph, s | dtaidistance, s | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for writer in (1, 2, 3, 4):
            compare(Path(os.environ["PARAPH_DATA"]) / "svc2004-task2", writer, Path(scratch) / "signer.paraph")


if __name__ == "__main__":
    main()
