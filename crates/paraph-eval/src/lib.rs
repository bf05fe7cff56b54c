//! Measures signature verifiers: a [`Dataset`] and a [`Plan`] give trials, [`evaluate`] one method's error rates
//! on them, and a [`Study`] several matchers' side by side.
//!
//! Everywhere a higher score is more genuine, and a score on a threshold is accepted.

mod calibrate;
mod datasets;
mod exchange;
mod figures;
mod loaded;
pub mod metrics;
mod present;
mod protocol;
mod report;
mod run;
mod scorer;
mod studies;
mod study;
mod summary;

pub use calibrate::{Calibrated, Targets};
pub use datasets::{Dataset, Entry, Label, TrainingWriters};
pub use exchange::{OutsideScores, trial_list};
pub use figures::{Figures, Rates, WriterFigures};
pub use loaded::Loading;
pub use present::Grid;
pub use protocol::{Negatives, Plan, Protocol, Role, Trial};
pub use report::{Findings, Paired, Report};
pub use run::Progress;
pub use studies::adaptation::{Adapting, Forgers, Intake};
pub use studies::bootstrap::Interval;
pub use studies::choices::{ChoiceCount, ChoiceGroup, Choices};
pub use studies::identification::Identification;
pub use studies::matrices::{Distances, Matrix};
pub use studies::sweeps::{MultiplierPoint, WeightPoint};
pub use study::{Study, evaluate};
pub use summary::Summary;
