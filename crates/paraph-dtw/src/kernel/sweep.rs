//! Fills the table, strip by strip.

use fearless_simd::Simd;

use super::costs::Costs;
use super::layout::{Layout, place_of};
use super::limits::Limits;
use super::recurrence::{Handover, Recurrence, UNREACHABLE};
use super::strip::{Block, Strip};
use super::{DEPTH, Vector};
use crate::Series;

/// Rows between calls of [`rebase`]; a multiple of every strip height. 256 sums lose at most 1.5e-5.
const REBASE_ROWS: usize = 256;

/// Returns the last cell's total, and fills `words`, if given, with the moves.
pub(super) fn sweep<S: Simd, V: Vector<S>, R: Recurrence<S, V>>(
    simd: S,
    layout: &Layout,
    rows: &Series,
    columns: &Series,
    mut words: Option<&mut [u32]>,
) -> f32 {
    let mut costs = Costs::<V>::new(simd, layout, rows, columns);
    // A strip's last row trails its first by `lag` steps, so what a step writes is read `lag` steps earlier.
    let lag = layout.height() - 1;
    let mut above = vec![UNREACHABLE; lag + layout.tile_count() * DEPTH];
    let mut below = above.clone();
    above[lag + layout.lead - 1..][..2].copy_from_slice(&R::ORIGIN);
    let unreachable = [V::splat(simd, f32::INFINITY); DEPTH];
    let mut block: Block<V> = [unreachable; _];
    let mut base = 0.0;
    let mut state = R::unreachable(simd);
    for top in layout.strips() {
        let (tiles, uncut) = (layout.tiles(top), layout.uncut_tiles(top));
        if top % REBASE_ROWS == 0 && top > 0 {
            base += f64::from(rebase(simd, &mut above[lag..][tiles.start * DEPTH..tiles.end * DEPTH]));
        }
        costs.load_strip(simd, top);
        // No tile came before to compute the first one's early costs, but they all lie left of the band.
        block[..DEPTH].fill(unreachable);
        let mut strip = Strip {
            state: R::unreachable(simd),
            above: above[lag..].as_chunks().0,
            below: below.as_chunks_mut().0,
            words,
        };
        if uncut == tiles {
            strip.run(simd, &costs, &mut block, tiles, None);
        } else {
            let limits = Limits::new(simd, layout, top);
            strip.run(simd, &costs, &mut block, tiles.start..uncut.start, Some(&limits));
            strip.run(simd, &costs, &mut block, uncut.clone(), None);
            strip.run(simd, &costs, &mut block, uncut.end..tiles.end, Some(&limits));
        }
        (state, words) = (strip.state, strip.words);
        std::mem::swap(&mut above, &mut below);
    }
    let (vector, lane) = place_of(V::LEN, (layout.rows - 1) % layout.height());
    ((base + f64::from(state.totals()[vector][lane])) / f64::from(costs.scale)) as f32
}

/// Subtracts a row's least total from all of it, and returns that.
///
/// Adding the same cost to a large `f32` total rounds the same way each time, so over thousands of cells the
/// error would pass 1e-4. Every path crosses this row, so the best one stays the best.
fn rebase<S: Simd>(simd: S, row: &mut [Handover]) -> f32 {
    let totals = row.as_flattened_mut();
    simd.vectorize(
        #[inline(always)]
        || {
            // Totals are never negative, so their bits sort as they do, and that minimum vectorises.
            let least = f32::from_bits(
                totals.iter().fold(f32::MAX.to_bits(), |least, total| least.min(total.to_bits())),
            );
            totals.iter_mut().for_each(|total| *total -= least);
            least
        },
    )
}
