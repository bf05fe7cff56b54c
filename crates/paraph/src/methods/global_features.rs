//! The measures of a whole signature that `global-mlp` and `compact` go by.

use std::array;

use crate::numbers::{Extent, mean, norm};
use crate::{Pen, Result, Sample, pen};

/// The names of [`GlobalFeatures::logs`]. The first five are the paper's; the last two sum its pen times.
pub(super) const NAMES: [&str; 7] =
    ["top speed", "total time", "length", "height", "width", "time on the surface", "time in the air"];

/// Keeps every logarithm finite, and far outside any device's units.
pub(super) const LOG_LIMIT: f64 = 60.0;

/// Speed is measured over this long at least, or a coarse clock would make it infinite.
const SPEED_SPAN_MS: f64 = 25.0;

/// Added to both pen times, so that one stroke and one short lift are not infinitely far apart.
const TIME_OFFSET_MS: f64 = 100.0;

/// A signature's size and timing, in milliseconds and the device's unit.
#[derive(Clone)]
pub(crate) struct GlobalFeatures {
    /// Natural logarithms, in the order of [`NAMES`].
    pub logs: [f64; NAMES.len()],
    /// How long the first stroke lasted, then the first lift, and so on.
    pub spells_ms: Vec<f64>,
}

impl GlobalFeatures {
    pub fn of(sample: &Sample) -> Result<Self> {
        let pen: &Pen = sample.try_into()?;
        pen::check_not_a_dot(pen)?;
        let (x, y, t) = (pen.x(), pen.y(), pen::timing(pen)?);
        let (mut length, mut top_speed) = (0.0, 0.0_f64);
        for stroke in pen.strokes() {
            let (mut since, mut covered) = (t[stroke.start], 0.0);
            for point in stroke.clone().skip(1) {
                let step = norm(x[point] - x[point - 1], y[point] - y[point - 1]);
                (length, covered) = (length + step, covered + step);
                let elapsed = t[point] - since;
                top_speed = top_speed.max(covered / elapsed.max(SPEED_SPAN_MS));
                if elapsed >= SPEED_SPAN_MS {
                    (since, covered) = (t[point], 0.0);
                }
            }
        }
        let events: Vec<_> = pen.strokes().iter().flat_map(|ink| [t[ink.start], t[ink.end - 1]]).collect();
        let spells_ms: Vec<_> = events.windows(2).map(|pair| (pair[1] - pair[0]).max(0.0)).collect();
        let [down, up] = [0, 1].map(|first| spells_ms.iter().skip(first).step_by(2).sum::<f64>());
        let [width, height] = [x, y].map(|values| Extent::of(values).span());
        let measures =
            [top_speed, down + up, length, height, width, down + TIME_OFFSET_MS, up + TIME_OFFSET_MS];
        Ok(Self { logs: measures.map(|measure| libm::log(measure).clamp(-LOG_LIMIT, LOG_LIMIT)), spells_ms })
    }

    /// The mean of each logarithm.
    pub fn usual(samples: &[&Self]) -> [f64; NAMES.len()] {
        array::from_fn(|feature| mean(samples.iter().map(|sample| sample.logs[feature])))
    }

    /// This signature, changed in each measure as `to` differs from `from`.
    pub fn changed_like(&self, from: &Self, to: &Self) -> Self {
        let shifts: [f64; NAMES.len()] = array::from_fn(|feature| to.logs[feature] - from.logs[feature]);
        let [_, slower, ..] = shifts.map(libm::exp);
        Self {
            logs: array::from_fn(|feature| self.logs[feature] + shifts[feature]),
            spells_ms: self.spells_ms.iter().map(|spell| spell * slower).collect(),
        }
    }

    /// In words, the three measures that are furthest from `usual`, if they are notably so.
    pub fn departures(&self, usual: &[f64]) -> Vec<String> {
        const NOTABLE_RATIO: f64 = 1.25;
        let mut gaps: Vec<_> =
            self.logs.iter().zip(usual).map(|(log, usual)| log - usual).zip(NAMES).collect();
        gaps.retain(|(gap, _)| gap.abs() >= NOTABLE_RATIO.ln());
        gaps.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let words =
            |(gap, name): &(f64, &str)| format!("its {name} is {:.2} times the signer's usual", gap.exp());
        gaps.iter().take(3).map(words).collect()
    }
}
