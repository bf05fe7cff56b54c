"""The default motion matcher's stages, for training and research: `describe`, `distance` and `Habits`."""

from paraph._paraph import EVIDENCE, Habits, MotionDescription
from paraph._paraph import describe_motion as describe
from paraph._paraph import motion_distance as distance

__all__ = ["EVIDENCE", "Habits", "MotionDescription", "describe", "distance"]
