//! Pictures of samples, for people to look at.

mod motion;
mod pen;
mod png;
mod svg;

pub(crate) use pen::ink;

use crate::{Pen, Sample};

/// The widest picture, and the tallest, in pixels.
const MAX_SIZE: [f64; 2] = [800.0, 400.0];
/// Clear of the thickest line.
const MARGIN: f64 = 16.0;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// Lines on white, in pixels with y down. Every output format draws the same ones.
pub(crate) struct Drawing {
    pub size: [u32; 2],
    pub lines: Vec<Line>,
}

/// Straight pieces with round ends and corners. One point is a dot.
pub(crate) struct Line {
    pub points: Vec<[f32; 2]>,
    pub width: f32,
    pub colour: Colour,
}

impl Drawing {
    /// `None` of a scan, which is no lines.
    pub fn of(sample: &Sample) -> Option<Self> {
        match sample {
            Sample::Pen(ink) => Some(pen::draw(ink)),
            Sample::Motion(readings) => Some(motion::draw(readings)),
            Sample::Scan(_) => None,
        }
    }

    /// Ink with a width and a colour for each point.
    pub fn styled(ink: &Pen, style: impl Fn(usize) -> (f32, Colour)) -> Self {
        pen::draw_styled(ink, style)
    }
}

impl Line {
    /// Keeps tenths of a pixel, and of points that then coincide only one.
    pub fn new(points: impl IntoIterator<Item = [f64; 2]>, width: f32, colour: Colour) -> Self {
        let rounded = |point: [f64; 2]| point.map(|value| ((value * 10.0).round() / 10.0) as f32);
        let mut points: Vec<_> = points.into_iter().map(rounded).collect();
        points.dedup();
        Self { points, width, colour }
    }

    /// The centre and the radius, if this is a dot. Renderers disagree on lines of no length.
    fn dot(&self) -> Option<([f32; 2], f32)> {
        let [centre] = self.points[..] else { return None };
        Some((centre, self.width / 2.0))
    }
}

/// The pixels to a unit at which `span` fills `room`. What has no size is left as it is.
fn fitting(room: [f64; 2], span: [f64; 2]) -> f64 {
    Some((room[0] / span[0]).min(room[1] / span[1])).filter(|scale| scale.is_finite()).unwrap_or(1.0)
}
