//! Turns the engine's errors into the exceptions of `paraph.errors`, and into `OSError`.

use std::io::{self, ErrorKind};
use std::path::Path;

use paraph::Error;
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(paraph.errors, EnrollmentError);
import_exception!(paraph.errors, InputError);
import_exception!(paraph.errors, ParaphError);
import_exception!(paraph.errors, SettingError);
import_exception!(paraph.errors, TemplateError);
import_exception!(paraph.errors, UnusableError);

/// The engine's messages name the command line's options.
const KEYWORDS: [(&str, &str); 6] = [
    ("--page", "page="),
    ("--region", "region="),
    ("--kind", "kind="),
    ("--rate", "rate="),
    ("--time-unit", "time_unit="),
    ("--format", "format="),
];

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into(), None))
    }
}

fn exception(error: Error, file: Option<&Path>) -> PyErr {
    let cause = KEYWORDS.iter().fold(error.to_string(), |text, (flag, keyword)| text.replace(flag, keyword));
    let message = file.map(|file| format!("{}: ", file.display())).unwrap_or_default() + &cause;
    match error {
        Error::File { path, error } => exception(*error, Some(&path)),
        Error::Io(error) => Python::attach(|py| os_error(py, error, file)).unwrap_or_else(|failed| failed),
        Error::Invalid { .. } | Error::Warping(_) => InputError::new_err(message),
        Error::Unusable(_) => UnusableError::new_err(message),
        Error::Refused { samples, .. } => EnrollmentError::new_err((message, samples)),
        Error::Template(_) => TemplateError::new_err(message),
        Error::Setting(_) => SettingError::new_err(message),
        _ => ParaphError::new_err(message),
    }
}

/// Python chooses the subclass by `errno`, which the engine's own errors and Windows's lack.
fn os_error(py: Python<'_>, error: io::Error, file: Option<&Path>) -> PyResult<PyErr> {
    let name = match error.kind() {
        ErrorKind::NotFound => Some("ENOENT"),
        ErrorKind::AlreadyExists => Some("EEXIST"),
        ErrorKind::PermissionDenied => Some("EACCES"),
        ErrorKind::InvalidInput => Some("EINVAL"),
        _ => None,
    };
    let own = error.raw_os_error().filter(|_| cfg!(unix));
    let (number, text) = match (own, name) {
        (Some(number), _) => (number, py.import("os")?.call_method1("strerror", (number,))?.extract()?),
        (None, Some(name)) => (py.import("errno")?.getattr(name)?.extract()?, error.to_string()),
        (None, None) => (py.import("errno")?.getattr("EIO")?.extract()?, error.to_string()),
    };
    Ok(PyOSError::new_err((number, text, file.map(|file| file.as_os_str().to_owned()))))
}
