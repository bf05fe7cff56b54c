//! Removes single wild readings, as a glitch on a wire makes. A filter would spread one over many frames.

use std::borrow::Cow;

use crate::{Motion, Result};

/// Steps on each side that show how quickly the signal really moves there.
const AROUND: usize = 5;
/// A reading is wild if it leaves and comes back by this many times the greatest of those.
const WILD: f64 = 6.0;

pub(super) fn without_spikes(motion: &Motion) -> Result<Cow<'_, Motion>> {
    let spikes = motion.axes().map(spikes);
    if spikes.iter().all(Vec::is_empty) {
        return Ok(Cow::Borrowed(motion));
    }
    let mut axes = motion.axes().map(<[f64]>::to_vec);
    for (axis, spikes) in axes.iter_mut().zip(spikes) {
        spikes.into_iter().for_each(|index| axis[index] = axis[index - 1].midpoint(axis[index + 1]));
    }
    Motion::new(axes, motion.t().to_vec()).map(Cow::Owned)
}

fn spikes(axis: &[f64]) -> Vec<usize> {
    let steps: Vec<f64> = axis.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_wild = |near: &[f64]| {
        let (out, back) = (near[AROUND], near[AROUND + 1]);
        let calm = out.abs().min(back.abs()) / WILD;
        out * back < 0.0 && near[..AROUND].iter().chain(&near[AROUND + 2..]).all(|step| step.abs() < calm)
    };
    let windows = steps.windows(2 * AROUND + 2).enumerate();
    windows.filter(|(_, near)| is_wild(near)).map(|(start, _)| start + AROUND + 1).collect()
}
