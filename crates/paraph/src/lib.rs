//! Tells whether a person wrote a signature.
//!
//! [`read`] a few of their signatures, [`enroll`] them, and [`verify`](Template::verify) the next:
//!
//! ```
//! use paraph::{Decision, Sample, synth::Signer};
//!
//! // Synthetic signatures stand in for `paraph::read("signature.json")?`.
//! let ada = Signer::new(1);
//! let references = (1..=5).map(|n| ada.sign(n).map(Sample::from)).collect::<Result<Vec<_>, _>>()?;
//! let template = paraph::enroll(&references)?;
//!
//! assert_eq!(template.verify(&ada.sign(0)?.into())?.decision, Decision::Accept);
//! assert_eq!(template.verify(&ada.forge(1)?.into())?.decision, Decision::Reject);
//! # Ok::<(), paraph::Error>(())
//! ```

mod alignment;
pub mod batch;
mod draw;
mod error;
mod evidence;
mod explain;
mod files;
mod formats;
mod gallery;
mod inspection;
mod methods;
mod model;
pub mod motion;
mod numbers;
#[doc(hidden)]
pub mod page;
pub mod pen;
mod replay;
mod sample;
mod saved_thresholds;
pub mod scan;
mod signal;
mod strength;
pub mod synth;
pub mod table;
mod template;
mod verdict;
mod warp;

pub use error::{Error, Place, Result};
pub use explain::Explanation;
pub use files::{Existing, check_writable, write_private};
pub use formats::{
    Assumption, Channel, Column, Format, Location, MAX_FILE_BYTES, MAX_PAGES, MAX_PICTURE_BYTES,
    OutputFormat, ReadOptions, Reading, Region, TimeUnit, read,
};
pub use gallery::{Candidate, Gallery, Identification};
pub use inspection::{ColumnUse, Inspection};
pub use methods::{
    ADVISED_REFERENCES, AccelerationDtw, Corpus, Enrolment, GlobalMlp, Hindrance, MAX_REFERENCES, Method,
    Normalisation, Rule, SixtyFeatures, SixtyPoints, VelocityDp, check_reference_count,
};
pub use model::Model;
pub use sample::{Kind, MAX_POINTS, Motion, Pen, Repair, Sample, Scan, Trace};
pub use saved_thresholds::SavedThresholds;
pub use strength::{Rating, Strength};
pub use template::{Adaptation, Located, Template, TemplateFile, enroll, read_cohort};
pub use verdict::{Decision, Thresholds, Verdict};

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
