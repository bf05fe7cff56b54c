//! The band, as the kernel sees it.

use fearless_simd::prelude::*;

use super::layout::{Layout, row_at};
use super::{DEPTH, Vector};

/// The steps at which each row of a strip enters and leaves the band.
pub(super) struct Limits<V> {
    start: [V; DEPTH],
    end: [V; DEPTH],
}

impl<V> Limits<V> {
    pub fn new<S: Simd>(simd: S, layout: &Layout, top: usize) -> Self
    where
        V: Vector<S>,
    {
        let mut limits = Self { start: [V::splat(simd, 0.0); DEPTH], end: [V::splat(simd, 0.0); DEPTH] };
        for k in 0..DEPTH {
            for lane in 0..V::LEN {
                let steps = layout.steps(top, row_at(V::LEN, k, lane));
                limits.start[k][lane] = steps.start as f32;
                limits.end[k][lane] = steps.end as f32;
            }
        }
        limits
    }

    /// Makes the cells outside the band cost infinity, in a block of costs that starts at `first_step`.
    pub fn cut<S: Simd>(&self, simd: S, first_step: usize, block: &mut [[V; DEPTH]])
    where
        V: Vector<S>,
    {
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut step = V::splat(simd, first_step as f32);
                for costs in block {
                    for (k, cost) in costs.iter_mut().enumerate() {
                        let inside = step.simd_ge(self.start[k]) & step.simd_lt(self.end[k]);
                        *cost = inside.select(*cost, V::splat(simd, f32::INFINITY));
                    }
                    step += 1.0;
                }
            },
        );
    }
}
