"""What the fitting scripts share: a default matcher's calibration and thresholds, from train writers."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

import paraph
from paraph import motion, pen

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Description = TypeVar("Description", bound=pen.Description | motion.MotionDescription)

ROOT = Path(__file__).resolve().parent.parent
MOST_REFERENCES = 10
ROUNDS = 6
FOLDS = 5

# For nearest, mean, spread, neighbours, slower, shorter. Fixed signs keep the score from ever rewarding a difference.
BOUNDS = [(None, 0), (None, 0), (0, None), (0, None), (None, 0), (None, 0)]
# Random forgeries are almost separable, and their weights would grow without end.
RIDGE = 1e-5

# The shipped thresholds, with five references: the shares of skilled forgeries accepted and of genuine rejected.
SKILLED_ACCEPTED = 0.01
GENUINE_REJECTED = 0.02

# Some unseen writers will be less steady than the least steady one here.
ALIEN_MARGIN = 1.05


@dataclass
class Matcher(Generic[Description]):
    """A matcher's stages. `describe` takes a file and its position in its set.

    `strip` describes a file without its pressure, or gives None if it has none.
    """

    describe: Callable[[Path, int], Description]
    distance: Callable[[Description, Description], float]
    strip: Callable[[Path], Description | None] = lambda _: None


@dataclass
class Trials:
    """One row a probe."""

    writer: NDArray[np.intp]
    role: NDArray[np.str_]
    references: NDArray[np.intp]
    evidence: Floats

    def where(self, keep: Mask) -> "Trials":
        return Trials(self.writer[keep], self.role[keep], self.references[keep], self.evidence[keep])


def draw_trials(dataset: paraph.Dataset) -> Iterator[paraph.Trial]:
    for protocol, count in product(("random", "later"), range(1, MOST_REFERENCES + 1)):
        # Not every set has later sittings, or so many samples in one.
        with suppress(paraph.SettingError):
            yield from dataset.trials(protocol=protocol, references=count, rounds=ROUNDS, seed=count)


def weigh_probes(matcher: Matcher[Description], folder: Path) -> Iterator[tuple[str, str, int, Floats]]:
    """Each probe's enrolled writer, role, number of references and evidence."""
    dataset = paraph.Dataset(folder, split="train")
    entries = dataset.entries()
    described = [matcher.describe(entry.path, position) for position, entry in enumerate(entries)]
    stripped: dict[int, int] = {}
    for position, entry in enumerate(entries):
        if not entry.genuine and (bare := matcher.strip(entry.path)) is not None:
            stripped[position] = len(described)
            described.append(bare)

    @cache
    def distance(a: int, b: int) -> float:
        return matcher.distance(described[a], described[b]) if a <= b else distance(b, a)

    for trial in draw_trials(dataset):
        enrolled = trial.references
        writer = folder.name + entries[enrolled[0]].writer
        mutual = [distance(*pair) for pair in combinations(enrolled, 2)]
        habits = pen.Habits([described[reference] for reference in enrolled], mutual)
        roles = {"Genuine": trial.genuine, "Skilled": trial.skilled, "Random": trial.random}
        roles["Stripped"] = [stripped[probe] for probe in trial.skilled if probe in stripped]
        for role, probes in roles.items():
            for probe in probes:
                distances = [distance(reference, probe) for reference in enrolled]
                yield writer, role, len(enrolled), habits.evidence(described[probe], distances)


def gather(matcher: Matcher[Description], folders: list[Path]) -> Trials:
    rows = (row for folder in folders for row in weigh_probes(matcher, folder))
    writer, role, references, evidence = map(np.array, zip(*rows, strict=True))
    # The last digits of a distance differ between instruction sets.
    return Trials(np.unique(writer, return_inverse=True)[1], role, references, evidence.round(5))


def fit_ratio(trials: Trials, rival: str) -> Floats:
    """The bias and weights of log10 p(evidence | genuine) / p(evidence | rival), by balanced logistic regression."""
    has_rival = np.isin(trials.writer, trials.writer[trials.role == rival])
    trials = trials.where(has_rival & np.isin(trials.role, ["Genuine", rival]))
    genuine = trials.role == "Genuine"
    inputs = np.c_[np.ones(len(genuine)), trials.evidence] * np.where(genuine, 1, -1)[:, None]
    share = np.where(genuine, 0.5 / genuine.sum(), 0.5 / (~genuine).sum())

    def loss(weights: Floats) -> tuple[float, Floats]:
        margin, shrunk = inputs @ weights, np.r_[0, weights[1:]]
        value = share @ np.logaddexp(0, -margin) + RIDGE * shrunk @ shrunk
        return value, -(share * expit(-margin)) @ inputs + 2 * RIDGE * shrunk

    start = np.zeros(inputs.shape[1])
    found = minimize(loss, start, jac=True, bounds=[(None, None), *BOUNDS], method="L-BFGS-B", tol=1e-12)
    return np.asarray(found.x / np.log(10))


def held_out_scores(trials: Trials) -> Floats:
    """Each probe's score under weights that were fitted without its writer."""
    scores = np.zeros(len(trials.role))
    for fold in range(FOLDS):
        held = trials.writer % FOLDS == fold
        inputs = np.c_[np.ones(held.sum()), trials.evidence[held]]
        skilled, random = (inputs @ fit_ratio(trials.where(~held), rival) for rival in ("Skilled", "Random"))
        scores[held] = -np.log10((10.0**-skilled + 10.0**-random) / 2)
    return scores


def fit_thresholds(trials: Trials) -> dict[str, float]:
    scores = held_out_scores(trials)
    forged_writers = np.isin(trials.writer, trials.writer[trials.role == "Skilled"])
    accept = np.quantile(scores[trials.role == "Skilled"], 1 - SKILLED_ACCEPTED)
    reject = np.quantile(scores[forged_writers & (trials.role == "Genuine")], GENUINE_REJECTED)
    for role in ("Genuine", "Skilled", "Random"):
        own = scores[trials.role == role]
        print(f"{role:8} accepted {np.mean(own >= accept):7.2%}  rejected {np.mean(own < reject):7.2%}")
    return {"reject": round(float(reject), 2), "accept": round(float(accept), 2)}


def fit_omitted_pressure(trials: Trials) -> float:
    """How much higher the same skilled forgeries score, on average, without their pressure."""
    has_pressure = np.isin(trials.writer, trials.writer[trials.role == "Stripped"])
    if not has_pressure.any():
        return 0.0
    scores = held_out_scores(trials)
    gain = scores[trials.role == "Stripped"].mean() - scores[has_pressure & (trials.role == "Skilled")].mean()
    return round(max(float(gain), 0.0), 2)


def fit_alien_distance(trials: Trials) -> float:
    """Past the furthest that any genuine signature lies from the nearest of four others by its writer."""
    trials = trials.where(trials.references == 4)
    nearest = np.exp(trials.evidence[:, 0])
    limit = round(ALIEN_MARGIN * float(nearest[trials.role == "Genuine"].max()), 2)
    refused = np.mean(nearest[trials.role == "Random"] > limit)
    print(f"Another writer's signature among five references is refused: {refused:.1%}")
    return limit


def fit(matcher: Matcher[Description], sets: list[str], output: str) -> None:
    """Fit on these sets under PARAPH_DATA, print cross-validated rates and write `output`, under the root."""
    trials = gather(matcher, [Path(os.environ["PARAPH_DATA"]) / name for name in sets])
    by_references = []
    for count in range(1, MOST_REFERENCES + 1):
        ratios = {rival: fit_ratio(trials.where(trials.references == count), rival) for rival in ("Skilled", "Random")}
        rounded = {rival.lower(): ratio.round(4).tolist() for rival, ratio in ratios.items()}
        by_references.append({rival: {"bias": ratio[0], "weights": ratio[1:]} for rival, ratio in rounded.items()})
    fields = {
        "thresholds": json.dumps(fit_thresholds(trials.where(trials.references == 5))),
        "alien_distance": json.dumps(fit_alien_distance(trials)),
        "omitted_pressure": json.dumps(fit_omitted_pressure(trials.where(trials.references == 5))),
        "by_references": "[\n    " + ",\n    ".join(map(json.dumps, by_references)) + "\n  ]",
    }
    text = "{\n" + ",\n".join(f'  "{name}": {value}' for name, value in fields.items()) + "\n}\n"
    (ROOT / output).write_text(text)
