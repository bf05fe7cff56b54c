//! A back office's work: enrolling from specimen cards and checking signed forms, by a table of signers and files.
//!
//! It runs on all cores and goes on past bad rows. Templates are the `NAME.paraph` files of one folder.

mod enroll;
mod list;
mod twins;
mod verify;

pub use enroll::Enrolled;
pub use list::{Job, Worklist};
pub use verify::{Checked, verdicts_to_csv};

/// Told how many rows are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);
