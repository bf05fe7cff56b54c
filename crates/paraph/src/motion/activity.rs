//! Finds the writing in a recording. Units are unknown, so every level is relative to the recording's own.

use std::ops::Range;

use super::vectors::{determinant, dot, products};
use super::{FRAME_MS, Vectors};
use crate::numbers::{Extent, centre, covariance, median};
use crate::signal::{LowPass, combine};
use crate::{Error, Motion, Result};

/// What a Gaussian this wide removes is quick: most of a wave at 4 Hz, a twentieth of one at 1 Hz.
const QUICK_MS: f64 = 50.0;
/// Bridges the moments at which a stroke's acceleration passes through zero.
const ENVELOPE_MS: f64 = 30.0;
/// The envelope of noise stays within this many times the level of its quietest twentieth.
const NOISE_SPAN: f64 = 3.0;
/// Of the writing's usual level. On train writers 0.3 did a little better than 0.15.
const PAUSE_LEVEL: f64 = 0.25;
/// In frames. Movements with less quiet between them are one.
const SEPARATION: usize = 25;
/// In frames, how long a knock is loud and how long it can be felt.
const KNOCK: (usize, usize) = (25, 70);
/// Picking a pen up swings the readings this many times as far as their quick part; writing does not.
const SWING: f64 = 10.0;
/// A resting sensor flickers over a few of its smallest steps.
const MIN_EXTENT_IN_STEPS: f64 = 5.0;
/// Of 1 for movement that is alike in all directions, as noise is, and 0 for movement in a plane.
const MAX_ROUNDNESS: f64 = 0.4;

/// Where the writing is.
pub(super) struct Activity {
    /// From its first frame to its last.
    pub span: Range<usize>,
    /// The frames in which the pen moves, counted from the span's start.
    pub moving: Vec<usize>,
}

pub(super) fn no_writing() -> Error {
    Error::Unusable("it holds no writing: the pen rests, or is only knocked or picked up".into())
}

pub(super) fn check_not_flicker(motion: &Motion) -> Result<()> {
    let moves = |axis: &&[f64]| {
        let steps = axis.windows(2).map(|pair| (pair[1] - pair[0]).abs()).filter(|&step| step > 0.0);
        Extent::of(*axis).span() >= MIN_EXTENT_IN_STEPS * steps.fold(f64::INFINITY, f64::min)
    };
    if motion.axes().iter().any(moves) { Ok(()) } else { Err(no_writing()) }
}

impl Activity {
    pub fn of(frames: &Vectors) -> Result<Self> {
        let slow = LowPass::new(QUICK_MS / FRAME_MS);
        let quick = frames.each_ref().map(|axis| combine(axis, &slow.apply(axis), |all, slow| all - slow));
        let power = LowPass::new(ENVELOPE_MS / FRAME_MS).apply(&dot(&quick, &quick));
        let envelope: Vec<f64> = power.into_iter().map(f64::sqrt).collect();
        let noise = NOISE_SPAN * ranked(&envelope, envelope.len() / 20);
        let level = usual_level(&envelope, noise);
        if !level.is_normal() || (level < noise && roundness(&quick) > MAX_ROUNDNESS) {
            return Err(no_writing());
        }

        let mut writing = bursts(&moving(&envelope, noise));
        writing.retain(|burst| !is_knock(&envelope[burst.clone()]) && !is_swing(frames, &quick, burst));
        let (first, last) = writing.first().zip(writing.last()).ok_or_else(no_writing)?;
        // Measured again without them, so that what happened in the rest has no say in what is a pause.
        let from = first.start.saturating_sub(SEPARATION / 2);
        let moving = moving(&envelope[from..envelope.len().min(last.end + SEPARATION / 2)], noise);
        let start = moving.iter().position(|&moves| moves).ok_or_else(no_writing)?;
        let end = moving.iter().rposition(|&moves| moves).unwrap_or(start) + 1;
        let moving = (0..end - start).filter(|frame| moving[start + frame]).collect();
        Ok(Self { span: from + start..from + end, moving })
    }
}

/// The value with `rank` others below it.
fn ranked(values: &[f64], rank: usize) -> f64 {
    *values.to_vec().select_nth_unstable_by(rank, f64::total_cmp).1
}

/// The median of what stands out from the noise, however much rest there is; of everything, if little does.
fn usual_level(envelope: &[f64], noise: f64) -> f64 {
    // Where there is no noise, the filters' far tails must not count. A knock is too short to set this.
    let faint = 0.03 * ranked(envelope, envelope.len().saturating_sub(2 * KNOCK.0));
    let loud: Vec<f64> = envelope.iter().copied().filter(|&level| level > noise.max(faint)).collect();
    median(if loud.len() < KNOCK.0 { envelope.to_vec() } else { loud }).unwrap_or_default()
}

fn moving(envelope: &[f64], noise: f64) -> Vec<bool> {
    let level = usual_level(envelope, noise);
    // Without any rest, what passes for noise is the quietest writing, so it may raise the bar only so far.
    let bar = (PAUSE_LEVEL * level).max(noise.min(0.4 * level));
    envelope.iter().map(|&level| level > bar).collect()
}

fn bursts(moving: &[bool]) -> Vec<Range<usize>> {
    let mut bursts: Vec<Range<usize>> = Vec::new();
    for frame in (0..moving.len()).filter(|&frame| moving[frame]) {
        match bursts.last_mut() {
            Some(burst) if frame < burst.end + SEPARATION => burst.end = frame + 1,
            _ => bursts.push(frame..frame + 1),
        }
    }
    bursts
}

fn is_knock(envelope: &[f64]) -> bool {
    let loud = Extent::of(envelope).high / 4.0;
    envelope.len() < KNOCK.1 && envelope.iter().filter(|&&level| level > loud).count() < KNOCK.0
}

fn is_swing(frames: &Vectors, quick: &Vectors, burst: &Range<usize>) -> bool {
    let variance = |vectors: &Vectors| {
        vectors.iter().map(|axis| covariance(&axis[burst.clone()], &axis[burst.clone()])).sum::<f64>()
    };
    variance(frames) > SWING.powi(2) * variance(quick)
}

fn roundness(quick: &Vectors) -> f64 {
    determinant(products(quick, quick)) / (centre(&dot(quick, quick)) / 3.0).powi(3)
}
