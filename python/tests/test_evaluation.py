import numpy as np
import pytest
from numpy.testing import assert_equal

import paraph
from paraph import metrics, pen


def test_the_curve_counts_a_tie_as_accepted():
    assert_equal(metrics.error_curve([1, 2], [-np.inf, 1]), ([-np.inf, 1, 2], [0, 0, 0.5], [1, 0.5, 0]))
    assert metrics.equal_error_threshold([1, 5, 6, 7], [0, 2, 3, 5.5]) == 5


def test_a_report_follows_from_the_trials(manifest):
    plan = {"references": 2, "rounds": 1, "seed": 3}
    dataset = paraph.Dataset(manifest)
    entries, genuine, skilled = dataset.entries(), [], []
    for trial in dataset.trials(**plan):
        template = paraph.enroll(entries[index].path for index in trial.references)
        genuine += [template.verify(entries[index].path) for index in trial.genuine]
        skilled += [template.verify(entries[index].path) for index in trial.skilled]
    assert (len(genuine), len(skilled)) == (15, 6)
    report = paraph.evaluate(manifest, **plan)
    assert report.items() >= {**plan, "writers": 3}.items()
    assert report["genuine"]["accept"] == pytest.approx(100 * np.mean([bool(verdict) for verdict in genuine]))
    scores = ([verdict.score for verdict in verdicts] for verdicts in (genuine, skilled))
    assert report["eer_skilled"] == pytest.approx(100 * metrics.equal_error_rate(*scores))


def test_a_descriptions_series_is_what_the_matcher_warps(ada):
    a, b = (pen.describe(pen.clean(ada.sign(n))) for n in (1, 2))
    per_frame = paraph.dtw(a.series, b.series) / (len(a.series) + len(b.series))
    without_pressure = (len(pen.CHANNELS) - 1) / len(pen.CHANNELS)
    assert pen.distance(a, b) == pytest.approx(per_frame * without_pressure**0.5, rel=1e-5)


def test_evidence_comes_in_the_order_of_its_names(ada):
    a, b, probe = (pen.describe(pen.clean(ada.sign(n))) for n in range(3))
    evidence = dict(zip(pen.EVIDENCE, np.exp(pen.Habits([a, b], [0.5]).evidence(probe, [3, 1])), strict=True))
    assert [evidence[name] for name in ("nearest", "mean", "spread")] == pytest.approx([1, 2, 0.5])
