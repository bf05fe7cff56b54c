import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_equal

import paraph
from paraph import Sample

POINTS = np.array([[0, 0, 0], [3, 1, 10], [5, 4, 20], [9, 2, 30]])


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8", "f2", "f4", "f8", ">f8", "g", "O"])
@pytest.mark.parametrize("order", "CF")
def test_any_type_and_stride_gives_the_same_sample(dtype, order):
    points = POINTS.astype(dtype, order)
    assert_equal(Sample.pen(*points.T).to_arrays(), Sample.pen(*POINTS.T.tolist()).to_arrays())
    assert_equal(Sample.motion(points[::-1], points[:, 2]).to_arrays()["acceleration"], POINTS[::-1])


def test_unaligned_arrays_are_read():
    x = np.frombuffer(b"\0" + POINTS[:, 0].astype("f8").tobytes(), offset=1)
    assert_equal(Sample.pen(x, x).to_arrays()["x"], POINTS[:, 0])


def test_points_in_the_air_part_strokes():
    arrays = Sample.pen(*POINTS.T, down=[True, False, True, True]).to_arrays()
    assert_equal(arrays, {"x": [0, 5, 9], "y": [0, 4, 2], "t": [0, 20, 30], "pressure": None, "stroke": [0, 1, 1]})


def test_samples_survive_pickling(ada):
    for sample in (ada.sign(0), Sample.pen([0, 1], [1, 0]), Sample.motion(POINTS, POINTS[:, 2])):
        assert_equal(pickle.loads(pickle.dumps(sample)).to_arrays(), sample.to_arrays())


@pytest.mark.parametrize("extension", ["json", "csv", "inkml", "sdi"])
def test_a_saved_sample_keeps_its_score(ada, template, extension):
    sample, name = ada.sign(0), f"today.{extension}"
    sample.save(name)
    with pytest.raises(FileExistsError):
        ada.forge(0).save(name)
    assert Path(name).read_bytes() == sample.to_bytes(extension)
    assert template.verify(name).score == pytest.approx(template.verify(sample).score, abs=0.05)
    sample.save(name, "png", overwrite=True)
    assert Path(name).read_bytes().startswith(b"\x89PNG")


def test_a_far_origin_costs_no_precision(ada, template):
    arrays = ada.sign(0).to_arrays()
    moved = Sample.pen(**{**arrays, "x": arrays["x"] + 1e12, "t": arrays["t"] + 1.7e12})
    assert template.verify(moved).score == pytest.approx(template.verify(ada.sign(0)).score, abs=1e-3)


def test_keywords_settle_what_content_cannot():
    assert paraph.parse(b"x,y\n0,0\n1,1\n").duration_s is None
    assert paraph.parse(b"x,y\n0,0\n1,1\n", rate=4, kind="Pen").duration_s == 0.25
    assert paraph.inspect(b"x,y,t\n0,0,0\n1,1,2\n", time_unit="s")["duration_s"] == 2
    with pytest.raises(paraph.SettingError, match=r"^rate="):
        paraph.parse(b"x,y\n0,0\n", rate=0)
