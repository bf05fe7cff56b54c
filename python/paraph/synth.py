"""Synthetic signatures, by Plamondon's sigma-lognormal model of handwriting."""

from paraph._paraph import Signer

__all__ = ["Signer"]
