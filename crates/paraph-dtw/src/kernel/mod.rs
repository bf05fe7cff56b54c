//! The warping kernel, generic over the vector type.
//!
//! The table is filled in *strips* of rows, each swept left to right along its anti-diagonals, one a *step*.
//! [`DEPTH`] vectors hold an anti-diagonal, and `DEPTH` steps make a *tile*, the unit of every inner loop.
//! The arithmetic is inlined into [`Simd::vectorize`], which grants the level's instructions.

mod costs;
mod layout;
mod limits;
mod moves;
#[cfg(test)]
mod naive;
mod recurrence;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, SimdFloat};

use crate::{Alignment, Dtw, Error, Series, Steps};
use layout::Layout;
use moves::Moves;
use recurrence::{Plain, SlopeConstrained};
use sweep::sweep;

/// Vectors on an anti-diagonal. Four hide the latency of a minimum and a sum, and fit 16 registers.
const DEPTH: usize = 4;

/// A vector of `f32`, of any width.
pub(crate) trait Vector<S: Simd>: SimdFloat<S, Element = f32> {}
impl<S: Simd, V: SimdFloat<S, Element = f32>> Vector<S> for V {}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Want {
    /// The alignment's path is left empty.
    Distance,
    Path,
}

type Outcome = Result<Option<Alignment>, Error>;

/// The instruction set in use: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon` or `scalar`.
pub fn simd_level() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "sse4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "sse2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        _ => "scalar",
    }
}

/// Warps on vectors as wide as the level's registers.
pub(crate) fn warp_natively<S: Simd>(simd: S, dtw: Dtw, a: &Series, b: &Series, want: Want) -> Outcome {
    warp::<S, S::f32s>(simd, dtw, a, b, want)
}

fn warp<S: Simd, V: Vector<S>>(simd: S, dtw: Dtw, a: &Series, b: &Series, want: Want) -> Outcome {
    if a.channel_count() != b.channel_count() {
        return Err(Error::ChannelMismatch { a: a.channel_count(), b: b.channel_count() });
    }
    // The longer series takes the rows, since memory grows with the columns. Ordering equal lengths too
    // makes rounding and ties the same whichever way round a pair is given.
    let swapped = a.precedes(b);
    let (rows, columns) = if swapped { (b, a) } else { (a, b) };
    let layout = Layout::new(V::LEN, rows.len(), columns.len(), dtw.radius);
    let mut moves = match want {
        Want::Distance => None,
        Want::Path => Some(Moves::new(&layout).ok_or(Error::AlignmentTooLarge { a: a.len(), b: b.len() })?),
    };
    let words = moves.as_mut().map(Moves::words_mut);
    let distance = match dtw.steps {
        Steps::Plain => sweep::<S, V, Plain<V>>(simd, &layout, rows, columns, words),
        Steps::SlopeConstrained => sweep::<S, V, SlopeConstrained<V>>(simd, &layout, rows, columns, words),
    };
    if distance.is_infinite() {
        return Ok(None);
    }
    let mut path = moves.map(|moves| moves.path(&layout, dtw.steps)).unwrap_or_default();
    if swapped {
        path.iter_mut().for_each(|cell| *cell = (cell.1, cell.0));
    }
    Ok(Some(Alignment { distance, path }))
}
