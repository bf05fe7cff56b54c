//! How much two aligned signatures differ at each moment.

use crate::alignment::Alignment;
use crate::numbers::mean;
use crate::signal::{LowPass, combine};

/// About a stroke. Single frames flicker, and on train writers half this set forgeries less well apart.
const SMOOTHING_MS: f64 = 100.0;

/// Positions in what an [`Alignment`] has two of.
pub(super) const REFERENCE: usize = 0;
pub(super) const PROBE: usize = 1;

/// The level from which a stretch differs clearly.
pub(super) const CLEAR: usize = 2;

/// An alignment, with the cost around each frame of either signature.
pub(crate) struct Likeness {
    pub(super) alignment: Alignment,
    pub(super) differences: [Vec<f64>; 2],
    pub(super) is_timed: bool,
}

impl Likeness {
    pub fn new(alignment: Alignment, is_timed: bool) -> Self {
        let low_pass = LowPass::new(SMOOTHING_MS / alignment.frame_ms);
        // As in the matcher's distance, a step in one signature alone covers half the ground for its cost.
        let ground = |step: usize| {
            let (before, (i, j)) =
                (step.checked_sub(1).map(|step| alignment.warp.path[step]), alignment.warp.path[step]);
            if before.is_some_and(|before| before.0 == i || before.1 == j) { 0.5 } else { 1.0 }
        };
        let differences = [REFERENCE, PROBE].map(|side| {
            let costs = low_pass.apply(&alignment.warp.by_frame(side, |step| alignment.warp.costs[step]));
            combine(&costs, &low_pass.apply(&alignment.warp.by_frame(side, ground)), |cost, ground| {
                cost / ground
            })
        });
        Self { alignment, differences, is_timed }
    }

    /// From 0, alike, to 3, greatly different.
    pub(super) fn level(&self, side: usize, frame: usize) -> usize {
        self.alignment.scale.partition_point(|&cost| cost <= self.differences[side][frame])
    }

    pub(super) fn differing_share(&self) -> f64 {
        mean((0..self.differences[PROBE].len()).map(|frame| f64::from(self.level(PROBE, frame) >= CLEAR)))
    }
}

#[cfg(test)]
mod tests {
    use super::PROBE;
    use crate::numbers::median;
    use crate::{Explanation, Sample, synth};

    impl crate::explain::Comparison {
        fn likeness(&self) -> &super::Likeness {
            let Self::InTime(likeness) = self else { panic!("it is no pen's") };
            likeness
        }
    }

    /// Each train writer's signatures of those `numbers`, against their first five.
    fn explained(numbers: std::ops::RangeInclusive<u64>, as_motion: bool) -> Vec<Explanation> {
        let folder = std::env::var("PARAPH_DATA").expect("PARAPH_DATA names the data folder");
        let read = |writer: u64, number: u64| match crate::read(format!(
            "{folder}/svc2004-task1/U{writer}S{number}.TXT"
        ))
        .unwrap()
        {
            Sample::Pen(pen) if as_motion => synth::derive_motion(&pen, 40 * writer + number).unwrap().into(),
            sample => sample,
        };
        let of_writer = |writer| {
            let template = crate::enroll(&[1, 2, 3, 4, 5].map(|number| read(writer, number))).unwrap();
            numbers.clone().map(move |number| template.explain(&read(writer, number), None).unwrap())
        };
        (1..=40).flat_map(of_writer).collect()
    }

    #[test]
    #[ignore = "needs PARAPH_DATA"]
    fn the_scales_leave_genuine_signatures_calm_and_forgeries_not() {
        let measured = [false, true].map(|as_motion| {
            let genuine = explained(6..=20, as_motion);
            let mut costs: Vec<f64> = genuine
                .iter()
                .flat_map(|one| &one.comparison.likeness().differences[PROBE])
                .copied()
                .collect();
            costs.sort_by(f64::total_cmp);
            let fitting = [0.8, 0.9, 0.97].map(|share| costs[(share * costs.len() as f64) as usize]);
            let usual = |all: &[Explanation]| median(all.iter().map(Explanation::differing_share)).unwrap();
            let (own, forged) = (usual(&genuine), usual(&explained(21..=30, as_motion)));
            println!(
                "motion: {as_motion}; SCALE should be {fitting:.2?}; differing: {own:.2}, forged {forged:.2}"
            );
            (genuine[0].comparison.likeness().alignment.scale, fitting, own, forged)
        });
        for (scale, fitting, own, forged) in measured {
            assert!(scale.iter().zip(fitting).all(|(used, fit)| (used / fit - 1.0).abs() < 0.05));
            assert!(own < 0.1 && forged > 2.0 * own);
        }
    }
}
