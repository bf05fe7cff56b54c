//! The step patterns, each as a move from one anti-diagonal to the next.

use fearless_simd::Simd;

use super::{DEPTH, Vector};

/// What a cell hands to the row below it. Only [`SlopeConstrained`] uses the second value.
pub(super) type Handover = [f32; 2];

/// How a cell was reached: whether the left beat the diagonal, and whether above beat both.
pub(super) type Choice<M> = [M; 2];

pub(super) trait Recurrence<S: Simd, V: Vector<S>>: Copy {
    /// Columns −1 and 0 of row −1, set so that the first cell's total is its own cost.
    const ORIGIN: [Handover; 2];

    fn unreachable(simd: S) -> Self;

    /// Takes one step, given the cell above the strip's first row.
    fn advance(&mut self, costs: [V; DEPTH], top: &Handover) -> [Choice<V::Mask>; DEPTH];

    /// Writes the cell in the strip's last row.
    fn hand_over(&self, bottom: &mut Handover);

    fn totals(&self) -> [V; DEPTH];
}

pub(super) const UNREACHABLE: Handover = [f32::INFINITY; 2];

/// Gives each row the value of the row above.
#[inline(always)]
fn from_above<S: Simd, V: Vector<S>>([first, second, third, last]: [V; DEPTH], top: f32) -> [V; DEPTH] {
    [last.slide::<1>(top), first, second, third]
}

/// The least of three. `above` comes last because it may be waiting for the shift across lanes.
#[inline(always)]
fn choose<S: Simd, V: Vector<S>>(diagonal: V, left: V, above: V) -> (V, Choice<V::Mask>) {
    let earlier = left.min(diagonal);
    (above.min(earlier), [left.simd_lt(diagonal), above.simd_lt(earlier)])
}

/// `total(i, j) = cost(i, j) + min(total(i−1, j−1), total(i−1, j), total(i, j−1))`
#[derive(Clone, Copy)]
pub(super) struct Plain<V> {
    total: [V; DEPTH],
    diagonal: [V; DEPTH],
}

impl<S: Simd, V: Vector<S>> Recurrence<S, V> for Plain<V> {
    const ORIGIN: [Handover; 2] = [[0.0, f32::INFINITY], UNREACHABLE];

    #[inline(always)]
    fn unreachable(simd: S) -> Self {
        let infinite = [V::splat(simd, f32::INFINITY); DEPTH];
        Self { total: infinite, diagonal: infinite }
    }

    #[inline(always)]
    fn advance(&mut self, costs: [V; DEPTH], top: &Handover) -> [Choice<V::Mask>; DEPTH] {
        let above = from_above(self.total, top[0]);
        let mut choices = [[costs[0].is_nan(); 2]; DEPTH];
        for k in 0..DEPTH {
            let best;
            (best, choices[k]) = choose(self.diagonal[k], self.total[k], above[k]);
            self.total[k] = best + costs[k];
        }
        self.diagonal = above;
        choices
    }

    #[inline(always)]
    fn hand_over(&self, bottom: &mut Handover) {
        bottom[0] = self.total[DEPTH - 1][0];
    }

    #[inline(always)]
    fn totals(&self) -> [V; DEPTH] {
        self.total
    }
}

/// Sakoe and Chiba's P = 1, factored so that it looks back one row only:
///
/// ```text
/// entered(i, j) = total(i−1, j−1) + 2·cost(i, j)
/// total(i, j)   = min(entered(i, j), cost(i, j) + min(entered(i−1, j), entered(i, j−1)))
/// ```
#[derive(Clone, Copy)]
pub(super) struct SlopeConstrained<V> {
    total: [V; DEPTH],
    diagonal: [V; DEPTH],
    entered: [V; DEPTH],
}

impl<S: Simd, V: Vector<S>> Recurrence<S, V> for SlopeConstrained<V> {
    const ORIGIN: [Handover; 2] = [UNREACHABLE, [f32::INFINITY, 0.0]];

    #[inline(always)]
    fn unreachable(simd: S) -> Self {
        let infinite = [V::splat(simd, f32::INFINITY); DEPTH];
        Self { total: infinite, diagonal: infinite, entered: infinite }
    }

    #[inline(always)]
    fn advance(&mut self, costs: [V; DEPTH], top: &Handover) -> [Choice<V::Mask>; DEPTH] {
        let next_diagonal = from_above(self.total, top[0]);
        let above = from_above(self.entered, top[1]);
        let mut choices = [[costs[0].is_nan(); 2]; DEPTH];
        for k in 0..DEPTH {
            let left = self.entered[k];
            self.entered[k] = costs[k].mul_add(2.0, self.diagonal[k]);
            (self.total[k], choices[k]) = choose(self.entered[k], left + costs[k], above[k] + costs[k]);
        }
        self.diagonal = next_diagonal;
        choices
    }

    #[inline(always)]
    fn hand_over(&self, bottom: &mut Handover) {
        *bottom = [self.total[DEPTH - 1][0], self.entered[DEPTH - 1][0]];
    }

    #[inline(always)]
    fn totals(&self) -> [V; DEPTH] {
        self.total
    }
}
