//! Operations on one channel's values.

use crate::numbers::{centre, covariance};

/// This many filtered values are summed at once, which fits them in vector registers.
const BLOCK: usize = 16;

/// Where evenly spaced positions fall among unevenly spaced ones, to resample any channel that has them.
pub(crate) struct Grid {
    /// For each even position, the given one before it and the share of the way to the next.
    taps: Vec<(usize, f64)>,
}

impl Grid {
    /// `count` positions, `step` apart, from the first of `given`, which never decreases and is not empty.
    pub fn new(given: &[f64], step: f64, count: usize) -> Self {
        Self::starting_at(given[0], given, step, count)
    }

    /// The same from `start`, which is not before the first of `given`.
    pub fn starting_at(start: f64, given: &[f64], step: f64, count: usize) -> Self {
        let mut before = 0;
        let tap = |index| {
            let position = start + index as f64 * step;
            while given.get(before + 1).is_some_and(|&next| next <= position) {
                before += 1;
            }
            let share =
                given.get(before + 1).map_or(0.0, |next| (position - given[before]) / (next - given[before]));
            (before, share)
        };
        Self { taps: (0..count).map(tap).collect() }
    }

    /// The channel at the even positions, by linear interpolation.
    pub fn resample(&self, values: &[f64]) -> Vec<f64> {
        let between = |&(before, share): &(usize, f64)| {
            values[before] + values.get(before + 1).map_or(0.0, |next| share * (next - values[before]))
        };
        self.taps.iter().map(between).collect()
    }

    /// The channel at the even positions, along a cubic curve through its values at the `given` ones. A step
    /// that `breaks` marks at its start is bridged by a straight line, and does not bend its neighbours.
    pub fn resample_curved(&self, values: &[f64], given: &[f64], breaks: &[bool]) -> Vec<f64> {
        let step = |i: usize| {
            let span =
                given.get(i + 1).map(|next| next - given[i]).filter(|&span| span > 0.0 && !breaks[i])?;
            Some((span, (values[i + 1] - values[i]) / span))
        };
        let steps: Vec<_> = (0..values.len()).map(step).collect();
        // By how much the parabola through a step and its neighbour leaves the step's own line, where they meet.
        let bend = |(span, slope): (f64, f64), neighbour: Option<(f64, f64)>| {
            neighbour.map_or(0.0, |(its_span, its_slope)| {
                // Or a quick step beside a pause would fling the curve far beyond both.
                let most = (slope * span).abs() + (its_slope * its_span).abs();
                ((its_slope - slope) * span * span / (span + its_span)).max(-most).min(most)
            })
        };
        let bends = |i: usize| {
            let before = i.checked_sub(1).and_then(|before| steps[before]);
            steps[i].map_or((0.0, 0.0), |own| (bend(own, before), bend(own, steps[i + 1])))
        };
        let bends: Vec<_> = (0..values.len()).map(bends).collect();
        let mut curved = self.resample(values);
        for (value, &(before, share)) in curved.iter_mut().zip(&self.taps) {
            let (start, end) = bends[before];
            *value += share * (1.0 - share) * ((1.0 - share) * start - share * end);
        }
        curved
    }

    /// For each even position, the given one before it.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.taps.iter().map(|tap| tap.0)
    }
}

/// Each point's time since the first, with silences cut to `longest_step`.
///
/// Points that share a stamp came from a coarse clock: they divide the time until the next one.
pub(crate) fn steady_clock(t: &[f64], longest_step: f64) -> Vec<f64> {
    let mut clock = Vec::with_capacity(t.len());
    let mut runs = t.chunk_by(|a, b| a == b).peekable();
    let (mut now, mut step) = (0.0, 0.0_f64);
    while let Some(run) = runs.next() {
        step = match runs.peek() {
            Some(next) => (next[0] - run[0]).min(longest_step) / run.len() as f64,
            None => step.min(longest_step / run.len() as f64),
        };
        clock.extend((0..run.len()).map(|index| now + step * index as f64));
        now += step * run.len() as f64;
    }
    clock
}

/// A Gaussian low-pass filter. It shifts nothing in time and, unlike a sharper filter, does not ring at corners.
pub(crate) struct LowPass {
    weights: Vec<f64>,
}

impl LowPass {
    /// `sigma` is in values.
    pub fn new(sigma: f64) -> Self {
        let radius = (3.0 * sigma).ceil() as i32;
        let bell: Vec<f64> =
            (-radius..=radius).map(|offset| (-0.5 * (f64::from(offset) / sigma).powi(2)).exp()).collect();
        let total: f64 = bell.iter().sum();
        Self { weights: bell.iter().map(|weight| weight / total).collect() }
    }

    /// The channel smoothed, as if it rested at its first and last values.
    pub fn apply(&self, values: &[f64]) -> Vec<f64> {
        let (Some(&first), Some(&last)) = (values.first(), values.last()) else { return Vec::new() };
        let radius = self.weights.len() / 2;
        let mut smooth = vec![0.0; values.len().next_multiple_of(BLOCK)];
        let mut padded = Vec::with_capacity(smooth.len() + 2 * radius);
        padded.resize(radius, first);
        padded.extend(values);
        padded.resize(smooth.len() + 2 * radius, last);
        for (index, block) in smooth.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [0.0; BLOCK];
            for (weight, window) in self.weights.iter().zip(padded[index * BLOCK..].windows(BLOCK)) {
                sums.iter_mut().zip(window).for_each(|(sum, value)| *sum += weight * value);
            }
            *block = sums;
        }
        smooth.truncate(values.len());
        smooth
    }
}

/// The change from value to value, by central differences.
pub(crate) fn derivative(values: &[f64]) -> Vec<f64> {
    let ([first, second, ..], [.., before_last, last]) = (values, values) else {
        return vec![0.0; values.len()];
    };
    let mut changes = Vec::with_capacity(values.len());
    changes.push(second - first);
    changes.extend(values[2..].iter().zip(values).map(|(after, before)| (after - before) / 2.0));
    changes.push(last - before_last);
    changes
}

/// The channel with mean 0 and deviation 1. One that varies by less than `noise` is not blown up to that.
pub(crate) fn standardised(values: &[f64], noise: f64) -> Vec<f32> {
    let (centre, scale) = (centre(values), 1.0 / covariance(values, values).sqrt().max(noise));
    values.iter().map(|value| ((value - centre) * scale) as f32).collect()
}

/// Two channels combined value by value.
pub(crate) fn combine(a: &[f64], b: &[f64], operation: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    a.iter().zip(b).map(|(&a, &b)| operation(a, b)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_follows_the_line_between_points_and_rests_after_the_last() {
        let grid = Grid::new(&[10.0, 12.0, 12.0, 16.0], 1.0, 8);
        assert_eq!(grid.resample(&[0.0, 2.0, 4.0, 0.0]), [0.0, 1.0, 4.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn curved_resampling_follows_a_parabola_but_not_across_a_break() {
        let given = [0.0, 1.0, 3.0, 4.0, 6.0];
        let grid = Grid::new(&given, 0.5, 13);
        let curved = grid.resample_curved(&given.map(|t| t * t), &given, &[false, false, false, true, false]);
        assert_eq!(curved[2..=6], [1.0, 2.25, 4.0, 6.25, 9.0]);
        assert_eq!(curved[8..], [16.0, 21.0, 26.0, 31.0, 36.0]);
    }

    #[test]
    fn a_curve_stays_near_a_pen_that_pauses() {
        let given = [0.0, 1.0, 26.0, 27.0];
        let curved = Grid::new(&given, 1.0, 28).resample_curved(&[0.0, 1.0, 1.0, 0.0], &given, &[false; 4]);
        assert!(curved.iter().all(|value| (0.0..=1.25).contains(value)), "{curved:?}");
    }

    #[test]
    fn the_low_pass_keeps_slow_waves_and_removes_quick_ones() {
        let gain = |period: f64| {
            let wave: Vec<f64> =
                (0..200).map(|i| (f64::from(i) * std::f64::consts::TAU / period).cos()).collect();
            LowPass::new(1.4).apply(&wave)[100].abs()
        };
        assert!(gain(100.0) > 0.99);
        assert!(gain(2.0) < 0.01);
    }

    #[test]
    fn the_derivative_of_a_parabola_is_a_line() {
        assert_eq!(derivative(&[0.0, 1.0, 4.0, 9.0]), [1.0, 2.0, 4.0, 5.0]);
        assert_eq!(derivative(&[7.0]), [0.0]);
    }

    #[test]
    fn standardising_leaves_a_flat_channel_flat() {
        assert_eq!(standardised(&[1.0, 5.0], 1e-6), [-1.0, 1.0]);
        assert_eq!(standardised(&[3.0, 3.0], 1e-6), [0.0, 0.0]);
    }
}
