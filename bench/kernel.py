"""Time Paraph's warping kernel beside aeon and dtaidistance, on one core.

    pip install . -r bench/requirements.txt
    python bench/kernel.py

All are called from Python, on f64 arrays, and warp the same synthetic pairs with plain steps and no band.
They take turns, and each one's quickest call counts, so a busy machine slows them alike. The peers add
squared differences in f64; Paraph adds Euclidean distances in f32, and is first checked against dtw-python.
"""

import argparse
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import dtw
import numpy as np
from aeon import distances as aeon
from dtaidistance import dtw as dtai
from numpy.typing import NDArray

import paraph

# Two series, each of shape (length, channels).
Pair = NDArray[np.float64]
Calls = dict[str, Callable[[], object]]

# Each turn repeats a call for this long, or makes it once if it is slower.
TURN_SECONDS = 0.03


def random_walks(length: int, channels: int) -> Pair:
    """Two z-scored random walks."""
    walks = np.random.default_rng([length, channels]).normal(size=(2, length, channels)).cumsum(axis=1)
    scored: Pair = (walks - walks.mean(axis=1, keepdims=True)) / walks.std(axis=1, keepdims=True)
    return scored


def check_agreement() -> None:
    for channels in (1, 12):
        a, b = random_walks(300, channels)
        for steps in ("symmetric1", "symmetricP1"):
            ours = paraph.dtw(a, b, steps=steps)
            expected = dtw.dtw(a, b, step_pattern=steps, distance_only=True).distance
            if not math.isclose(ours, expected, rel_tol=1e-4):
                sys.exit(f"{steps} on {channels} channels: {ours}, but dtw-python gives {expected}")
    print(f"Paraph runs on {paraph.simd_level()} and agrees with dtw-python.\n")


def peer_calls(pair: Pair) -> dict[str, Calls]:
    """The peers' compiled calls for each job, on arrays already in the layouts that they take."""
    many = pair.shape[2] > 1
    frames = pair if many else pair[:, :, 0]
    planar = np.ascontiguousarray(pair.transpose(0, 2, 1))
    # Transposed views keep a frame's channels together, which can suit aeon's inner loop better.
    strided = pair.transpose(0, 2, 1)
    return {
        "distance": {
            "aeon": partial(aeon.dtw_distance, *planar),
            "aeon, strided": partial(aeon.dtw_distance, *strided),
            "dtaidistance": partial(dtai.distance_fast, *frames, use_ndim=many, use_pruning=False),
            "dtaidistance, pruned": partial(dtai.distance_fast, *frames, use_ndim=many, use_pruning=True),
        },
        "align": {
            "aeon": partial(aeon.dtw_alignment_path, *planar),
            "aeon, strided": partial(aeon.dtw_alignment_path, *strided),
            "dtaidistance": partial(dtai.warping_path_fast, *frames, use_ndim=many),
        },
    }


def quickest(call: Callable[[], object]) -> float:
    best, deadline = math.inf, time.perf_counter() + TURN_SECONDS
    while (before := time.perf_counter()) < deadline:
        call()
        best = min(best, time.perf_counter() - before)
    return best


def compare(length: int, channels: int, turns: int) -> None:
    """Print a row of the table for each job."""
    # A short pair of the same types makes Numba compile before the clock starts.
    for calls in peer_calls(random_walks(10, channels)).values():
        for call in calls.values():
            call()
    pair = random_walks(length, channels)
    jobs = peer_calls(pair)
    ours: Calls = {"distance": partial(paraph.dtw, *pair), "align": partial(paraph.dtw_path, *pair)}
    seconds = defaultdict[tuple[str, str], list[float]](list)
    for _ in range(turns):
        for job, calls in jobs.items():
            seconds[job, "paraph"].append(quickest(ours[job]))
            for name, call in calls.items():
                seconds[job, name].append(quickest(call))
    cell_ns = {key: min(times) / length**2 * 1e9 for key, times in seconds.items()}
    for job, calls in jobs.items():
        peer_ns, peer = min((cell_ns[job, name], name) for name in calls)
        our_ns = cell_ns[job, "paraph"]
        row = f"{job} | {channels} | {length} | {our_ns:.3f} | {peer_ns:.2f} | {peer} | {peer_ns / our_ns:.1f}"
        print(f"| {row} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lengths", type=int, nargs="+", default=[200, 1000, 5000])
    parser.add_argument("--channels", type=int, nargs="+", default=[1, 8, 12])
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    check_agreement()
    print("| Job | Channels | Length | Paraph, ns a cell | Fastest peer, ns a cell | Peer | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for channels in arguments.channels:
        for length in arguments.lengths:
            compare(length, channels, arguments.turns)


if __name__ == "__main__":
    main()
