use std::fmt;
use std::path::{Path, PathBuf};

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A message names a cause, and quotes no more of a signature than the value at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused to read or write.
    #[error("{0}")]
    Io(#[from] std::io::Error),

    /// The input is not a valid sample or table.
    #[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
    Invalid {
        /// Where the fault is, if it is in one place.
        place: Option<Place>,
        /// What is wrong.
        cause: String,
    },

    /// The sample is valid, but the method cannot work with it.
    #[error("{0}")]
    Unusable(String),

    /// Two series cannot be warped.
    #[error("{0}")]
    Warping(#[from] paraph_dtw::Error),

    /// The references would make an unsafe template.
    #[error("{}", blame(samples.iter().map(|index| format!("sample {}", index + 1)), cause))]
    Refused {
        /// The references at fault, counted from 0; none if it is the set as a whole.
        samples: Vec<usize>,
        /// What is wrong with them.
        cause: String,
    },

    /// The bytes are not a template that this version can open.
    #[error("{0}")]
    Template(String),

    /// An option has a value that makes no sense.
    #[error("{0}")]
    Setting(String),

    /// Another error, with the file that it concerns.
    #[error("{}: {error}", path.display())]
    File {
        /// The path as the caller gave it.
        path: PathBuf,
        /// What went wrong with it.
        error: Box<Error>,
    },
}

/// A position in the input, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of a text file, or a row of a sheet.
    Line(usize),
    /// A point of a trace or a reading of a motion.
    Point(usize),
}

impl From<paraph_scan::Error> for Error {
    fn from(error: paraph_scan::Error) -> Self {
        Self::invalid(error.to_string())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Point(number) => write!(f, "point {number}"),
        }
    }
}

impl Error {
    /// An invalid input whose fault is in no one place.
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid { place: None, cause: cause.into() }
    }

    /// An invalid input whose fault is at `place`.
    pub fn at(place: Place, cause: impl Into<String>) -> Self {
        Self::Invalid { place: Some(place), cause: cause.into() }
    }

    /// This error, said of the file at `path`.
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self::File { path: path.as_ref().to_owned(), error: Box::new(self) }
    }

    /// The message, with refused references called by `names` rather than by number.
    pub fn naming(&self, names: &[impl fmt::Display]) -> String {
        match self {
            Self::Refused { samples, cause } if samples.iter().all(|&index| index < names.len()) => {
                blame(samples.iter().map(|&index| names[index].to_string()), cause)
            }
            other => other.to_string(),
        }
    }
}

fn blame(names: impl Iterator<Item = String>, cause: &str) -> String {
    let names = names.collect::<Vec<_>>().join(" and ");
    if names.is_empty() { cause.to_owned() } else { format!("{names}: {cause}") }
}
