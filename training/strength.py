"""Fits the rating that enrolment gives. crates/paraph/src/strength.rs applies it."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import nnls
from writers import Writer

from paraph import pen

# The shares of writers below fair, and below strong.
CUTS = [0.2, 0.6]
# The margin is taken to the forgeries that come nearest, not to the usual one.
BEST_FORGERS = 0.9
# In writers' worth of evidence.
RIDGE = 3.0
# A wide spread narrows the margin; crispness, time and length can only widen it.
SIGNS = np.array([-1, 1, 1, 1])


def fit_strength(rows: pd.DataFrame, writers: list[Writer]) -> dict[str, Any]:
    """From trials with held-out scores."""
    cleaned = [[pen.clean(sample) for sample in writer.genuine] for writer in writers]
    sizes = np.array([np.log([(own.ink_s, own.length) for own in samples]).mean(0) for samples in cleaned])
    habits = rows.groupby("writer")[["spread", "crispness"]].mean()
    traits = np.c_[habits.to_numpy(), sizes[habits.index]]
    genuine, skilled = (rows[rows["role"] == role].groupby("writer")["score"] for role in ("genuine", "skilled"))
    margins = (genuine.mean() - skilled.quantile(BEST_FORGERS)).reindex(habits.index).to_numpy()
    known = ~np.isnan(margins)

    weights = regress(traits[known], margins[known])
    report(traits[known], margins[known])
    scales = {"rating": traits @ weights, "resistance": traits[:, 1:] @ weights[1:], "consistency": -traits[:, 0]}
    least_ink_s, least_length = sizes.min(0).round(3).tolist()
    cuts = {name: np.quantile(values, CUTS).round(3).tolist() for name, values in scales.items()}
    return {"weights": weights.round(3).tolist(), **cuts, "least_ink_s": least_ink_s, "least_length": least_length}


def regress(traits: NDArray[np.float64], margins: NDArray[np.float64]) -> NDArray[np.float64]:
    scale = SIGNS / (traits.std(0) + 1e-9)
    inputs = np.r_[(traits - traits.mean(0)) * scale, np.sqrt(RIDGE) * np.eye(len(SIGNS))]
    return np.asarray(nnls(inputs, np.r_[margins - margins.mean(), np.zeros(len(SIGNS))])[0] * scale)


def report(traits: NDArray[np.float64], margins: NDArray[np.float64]) -> None:
    def predicted(left_out: int) -> float:
        others = np.arange(len(margins)) != left_out
        weights = regress(traits[others], margins[others])
        return float((traits[left_out] - traits[others].mean(0)) @ weights + margins[others].mean())

    expected = np.array([predicted(writer) for writer in range(len(margins))])
    ratings = np.array(["weak", "fair", "strong"])[np.digitize(expected, np.quantile(expected, CUTS))]
    means = pd.Series(margins).groupby(ratings).mean().round(1).to_dict()
    print(f"\nStrength, each writer left out: correlation {np.corrcoef(expected, margins)[0, 1]:.2f}, margins {means}")
