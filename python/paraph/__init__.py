"""Tells whether a person wrote a signature.

    template = paraph.enroll(["ada-1.json", "ada-2.json", "ada-3.json", "ada-4.json", "ada-5.json"])
    template.verify("today.json").decision    # "accept", "unsure" or "reject"

`dtw` and its kin warp any arrays. `synth` invents signers, `metrics` measures scores, and `pen` has the default
matcher's stages.
"""

from paraph import metrics, motion, pen, synth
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
    evaluate,
    inspect,
    methods,
    parse,
    read,
    run_trials,
    simd_level,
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
    "evaluate",
    "inspect",
    "methods",
    "metrics",
    "motion",
    "parse",
    "pen",
    "read",
    "run_trials",
    "simd_level",
    "synth",
]
