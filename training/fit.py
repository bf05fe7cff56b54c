"""Fit Paraph's models, and print their cross-validated error rates. No writer with a "test" row is used.

PARAPH_DATA=... python training/fit.py             rewrites the built-in pen model and motion calibration
python training/fit.py -o mine.json MANIFEST...    writes a pen model of your own, for --model
"""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count, repeat
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from calibration import (
    ADVISED_REFERENCES,
    COUNTS,
    LEAST_FORGERIES,
    LEAST_WRITERS,
    PLAIN,
    STRIPPED,
    blank,
    calibrate,
    plain_rows,
    summary,
)
from network import Weights, can_teach, fit_network
from strength import fit_strength
from trials import Plan, Setting
from writers import Writer, read_writers

import paraph
from paraph import Model, pen, synth

SOURCE = Path(__file__).resolve().parent.parent / "crates/paraph/src"
STYLUS_SETS = ["svc2004-task1", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen"]
FINGER_SETS = ["mobisig"]

NAMES = [*pen.EVIDENCE, *pen.DETAILS]
LEARNED = [name for name in NAMES if "learned" in name]
CLASSICAL = [name for name in NAMES if name not in LEARNED]
SETTINGS = [
    PLAIN,
    STRIPPED,
    Setting("tablet", "signature_pad", rounds=1),
    Setting("signature_pad", "signature_pad", rounds=1),
    Setting("mouse", "mouse", rounds=1),
]

NETWORK_FOLDS = 4
MARKS_A_WRITER = 5


def as_json(fields: dict[str, Any]) -> str:
    """A line for each field, and for each number of references."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    return "{\n" + lines.replace('{"skilled"', '\n    {"skilled"').replace(" \n", "\n") + "\n}\n"


def draft(network: Weights) -> Model:
    scales = dict.fromkeys(["rating", "resistance", "consistency"], (0, 0))
    strength = {"weights": [0] * 4, **scales, "least_ink_s": 0, "least_length": 0}
    fields = {"default": blank(NAMES), "classical": blank(CLASSICAL), "strength": strength, "training_marks": []}
    return Model.from_bytes(as_json({"paraph_model": Model.REVISION, "network": network, **fields}).encode())


def cross_fitted_evidence(writers: list[Writer], steps: int, seed: int) -> tuple[Weights, pd.DataFrame]:
    """The network of all writers, and each writer's evidence from one that never saw them.

    A network flatters its own writers, and a calibration fitted on that would let strangers' forgers in.
    """
    order = sorted(range(len(writers)), key=lambda number: not can_teach(writers[number]))
    folds = [order[fold::NETWORK_FOLDS] for fold in range(NETWORK_FOLDS)]
    taught_by = [[own for number, own in enumerate(writers) if number not in fold] for fold in [[], *folds]]
    with ProcessPoolExecutor(mp_context=get_context("spawn"), max_workers=min(os.cpu_count() or 1, 5)) as pool:
        network, *of_folds = pool.map(fit_network, taught_by, repeat(steps), repeat(seed))

    # Each network has a scale of its own. Writers that two have both seen bring one to the other's.
    gauge, teachers = Plan(writers, [replace(PLAIN, rounds=1)], [3], seed), order[: sum(map(can_teach, writers))]
    wanted = gauge.run(draft(network), NAMES, teachers)
    parts = []
    for fold, model in zip(folds, map(draft, of_folds), strict=True):
        seen = [number for number in teachers if number not in fold]
        ours, theirs = (
            own[LEARNED[0]][own["writer"].isin(seen) & (own["role"] != "random")]
            for own in (gauge.run(model, NAMES, seen), wanted)
        )
        rows = Plan(writers, SETTINGS, COUNTS, seed).run(model, NAMES, fold)
        rows[LEARNED] = (rows[LEARNED] - ours.mean()) * theirs.std() / ours.std() + theirs.mean()
        rows.loc[rows["references"] == 1, LEARNED[1]] = 0
        parts.append(rows)
    return network, pd.concat(parts, ignore_index=True)


def report(title: str, calibration: dict[str, Any], rows: pd.DataFrame) -> None:
    shown = rows[rows["references"] == plain_rows(rows, ADVISED_REFERENCES)["references"].max()]
    table = summary(shown, calibration["thresholds"]["accept"], ["was_forged", "setting", "later"])
    print(f"\n{title}, cross-validated, in percent; {calibration['thresholds']}\n{table}", flush=True)


def fit_pen(writers: list[Writer], steps: int, seed: int) -> str:
    network, rows = cross_fitted_evidence(writers, steps, seed)
    (default, scored), (classical, scored_classically) = calibrate(rows, NAMES), calibrate(rows, CLASSICAL)
    report("classical", classical, scored_classically)
    report("default", default, scored)
    marks = {Model.mark(sample) for writer in writers for sample in writer.genuine[:MARKS_A_WRITER]}
    fields = {
        "default": default,
        "classical": classical,
        "strength": fit_strength(plain_rows(scored, ADVISED_REFERENCES), writers),
    }
    return as_json({"paraph_model": Model.REVISION, **fields, "training_marks": sorted(marks), "network": network})


def fit_motion(writers: list[Writer], seed: int) -> str:
    seeds = count(seed)
    derived = [writer.converted(lambda sample: synth.derive_motion(sample, next(seeds))) for writer in writers]
    calibration, rows = calibrate(Plan(derived, [PLAIN], COUNTS, seed).run("default", pen.EVIDENCE), pen.EVIDENCE)
    report("derived motion", calibration, rows)
    return as_json(calibration)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifests", nargs="*", type=Path, metavar="MANIFEST", help="a manifest, or a set's folder")
    parser.add_argument("-o", "--output", type=Path, help="the model to write")
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")
    parser.add_argument("--seed", type=np.uint32, default=0)
    parser.add_argument("--steps", type=np.uint32, default=1000, help="for each network (default: 1000; more overfit)")
    args = parser.parse_args()
    if bool(args.manifests) != bool(args.output) or not (args.output or "PARAPH_DATA" in os.environ):
        parser.error("give both -o and a manifest; or neither, with PARAPH_DATA set")
    if args.output and (args.output.is_dir() or not os.access(args.output.parent, os.W_OK)):
        parser.error(f"{args.output} cannot be written")
    if args.output and args.output.exists() and not args.force:
        parser.error(f"{args.output} exists already; --force replaces it")
    if not args.steps:
        parser.error("--steps must be 1 or more")

    writers = read_writers(
        args.manifests or [Path(os.environ["PARAPH_DATA"], own) for own in STYLUS_SETS + FINGER_SETS]
    )
    teachers, forgeries = sum(map(can_teach, writers)), sum(len(writer.forged) for writer in writers)
    if teachers < LEAST_WRITERS or forgeries < LEAST_FORGERIES:
        sys.exit(
            f"error: it takes {LEAST_WRITERS} writers outside the test split with 4 genuine samples and forgeries,"
            f" and {LEAST_FORGERIES} forgeries in all; there are {teachers} and {forgeries}"
        )
    print(f"Fitting on {len(writers)} writers, {teachers} of them with forgeries", flush=True)
    (args.output or SOURCE / "pen/model.json").write_text(fit_pen(writers, int(args.steps), int(args.seed)))
    if not args.output:
        # A finger carries no accelerometer.
        with_stylus = [writer for writer in writers if writer.source < len(STYLUS_SETS)]
        (SOURCE / "motion/calibration.json").write_text(fit_motion(with_stylus, int(args.seed)))


if __name__ == "__main__":
    try:
        main()
    except (paraph.ParaphError, OSError) as error:
        sys.exit(f"error: {error}")
