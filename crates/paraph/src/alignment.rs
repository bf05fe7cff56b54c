//! How a matcher lays one signature over another, kept so that it can be shown.

use paraph_dtw::Series;
use paraph_scan::matching::Overlay;
use paraph_scan::{Sheet, sixty};

use crate::warp::Warp;
use crate::{Pen, Result, Sample, Scan};

/// A probe beside one reference.
pub(crate) enum Pairing {
    InTime(Box<Alignment>),
    OnPaper(Box<Overlaid>),
}

/// Two scans laid over each other. Each pair of fields is the reference's, then the probe's.
pub(crate) struct Overlaid {
    pub scans: [Scan; 2],
    pub overlay: Overlay,
    /// The room between the overlay's spots.
    pub spacings: [f32; 2],
    /// If the verdict is the sixty-points method's.
    pub sixty: Option<[sixty::Features; 2]>,
}

impl Pairing {
    pub fn distance(&self) -> f64 {
        match self {
            Self::InTime(alignment) => alignment.warp.distance(),
            Self::OnPaper(overlaid) => overlaid.overlay.distance.into(),
        }
    }

    /// As lent to a method that has none of its own.
    pub fn borrowed(mut self) -> Self {
        if let Self::InTime(alignment) = &mut self {
            alignment.is_borrowed = true;
        }
        self
    }
}

impl Overlaid {
    pub fn of(reference: &Sample, probe: &Sample) -> Result<Box<Self>> {
        let scans: [&Scan; 2] = [reference.try_into()?, probe.try_into()?];
        let sheets = scans.map(|scan| Sheet::of(&scan.dots()));
        let (overlay, spacings) = (Overlay::of(sheets.each_ref())?, sheets.each_ref().map(Sheet::spacing));
        Ok(Box::new(Self { scans: scans.map(Scan::clone), overlay, spacings, sixty: None }))
    }
}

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
