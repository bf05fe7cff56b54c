"""Synthetic signatures, by Plamondon's sigma-lognormal model of handwriting."""

from paraph._paraph import Signer, derive_motion, derive_scan

__all__ = ["Signer", "derive_motion", "derive_scan"]
