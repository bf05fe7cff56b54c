//! Summaries of lists of numbers.

use serde::Serialize;

/// The centre and the spread of some values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the usual statistics")]
pub struct Summary {
    pub mean: f64,
    /// The standard deviation of these values themselves.
    pub deviation: f64,
    pub least: f64,
    pub most: f64,
}

impl Summary {
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let centre = mean(values.iter().copied())?;
        Some(Self {
            mean: centre,
            deviation: mean(values.iter().map(|value| (value - centre).powi(2)))?.sqrt(),
            least: values.iter().copied().reduce(f64::min)?,
            most: values.iter().copied().reduce(f64::max)?,
        })
    }
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

/// The percentage that hold.
pub(crate) fn percent(holds: impl IntoIterator<Item = bool>) -> Option<f64> {
    mean(holds.into_iter().map(|holds| if holds { 100.0 } else { 0.0 }))
}

/// The value that `share` of the values are below.
pub(crate) fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    let rank = ((share * values.len() as f64) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
