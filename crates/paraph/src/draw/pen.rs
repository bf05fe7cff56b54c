//! Ink in its own proportions, wider where the pen pressed harder.

use super::{Colour, Drawing, Line, MARGIN, MAX_SIZE, fitting};
use crate::numbers::Extent;
use crate::{Pen, Result, Scan};

const INK: Colour = [0x14, 0x1B, 0x34];
const PLAIN_WIDTH: f32 = 2.5;
const THINNEST: f32 = 1.0;
const THICKEST: f32 = 4.0;
/// Steps of width between the two: too fine to see, yet neighbours mostly share a line.
const WIDTH_STEPS: f32 = 12.0;
/// A dot as wide as a line would pass for dust.
const DOT_WIDTH: f32 = 5.0;

pub(super) fn draw(pen: &Pen) -> Drawing {
    let greatest = pen.pressure().map_or(0.0, |pressure| Extent::of(pressure).high);
    let width = |point: usize| {
        pen.pressure().filter(|_| greatest > 0.0).map_or(PLAIN_WIDTH, |pressure| {
            let share = (pressure[point].max(0.0) / greatest) as f32;
            THINNEST + (THICKEST - THINNEST) * (share * WIDTH_STEPS).round() / WIDTH_STEPS
        })
    };
    draw_styled(pen, |point| (width(point), INK))
}

/// What a scan of it would hold.
pub(crate) fn ink(pen: &Pen) -> Result<Scan> {
    let picture = draw(pen).paint()?;
    let ink = picture.pixels().iter().map(|pixel| !pixel.green()).collect();
    Ok(Scan::new(picture.width() as usize, picture.height() as usize, ink)?)
}

pub(super) fn draw_styled(pen: &Pen, style: impl Fn(usize) -> (f32, Colour)) -> Drawing {
    let (across, down) = (Extent::of(pen.x()), Extent::of(pen.y()));
    let span = [across.span(), down.span()];
    let scale = fitting(MAX_SIZE.map(|side| side - 2.0 * MARGIN), span);
    let place = |&point: &usize| {
        [pen.x()[point] - across.low, pen.y()[point] - down.low].map(|offset| offset * scale + MARGIN)
    };

    let mut lines = Vec::new();
    for stroke in pen.strokes() {
        let points: Vec<usize> = stroke.clone().collect();
        let (width, colour) = style(stroke.start);
        let whole = Line::new(points.iter().map(place), DOT_WIDTH.max(width), colour);
        let is_near_start =
            |[x, y]: &[f32; 2]| (x - whole.points[0][0]).hypot(y - whole.points[0][1]) < THINNEST;
        if whole.points.iter().all(is_near_start) {
            lines.push(whole);
            continue;
        }
        for run in points[1..].chunk_by(|&a, &b| style(a) == style(b)) {
            let (width, colour) = style(run[0]);
            lines.push(Line::new([run[0] - 1].iter().chain(run).map(place), width, colour));
        }
    }
    Drawing { size: span.map(|span| (span * scale + 2.0 * MARGIN).round() as u32), lines }
}
