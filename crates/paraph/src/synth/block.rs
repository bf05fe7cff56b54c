//! Names in square characters, like Chinese or Japanese ones. Shares and sizes are set by eye, for variety.

use super::dice::Dice;
use super::glyphs::RADICALS;
use super::plan::{self, Plan, Sketch};

/// A character's side, in heights of a small letter.
const SIDE: f64 = 3.5;

/// Ways to divide a character among its parts: left, bottom, width and height of each.
const LAYOUTS: [&[[f64; 4]]; 4] = [
    &[[0.0, 0.0, 0.4, 1.0], [0.45, 0.0, 0.55, 1.0]],
    &[[0.0, 0.2, 0.4, 0.65], [0.45, -0.1, 0.55, 1.15]],
    &[[0.1, 0.55, 0.8, 0.5], [0.0, -0.1, 1.0, 0.6]],
    &[[0.0, 0.0, 0.35, 1.0], [0.45, 0.55, 0.55, 0.5], [0.4, -0.05, 0.6, 0.55]],
];

/// The shape of a name of two or three characters.
pub fn name(dice: &mut Dice) -> Plan {
    let mut sketch = Sketch::default();
    // From a running hand, which drags the pen between strokes, to a printed one.
    let lifting = dice.between(0.25, 1.0);
    let mut origin = 0.0;
    for _ in 0..dice.count(2, 3) {
        let side = SIDE * dice.factor(0.15);
        let mut is_first_stroke = true;
        for [left, bottom, width, height] in dice.pick(&LAYOUTS) {
            for stroke in dice.pick(&RADICALS) {
                let is_lifted = std::mem::take(&mut is_first_stroke) || dice.chance(lifting);
                for (index, [x, y, bend]) in stroke.iter().enumerate() {
                    let x = left + width * (x + dice.offset(0.08));
                    let y = bottom + height * (y + dice.offset(0.08));
                    sketch.go(
                        [origin + side * x, side * y],
                        bend + dice.offset(0.35),
                        is_lifted && index == 0,
                    );
                }
            }
        }
        origin += side * dice.between(0.9, 1.25);
    }
    let mut plan = sketch.plan;
    plan::lean(&mut plan, dice.factor(0.15), 0.12 + dice.offset(0.12), 0.04 + dice.offset(0.06));
    plan
}
