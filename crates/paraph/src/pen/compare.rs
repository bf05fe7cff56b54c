//! Measures one signature against another.

use std::borrow::Cow;

use paraph_dtw::Series;

use super::describe::STRIDE;
use super::{Description, Network, describe_with, tilt};
use crate::Result;
use crate::replay::is_retraced;
use crate::warp::Warp;

/// A copy with its ends cut or its points thinned is nearer than this, or it is rejected anyway.
const MAYBE_RETRACED: f64 = 1.1;

/// What each frame of the reference costs, and each of the probe.
pub(super) type FrameCosts = [Vec<f32>; 2];

/// How a probe differs from a reference.
pub(crate) struct Difference {
    /// As [`distance`] gives it, once a tilt is undone.
    pub distance: f64,
    /// Whether the probe runs along the reference's very line.
    pub is_retraced: bool,
    /// In the classical channels, and then in the learned ones if there is a network.
    pub(super) views: Vec<FrameCosts>,
}

/// The warped distance a frame, as the two lie. Pressure counts where both have it, and leaves the scale as it is
/// without.
pub fn distance(a: &Description, b: &Description) -> Result<f64> {
    Ok(warp(a, b)?.distance())
}

/// Both must have been described with `network`.
pub(crate) fn compare(
    reference: &Description,
    probe: &Description,
    network: Option<&Network>,
) -> Result<Difference> {
    let (probe, classical) = upright(reference, probe, network)?;
    let mut views = vec![classical.frame_costs()];
    if let Some((ours, theirs)) = reference.learned.as_ref().zip(probe.learned.as_ref()) {
        views.push(Warp::of([ours, theirs], 1.0)?.frame_costs());
    }
    let distance = classical.distance();
    // Where one stands still, the other has a part that was cut from it.
    let abreast = classical.path.windows(2).filter(|step| step[0].0 < step[1].0 && step[0].1 < step[1].1);
    let frames = || abreast.map(|step| (step[1].0 * STRIDE, step[1].1 * STRIDE)).collect::<Vec<_>>();
    let is_retraced = distance < MAYBE_RETRACED && is_retraced(&reference.cleaned, &probe.cleaned, &frames());
    Ok(Difference { distance, is_retraced, views })
}

/// The probe with its tilt undone, and its warp onto the reference.
///
/// It is always the probe that turns: the channels favour the vertical, which a forger must not get to choose.
pub(super) fn upright<'a>(
    reference: &Description,
    probe: &'a Description,
    network: Option<&Network>,
) -> Result<(Cow<'a, Description>, Warp)> {
    let as_it_lies = warp(reference, probe)?;
    let Some(radians) = tilt::correction(&reference.cleaned, &probe.cleaned, &as_it_lies) else {
        return Ok((Cow::Borrowed(probe), as_it_lies));
    };
    let turned = describe_with(probe.cleaned.turned(radians), network)?;
    let warp = warp(reference, &turned)?;
    Ok((Cow::Owned(turned), warp))
}

fn warp(a: &Description, b: &Description) -> Result<Warp> {
    let (series, weight) = shared_channels(a, b);
    Warp::of(series, weight)
}

/// The series to warp, and the factor that brings their distance to the scale of movement alone.
pub(super) fn shared_channels<'a>(a: &'a Description, b: &'a Description) -> ([&'a Series; 2], f64) {
    let (first, second) =
        a.with_pressure.as_ref().zip(b.with_pressure.as_ref()).unwrap_or((&a.movement, &b.movement));
    ([first, second], (a.movement.channel_count() as f64 / first.channel_count() as f64).sqrt())
}
