"""Tells whether a person wrote a signature.

    template = paraph.enroll(["ada-1.json", "ada-2.json", "ada-3.json", "ada-4.json", "ada-5.json"])
    template.verify("today.json").decision    # "accept", "unsure" or "reject"

`dtw` and its kin warp any arrays. `synth` invents signers, `metrics` measures scores, and `pen` and `scan` have the
default matchers' stages.
"""

from paraph import metrics, motion, pen, scan, synth
from paraph._paraph import (
    Dataset,
    Explanation,
    Gallery,
    Model,
    Sample,
    Template,
    __version__,
    dtw,
    dtw_many,
    dtw_matrix,
    dtw_path,
    enroll,
    enroll_batch,
    evaluate,
    inspect,
    methods,
    parse,
    read,
    read_all,
    run_trials,
    simd_level,
    verify_batch,
)
from paraph.errors import EnrollmentError, InputError, ParaphError, SettingError, TemplateError, UnusableError
from paraph.results import Adaptation, Candidate, Entry, Identification, Strength, Thresholds, Trial, Verdict

__all__ = [
    "Adaptation",
    "Candidate",
    "Dataset",
    "EnrollmentError",
    "Entry",
    "Explanation",
    "Gallery",
    "Identification",
    "InputError",
    "Model",
    "ParaphError",
    "Sample",
    "SettingError",
    "Strength",
    "Template",
    "TemplateError",
    "Thresholds",
    "Trial",
    "UnusableError",
    "Verdict",
    "__version__",
    "dtw",
    "dtw_many",
    "dtw_matrix",
    "dtw_path",
    "enroll",
    "enroll_batch",
    "evaluate",
    "inspect",
    "methods",
    "metrics",
    "motion",
    "parse",
    "pen",
    "read",
    "read_all",
    "run_trials",
    "scan",
    "simd_level",
    "synth",
    "verify_batch",
]
