"""The default pen matcher's stages, for training and research: `clean`, `describe`, `distance` and `Habits`.

`paraph.run_trials` gives the whole of the evidence: EVIDENCE, then DETAILS.
"""

from paraph._paraph import (
    CHANNELS,
    DETAILS,
    EVIDENCE,
    FRAME_MS,
    INPUTS,
    Cleaned,
    Description,
    Habits,
    clean,
    describe,
    distance,
)

__all__ = [
    "CHANNELS",
    "DETAILS",
    "EVIDENCE",
    "FRAME_MS",
    "INPUTS",
    "Cleaned",
    "Description",
    "Habits",
    "clean",
    "describe",
    "distance",
]
