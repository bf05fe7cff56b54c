"""Fit the models for pens and motion, and print their cross-validated error rates. No writer with a "test" row is used.

PARAPH_DATA=... python training/fit.py             rewrites the built-in pen model and motion calibration
python training/fit.py -o mine.json MANIFEST...    writes a pen model of your own, for --model
"""

import os
from concurrent.futures import ProcessPoolExecutor
from itertools import count, repeat
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd
from calibration import (
    ADVISED_REFERENCES,
    COUNTS,
    PLAIN,
    STRIPPED,
    blank,
    calibrate,
    plain_rows,
    summary,
)
from fitting import as_json, as_lines, check_enough, cross_fitted_evidence, parse_arguments, run, training_marks
from network import Weights, can_teach, fit_network
from sources import FINGER_SETS, SOURCE, STYLUS_SETS
from strength import fit_strength
from trials import Plan, Setting
from writers import Writer, read_writers

from paraph import Model, pen, synth

NAMES = [*pen.EVIDENCE, *pen.DETAILS]
CLASSICAL = [name for name in NAMES if "learned" not in name]
SETTINGS = [
    PLAIN,
    STRIPPED,
    Setting("tablet", "signature_pad", rounds=1),
    Setting("signature_pad", "signature_pad", rounds=1),
    Setting("mouse", "mouse", rounds=1),
]

NETWORK_FOLDS = 4


def draft(network: Weights) -> Model:
    scales = dict.fromkeys(["rating", "resistance", "consistency"], (0, 0))
    strength = {"weights": [0] * 4, **scales, "least_ink_s": 0, "least_length": 0}
    fields = {"default": blank(NAMES), "classical": blank(CLASSICAL), "strength": strength, "training_marks": []}
    return Model.from_bytes(as_json({"network": network, **fields}).encode())


def fit_networks(writers: list[Writer], steps: int, seed: int) -> tuple[Weights, pd.DataFrame]:
    """The network of all writers, and each writer's evidence from one that never saw them."""
    order = sorted(range(len(writers)), key=lambda number: not can_teach(writers[number]))
    folds = [order[fold::NETWORK_FOLDS] for fold in range(NETWORK_FOLDS)]
    taught_by = [[own for number, own in enumerate(writers) if number not in fold] for fold in [[], *folds]]
    with ProcessPoolExecutor(mp_context=get_context("spawn"), max_workers=min(os.cpu_count() or 1, 5)) as pool:
        networks = list(pool.map(fit_network, taught_by, repeat(steps), repeat(seed)))
    plan = Plan(writers, SETTINGS, COUNTS, seed)
    return networks[0], cross_fitted_evidence(plan, list(map(draft, networks)), folds, NAMES)


def report(title: str, calibration: dict[str, Any], rows: pd.DataFrame) -> None:
    shown = rows[rows["references"] == plain_rows(rows, ADVISED_REFERENCES)["references"].max()]
    table = summary(shown, calibration["thresholds"]["accept"], ["was_forged", "setting", "later"])
    print(f"\n{title}, cross-validated, in percent; {calibration['thresholds']}\n{table}", flush=True)


def fit_pen(writers: list[Writer], steps: int, seed: int) -> str:
    network, rows = fit_networks(writers, steps, seed)
    (default, scored), (classical, scored_classically) = calibrate(rows, NAMES), calibrate(rows, CLASSICAL)
    report("classical", classical, scored_classically)
    report("default", default, scored)
    fields = {
        "default": default,
        "classical": classical,
        "strength": fit_strength(plain_rows(scored, ADVISED_REFERENCES), writers),
    }
    return as_json({**fields, "training_marks": training_marks(writers), "network": network})


def fit_motion(writers: list[Writer], seed: int) -> str:
    seeds = count(seed)
    derived = [writer.converted(lambda sample: synth.derive_motion(sample, next(seeds))) for writer in writers]
    calibration, rows = calibrate(Plan(derived, [PLAIN], COUNTS, seed).run("default", pen.EVIDENCE), pen.EVIDENCE)
    report("derived motion", calibration, rows)
    return as_lines(calibration)


def main() -> None:
    args = parse_arguments(__doc__, steps=1000)
    writers = read_writers(
        args.manifests or [Path(os.environ["PARAPH_DATA"], own) for own in STYLUS_SETS + FINGER_SETS]
    )
    check_enough(writers)
    (args.output or SOURCE / "pen/model.json").write_text(fit_pen(writers, args.steps, args.seed))
    if not args.output:
        # A finger carries no accelerometer.
        with_stylus = [writer for writer in writers if writer.source < len(STYLUS_SETS)]
        (SOURCE / "motion/calibration.json").write_text(fit_motion(with_stylus, args.seed))


if __name__ == "__main__":
    run(main)
