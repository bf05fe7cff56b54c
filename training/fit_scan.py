"""Fit the model for scans, and print its error rates on writers that it was not fitted on.

PARAPH_DATA=... python training/fit_scan.py             rewrites the built-in model
python training/fit_scan.py -o mine.json MANIFEST...    writes a model of your own, for --model
"""

import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from calibration import ADVISED_REFERENCES, COUNTS, PLAIN, Policy, blank, calibrate, summary
from fitting import as_json, check_enough, cross_fitted_evidence, parse_arguments, run, training_marks
from layers import Stored
from scan_network import FORGED, GENUINE, Hand, fit_network, soft_ink
from sources import FINGER_SETS, SCAN_SETS, SOURCE, STYLUS_SETS
from trials import Plan
from writers import Writer, read_writers

import paraph
from paraph import Model, Sample, pen, scan, synth

NAMES = [*pen.EVIDENCE, *scan.DETAILS]
CLASSICAL = [name for name in NAMES if "learned" not in name]
# The network is weighed on sets that it never saw, so it needs no distrust. A share of 1% would turn away a fifth
# of the Latin sets' genuine signatures with five references.
POLICY = Policy(network_trust=1, skilled_accepted=0.015)

# Of the writers that a step draws: those forged on paper, those forged on a tablet, and those never forged.
SHARES = {"paper": 0.8, "tablet": 0.3, "unforged": 0.25}
# Of a writer's genuine samples and of their forgeries, so many are tried, and so many pen traces become ink.
TRIED = 16
FOLDS = 4

hands: list[Hand] = []


def read_scan(path: Path) -> Sample | None:
    try:
        sample = paraph.read(path)
    except paraph.InputError as error:
        print(f"left out: {error}", file=sys.stderr)
        return None
    return sample if sample.kind == "scan" else synth.derive_scan(sample)


def as_hands(writers: list[Writer], paper_sets: int) -> list[Hand]:
    """Each set that was forged on paper is drawn as often as the others, however many writers it has."""

    def group(writer: Writer) -> tuple[str, int]:
        if len(writer.forged) < FORGED:
            return "unforged", 0
        return ("paper", writer.source) if writer.source < paper_sets else ("tablet", 0)

    sizes = Counter(map(group, writers))
    kinds = Counter(kind for kind, _ in sizes)

    def hand(writer: Writer) -> Hand:
        own, most = group(writer), None if writer.source < paper_sets else TRIED
        chance = SHARES[own[0]] / kinds[own[0]] / sizes[own] * (len(writer.genuine) >= GENUINE)
        return Hand(list(map(soft_ink, writer.genuine[:most])), list(map(soft_ink, writer.forged[:most])), chance)

    return list(map(hand, writers))


def fit_without(fold: list[int], steps: int, seed: int) -> Stored:
    return fit_network([hand for number, hand in enumerate(hands) if number not in fold], steps, seed)


def part(writers: list[Writer]) -> list[list[int]]:
    """Whole sets if several have forgeries, so that the calibration is one for unseen scripts and scanners."""
    numbers = [number for number, writer in enumerate(writers) if writer.forged]
    sources = sorted({writers[number].source for number in numbers})
    if len(sources) < FOLDS:
        return [numbers[fold::FOLDS] for fold in range(FOLDS)]
    return [[number for number in numbers if writers[number].source == source] for source in sources]


def draft(network: Stored) -> Model:
    fields = {"default": blank(NAMES), "classical": blank(CLASSICAL), "training_marks": [], "network": network}
    return Model.from_bytes(as_json({"kind": "scan", **fields}).encode())


def fit_networks(writers: list[Writer], on_paper: list[Writer], steps: int, seed: int) -> list[Stored]:
    """The network of all writers, then one without each fold."""
    # Forked workers share the ink, which is a gigabyte.
    hands[:] = as_hands(writers, on_paper[-1].source + 1)
    with ProcessPoolExecutor(mp_context=get_context("fork"), max_workers=min(os.cpu_count() or 1, 5)) as pool:
        return list(pool.map(partial(fit_without, steps=steps, seed=seed), [[], *part(on_paper)]))


def gather(networks: list[Stored], on_paper: list[Writer], seed: int) -> pd.DataFrame:
    fewer = [
        replace(own, genuine=own.genuine[:TRIED], sessions=[0] * TRIED, forged=own.forged[:TRIED]) for own in on_paper
    ]
    plan = Plan(fewer, [replace(PLAIN, rounds=4)], COUNTS, seed)
    rows = cross_fitted_evidence(plan, list(map(draft, networks)), part(on_paper), NAMES)
    # Some sets hold one signature twice, and a template then has fewer references than it was given.
    rows = rows[(rows["references"] == 1) | (rows["spread"] != 0)]
    return rows.assign(set=[on_paper[number].source for number in rows["writer"]])


def finish(network: Stored, rows: pd.DataFrame, on_paper: list[Writer], names: list[str]) -> str:
    calibrations = {}
    for method, weighed in (("classical", CLASSICAL), ("default", NAMES)):
        calibrations[method], scored = calibrate(rows, weighed, POLICY)
        shown = scored[scored["references"].isin([1, ADVISED_REFERENCES])]
        thresholds = calibrations[method]["thresholds"]
        table = summary(
            shown.assign(set=shown["set"].map(names.__getitem__)), thresholds["accept"], ["references", "set"]
        )
        print(f"\n{method}, each fold unseen, in percent; {thresholds}\n{table}", flush=True)
    return as_json({"kind": "scan", **calibrations, "training_marks": training_marks(on_paper), "network": network})


def main() -> None:
    args = parse_arguments(__doc__, steps=3000)
    paper = args.manifests or [Path(os.environ["PARAPH_DATA"], name) for name in SCAN_SETS]
    traces = [] if args.manifests else [Path(os.environ["PARAPH_DATA"], name) for name in STYLUS_SETS + FINGER_SETS]
    writers = read_writers(paper + traces, read_scan)
    on_paper = [writer for writer in writers if writer.source < len(paper)]
    check_enough(on_paper)
    networks = fit_networks(writers, on_paper, args.steps, args.seed)
    model = finish(networks[0], gather(networks, on_paper, args.seed), on_paper, [path.name for path in paper])
    (args.output or SOURCE / "scan/model.json").write_text(model)


if __name__ == "__main__":
    run(main)
