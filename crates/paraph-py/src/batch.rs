//! Enrolling and verifying by a table of signers and files.

use std::path::PathBuf;

use paraph::batch::{Worklist, verdicts_to_csv};
use paraph::{Method, ReadOptions};
use pyo3::prelude::*;

use crate::template::{existing, parse_method};
use crate::{json, workers};

/// Enrols each signer of a table with the columns signer, file and optionally page and region, into `folder`.
///
/// Gives a dict for each signer: "signer", "references", and "error" or None. A template that exists is an error
/// for that signer, unless `overwrite` is set.
#[pyfunction]
#[pyo3(
    signature = (table, folder, method=Method::Default, *, overwrite=false),
    text_signature = "(table, folder, method='default', *, overwrite=False)"
)]
pub fn enroll_batch(
    py: Python<'_>,
    table: PathBuf,
    folder: PathBuf,
    #[pyo3(from_py_with = parse_method)] method: Method,
    overwrite: bool,
) -> PyResult<Bound<'_, PyAny>> {
    let signers = workers::run_interruptibly(py, |interrupt| {
        let (options, progress) = (ReadOptions::default(), |_, _| interrupt.check());
        Worklist::read(table)?.enroll(&folder, &method, &options, existing(overwrite), &progress)
    })?;
    json::to_python(py, &signers)
}

/// Verifies each row of such a table against its signer's template in `folder`, and gives a dict for each.
///
/// A row without a region asks about every signature on its document. `output` is a CSV file to write as well.
#[pyfunction]
#[pyo3(signature = (table, folder, *, output=None, overwrite=false))]
pub fn verify_batch(
    py: Python<'_>,
    table: PathBuf,
    folder: PathBuf,
    output: Option<PathBuf>,
    overwrite: bool,
) -> PyResult<Bound<'_, PyAny>> {
    let answers = workers::run_interruptibly(py, |interrupt| {
        output.iter().try_for_each(|path| paraph::check_writable(path, existing(overwrite)))?;
        let answers =
            Worklist::read(table)?
                .verify(&folder, &ReadOptions::default(), None, None, &|_, _| interrupt.check())?;
        if let Some(path) = &output {
            paraph::write_private(path, &verdicts_to_csv(&answers)?, existing(overwrite))?;
        }
        Ok(answers)
    })?;
    json::to_python(py, &answers)
}
