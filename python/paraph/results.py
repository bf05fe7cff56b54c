"""The plain values that calls return. None holds a signature."""

from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class Verdict:
    """The answer to "did the enrolled person write this?". It is true only if the decision is "accept"."""

    _fields: dict[str, Any]

    @property
    def decision(self) -> Literal["accept", "unsure", "reject"]:
        """What to do with the sample. If unsure, ask for another signature or let a person decide."""
        decision: Literal["accept", "unsure", "reject"] = self._fields["decision"]
        return decision

    @property
    def score(self) -> float:
        """Finite; higher is more genuine. The default methods give a log10 likelihood ratio."""
        return float(self._fields["score"])

    @property
    def reasons(self) -> list[str]:
        """Why, in plain words. They would help a forger, so show them to the operator alone."""
        return list(self._fields["reasons"])

    @property
    def copy_of(self) -> int | None:
        """The position of the reference that the sample is a copy of. Adapted samples follow the enrolled."""
        return self._fields.get("copy_of")

    def to_dict(self) -> dict[str, Any]:
        """The fields that the command line prints with --json."""
        return deepcopy(self._fields)

    def __bool__(self) -> bool:
        return self.decision == "accept"

    def __repr__(self) -> str:
        return f"<paraph.Verdict: {self.decision}, score {self.score:.2f}>"


class Adaptation(Verdict):
    """A sample's verdict, and whether it then joined the template. Like a verdict, it is true if accepted."""

    @property
    def adapted(self) -> bool:
        """Whether the template has changed, and so should be stored again."""
        return bool(self._fields["adapted"])

    @property
    def hindrance(self) -> str | None:
        """Why it has not, such as "low_score"."""
        return self._fields.get("hindrance")


class Candidate(Verdict):
    """One signer's verdict on a sample."""

    @property
    def signer(self) -> str:
        """The name that the signer has in the gallery."""
        return str(self._fields["signer"])

    def __repr__(self) -> str:
        return f"<paraph.Candidate {self.signer!r}: {self.decision}, score {self.score:.2f}>"


@dataclass(frozen=True, repr=False)
class Identification:
    """The answer to "who wrote this?". It is true only if somebody is named."""

    _fields: dict[str, Any]

    @property
    def signer(self) -> str | None:
        """The writer: the first candidate, if accepted. None is nobody."""
        signer: str | None = self._fields["signer"]
        return signer

    @property
    def candidates(self) -> list[Candidate]:
        """The likeliest writers, best first, followed by any whose reference the sample copies."""
        return [Candidate(fields) for fields in self._fields["candidates"]]

    def to_dict(self) -> dict[str, Any]:
        """The fields that the command line prints with --json."""
        return deepcopy(self._fields)

    def __bool__(self) -> bool:
        return self.signer is not None

    def __repr__(self) -> str:
        return f"<paraph.Identification: {repr(self.signer) if self else 'nobody'}>"


class Thresholds(NamedTuple):
    """Scores below `reject` are rejected, those from `accept` up are accepted, and those between are unsure."""

    reject: float
    accept: float


class Strength(NamedTuple):
    """A template's rating, which weighs its resistance to forgery and the consistency of its references.

    Each is "weak", "fair" or "strong"; one reference has no consistency. `advice` is for the signer.
    """

    rating: str
    resistance: str
    consistency: str | None
    advice: list[str]


class ErrorCurve(NamedTuple):
    """At each threshold, the share of genuine scores below it and of forged scores at or above it."""

    threshold: NDArray[np.float64]
    false_reject: NDArray[np.float64]
    false_accept: NDArray[np.float64]


class Entry(NamedTuple):
    """A file of a data set. `writer` is whose signature it is, or is meant to pass for."""

    path: Path
    writer: str
    genuine: bool
    session: int | None
    split: str | None


class Trial(NamedTuple):
    """One enrolment and its probes, as positions among a data set's entries.

    `genuine` are the writer's own, `skilled` are imitations, and `random` are other writers' own.
    """

    round: int
    references: list[int]
    genuine: list[int]
    skilled: list[int]
    random: list[int]
