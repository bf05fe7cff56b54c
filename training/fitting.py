"""What fitting a model for pens and one for scans share."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from calibration import LEAST_FORGERIES, LEAST_WRITERS, PLAIN
from network import can_teach
from trials import Plan
from writers import Writer

import paraph
from paraph import Model

MARKS_A_WRITER = 5


def as_lines(fields: dict[str, Any]) -> str:
    """A line for each field, and for each number of references."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    return "{\n" + lines.replace('{"skilled"', '\n    {"skilled"').replace(" \n", "\n") + "\n}\n"


def as_json(fields: dict[str, Any]) -> str:
    """A model's file."""
    return as_lines({"paraph_model": Model.REVISION, **fields})


def training_marks(writers: list[Writer]) -> list[int]:
    return sorted({Model.mark(sample) for writer in writers for sample in writer.genuine[:MARKS_A_WRITER]})


def cross_fitted_evidence(
    plan: Plan, models: list[Model], folds: list[list[int]], names: Sequence[str]
) -> pd.DataFrame:
    """Each fold's evidence from a network that never saw it, on the scale of the first of `models`, which saw all.

    A network flatters its own writers, and a calibration fitted on that would let strangers' forgers in.
    """
    learned = [name for name in names if "learned" in name and "gap" not in name]
    of_references = [name for name in learned if "own" in name or "spread" in name]
    # Each network has a scale of its own. Writers that two have both seen bring one to the other's.
    gauge = replace(plan, settings=[replace(PLAIN, rounds=1)], counts=[3])
    teachers = sorted(number for fold in folds for number in fold if can_teach(plan.writers[number]))
    teachers = teachers[:: 1 + len(teachers) // 64]
    wanted, parts = gauge.run(models[0], names, teachers), []
    for fold, model in zip(folds, models[1:], strict=True):
        seen = [number for number in teachers if number not in fold]
        ours, theirs = (
            own[learned[0]][own["writer"].isin(seen) & (own["role"] != "random")]
            for own in (gauge.run(model, names, seen), wanted)
        )
        rows = plan.run(model, names, fold)
        rows[learned] = (rows[learned] - ours.mean()) * theirs.std() / ours.std() + theirs.mean()
        rows.loc[rows["references"] == 1, of_references] = 0
        parts.append(rows)
    return pd.concat(parts, ignore_index=True)


def parse_arguments(description: str | None, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifests", nargs="*", type=Path, metavar="MANIFEST", help="a manifest, or a set's folder")
    parser.add_argument("-o", "--output", type=Path, help="the model to write")
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=steps, help="for each network (default: %(default)s)")
    args = parser.parse_args()
    if bool(args.manifests) != bool(args.output) or not (args.output or "PARAPH_DATA" in os.environ):
        parser.error("give both -o and a manifest; or neither, with PARAPH_DATA set")
    if args.output and (args.output.is_dir() or not os.access(args.output.parent, os.W_OK)):
        parser.error(f"{args.output} cannot be written")
    if args.output and args.output.exists() and not args.force:
        parser.error(f"{args.output} exists already; --force replaces it")
    if args.steps < 1 or args.seed < 0:
        parser.error("--steps must be 1 or more, and --seed 0 or more")
    return args


def check_enough(writers: list[Writer]) -> None:
    teachers, forgeries = sum(map(can_teach, writers)), sum(len(writer.forged) for writer in writers)
    if teachers < LEAST_WRITERS or forgeries < LEAST_FORGERIES:
        sys.exit(
            f"error: it takes {LEAST_WRITERS} writers outside the test split with 4 genuine samples and forgeries,"
            f" and {LEAST_FORGERIES} forgeries in all; there are {teachers} and {forgeries}"
        )
    print(f"Fitting on {len(writers)} writers, {teachers} of them with forgeries", flush=True)


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (paraph.ParaphError, OSError) as error:
        sys.exit(f"error: {error}")
