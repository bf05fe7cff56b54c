//! Leaves out the taps that a palm, or a finger finding the pad, makes before and after a signature.

use std::borrow::Cow;
use std::ops::Range;

use crate::numbers::Extent;
use crate::{Pen, Result, Trace};

/// As a share of the signature's size: a stroke smaller than this is a dot.
const DOT: f64 = 0.02;
/// A signer's own dots sit over letters or right after them, well within this share of the size.
const FAR: f64 = 0.25;
/// And they follow the writing sooner than this.
const LATE_MS: f64 = 1500.0;

/// Of x, then of y.
type Bounds = [Extent; 2];

pub(crate) fn without_stray_taps(pen: &Pen) -> Result<Cow<'_, Pen>> {
    let strokes = pen.strokes();
    let bounds: Vec<Bounds> = strokes.iter().map(|stroke| bounds_of(pen, stroke.clone())).collect();
    let largest = bounds.iter().map(size).fold(0.0, f64::max);
    let is_line = |bounds: &Bounds| size(bounds) > DOT * largest;
    let Some((first, last)) = bounds.iter().position(is_line).zip(bounds.iter().rposition(is_line)) else {
        return Ok(Cow::Borrowed(pen));
    };
    let writing = strokes[first].start..strokes[last].end;
    if writing.len() == pen.x().len() {
        return Ok(Cow::Borrowed(pen));
    }

    let around = bounds_of(pen, writing.clone());
    let is_stray = |(stroke, own): (&Range<usize>, &Bounds)| {
        let apart = |axis: usize| (around[axis].low - own[axis].high).max(own[axis].low - around[axis].high);
        let wait =
            |t: &[f64]| (t[writing.start] - t[stroke.end - 1]).max(t[stroke.start] - t[writing.end - 1]);
        apart(0).max(apart(1)) > FAR * size(&around) || pen.t().is_some_and(|t| wait(t) > LATE_MS)
    };
    let kept = strokes.iter().zip(&bounds).flat_map(|one| std::iter::repeat_n(!is_stray(one), one.0.len()));
    let down: Vec<bool> = kept.collect();
    if !down.contains(&false) {
        return Ok(Cow::Borrowed(pen));
    }
    Pen::new(Trace { down: Some(down), ..pen.to_trace() }).map(Cow::Owned)
}

fn bounds_of(pen: &Pen, points: Range<usize>) -> Bounds {
    [pen.x(), pen.y()].map(|values| Extent::of(&values[points.clone()]))
}

fn size([x, y]: &Bounds) -> f64 {
    x.span().max(y.span())
}
