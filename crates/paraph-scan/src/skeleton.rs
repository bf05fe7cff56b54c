//! Thins strokes to one pixel, by Zhang and Suen's two alternating passes.

use crate::Plane;

/// Clockwise from above.
const AROUND: [[isize; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// The pixels that are left of `ink`.
pub(crate) fn thinned(mut ink: Plane<bool>) -> Vec<[usize; 2]> {
    let places = (0..ink.height).flat_map(|y| (0..ink.width).map(move |x| [x, y]));
    let mut left: Vec<_> = places.filter(|&pixel| ink[pixel]).collect();
    loop {
        let count = left.len();
        for first_side in [2, 6] {
            let peeled: Vec<_> = left.extract_if(.., |pixel| is_peeled(&ink, *pixel, first_side)).collect();
            peeled.into_iter().for_each(|pixel| ink[pixel] = false);
        }
        if left.len() == count {
            return left;
        }
    }
}

/// Whether a pixel is on the edge that this pass takes, and no line ends or breaks without it.
fn is_peeled(ink: &Plane<bool>, [x, y]: [usize; 2], first_side: usize) -> bool {
    let around = AROUND.map(|[dx, dy]| ink.get(x as isize + dx, y as isize + dy));
    let at = |turn: usize| around[(first_side + turn) % 8];
    let neighbours = around.iter().filter(|&&is_ink| is_ink).count();
    let pieces = (0..8).filter(|&turn| !at(turn) && at(turn + 1)).count();
    (2..=6).contains(&neighbours) && pieces == 1 && !(at(0) && at(2) && (at(4) || at(6)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_becomes_its_middle_line_and_a_frame_stays_closed() {
        let bar = thinned(Plane::<bool>::blank(30, 5).map(|_| true));
        assert!(bar.len() >= 24 && bar.iter().all(|pixel| pixel[1] == 2), "{bar:?}");

        let is_frame = |pixel: usize| !((5..15).contains(&(pixel % 20)) && (5..15).contains(&(pixel / 20)));
        let ring = thinned(Plane::new(20, 20, (0..400).map(is_frame).collect()).unwrap());
        let touches = |a: &[usize; 2], b: &[usize; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) == 1;
        assert!((50..70).contains(&ring.len()));
        assert!(ring.iter().all(|a| ring.iter().filter(|b| touches(a, b)).count() >= 2));
    }
}
