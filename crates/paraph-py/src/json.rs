//! Passes values by way of serde, so that they have the command line's shape whatever fields they gain.

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::SettingError;

pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(refuse)?,))
}

/// A class of `paraph.results`.
pub fn result_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("paraph.results")?.getattr(name)
}

pub fn from_python(value: &Bound<'_, PyAny>) -> PyResult<serde_json::Value> {
    let text: String = value.py().import("json")?.call_method1("dumps", (value,))?.extract()?;
    serde_json::from_str(&text).map_err(refuse)
}

pub fn setting<T: DeserializeOwned>(value: &serde_json::Value) -> PyResult<T> {
    T::deserialize(value).map_err(refuse)
}

pub fn refuse(error: serde_json::Error) -> PyErr {
    SettingError::new_err(error.to_string())
}
