//! How a matcher lays one signature over another, kept so that it can be shown.

use paraph_dtw::Series;

use crate::warp::Warp;
use crate::{Pen, Result};

/// A probe warped onto a reference.
pub(crate) struct Alignment {
    /// From the reference to the probe.
    pub warp: Warp,
    /// The costs from which a stretch differs slightly, clearly and greatly. It is the same for every pair.
    pub scale: [f64; 3],
    /// The reference's, then the probe's.
    pub frames: [Frames; 2],
    pub frame_ms: f64,
    /// Whether it is the default matcher's, lent to a method that has none.
    pub is_borrowed: bool,
}

/// What is drawn of one signature.
pub(crate) struct Frames {
    /// The trace as it was matched, and the frame of each of its points. Motion has none.
    pub ink: Option<(Pen, Vec<usize>)>,
    pub curves: Vec<Curve>,
}

/// A time function, with one value a frame.
pub(crate) struct Curve {
    pub name: &'static str,
    pub unit: &'static str,
    pub values: Vec<f64>,
}

impl Alignment {
    /// Warps two series plainly. A step costs `weight` times the distance between its frames.
    pub fn of(
        [reference, probe]: [&Series; 2],
        weight: f64,
        scale: [f64; 3],
        frames: [Frames; 2],
        frame_ms: f64,
    ) -> Result<Self> {
        Ok(Self { warp: Warp::of([reference, probe], weight)?, scale, frames, frame_ms, is_borrowed: false })
    }

    /// How many frames the reference has, and the probe.
    pub fn lengths(&self) -> [usize; 2] {
        self.warp.path.last().map_or([0; 2], |&(i, j)| [i + 1, j + 1])
    }
}
