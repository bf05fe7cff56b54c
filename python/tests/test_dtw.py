import dtw
import numpy as np
import pytest
from numpy.testing import assert_equal

import paraph


def walk(length, channels=3):
    return np.random.default_rng([length, channels]).normal(size=(length, channels)).cumsum(axis=0)


@pytest.mark.parametrize("steps", ["symmetric1", "symmetricP1"])
@pytest.mark.parametrize("channels", [1, 2, 12])
@pytest.mark.parametrize("lengths", [(7, 9), (200, 201), (1000, 700)])
def test_distances_agree_with_dtw_python(lengths, channels, steps):
    a, b = (walk(length, channels) for length in lengths)
    expected = dtw.dtw(a, b, step_pattern=steps, distance_only=True).distance
    assert paraph.dtw(a, b, steps=steps) == pytest.approx(expected, rel=1e-4)


def test_a_band_agrees_with_dtw_python():
    a, b = walk(200).reshape(2, 100, 3)
    window = {"window_type": "sakoechiba", "window_args": {"window_size": 4}}
    assert paraph.dtw(a, b, band=4) == pytest.approx(dtw.dtw(a, b, step_pattern="symmetric1", **window).distance, 1e-4)
    assert paraph.dtw(a, b, band=4) > paraph.dtw(a, b)


def test_the_path_adds_up_to_the_distance():
    a, b = walk(90), walk(130)
    path = paraph.dtw_path(a, b)
    assert_equal(path[[0, -1]], [[0, 0], [89, 129]])
    assert np.linalg.norm(a[path[:, 0]] - b[path[:, 1]], axis=1).sum() == pytest.approx(paraph.dtw(a, b), rel=1e-4)


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e9), (1, [1e9, 0, -1e7]), (1e-300, 0), (1e300, 0), (1e-60, 1e-52)])
def test_offset_and_scale_cost_no_precision(scale, offset):
    a, b = walk(90), walk(130)
    assert paraph.dtw(a * scale + offset, b * scale + offset) / scale == pytest.approx(paraph.dtw(a, b), rel=1e-5)


def test_a_shared_spike_does_not_drown_the_rest():
    a, b = walk(90), walk(130)
    spiked = (np.vstack([series, [1e12] * 3]) for series in (a, b))
    assert paraph.dtw(*spiked) == pytest.approx(paraph.dtw(a, b), rel=1e-5)


def test_layout_and_type_make_no_difference():
    a, b = walk(90).round(), walk(130).round()
    for same in (np.asfortranarray(a), a.repeat(2, axis=0)[::2], a.astype("f4"), a.astype("i2"), a.tolist()):
        assert paraph.dtw(same, b) == paraph.dtw(a, b)
    assert paraph.dtw(a[:, 0], b[:, :1]) == paraph.dtw(a[:, :1], b[:, :1])


def test_batches_give_each_pairs_own_distance():
    series = [walk(40), walk(50) + 1e9, walk(60) + 1e9, walk(70) * 1e-9]
    expected = [[paraph.dtw(a, b, band=5) for b in series] for a in series]
    assert_equal(paraph.dtw_matrix(series, band=5), expected)
    assert_equal(paraph.dtw_many(series[1], iter(series), band=5), expected[1])
    assert (paraph.dtw_matrix([]).shape, paraph.dtw_many([1], []).shape) == ((0, 0), (0,))


def test_lengths_that_the_steps_cannot_join_have_no_path():
    assert paraph.dtw(walk(5), walk(50), steps="symmetricP1") == np.inf
    with pytest.raises(paraph.UnusableError, match="no path"):
        paraph.dtw_path(walk(5), walk(50), steps="symmetricP1")
