"""The public sets that the built-in models are fitted on, and where those models go."""

from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "crates/paraph/src"
STYLUS_SETS = ["svc2004-task1", "svc2004-sample", "sigcomp2009-pen", "sigcomp2011-pen"]
FINGER_SETS = ["mobisig"]
SCAN_SETS = ["cedar", "sigcomp2011-dutch", "bhsig260-bengali", "bhsig260-hindi", "sigcomp2009-scan"]
