//! The compiled core of the Python package. Doc comments on its Python items are what `help()` shows, and
//! `python/paraph/_paraph.pyi` declares their types.

mod arrays;
mod batch;
mod dtw;
mod errors;
mod evaluation;
mod explanation;
mod frames;
mod gallery;
mod json;
mod metrics;
mod model;
mod motion;
mod pen;
mod reading;
mod sample;
mod scan;
mod synth;
mod template;
mod workers;

// `workers` relies on the GIL to keep its lock out of a fork.
#[pyo3::pymodule(gil_used = true)]
mod _paraph {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{enroll_batch, verify_batch},
        dtw::{dtw, dtw_many, dtw_matrix, dtw_path, simd_level},
        evaluation::{Dataset, evaluate},
        explanation::Explanation,
        gallery::Gallery,
        metrics::{equal_error_rate, equal_error_threshold, error_curve},
        model::{Model, run_trials},
        motion::{MotionDescription, describe_motion, motion_distance},
        pen::{Cleaned, Description, Habits, clean, describe, distance},
        reading::{inspect, parse, read, read_all},
        sample::Sample,
        scan::{Patches, marks},
        synth::{Signer, derive_motion, derive_scan},
        template::{Template, enroll, methods},
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        use paraph::pen::{CHANNELS, DETAILS, Evidence, FRAME_MS, INPUTS};
        use pyo3::types::PyTuple;

        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("CHANNELS", PyTuple::new(module.py(), CHANNELS)?)?;
        module.add("INPUTS", PyTuple::new(module.py(), INPUTS)?)?;
        module.add("DETAILS", PyTuple::new(module.py(), DETAILS)?)?;
        module.add("EVIDENCE", PyTuple::new(module.py(), Evidence::NAMES)?)?;
        module.add("SCAN_DETAILS", PyTuple::new(module.py(), paraph::scan::DETAILS)?)?;
        module.add("SCAN_INPUTS", paraph::scan::INPUTS)?;
        module.add("FRAME_MS", FRAME_MS)
    }
}
