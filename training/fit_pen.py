"""Fit the default pen matcher's calibration and thresholds on the train writers under PARAPH_DATA.

Rewrites crates/paraph/src/pen/calibration.json and prints cross-validated error rates.
"""

from pathlib import Path

from calibration import Matcher, fit

import paraph
from paraph import pen

SETS = ["svc2004-task1", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen", "mobisig"]


def without_pressure(path: Path) -> pen.Description | None:
    ink = paraph.read(path).to_arrays()
    if ink["pressure"] is None:
        return None
    return pen.describe(pen.clean(paraph.Sample.pen(ink["x"], ink["y"], t=ink["t"], stroke=ink["stroke"])))


if __name__ == "__main__":
    matcher = Matcher(lambda path, _: pen.describe(pen.clean(path)), pen.distance, without_pressure)
    fit(matcher, SETS, "crates/paraph/src/pen/calibration.json")
