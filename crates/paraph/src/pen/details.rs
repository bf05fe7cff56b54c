//! The evidence that only a pen has, beside the [`Evidence`](super::Evidence) that it shares with motion.

use serde::{Deserialize, Serialize};

use super::{Description, Difference};
use crate::evidence::{least_costs, nearest_rank, sides_of};
use crate::numbers::mean;

/// What follows [`Evidence::NAMES`](super::Evidence::NAMES) in a pen's calibration, all as natural logarithms.
/// The classical method has all but the last two.
///
/// - `crispness`: the references' share of quick changes in the velocity. A crisp signature is harder to imitate.
/// - `softer`: how many times less of that the probe has; 0 if it has as much.
/// - `hesitant`: how many times longer its pen lifts are; 0 if they are not.
/// - `patchwork`: the geometric mean, over the probe's frames, of each one's cost against whichever reference
///   fits it best. A signer recombines their own habits, so no single reference need fit throughout.
/// - `own_patchwork`: the same of each reference against the others; 0 if there is only one.
pub const DETAILS: [&str; 7] = [
    "crispness",
    "softer",
    "hesitant",
    "patchwork",
    "own_patchwork",
    "learned_patchwork",
    "own_learned_patchwork",
];

/// A sixtieth of a frame's usual length, in the classical channels and in the learned. Without it, the few frames
/// that happen to coincide would rule a geometric mean.
const LEAST_COSTS: [f64; 2] = [0.05, 0.015];

/// Over 98% of train writers' crispness lies within this. A noisy device must not pass for a signature beyond forging.
const USUAL_CRISPNESS: [f64; 2] = [-2.4, -1.25];

/// Ratios below these are within what train writers do themselves, and not worth a sentence.
const NOTABLE_SOFTNESS: f64 = 1.15;
const NOTABLE_HESITATION: f64 = 1.5;

/// What is usual for a signer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manner {
    crispness: f64,
    log_lift_ms: f64,
    /// For each view; none if there is only one reference.
    patchwork: Vec<f64>,
}

impl Manner {
    /// From the references and the difference of every two, in the order of [`pairs`](crate::numbers::pairs).
    pub fn of(references: &[&Description], mutual: &[&Difference]) -> Self {
        let own_patchwork = |view: usize, own: usize| {
            let sides =
                sides_of(own, references.len(), mutual.iter().map(|difference| &difference.views[view]));
            patchwork(sides, nearest_rank(references.len()), LEAST_COSTS[view])
        };
        let views = mutual.first().map_or(0, |difference| difference.views.len());
        Self {
            crispness: mean(references.iter().map(|reference| reference.crispness)),
            log_lift_ms: mean(references.iter().map(|reference| reference.cleaned.log_lift_ms)),
            patchwork: (0..views)
                .map(|view| mean((0..references.len()).map(|own| own_patchwork(view, own))))
                .collect(),
        }
    }

    pub fn crispness(&self) -> f64 {
        self.crispness.clamp(USUAL_CRISPNESS[0], USUAL_CRISPNESS[1])
    }

    /// The [`DETAILS`] of a probe, from its difference from each reference.
    pub fn details(&self, probe: &Description, differences: &[&Difference]) -> Vec<f64> {
        let mut details = vec![self.crispness(), self.softer(probe), self.hesitant(probe)];
        let views = differences.first().map_or(0, |difference| difference.views.len());
        for (view, &floor) in LEAST_COSTS.iter().enumerate().take(views) {
            let sides = differences.iter().map(|difference| &difference.views[view][1]);
            details.push(patchwork(sides, nearest_rank(differences.len()), floor));
            details.push(self.patchwork.get(view).copied().unwrap_or_default());
        }
        details
    }

    pub fn reasons(&self, probe: &Description) -> impl Iterator<Item = String> {
        let (softer, hesitant) = (self.softer(probe).exp(), self.hesitant(probe).exp());
        let soft = (softer >= NOTABLE_SOFTNESS).then(|| {
            format!(
                "it is less crisp: it has {:.0}% less of the quick changes of pace",
                100.0 - 100.0 / softer
            )
        });
        let slow = (hesitant >= NOTABLE_HESITATION)
            .then(|| format!("the pen stayed in the air about {hesitant:.1} times as long between strokes"));
        soft.into_iter().chain(slow)
    }

    fn softer(&self, probe: &Description) -> f64 {
        (self.crispness - probe.crispness).max(0.0)
    }

    fn hesitant(&self, probe: &Description) -> f64 {
        (probe.cleaned.log_lift_ms - self.log_lift_ms).max(0.0)
    }
}

/// The mean logarithm of each frame's least cost among `sides`, passing over the `rank` very least.
fn patchwork<'a>(sides: impl Iterator<Item = &'a Vec<f32>>, rank: usize, floor: f64) -> f64 {
    let costs = least_costs(sides, rank);
    // One logarithm for sixteen frames; their product stays well within range.
    let log_product = |run: &[f32]| run.iter().map(|&cost| f64::from(cost) + floor).product::<f64>().ln();
    costs.chunks(16).map(log_product).sum::<f64>() / costs.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_takes_the_reference_that_fits_it_best() {
        let sides = [vec![1.0, 9.0], vec![8.0, 4.0], vec![2.0, 32.0]];
        let geometric_mean = |rank| patchwork(sides.iter(), rank, 0.0).exp();
        assert!((geometric_mean(0) - 2.0).abs() < 1e-9);
        assert!((geometric_mean(1) - 18.0_f64.sqrt()).abs() < 1e-9);
    }
}
