//! What a study found.

use serde::Serialize;

use crate::present::Curves;
use crate::studies::bootstrap::Resampled;
use crate::{
    Adapting, Choices, Distances, Figures, Identification, Interval, MultiplierPoint, Plan, WeightPoint,
    WriterFigures,
};

/// The result of a [`Study`](crate::Study).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// For each matcher in turn, one a number of references.
    pub reports: Vec<Report>,
    /// What was asked for and could not be done, such as one reference for a method that needs two.
    pub notes: Vec<String>,
}

/// One matcher under one plan. Rates are in percent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The method's name, or that of outside scores.
    pub method: String,
    /// The method with its settings; `None` for outside scores.
    pub settings: Option<paraph::Method>,
    /// The part of the data set that was used, if not all.
    pub split: Option<String>,
    /// How many of the set's writers the model was fitted on.
    pub training_writers: crate::TrainingWriters,
    /// Whether the samples were motion derived from pen traces.
    pub derived_motion: bool,
    /// How trials were drawn.
    #[serde(flatten)]
    pub plan: Plan,
    /// How many writers had trials.
    pub writers: usize,
    /// The matcher's errors.
    #[serde(flatten)]
    pub figures: Figures,
    /// Of the skilled equal error rate; `None` with one writer.
    pub eer_skilled_interval: Option<Interval>,
    /// Of the random one.
    pub eer_random_interval: Option<Interval>,
    /// The paired comparison with the study's first matcher under the same plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_first: Option<Paired>,
    /// The errors of judging by duration alone, in the same trials.
    pub duration_only: Option<Figures>,
    /// If the templates adapted, in which case the errors are those of the probes as they came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adaptation: Option<Adapting>,
    /// Under [`Plan::every_choice`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Choices>,
    /// If asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identification: Option<Identification>,
    /// If asked for, in a method's first report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distances: Option<Distances>,
    /// In a sweep of `acceleration-dtw`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub multiplier_sweep: Vec<MultiplierPoint>,
    /// In a sweep of `velocity-dp`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weight_sweep: Vec<WeightPoint>,
    /// Worst first.
    pub by_writer: Vec<WriterFigures>,
    /// Each file that could not be used and each refused enrolment, with the cause.
    pub problems: Vec<String>,
    #[serde(skip)]
    pub(crate) curves: Curves,
    /// Skilled, then random.
    #[serde(skip)]
    pub(crate) resampled: [Resampled; 2],
}

/// A matcher's equal error rates minus another's on the same trials, in points. Negative is better.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paired {
    /// The other matcher.
    pub method: String,
    /// Against imitations.
    pub eer_skilled: Option<f64>,
    /// If it leaves out 0, the difference is not down to the choice of writers.
    pub eer_skilled_interval: Option<Interval>,
    /// Against other writers.
    pub eer_random: Option<f64>,
    /// As for imitations.
    pub eer_random_interval: Option<Interval>,
}

impl Report {
    pub(crate) fn paired_with(&self, first: &Self) -> Paired {
        let minus = |rate: fn(&Figures) -> Option<f64>| Some(rate(&self.figures)? - rate(&first.figures)?);
        let interval = |side: usize| self.resampled[side].minus(&first.resampled[side]).interval();
        Paired {
            method: first.method.clone(),
            eer_skilled: minus(|figures| figures.eer_skilled),
            eer_skilled_interval: interval(0),
            eer_random: minus(|figures| figures.eer_random),
            eer_random_interval: interval(1),
        }
    }
}
