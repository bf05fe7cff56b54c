import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import paraph
from paraph import InputError, Sample, SettingError, pen


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: paraph.dtw([], [1]), InputError, "at least one frame"),
        (lambda: paraph.dtw([[1, 2], [3, np.nan]], [[1, 2]]), InputError, "frame 1 of channel 1"),
        (lambda: paraph.dtw([[1, 2]], [1]), InputError, "2 channels onto one of 1"),
        (lambda: paraph.dtw(np.ones((2, 2, 2)), [1]), InputError, "3 dimensions"),
        (lambda: paraph.dtw(np.broadcast_to(1.0, 10**12), [1]), InputError, "limit"),
        (lambda: paraph.dtw(np.ma.array([1.0, 2], mask=[0, 1]), [1]), InputError, "masked"),
        (lambda: paraph.dtw([1j], [1]), TypeError, "real numbers"),
        (lambda: paraph.dtw([1], [1], band=-1), SettingError, "band"),
        (lambda: paraph.dtw_matrix([[1], [np.inf]]), InputError, r"series\[1\]"),
        (lambda: Sample.pen([1, 2], [1]), InputError, "y has 1 values"),
        (lambda: Sample.pen([1], [1], stroke=[0.5]), InputError, "whole numbers"),
        (lambda: paraph.enroll("ada.json"), TypeError, "a list"),
        (lambda: paraph.enroll([np.ones((9, 3))]), TypeError, "Sample.pen takes arrays"),
        (lambda: paraph.enroll([]), paraph.EnrollmentError, "50|no "),
        (lambda: paraph.Template.from_bytes(b"junk"), paraph.TemplateError, "template"),
        (lambda: paraph.metrics.equal_error_rate([np.nan], [1]), InputError, "NaN"),
        (lambda: paraph.metrics.error_curve([], [1]), InputError, "genuine score"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_file_errors_name_the_file(template):
    for call in (
        paraph.read,
        paraph.Template.load,
        paraph.Gallery.load,
        paraph.evaluate,
        template.verify,
        template.save,
    ):
        with pytest.raises(FileNotFoundError) as raised:
            call("no/such")
        assert raised.value.filename == "no/such"
    Path("empty.csv").touch()
    with pytest.raises(InputError, match=r"^empty\.csv: "):
        template.verify("empty.csv")


def test_no_arguments_cause_a_panic(ada, template):
    """PanicException is no Exception, so it would pass through `suppress`."""
    described = pen.describe(pen.clean(ada.sign(0)))
    odd = [
        None,
        -1,
        0,
        2**63 - 1,
        2**70,
        np.nan,
        "",
        "\ud800",
        "a\0b",
        b"",
        b"\xff\xfe",
        {},
        {1: 2},
        [],
        [[]],
        [None],
        [[1], []],
    ]
    odd += [
        [0],
        [0.0, -0.0],
        [5e-324, 0],
        [-1.7e308, 1.7e308],
        [[1, 2, 3]] * 2,
        np.empty((0, 10**9)),
        np.empty((10**9, 0)),
    ]
    odd += [np.float64(1), ada.sign(0), [ada.sign(0)], described, [described], {"a": template}]
    calls = {
        (paraph.read, paraph.parse, paraph.inspect): (1, "kind", "rate", "time_unit"),
        (paraph.dtw, paraph.dtw_path, paraph.dtw_many): (2, "band", "steps"),
        (paraph.dtw_matrix, paraph.Gallery, paraph.Template.from_bytes, paraph.synth.Signer, ada.sign, pen.clean): (1,),
        (paraph.enroll, paraph.metrics.error_curve, Sample.motion, pen.Habits, pen.Habits([described], []).evidence): (
            2,
        ),
        (Sample.pen,): (2, "t", "pressure", "stroke", "down"),
        (template.verify, paraph.Gallery({"ada": template}).identify): (1, "thresholds"),
    }
    rng = random.Random(0)
    for functions, (count, *keywords) in calls.items():
        for function in functions:
            for _ in range(1500):
                with suppress(ValueError, TypeError, OverflowError, OSError):
                    function(*rng.choices(odd, k=count), **{k: rng.choice(odd) for k in keywords if rng.random() < 0.2})
