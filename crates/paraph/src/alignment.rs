//! How a matcher lays one signature over another, kept so that it can be shown.

use paraph_dtw::{Dtw, Series};

use crate::{Error, Pen, Result};

/// A probe warped onto a reference.
pub(crate) struct Alignment {
    /// Each step as (the reference's frame, the probe's), from the first frames to the last. None is skipped.
    pub path: Vec<(usize, usize)>,
    /// How far apart the two frames of each step are.
    pub costs: Vec<f64>,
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
        let aligned = Dtw::new().align(reference, probe)?;
        let path =
            aligned.ok_or_else(|| Error::Unusable("it cannot be aligned with a reference".into()))?.path;
        let cost = |&(i, j): &(usize, usize)| {
            let squares =
                reference.channels().zip(probe.channels()).map(|(a, b)| f64::from(a[i] - b[j]).powi(2));
            weight * squares.sum::<f64>().sqrt()
        };
        Ok(Self { costs: path.iter().map(cost).collect(), path, scale, frames, frame_ms, is_borrowed: false })
    }

    /// How many frames the reference has, and the probe.
    pub fn lengths(&self) -> [usize; 2] {
        self.path.last().map_or([0; 2], |&(i, j)| [i + 1, j + 1])
    }

    /// The path's cost a frame.
    pub fn distance(&self) -> f64 {
        self.costs.iter().sum::<f64>() / self.lengths().iter().sum::<usize>() as f64
    }
}
