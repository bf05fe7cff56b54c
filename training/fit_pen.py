"""Fit the default pen matcher's calibration and thresholds on the train writers under PARAPH_DATA.

Rewrites crates/paraph/src/pen/calibration.json and prints cross-validated error rates.
"""

from calibration import Matcher, fit

from paraph import pen

SETS = ["svc2004-task1", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen", "mobisig"]

if __name__ == "__main__":
    matcher = Matcher(lambda path, _: pen.describe(pen.clean(path)), pen.distance)
    fit(matcher, SETS, "crates/paraph/src/pen/calibration.json")
