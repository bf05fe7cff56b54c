//! Signatures on paper: a [`picture`] is decoded, [`paper`] finds each signature's ink as a [`Scan`], and
//! [`matching`] tells how two scans differ. It knows nothing of signers, scores or verdicts.

mod imprint;
mod layers;
pub mod matching;
pub mod paper;
pub mod picture;
mod plane;
mod scan;
mod sheet;
pub mod sixty;
mod skeleton;
mod spread;

pub use imprint::Imprint;
pub use layers::Layers;
pub use plane::{Bounds, Plane};
pub use scan::Scan;
pub use sheet::{Dot, Sheet};

/// Why a picture or its ink cannot be used. It quotes none of the content.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}
