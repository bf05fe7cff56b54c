from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paraph.results import (
    Adaptation,
    Candidate,
    Entry,
    ErrorCurve,
    Identification,
    Strength,
    Thresholds,
    Trial,
    Verdict,
)

__all__ = [
    "CHANNELS",
    "DETAILS",
    "EVIDENCE",
    "FRAME_MS",
    "INPUTS",
    "SCAN_DETAILS",
    "SCAN_INPUTS",
    "Cleaned",
    "Dataset",
    "Description",
    "Explanation",
    "Gallery",
    "Habits",
    "Model",
    "MotionDescription",
    "Patches",
    "Sample",
    "Signer",
    "Template",
    "__version__",
    "clean",
    "derive_motion",
    "derive_scan",
    "describe",
    "describe_motion",
    "distance",
    "dtw",
    "dtw_many",
    "dtw_matrix",
    "dtw_path",
    "enroll",
    "enroll_batch",
    "equal_error_rate",
    "equal_error_threshold",
    "error_curve",
    "evaluate",
    "inspect",
    "marks",
    "methods",
    "motion_distance",
    "parse",
    "read",
    "read_all",
    "run_trials",
    "simd_level",
    "verify_batch",
]

_Path: TypeAlias = str | PathLike[str]
_Content: TypeAlias = bytes | bytearray
_Source: TypeAlias = Sample | _Path | _Content
_Method: TypeAlias = str | dict[str, Any] | Model
_Steps: TypeAlias = Literal["symmetric1", "symmetricP1"]
_Region: TypeAlias = int | str | tuple[int, int, int, int]
_Floats: TypeAlias = NDArray[np.float64]

__version__: str
CHANNELS: tuple[str, ...]
DETAILS: tuple[str, ...]
INPUTS: tuple[str, ...]
EVIDENCE: tuple[str, ...]
FRAME_MS: float
SCAN_DETAILS: tuple[str, ...]
SCAN_INPUTS: int

@final
class Sample:
    @staticmethod
    def pen(
        x: ArrayLike,
        y: ArrayLike,
        t: ArrayLike | None = None,
        pressure: ArrayLike | None = None,
        stroke: ArrayLike | None = None,
        down: ArrayLike | None = None,
    ) -> Sample: ...
    @staticmethod
    def motion(acceleration: ArrayLike, t: ArrayLike) -> Sample: ...
    @staticmethod
    def scan(ink: ArrayLike) -> Sample: ...
    @property
    def kind(self) -> str: ...
    @property
    def duration_s(self) -> float | None: ...
    def to_arrays(self) -> dict[str, Any]: ...
    def to_bytes(self, format: str = "json") -> bytes: ...
    def save(self, path: _Path, format: str | None = None, *, overwrite: bool = False) -> None: ...

def read(
    path: _Path,
    *,
    kind: str | None = None,
    rate: float | None = None,
    time_unit: str | None = None,
    page: int | None = None,
    region: _Region | None = None,
) -> Sample: ...
def parse(
    content: _Content,
    *,
    kind: str | None = None,
    rate: float | None = None,
    time_unit: str | None = None,
    page: int | None = None,
    region: _Region | None = None,
) -> Sample: ...
def read_all(file: _Path | _Content, *, page: int | None = None) -> list[Sample]: ...
def inspect(
    file: _Path | _Content,
    *,
    kind: str | None = None,
    rate: float | None = None,
    time_unit: str | None = None,
    page: int | None = None,
) -> dict[str, Any]: ...

@final
class Template:
    def verify(self, sample: _Source, *, thresholds: tuple[float, float] | None = None) -> Verdict: ...
    def explain(self, sample: _Source, *, thresholds: tuple[float, float] | None = None) -> Explanation: ...
    def adapt(self, sample: _Source, *, thresholds: tuple[float, float] | None = None) -> Adaptation: ...
    @staticmethod
    def adapt_saved(
        path: _Path, sample: _Source, *, thresholds: tuple[float, float] | None = None, model: Model | None = None
    ) -> Adaptation: ...
    def forget_adapted(self) -> None: ...
    @property
    def adapted_count(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def method(self) -> str: ...
    @property
    def settings(self) -> dict[str, Any]: ...
    @property
    def reference_count(self) -> int: ...
    @property
    def strength(self) -> Strength | None: ...
    @property
    def thresholds(self) -> Thresholds: ...
    def load_thresholds(self, path: _Path) -> Thresholds: ...
    def save(self, path: _Path, *, overwrite: bool = False) -> None: ...
    @staticmethod
    def load(path: _Path, model: Model | None = None) -> Template: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(content: _Content, model: Model | None = None) -> Template: ...

@final
class Model:
    REVISION: ClassVar[int]
    @staticmethod
    def load(path: _Path) -> Model: ...
    @staticmethod
    def from_bytes(content: _Content) -> Model: ...
    @staticmethod
    def mark(sample: _Source) -> int: ...
    @property
    def id(self) -> str: ...

def run_trials(
    samples: Iterable[_Source], trials: Sequence[tuple[Sequence[int], Sequence[int]]], method: _Method = "default"
) -> list[_Floats]: ...

@final
class Explanation:
    @property
    def verdict(self) -> Verdict: ...
    @property
    def reference(self) -> int: ...
    @property
    def differing_share(self) -> float: ...
    def to_html(self) -> str: ...
    def save(self, path: _Path, *, overwrite: bool = False) -> None: ...

def enroll(
    samples: Iterable[_Source],
    method: _Method = "default",
    *,
    forgeries: Iterable[_Source] | None = None,
    cohort: _Path | Iterable[_Source] | None = None,
) -> Template: ...
def methods() -> list[str]: ...
def enroll_batch(
    table: _Path, folder: _Path, method: _Method = "default", *, overwrite: bool = False
) -> list[dict[str, Any]]: ...
def verify_batch(
    table: _Path, folder: _Path, *, output: _Path | None = None, overwrite: bool = False
) -> list[dict[str, Any]]: ...

@final
class Gallery:
    def __new__(cls, templates: Mapping[str, Template]) -> Self: ...
    @staticmethod
    def load(folder: _Path, model: Model | None = None) -> Gallery: ...
    @property
    def signers(self) -> list[str]: ...
    def search(
        self, sample: _Source, *, top: int = 10, thresholds: tuple[float, float] | None = None
    ) -> Identification: ...
    def identify(
        self, sample: _Source, *, top: int = 10, thresholds: tuple[float, float] | None = None
    ) -> list[Candidate]: ...
    def __len__(self) -> int: ...

def dtw(a: ArrayLike, b: ArrayLike, *, band: int | None = None, steps: _Steps = "symmetric1") -> float: ...
def dtw_path(
    a: ArrayLike, b: ArrayLike, *, band: int | None = None, steps: _Steps = "symmetric1"
) -> NDArray[np.int64]: ...
def dtw_many(
    a: ArrayLike, others: Iterable[ArrayLike], *, band: int | None = None, steps: _Steps = "symmetric1"
) -> _Floats: ...
def dtw_matrix(series: Iterable[ArrayLike], *, band: int | None = None, steps: _Steps = "symmetric1") -> _Floats: ...
def simd_level() -> str: ...

@final
class Dataset:
    def __new__(cls, path: _Path, *, split: str | None = None) -> Self: ...
    def entries(self) -> list[Entry]: ...
    def trials(
        self, *, protocol: str = "random", references: int = 5, rounds: int = 8, seed: int = 0
    ) -> list[Trial]: ...

def evaluate(
    path: _Path,
    method: _Method = "default",
    *,
    split: str | None = None,
    protocol: str = "random",
    references: int = 5,
    rounds: int = 8,
    seed: int = 0,
    adapt: bool = False,
    kind: str | None = None,
    rate: float | None = None,
    time_unit: str | None = None,
) -> dict[str, Any]: ...
def equal_error_rate(genuine: ArrayLike, forged: ArrayLike) -> float: ...
def equal_error_threshold(genuine: ArrayLike, forged: ArrayLike) -> float: ...
def error_curve(genuine: ArrayLike, forged: ArrayLike) -> ErrorCurve: ...

@final
class Signer:
    def __new__(cls, seed: int) -> Self: ...
    @property
    def seed(self) -> int: ...
    def sign(self, attempt: int, *, sitting: int = 1) -> Sample: ...
    def forge(self, attempt: int) -> Sample: ...

def derive_motion(sample: _Source, seed: int) -> Sample: ...
def derive_scan(sample: _Source) -> Sample: ...

@final
class Patches:
    def __new__(cls, dots: ArrayLike) -> Self: ...
    @property
    def inputs(self) -> NDArray[np.float32]: ...
    @property
    def weights(self) -> NDArray[np.float32]: ...
    def partners(
        self, other: Patches, cosines: NDArray[np.float32]
    ) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]: ...

def marks(page: ArrayLike, truth: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...

@final
class Cleaned:
    @property
    def x(self) -> _Floats: ...
    @property
    def y(self) -> _Floats: ...
    @property
    def pressure(self) -> _Floats | None: ...
    @property
    def ink_s(self) -> float: ...
    @property
    def length(self) -> float: ...
    @property
    def inputs(self) -> NDArray[np.float32]: ...

@final
class Description:
    @property
    def series(self) -> NDArray[np.float32]: ...

@final
class MotionDescription: ...

@final
class Habits:
    def __new__(cls, references: Sequence[Description | MotionDescription], mutual: ArrayLike) -> Self: ...
    def evidence(self, probe: Description | MotionDescription, distances: ArrayLike) -> _Floats: ...

def clean(sample: _Source) -> Cleaned: ...
def describe(cleaned: Cleaned) -> Description: ...
def distance(a: Description, b: Description) -> float: ...
def describe_motion(sample: _Source) -> MotionDescription: ...
def motion_distance(a: MotionDescription, b: MotionDescription) -> float: ...
