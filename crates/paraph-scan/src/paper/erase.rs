//! Rubs rules out, and mends the strokes that crossed them.

use super::rules::Rule;
use crate::Plane;

/// A stroke is mended along the best of these slants, in pixels along the rule for each one across it.
const SLANTS: [f32; 9] = [0.0, -0.5, 0.5, -1.0, 1.0, -1.7, 1.7, -2.8, 2.8];

/// The rule's place in a row is the mean of the hits this far to either side.
const STEADIED_OVER: usize = 12;

/// Ink that is this much darker than the rule was written over it.
const OVERWRITTEN: f32 = 1.35;

pub(super) fn rules(ink: &mut Plane<u8>, rules: &[Rule]) {
    for rule in rules {
        for (pixel, value) in mended(ink, rule) {
            ink[pixel] = value;
        }
    }
}

/// What each pixel of a rule would be without it.
fn mended(ink: &Plane<u8>, rule: &Rule) -> Vec<([usize; 2], u8)> {
    let pixel = |row: isize, place: isize| if rule.is_level { [row, place] } else { [place, row] };
    let at = |row: isize, place: isize| {
        let [x, y] = pixel(row, place);
        ink.get(x, y)
    };
    let (half, mut changes) = (rule.thickness / 2.0 + 0.6, Vec::new());
    // Its ends are rounded, or lost in a corner.
    let overrun = rule.thickness as isize + 2;
    for row in rule.ends[0] as isize - overrun..=rule.ends[1] as isize + overrun {
        let next = rule.hits.partition_point(|hit| (hit.row as isize) < row);
        let near =
            &rule.hits[next.saturating_sub(STEADIED_OVER)..(next + STEADIED_OVER).min(rule.hits.len())];
        let stray =
            near.iter().map(|hit| hit.centre - rule.line.at(hit.row as f32)).sum::<f32>() / near.len() as f32;
        let centre = rule.line.at(row as f32) + stray;
        let own = near.iter().map(|hit| at(hit.row as isize, hit.centre.round() as isize)).max().unwrap_or(0);

        let (before, after) = ((centre - half).ceil() as isize - 1, (centre + half).floor() as isize + 1);
        for place in before + 1..after {
            let (found, [x, y]) = (at(row, place), pixel(row, place));
            if found == 0 {
                continue;
            }
            let bridge = |slant: &f32| {
                let end = |side: isize| at(row + (slant * (side - place) as f32).round() as isize, side);
                end(before).min(end(after))
            };
            let over = if f32::from(found) > OVERWRITTEN * f32::from(own) { found - own / 2 } else { 0 };
            changes
                .push(([x as usize, y as usize], SLANTS.iter().map(bridge).fold(over, u8::max).min(found)));
        }
    }
    changes
}
