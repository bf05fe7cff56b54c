//! The evidence that only a scan has, beside the [`Evidence`](crate::pen::Evidence) that all kinds share.

use paraph_scan::matching::{Description, Difference};
use serde::{Deserialize, Serialize};

use crate::evidence::{LEAST_DISTANCE, least_costs, nearest, nearest_rank, sides_of};
use crate::numbers::mean;

/// What follows [`Evidence::NAMES`](crate::pen::Evidence::NAMES) in a scan's calibration, all as natural
/// logarithms. The classical method has the first seven.
///
/// - `intricacy`: how much line the references have for their size. An intricate signature repeats less exactly.
/// - `longer`: how many times more the probe has; 0 if it has no more.
/// - `reshaped`: how many times wider or narrower it is for its height.
/// - `patchwork`: the mean, over its points, of each one's cost against whichever reference fits it best.
/// - `own_patchwork`: the same of each reference against the others; 0 if there is only one.
/// - `grain`: the references' [`Description::grains`]. It foretells their spread where there is only one.
/// - `grain_gap`: how many times coarser or finer the probe's is.
/// - the rest: those four, the nearest and the mean distance and the references' spread, by the learned features.
pub const DETAILS: [&str; 14] = [
    "intricacy",
    "longer",
    "reshaped",
    "patchwork",
    "own_patchwork",
    "grain",
    "grain_gap",
    "learned_patchwork",
    "own_learned_patchwork",
    "learned_grain",
    "learned_grain_gap",
    "learned_nearest",
    "learned_mean",
    "learned_spread",
];

const LEARNED: usize = 1;

/// About the train writers' range. A scribble or a photo's grain must not pass for a signature beyond forging.
const USUAL_LENGTH: [f64; 2] = [1500.0, 4500.0];

/// Ratios below these are not worth a sentence. They are set by eye, and change no score.
const NOTABLE_LENGTH: f64 = 1.2;
const NOTABLE_RESHAPING: f64 = 1.3;
const NOTABLE_PEN: f64 = 1.25;

/// What is usual for a signer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Style {
    log_length: f64,
    log_aspect: f64,
    log_pen_width: f64,
    /// For each view; none if there is only one reference.
    patchwork: Vec<f64>,
    /// For each view.
    log_grains: Vec<f64>,
    learned_spread: f64,
}

impl Style {
    /// From the references and the difference of every two, in the order of [`pairs`](crate::numbers::pairs).
    pub fn of(references: &[&Description], mutual: &[&Difference]) -> Self {
        let (count, views) = (references.len(), mutual.first().map_or(0, |difference| difference.0.len()));
        let own_patchwork = |view: usize, own: usize| {
            let sides = sides_of(own, count, mutual.iter().map(|difference| &difference.0[view].costs));
            patchwork(sides, count, references[own].weights(view))
        };
        let usual = |measure: fn(&Description) -> f32| {
            mean(references.iter().map(|own| f64::from(measure(own)).ln()))
        };
        let grains: Vec<Vec<_>> = references.iter().map(|own| log_grains(own).collect()).collect();
        Self {
            log_length: usual(Description::length),
            log_aspect: usual(Description::aspect),
            log_pen_width: usual(Description::pen_width),
            patchwork: (0..views).map(|view| mean((0..count).map(|own| own_patchwork(view, own)))).collect(),
            log_grains: (0..grains.first().map_or(0, Vec::len))
                .map(|view| mean(grains.iter().map(|own| own[view])))
                .collect(),
            learned_spread: if views > LEARNED { log(mean(learned_distances(mutual))) } else { 0.0 },
        }
    }

    /// The [`DETAILS`] of a probe, from its difference from each reference.
    pub fn details(&self, probe: &Description, differences: &[&Difference]) -> Vec<f64> {
        let intricacy =
            (self.log_length.exp().clamp(USUAL_LENGTH[0], USUAL_LENGTH[1]) / USUAL_LENGTH[0]).ln();
        let mut details = vec![intricacy, self.longer(probe), self.wider(probe).abs()];
        let views = differences.first().map_or(0, |difference| difference.0.len());
        for (view, (grain, &usual)) in log_grains(probe).zip(&self.log_grains).enumerate() {
            let sides = differences.iter().map(|difference| &difference.0[view].costs[1]);
            details.push(patchwork(sides, differences.len(), probe.weights(view)));
            details.push(self.patchwork.get(view).copied().unwrap_or_default());
            details.extend([usual, (grain - usual).abs()]);
        }
        if views > LEARNED {
            let distances = learned_distances(differences);
            details.extend([nearest(distances.clone()).ln(), log(mean(distances)), self.learned_spread]);
        }
        details
    }

    pub fn reasons(&self, probe: &Description) -> impl Iterator<Item = String> {
        let (longer, wider) = (self.longer(probe).exp(), self.wider(probe));
        let busy = (longer >= NOTABLE_LENGTH).then(|| {
            format!("it is busier: for its size, the line is {:.0}% longer", 100.0 * longer - 100.0)
        });
        let (reshaped, way) =
            (wider.abs().exp(), if wider > 0.0 { "wide for its height" } else { "high for its width" });
        let reshaped = (reshaped >= NOTABLE_RESHAPING).then(|| format!("it is {reshaped:.1} times as {way}"));
        let bolder = f64::from(probe.pen_width()).ln() - self.log_pen_width;
        let pen = (bolder.abs().exp() >= NOTABLE_PEN).then(|| {
            let way = if bolder > 0.0 { "bolder" } else { "finer" };
            format!(
                "its strokes are much {way}; another pen or a coarse scan lowers the signer's own score too"
            )
        });
        [busy, reshaped, pen].into_iter().flatten()
    }

    fn longer(&self, probe: &Description) -> f64 {
        (f64::from(probe.length()).ln() - self.log_length).max(0.0)
    }

    fn wider(&self, probe: &Description) -> f64 {
        f64::from(probe.aspect()).ln() - self.log_aspect
    }
}

fn log_grains(description: &Description) -> impl Iterator<Item = f64> {
    description.grains().map(|grain| log(grain.into()))
}

fn learned_distances(differences: &[&Difference]) -> Vec<f64> {
    differences.iter().map(|difference| difference.0[LEARNED].distance.into()).collect()
}

fn patchwork<'a>(sides: impl Iterator<Item = &'a Vec<f32>>, references: usize, weights: &[f32]) -> f64 {
    log(least_costs(sides, nearest_rank(references))
        .iter()
        .zip(weights)
        .map(|(cost, weight)| f64::from(cost * weight))
        .sum())
}

fn log(distance: f64) -> f64 {
    distance.max(LEAST_DISTANCE).ln()
}
