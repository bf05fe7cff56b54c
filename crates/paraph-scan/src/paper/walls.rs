//! The rules that keep one signature from the next: the sides of boxes, and separate signing lines.

use super::rules::Rule;
use crate::Bounds;

pub(super) struct Walls<'a> {
    rules: Vec<&'a Rule>,
    /// How far below a piece of writing its signing line may be.
    drop: f32,
}

impl<'a> Walls<'a> {
    /// Rules that follow each other more closely than the `largest` piece of writing is high or wide are the paper's
    /// ruling, which writing runs over.
    pub fn of(rules: &'a [Rule], largest: Bounds) -> Self {
        let is_ruling = |rule: &Rule| {
            let reach =
                if rule.is_level { largest.height() } else { largest.height().max(largest.width()) } as f32;
            let middle = rule.ends[0].midpoint(rule.ends[1]);
            let parallels =
                rules.iter().filter(|other| other.is_level == rule.is_level && other.spans(middle));
            let gaps = parallels.map(|other| other.line.at(middle) - rule.line.at(middle));
            [-1.0, 1.0]
                .iter()
                .all(|side| gaps.clone().any(|gap| (2.0 * rule.thickness..reach).contains(&(side * gap))))
        };
        Self {
            rules: rules.iter().filter(|rule| !is_ruling(rule)).collect(),
            drop: 1.5 * largest.height() as f32,
        }
    }

    pub fn part_rows(&self, a: Bounds, b: Bounds) -> bool {
        self.rules.iter().any(|rule| rule.is_level && rule.parts([a.centre(), b.centre()]))
    }

    pub fn part_columns(&self, a: Bounds, b: Bounds) -> bool {
        self.rules.iter().any(|rule| !rule.is_level && rule.parts([a.centre(), b.centre()]))
            || (self.has_own_line(a, b) && self.has_own_line(b, a))
    }

    /// Whether `own` stands on a line that does not reach `other`.
    fn has_own_line(&self, own: Bounds, other: Bounds) -> bool {
        let [x, y] = own.centre();
        let is_under = |rule: &Rule| (-0.5 * own.height() as f32..self.drop).contains(&(rule.line.at(x) - y));
        self.rules
            .iter()
            .any(|rule| rule.is_level && rule.spans(x) && is_under(rule) && !rule.spans(other.centre()[0]))
    }
}
