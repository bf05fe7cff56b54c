//! Leaves out what a pad records as ink, but is no part of the signature.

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

/// Pressure lags a landing by a point or two. This many without it were written in the air.
const APPROACH: usize = 5;

/// Of x, then of y.
type Bounds = [Extent; 2];

pub(crate) fn without_strays(pen: &Pen) -> Result<Cow<'_, Pen>> {
    match without_approaches(pen)? {
        Some(landed) => Ok(Cow::Owned(without_taps(&landed)?.unwrap_or(landed))),
        None => Ok(without_taps(pen)?.map_or(Cow::Borrowed(pen), Cow::Owned)),
    }
}

/// Some loggers count the pen's way to and from the surface as part of a stroke, at no pressure.
fn without_approaches(pen: &Pen) -> Result<Option<Pen>> {
    let Some(pressure) = pen.pressure() else { return Ok(None) };
    let mut down = vec![true; pressure.len()];
    for stroke in pen.strokes() {
        let is_pressed = |point: &usize| pressure[*point] > 0.0;
        let pressed = stroke.clone().find(is_pressed).zip(stroke.clone().rfind(is_pressed));
        // A screen that reports 0 for a light touch does so within strokes too, or for whole ones.
        let Some((first, last)) =
            pressed.filter(|&(first, last)| (first..last).all(|point| is_pressed(&point)))
        else {
            return Ok(None);
        };
        for approach in
            [stroke.start..first, last + 1..stroke.end].into_iter().filter(|run| run.len() >= APPROACH)
        {
            down[approach].fill(false);
        }
    }
    only(pen, down)
}

/// A palm, or a finger finding the pad, taps it before and after a signature.
fn without_taps(pen: &Pen) -> Result<Option<Pen>> {
    let strokes = pen.strokes();
    let bounds: Vec<Bounds> = strokes.iter().map(|stroke| bounds_of(pen, stroke.clone())).collect();
    let largest = bounds.iter().map(size).fold(0.0, f64::max);
    let is_line = |bounds: &Bounds| size(bounds) > DOT * largest;
    let Some((first, last)) = bounds.iter().position(is_line).zip(bounds.iter().rposition(is_line)) else {
        return Ok(None);
    };
    let writing = strokes[first].start..strokes[last].end;
    if writing.len() == pen.x().len() {
        return Ok(None);
    }

    let around = bounds_of(pen, writing.clone());
    let is_stray = |(stroke, own): (&Range<usize>, &Bounds)| {
        let apart = |axis: usize| (around[axis].low - own[axis].high).max(own[axis].low - around[axis].high);
        let wait =
            |t: &[f64]| (t[writing.start] - t[stroke.end - 1]).max(t[stroke.start] - t[writing.end - 1]);
        apart(0).max(apart(1)) > FAR * size(&around) || pen.t().is_some_and(|t| wait(t) > LATE_MS)
    };
    let kept = strokes.iter().zip(&bounds).flat_map(|one| std::iter::repeat_n(!is_stray(one), one.0.len()));
    only(pen, kept.collect())
}

/// `None` if that is all of it.
fn only(pen: &Pen, down: Vec<bool>) -> Result<Option<Pen>> {
    down.contains(&false).then(|| Pen::new(Trace { down: Some(down), ..pen.to_trace() })).transpose()
}

fn bounds_of(pen: &Pen, points: Range<usize>) -> Bounds {
    [pen.x(), pen.y()].map(|values| Extent::of(&values[points.clone()]))
}

fn size([x, y]: &Bounds) -> f64 {
    x.span().max(y.span())
}
