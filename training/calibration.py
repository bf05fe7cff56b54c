"""Fits a matcher's calibration and thresholds to the evidence of trials."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from trials import Setting

from paraph import metrics

Floats = NDArray[np.float64]

ADVISED_REFERENCES, MOST_REFERENCES = 5, 10
COUNTS = (1, 2, 3, 4, 5, 7, MOST_REFERENCES)
FOLDS = 5
PLAIN, STRIPPED = Setting(), Setting(probed_on="no pressure", rounds=2)

# Fixed signs keep the score from ever rewarding a difference. These describe the references, and the rest the probe.
RISING = {"spread", "neighbours", "crispness", "intricacy", "own_patchwork", "own_learned_patchwork", "learned_spread"}
RISING |= {"grain", "learned_grain"}
# Random forgeries are almost separable, and their weights would grow without end.
RIDGE = 1e-5
# The network's design was chosen on the writers that now weigh it, so its weight is averaged with none at all. In
# cross-validation anything from a half to the whole did alike.
NETWORK_TRUST = 0.5

# The thresholds, with five references: the shares of skilled forgeries accepted and of genuine rejected. The first
# is set low, as a few writers account for most accepted forgeries and unseen ones may be worse.
SKILLED_ACCEPTED = 0.005
GENUINE_REJECTED = 0.02

# Fewer could not even be parted into folds. A model that is better than the built-in one takes dozens.
LEAST_WRITERS = 8
# Fewer could not show the share that is accepted.
LEAST_FORGERIES = round(1 / SKILLED_ACCEPTED)

# Some unseen writers will be less steady than the least steady one here.
ALIEN_MARGIN = 1.05


@dataclass(frozen=True)
class Policy:
    """The defaults are those for pens."""

    network_trust: float = NETWORK_TRUST
    skilled_accepted: float = SKILLED_ACCEPTED


FOR_PENS = Policy()


def blend(references: NDArray[np.intp]) -> Floats:
    """The share of each of three sets of weights: for one reference, for two, and for the most.

    A set for each number would be fitted to noise. The gain from more references goes as 1 / n.
    """
    many = np.clip((1 / 2 - 1 / references) / (1 / 2 - 1 / MOST_REFERENCES), 0, 1)
    return np.column_stack([references == 1, (references > 1) * (1 - many), many])


def design(rows: pd.DataFrame, names: Sequence[str]) -> Floats:
    values = np.c_[np.ones(len(rows)), rows[list(names)].to_numpy()]
    return np.asarray(blend(rows["references"].to_numpy())[:, :, None] * values[:, None]).reshape(len(rows), -1)


def fit_ratio(rows: pd.DataFrame, names: Sequence[str], rival: str, trust: float) -> Floats:
    """The weights of log10 p(evidence | genuine) / p(evidence | rival)."""
    whole, classical = regress(rows, names, rival), np.array([True, *("learned" not in name for name in names)] * 3)
    if trust < 1 and not classical.all():
        whole *= trust
        whole[classical] += (1 - trust) * regress(rows, [own for own in names if "learned" not in own], rival)
    return whole


def regress(rows: pd.DataFrame, names: Sequence[str], rival: str) -> Floats:
    """By logistic regression, with the two classes weighing alike for each number of references."""
    rows = rows[rows["role"].isin(["genuine", rival]) & (rows["was_forged"] | (rival == "random"))]
    rows = rows[rows["setting"] != str(STRIPPED)]
    inputs = design(rows, names) * np.where(rows["role"] == "genuine", 1, -1)[:, None]
    share = 1 / rows.groupby(["references", "role"], observed=True)["score"].transform("size").to_numpy()
    share = share / share.sum()
    ridge = RIDGE * np.tile([0, *[1] * len(names)], 3) / 3
    # Inputs of one size speed the search.
    scale = 1 / np.sqrt(share @ inputs**2 + 1e-9)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        margin = inputs @ weights
        slope = -(share * expit(-margin)) @ inputs + 2 * ridge * weights
        return share @ np.logaddexp(0, -margin) + ridge @ weights**2, slope * scale

    bounds = [(None, None), *[(0, None) if name in RISING else (None, 0) for name in names]] * 3
    found = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-9)
    return np.asarray(found.x * scale / np.log(10))


def held_out_scores(rows: pd.DataFrame, names: Sequence[str], trust: float) -> Floats:
    """Each probe's score under weights that were fitted without its writer.

    It lacks the floor that the matcher puts under hopeless scores, which is far below any threshold.
    """
    scores = np.zeros(len(rows))
    folds = rows.groupby(["was_forged", "writer"]).ngroup().to_numpy() % FOLDS
    for fold in range(FOLDS):
        inputs = design(rows[folds == fold], names)
        skilled, random = (
            inputs @ fit_ratio(rows[folds != fold], names, rival, trust) for rival in ("skilled", "random")
        )
        scores[folds == fold] = -np.log10((10.0**-skilled + 10.0**-random) / 2)
    return scores


def most_references(rows: pd.DataFrame) -> int:
    """The most that enough writers with forgeries could be enrolled from."""
    writers = rows[rows["role"] == "skilled"].groupby("references")["writer"].nunique()
    return int(writers.index[writers >= min(LEAST_WRITERS, writers.max())].max())


def plain_rows(rows: pd.DataFrame, references: int) -> pd.DataFrame:
    """Those with one device and so many references, or with the most that there are."""
    return rows[(rows["references"] == min(references, most_references(rows))) & (rows["setting"] == str(PLAIN))]


def forgers_reach(rows: pd.DataFrame, share: float) -> "pd.Series[float]":
    """By the number of references, the score that `share` of all devices' skilled forgeries reach."""
    forgeries = rows[(rows["role"] == "skilled") & (rows["setting"] != str(STRIPPED))]
    return forgeries.groupby("references")["score"].quantile(1 - share)


def fit_thresholds(rows: pd.DataFrame, reach: "pd.Series[float]") -> dict[str, float]:
    plain = plain_rows(rows, ADVISED_REFERENCES)
    # Where a few writers are easily told from their forgers, the two would cross, or accept on no evidence.
    accept = max(float(reach[plain["references"].max()]), 0.0)
    reject = float(plain["score"][plain["was_forged"] & (plain["role"] == "genuine")].quantile(GENUINE_REJECTED))
    return {"reject": round(min(reject, accept), 2), "accept": round(accept, 2)}


def fit_caution(reach: "pd.Series[float]", accept: float) -> Floats:
    """What to take off the score for 1, 2 and more references, so that too few of them let no more forgers in."""
    counts = np.arange(1, MOST_REFERENCES + 1)
    return np.asarray((np.interp(counts, reach.index, reach) - accept).clip(0) * (counts < ADVISED_REFERENCES))


def fit_omitted_pressure(rows: pd.DataFrame) -> float:
    """How much higher the same skilled forgeries score, on average, without their pressure."""
    forgeries = rows[(rows["role"] == "skilled") & (rows["round"] < STRIPPED.rounds) & (rows["references"] > 1)]
    means = forgeries.groupby(["setting", "writer"], observed=True)["score"].mean()
    if str(STRIPPED) not in means.index:
        return 0.0
    gains = means.loc[str(STRIPPED)] - means.loc[str(PLAIN)]
    changed = gains[gains.abs() > 1e-4]
    return round(max(float(changed.mean()), 0.0), 2) if len(changed) else 0.0


def fit_alien_distance(rows: pd.DataFrame) -> float:
    """Past the furthest that any genuine signature lies from the nearest of four others by its writer."""
    return round(ALIEN_MARGIN * float(np.exp(rows["nearest"][rows["role"] == "genuine"].max())), 2)


def by_references(ratios: dict[str, Floats], caution: Floats, most: int = MOST_REFERENCES) -> list[dict[str, Any]]:
    def weights(ratio: Floats, shares: Floats, less: float) -> dict[str, Any]:
        bias, *rest = (shares @ ratio.reshape(3, -1)).round(4).tolist()
        return {"bias": round(bias - less, 4), "weights": rest}

    each = zip(blend(np.arange(1, MOST_REFERENCES + 1).clip(max=most)), caution.tolist(), strict=True)
    return [{rival: weights(ratio, shares, less) for rival, ratio in ratios.items()} for shares, less in each]


def blank(names: Sequence[str]) -> dict[str, Any]:
    """A calibration that refuses nothing and weighs nothing, to gather evidence with."""
    ratios = dict.fromkeys(["skilled", "random"], np.zeros(3 * (1 + len(names))))
    thresholds = {"reject": 0, "accept": 0}
    return {
        "thresholds": thresholds,
        "alien_distance": 1e3,
        "omitted_pressure": 0,
        "by_references": by_references(ratios, np.zeros(MOST_REFERENCES)),
    }


def calibrate(
    rows: pd.DataFrame, names: Sequence[str], policy: Policy = FOR_PENS
) -> tuple[dict[str, Any], pd.DataFrame]:
    """The calibration, and the rows with their held-out scores."""
    most = most_references(rows)
    rows = rows[rows["references"] <= most]
    rows = rows.assign(score=held_out_scores(rows, names, policy.network_trust))
    omitted_pressure = fit_omitted_pressure(rows)
    rows["score"] -= omitted_pressure * rows["omits_pressure"]
    reach = forgers_reach(rows, policy.skilled_accepted)
    ratios = {rival: fit_ratio(rows, names, rival, policy.network_trust) for rival in ("skilled", "random")}
    thresholds = fit_thresholds(rows, reach)
    caution = fit_caution(reach, thresholds["accept"])
    calibration = {
        "thresholds": thresholds,
        "alien_distance": fit_alien_distance(plain_rows(rows, ADVISED_REFERENCES - 1)),
        "omitted_pressure": omitted_pressure,
        "by_references": by_references(ratios, caution, most),
    }
    return calibration, rows.assign(score=rows["score"] - caution[rows["references"] - 1])


def error_rates(rows: pd.DataFrame, accept: float) -> "pd.Series[float]":
    """In percent."""
    genuine, skilled, random = (rows["score"][rows["role"] == role] for role in ("genuine", "skilled", "random"))
    rates = {"skilled EER": metrics.equal_error_rate(genuine, skilled) if len(skilled) and len(genuine) else np.nan}
    rates["random EER"] = metrics.equal_error_rate(genuine, random) if len(random) and len(genuine) else np.nan
    for name, scores in (("genuine", genuine), ("skilled", skilled), ("random", random)):
        rates[f"{name} accepted"] = (scores >= accept).mean()
    return 100 * pd.Series(rates)


def summary(rows: pd.DataFrame, accept: float, by: list[str]) -> str:
    rates = {key: error_rates(own, accept) for key, own in rows.groupby(by, observed=True)}
    return pd.DataFrame(rates).T.rename_axis(by).to_string(float_format="{:.2f}".format, na_rep="")
