//! Lets each part of a signature be judged by whichever reference fits it best.

use crate::numbers::pairs;

/// Each part's least cost among `sides`, passing over the `rank` very least.
pub(crate) fn least_costs<'a>(sides: impl Iterator<Item = &'a Vec<f32>>, rank: usize) -> Vec<f32> {
    let mut least: Vec<Vec<f32>> = Vec::with_capacity(rank + 2);
    for side in sides {
        let mut rest = side.clone();
        for kept in &mut least {
            kept.iter_mut()
                .zip(&mut rest)
                .for_each(|(kept, rest)| (*kept, *rest) = (kept.min(*rest), kept.max(*rest)));
        }
        least.push(rest);
        least.truncate(rank + 1);
    }
    least.pop().unwrap_or_default()
}

/// The costs of the parts of reference `own` against each other one. `mutual` has both sides of every two of so
/// many `references`, in the order of [`pairs`].
pub(crate) fn sides_of<'a>(
    own: usize,
    references: usize,
    mutual: impl Iterator<Item = &'a [Vec<f32>; 2]>,
) -> impl Iterator<Item = &'a Vec<f32>> {
    let side = move |((first, second), sides): (_, &'a [Vec<f32>; 2])| {
        Some(&sides[[first, second].iter().position(|&index| index == own)?])
    };
    pairs(references).zip(mutual).filter_map(side)
}
