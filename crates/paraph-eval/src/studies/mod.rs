//! Analyses beyond the plain error rates, one a file.

pub(crate) mod adaptation;
pub(crate) mod bootstrap;
pub(crate) mod choices;
pub(crate) mod identification;
pub(crate) mod matrices;
pub(crate) mod sweeps;
