"""Fit the default motion matcher's calibration and thresholds on motion derived from train writers.

Reads PARAPH_DATA, rewrites crates/paraph/src/motion/calibration.json and prints cross-validated error rates.
"""

from calibration import Matcher, fit

from paraph import motion, synth

# Pens only: a finger carries no accelerometer.
SETS = ["svc2004-task1", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen"]

if __name__ == "__main__":
    matcher = Matcher(lambda path, seed: motion.describe(synth.derive_motion(path, seed)), motion.distance)
    fit(matcher, SETS, "crates/paraph/src/motion/calibration.json")
