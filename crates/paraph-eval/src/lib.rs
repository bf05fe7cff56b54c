//! Measures signature verifiers: a [`Dataset`] and a [`Plan`] give trials, and [`evaluate`] their error rates.
//!
//! Everywhere a higher score is more genuine, and a score on a threshold is accepted.

mod dataset;
mod manifest;
pub mod metrics;
mod protocol;
mod report;
mod run;
mod scorer;

pub use dataset::{Dataset, Entry, Label};
pub use protocol::{Plan, Protocol, Role, Trial};
pub use report::{Figures, Rates, Report};
pub use run::{Progress, evaluate};
