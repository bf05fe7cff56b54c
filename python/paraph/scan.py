"""The stages for scans that training needs: `Patches` for the matcher's network, and `marks` for the sorter's.

`paraph.run_trials` gives the whole of the evidence: pen.EVIDENCE, then DETAILS.
"""

from paraph._paraph import SCAN_DETAILS as DETAILS
from paraph._paraph import SCAN_INPUTS as INPUTS
from paraph._paraph import Patches, marks

__all__ = ["DETAILS", "INPUTS", "Patches", "marks"]
