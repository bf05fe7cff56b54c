//! Names in running letters. Shares and sizes are set by eye, for variety.

use super::dice::Dice;
use super::glyphs::{CAPITALS, SMALL};
use super::plan::{self, Plan, Sketch};

/// The shape of a name: a few words with large initials, and perhaps a flourish.
pub fn name(dice: &mut Dice) -> Plan {
    let mut line = Line {
        sketch: Sketch::default(),
        right: 0.0,
        lifting: dice.pick(&[0.0, 0.1, 0.35, 0.7]),
        scrawl: dice.between(0.06, 0.22),
        roundness: dice.between(0.7, 1.3),
    };
    let words = dice.pick(&[1, 1, 2, 2, 2, 3]);
    for word in 1..=words {
        line.initial(dice);
        let letters = if word == words { dice.count(3, 7) - (words - 1) } else { dice.count(0, 3) };
        line.letters(letters, dice);
        line.right += dice.between(0.0, 1.0);
    }
    line.flourish(dice);
    let mut plan = line.sketch.plan;
    plan::lean(&mut plan, 0.85 * dice.factor(0.25), 0.25 + dice.offset(0.25), 0.06 + dice.offset(0.09));
    plan
}

struct Line {
    sketch: Sketch,
    /// Where the next letter starts.
    right: f64,
    /// The chance of a lift before a small letter.
    lifting: f64,
    /// How far this writer's targets lie from the copybook's.
    scrawl: f64,
    roundness: f64,
}

impl Line {
    fn initial(&mut self, dice: &mut Dice) {
        let height = dice.between(2.0, 4.0);
        let size = [height * dice.factor(0.2), height];
        let left = self.right;
        for stroke in dice.pick(&CAPITALS) {
            self.stroke(stroke, left, size, dice.chance(0.85), dice);
        }
    }

    fn letters(&mut self, count: u32, dice: &mut Dice) {
        // Many signatures dwindle towards the end of a word.
        let (mut height, dwindling) = (1.1, dice.between(0.85, 1.02));
        for letter in 0..count {
            let is_lifted = dice.chance(self.lifting + if letter == 0 { 0.4 } else { 0.0 });
            let size = [dice.factor(0.2), height * dice.factor(0.2)];
            self.stroke(dice.pick(&SMALL), self.right + 0.3, size, is_lifted, dice);
            height *= dwindling;
        }
    }

    fn stroke(&mut self, targets: &[[f64; 3]], left: f64, size: [f64; 2], is_lifted: bool, dice: &mut Dice) {
        let scrawl = self.scrawl * size[1].sqrt();
        for (index, [x, y, bend]) in targets.iter().enumerate() {
            let to = [left + x * size[0] + dice.offset(scrawl), y * size[1] + dice.offset(scrawl)];
            self.sketch.go(to, bend * self.roundness + dice.offset(0.25), is_lifted && index == 0);
            self.right = self.right.max(to[0]);
        }
    }

    fn flourish(&mut self, dice: &mut Dice) {
        let (sketch, right) = (&mut self.sketch, self.right);
        let (left, under) = (right * dice.between(-0.1, 0.5), dice.between(-1.6, -0.6));
        match dice.count(0, 9) {
            // A tail.
            0..=2 => {
                sketch.go([right + dice.between(1.0, 4.0), dice.between(-0.5, 1.5)], dice.offset(0.7), false)
            }
            // A sweep back under the name, and out again.
            3 | 4 => {
                sketch.go([right + 0.5, dice.between(0.0, 1.5)], 0.8, false);
                sketch.go([left, under], dice.between(-0.9, 0.3), false);
                sketch.go(
                    [right * dice.between(0.7, 1.2), under + dice.offset(0.4)],
                    dice.offset(0.25),
                    false,
                );
            }
            // An underline.
            5 => {
                sketch.go([left, under], 0.0, true);
                sketch.go([right, under + dice.offset(0.4)], dice.offset(0.2), false);
            }
            // A dot or a bar above.
            6 | 7 => {
                let (x, y) = (right * dice.between(0.5, 0.9), dice.between(1.6, 2.4));
                sketch.go([x, y], 0.0, true);
                sketch.go([x + dice.pick(&[0.3, 2.0]), y + dice.offset(0.2)], dice.offset(0.4), false);
            }
            _ => sketch.go([right + 0.3, 0.5], 1.0, false),
        }
    }
}
