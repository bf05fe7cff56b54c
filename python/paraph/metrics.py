"""Error rates from two arrays of scores. A higher score is more genuine, and one on a threshold is accepted."""

from paraph._paraph import equal_error_rate, equal_error_threshold, error_curve
from paraph.results import ErrorCurve

__all__ = ["ErrorCurve", "equal_error_rate", "equal_error_threshold", "error_curve"]
