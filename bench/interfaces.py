"""Time each job through the command line and through Python, on usual and on long synthetic signatures.

    cargo build --release && pip install .
    python bench/interfaces.py

The quickest of several calls counts. The command line's time is the whole process, and Python's is the call
on samples and templates in memory.
"""

import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import paraph
from paraph.synth import Signer, derive_motion, derive_scan

BINARY = Path(__file__).resolve().parent.parent / "target/release/paraph"
SIGNERS = 100
LONG_WORDS = 10


def signature(signer: int, attempt: int, words: int) -> paraph.Sample:
    """So many synthetic signatures in a row, as one."""
    parts = [Signer(signer + word).sign(attempt).to_arrays() for word in range(words)]
    ink = {}
    for name, gap in (("x", 500), ("y", None), ("t", 200), ("pressure", None), ("stroke", 1)):
        channels = [np.asarray(part[name]) for part in parts]
        starts = np.cumsum([0] + [0 if gap is None else np.ptp(values) + gap for values in channels[:-1]])
        ink[name] = np.concatenate([values + start for values, start in zip(channels, starts, strict=True)])
    return paraph.Sample.pen(**ink)


def milliseconds(job: Callable[[], object]) -> str:
    return f"{1000 * min(timeit.repeat(job, number=1, repeat=15)):.2f}"


def command(folder: Path, *arguments: str) -> None:
    # 1 and 3 are verdicts; 2 is an error.
    done = subprocess.run([BINARY, *arguments], cwd=folder, capture_output=True)
    if done.returncode not in (0, 1, 3):
        raise RuntimeError(done.stderr)


def time_method(folder: Path, method: str, samples: list[paraph.Sample]) -> None:
    names = [f"{number}.{'png' if samples[0].kind == 'scan' else 'csv'}" for number in range(len(samples))]
    for name, sample in zip(names, samples, strict=True):
        sample.save(folder / name, overwrite=True)
    probe, template = samples[0], paraph.enroll(samples[1:], method=method)
    jobs: list[Callable[[], object]] = [
        partial(command, folder, "enroll", "--force", "--method", method, "-o", "template", *names[1:]),
        partial(paraph.enroll, samples[1:], method=method),
        partial(command, folder, "verify", "template", names[0]),
        partial(template.verify, probe),
    ]
    length = f"{probe.duration_s:.0f} s" if probe.duration_s else ""
    print(f"| {method}, {probe.kind} | {length} | {' | '.join(map(milliseconds, jobs))} |", flush=True)


def time_identification(folder: Path) -> None:
    for signer in range(SIGNERS):
        paraph.enroll(Signer(signer).sign(attempt) for attempt in range(1, 6)).save(folder / f"{signer}.paraph")
    probe = Signer(1).sign(0)
    probe.save(folder / "probe.csv")
    whole = milliseconds(partial(command, folder, "identify", ".", "probe.csv"))
    loaded = milliseconds(partial(paraph.Gallery.load(folder).identify, probe))
    print(f"\nIdentifying among {SIGNERS}: {whole} ms by command, {loaded} ms in Python")


def main() -> None:
    print("| Method | Signature | Enrol, command | Enrol, Python | Verify, command | Verify, Python |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for words in (1, LONG_WORDS):
            pens = [signature(1, attempt, words) for attempt in range(6)]
            for method in (name for name in paraph.methods() if name != "sixty-points"):
                time_method(Path(scratch), method, pens)
            time_method(Path(scratch), "default", [derive_motion(pen, seed) for seed, pen in enumerate(pens)])
        for method in ("default", "classical", "sixty-points"):
            time_method(Path(scratch), method, [derive_scan(signature(1, attempt, 1)) for attempt in range(6)])
        time_identification(Path(scratch))


if __name__ == "__main__":
    main()
