//! Finds the references that a sample may be a copy of, which the matcher then decides.
//!
//! A copy may be turned further, or timed more oddly, than any signer's vector would bear.

use std::array;

use crate::numbers::{mean, norm};

const CHORDS: usize = 16;

/// The chords between the centres of a line's parts, less their mean: all rightwards, then all downwards.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    chords: [[i8; CHORDS]; 2],
    inverse_length: f32,
}

impl Fingerprint {
    /// Less alike than this is no copy. Jitter slides a copy's points along its line, by up to most of a chord.
    pub const NEAR: f32 = 0.8;

    /// As alike as this is one line, but for rounding.
    pub const SAME: f32 = 0.999;

    pub fn of(line: &[[f64; 2]]) -> Self {
        let end = |part: usize| part * line.len() / (CHORDS + 1);
        let chords: [[f64; CHORDS]; 2] = [0, 1].map(|axis| {
            let centre = |part: usize| mean(line[end(part)..end(part + 1)].iter().map(|point| point[axis]));
            let usual = (centre(CHORDS) - centre(0)) / CHORDS as f64;
            array::from_fn(|part| centre(part + 1) - centre(part) - usual)
        });
        let longest = (0..CHORDS).map(|chord| norm(chords[0][chord], chords[1][chord])).fold(1e-12, f64::max);
        let chords = chords.map(|axis| axis.map(|part| (127.0 * part / longest).round() as i8));
        let length = (dot(chords.as_flattened(), chords.as_flattened()).max(1) as f32).sqrt();
        Self { chords, inverse_length: 1.0 / length }
    }

    /// Their correlation at the best turn.
    pub fn likeness(&self, other: &Self) -> f32 {
        let ([x, y], [other_x, other_y]) = (&self.chords, &other.chords);
        let along = dot(self.chords.as_flattened(), other.chords.as_flattened()) as f32;
        let across = (dot(x, other_y) - dot(y, other_x)) as f32;
        (along * along + across * across).sqrt() * self.inverse_length * other.inverse_length
    }
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
