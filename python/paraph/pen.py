"""The default pen matcher's stages, for training and research: `clean`, `describe`, `distance` and `Habits`."""

from paraph._paraph import CHANNELS, EVIDENCE, FRAME_MS, Cleaned, Description, Habits, clean, describe, distance

__all__ = ["CHANNELS", "EVIDENCE", "FRAME_MS", "Cleaned", "Description", "Habits", "clean", "describe", "distance"]
