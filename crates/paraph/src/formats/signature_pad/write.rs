//! Writes what `fromData()` takes in version 5.

use serde::Serialize;

use crate::formats::json;
use crate::numbers::{Extent, power_of_two_below};
use crate::{Pen, Result};

/// The size of a `<canvas>` that states none.
const CANVAS: [f64; 2] = [300.0, 150.0];
const MARGIN: f64 = 5.0;
/// Ink that reaches further, or is smaller, is hardly in CSS pixels.
const FURTHEST_PIXEL: f64 = 2000.0;
const SMALLEST_PIXELS: f64 = 16.0;
/// What browsers report for a device without pressure.
const NO_PRESSURE: f64 = 0.5;

/// With the library's default pen.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stroke {
    pen_color: &'static str,
    dot_size: f64,
    min_width: f64,
    max_width: f64,
    velocity_filter_weight: f64,
    composite_operation: &'static str,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    time: f64,
    x: f64,
    y: f64,
    pressure: f64,
}

pub(in crate::formats) fn write(pen: &Pen) -> Result<Vec<u8>> {
    let place = placing(pen);
    let full_pressure = pen.pressure().map_or(1.0, |pressure| Extent::of(pressure).high.max(1.0));
    let point = |point: usize| {
        let [x, y] = place(pen.x()[point], pen.y()[point]);
        let pressure =
            pen.pressure().map_or(NO_PRESSURE, |pressure| pressure[point].max(0.0) / full_pressure);
        // The library needs a time. One that stands still reads back as none.
        Point { time: pen.t().map_or(0.0, |t| t[point]), x, y, pressure }
    };
    let strokes = pen.strokes().iter().map(|stroke| Stroke {
        pen_color: "black",
        dot_size: 0.0,
        min_width: 0.5,
        max_width: 2.5,
        velocity_filter_weight: 0.7,
        composite_operation: "source-over",
        points: stroke.clone().map(point).collect(),
    });
    json::to_line(&strokes.collect::<Vec<_>>())
}

/// Leaves pixels where they are, and brings a tablet's coordinates on to the canvas.
fn placing(pen: &Pen) -> impl Fn(f64, f64) -> [f64; 2] {
    let (across, down) = (Extent::of(pen.x()), Extent::of(pen.y()));
    let is_on_screen = |extent: Extent| extent.low >= -SMALLEST_PIXELS && extent.high <= FURTHEST_PIXEL;
    let is_pixels =
        is_on_screen(across) && is_on_screen(down) && across.span().max(down.span()) >= SMALLEST_PIXELS;
    let [width, height] = CANVAS.map(|side| side - 2.0 * MARGIN);
    let scale = power_of_two_below((width / across.span()).min(height / down.span()));
    move |x, y| {
        if is_pixels { [x, y] } else { [x - across.low, y - down.low].map(|value| value * scale + MARGIN) }
    }
}
