//! The motor plan: what a hand means to do. Lengths are in heights of a small letter, y upwards.

use std::f64::consts::PI;

use super::dice::Dice;

/// Near a full turn, an arc over a given chord grows without bound.
const MAX_BEND: f64 = 1.35 * PI;

/// One lognormal movement along a circular arc, from the target of the one before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movement {
    /// From the last virtual target to this one.
    pub chord: [f64; 2],
    /// How far the direction turns on the way: radians, anticlockwise.
    pub bend: f64,
    pub in_air: bool,
    /// This movement's share of the time, in seconds.
    pub beat_s: f64,
    /// The width of its speed profile, in beats. Wider ones blend more with their neighbours.
    pub overlap: f64,
    /// The lognormal's sigma: how much slower it ends than starts.
    pub skew: f64,
    /// Reached at the target; 1 is the tablet's limit.
    pub pressure: f64,
}

pub type Plan = Vec<Movement>;

impl Movement {
    pub fn span(&self) -> f64 {
        libm::hypot(self.chord[0], self.chord[1])
    }

    /// The displacement after `share` of the arc.
    pub fn along(&self, share: f64) -> [f64; 2] {
        let half = self.bend.clamp(-MAX_BEND, MAX_BEND) / 2.0;
        let scale = if half.abs() < 1e-6 { share } else { libm::sin(share * half) / libm::sin(half) };
        rotate(self.chord, (share - 1.0) * half).map(|part| scale * part)
    }

    /// The same arc as `parts` movements of uneven length, which share its time.
    pub fn split(self, parts: u32, dice: &mut Dice) -> impl Iterator<Item = Self> {
        let mut from = 0.0;
        (1..=parts).map(move |part| {
            let to = (f64::from(part) + if part < parts { dice.between(-0.3, 0.3) } else { 0.0 })
                / f64::from(parts);
            let (start, end, share) = (self.along(from), self.along(to), to - from);
            from = to;
            Self {
                chord: [end[0] - start[0], end[1] - start[1]],
                bend: share * self.bend.clamp(-MAX_BEND, MAX_BEND),
                beat_s: self.beat_s / f64::from(parts),
                ..self
            }
        })
    }
}

fn rotate([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(angle);
    [x * cos - y * sin, x * sin + y * cos]
}

/// Widens, slants and then tilts the whole signature.
pub fn lean(plan: &mut Plan, width: f64, slant: f64, tilt: f64) {
    for movement in plan {
        let [x, y] = movement.chord;
        movement.chord = rotate([width * x + slant * y, y], tilt);
    }
}

/// Builds the shape of a plan from targets on the page.
#[derive(Default)]
pub struct Sketch {
    pub plan: Plan,
    at: Option<[f64; 2]>,
}

impl Sketch {
    /// The first target only places the pen.
    pub fn go(&mut self, to: [f64; 2], bend: f64, in_air: bool) {
        if let Some(from) = self.at.replace(to) {
            let chord = [to[0] - from[0], to[1] - from[1]];
            self.plan.push(Movement { chord, bend, in_air, ..Movement::default() });
        }
    }
}
