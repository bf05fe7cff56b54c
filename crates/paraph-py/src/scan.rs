//! The stages for scans that training needs.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2, ToPyArray};
use paraph::scan::{self, Page, Sheet};
use pyo3::prelude::*;

use crate::arrays::{self, Matrix};
use crate::errors::InputError;

/// Larger coordinates would lose the fractions of a pixel.
const MAX_PLACE: f64 = 1e6;

type Partners<'py> = Bound<'py, PyArray1<u16>>;
type Table<'py> = Bound<'py, PyArray2<f32>>;

/// A signature's points, with what the network is shown of each.
#[pyclass(frozen, module = "paraph.scan")]
pub struct Patches(scan::Patches);

#[pymethods]
impl Patches {
    /// From pixels of ink, of shape (n, 3): x, y and how much. They may have been moved anywhere.
    #[new]
    fn new(dots: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, Matrix { values, columns }) = (dots.py(), Matrix::new("dots", dots)?);
        let dots = values.as_chunks::<3>().0;
        let is_sound = |dot: &[f64; 3]| dot.iter().all(|value| value.abs() <= MAX_PLACE) && dot[2] >= 1e-6;
        if columns != 3 || dots.is_empty() || !dots.iter().all(is_sound) {
            return Err(InputError::new_err(
                "dots must have shape (n, 3), with numbers under a million and ink above 0",
            ));
        }
        let dots: Vec<_> = dots.iter().map(|dot| dot.map(|value| value as f32)).collect();
        Ok(Self(py.detach(|| scan::Patches::of(&Sheet::of(&dots)))))
    }

    /// A row of INPUTS numbers for each point.
    #[getter]
    fn inputs<'py>(&self, py: Python<'py>) -> Table<'py> {
        self.0.inputs.to_pyarray(py)
    }

    /// How much each point counts, from 0 to 1.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_iter(py, self.0.layout.weights())
    }

    /// Each of its points' partner in `other`, and each of the other's in this, from the cosines of their features.
    fn partners<'py>(
        &self,
        other: &Self,
        cosines: PyReadonlyArray2<'py, f32>,
    ) -> PyResult<(Partners<'py>, Partners<'py>)> {
        let matches = self.0.layout.matches(&other.0.layout, cosines.as_array());
        let misfit = || {
            InputError::new_err(
                "cosines must have a row for each point, and a column for each of the other's",
            )
        };
        Ok(matches.ok_or_else(misfit)?.map(|own| own.partners.into_pyarray(cosines.py())).into())
    }
}

/// What the sorter is shown of each mark on a grey page; and each mark's pixels, with the share of them set in `truth`.
#[pyfunction]
pub fn marks<'py>(page: &Bound<'py, PyAny>, truth: &Bound<'py, PyAny>) -> PyResult<(Table<'py>, Table<'py>)> {
    let (py, page, truth) = (page.py(), arrays::plane("page", page)?, arrays::plane("truth", truth)?);
    let (inputs, labels) = py.detach(|| Page::new(page).examples(&truth));
    let shape = [labels.len(), 2];
    Ok((inputs.into_pyarray(py), arrays::table(py, labels.into_flattened(), shape)?))
}
