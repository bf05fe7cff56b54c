//! Copies numbers out of anything that NumPy takes for an array, so that they can be used without the GIL.

use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyUntypedArray};
use paraph::scan::Plane;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::InputError;

/// 1 GiB of `f64`. A broadcast view can claim any size at no cost, and copying it must not end the process.
pub const MAX_VALUES: usize = 1 << 27;

/// An array of shape (rows,) or (rows, columns).
pub struct Matrix {
    /// One row after another.
    pub values: Vec<f64>,
    pub columns: usize,
}

impl Matrix {
    /// `name` is the argument's, for errors.
    pub fn new(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let array = match given.cast_exact::<PyUntypedArray>() {
            Ok(array) => array.clone(),
            Err(_) => as_array(name, given)?,
        };
        let columns = match *array.shape() {
            [_] => 1,
            [_, columns] => columns,
            ref shape => return Err(InputError::new_err(format!("{name} has {} dimensions", shape.len()))),
        };
        if array.len() > MAX_VALUES {
            return Err(InputError::new_err(format!(
                "{name} has over {MAX_VALUES} values, which is the limit"
            )));
        }
        let values = match copy::<f64>(&array) {
            Some(values) => values,
            None => convert(name, &array)?,
        };
        Ok(Self { values, columns })
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.values.chunks_exact(self.columns).map(move |row| row[index])
    }
}

/// The numbers of an array of shape (n,) or (n, 1).
pub fn vector(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<f64>> {
    match Matrix::new(name, given)? {
        Matrix { values, columns: 1 } => Ok(values),
        Matrix { columns, .. } => Err(InputError::new_err(format!("{name} has {columns} columns, not one"))),
    }
}

/// An array of shape (height, width), with values from 0 to 255.
pub fn plane(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Plane<u8>> {
    let Matrix { values, columns } = Matrix::new(name, given)?;
    let bytes: Option<Vec<_>> =
        values.iter().map(|value| (0.0..=255.0).contains(value).then(|| (value + 0.5) as u8)).collect();
    bytes
        .and_then(|bytes| Plane::new(columns, bytes.len().checked_div(columns)?, bytes))
        .ok_or_else(|| InputError::new_err(format!("{name} must have pixels, each from 0 to 255")))
}

/// A NumPy array from one row after another.
pub fn table<T: Element>(
    py: Python<'_>,
    values: Vec<T>,
    shape: [usize; 2],
) -> PyResult<Bound<'_, PyArray2<T>>> {
    values.into_pyarray(py).reshape(shape)
}

fn as_array<'py>(name: &str, given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let numpy = given.py().import("numpy")?;
    // `asarray` would uncover the values under a mask.
    if given.is_instance_of::<PyUntypedArray>()
        && numpy.getattr("ma")?.call_method1("is_masked", (given,))?.is_truthy()?
    {
        return Err(InputError::new_err(format!("{name} has masked values")));
    }
    Ok(numpy.call_method1("asarray", (given,))?.cast_into()?)
}

/// `None` unless the array is of this type, aligned and in C's order.
fn copy<T: Element>(array: &Bound<'_, PyUntypedArray>) -> Option<Vec<T>> {
    array.cast::<PyArrayDyn<T>>().ok().filter(|array| array.is_c_contiguous())?.to_vec().ok()
}

fn convert(name: &str, array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<f64>> {
    if let Some(values) = copy::<f32>(array) {
        return Ok(values.into_iter().map(f64::from).collect());
    }
    // Booleans, integers, floats and Python's objects. NumPy would also convert text, dates and complex numbers.
    if !b"biufO".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!("{name} must hold real numbers, not {}", array.dtype())));
    }
    let converted = array.call_method1("astype", (numpy::dtype::<f64>(array.py()), "C"))?;
    Ok(converted.cast::<PyArrayDyn<f64>>()?.to_vec()?)
}
