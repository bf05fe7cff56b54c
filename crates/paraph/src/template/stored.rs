//! The body of a template file. Released files must open for ever: fields are added, never changed.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::methods::{Fitted, refusal};
use crate::{Method, Motion, Pen, Result, Sample, Scan, Trace};

#[derive(Serialize, Deserialize)]
pub(super) struct Body<'a> {
    pub method: Method,
    pub references: Cow<'a, [StoredSample]>,
    /// Of `references` alone, so that a version that knows no adaptation opens the template as it was enrolled.
    pub fitted: Fitted,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapted: Option<Adapted<'a>>,
}

/// The samples that joined after enrolment, the oldest first.
#[derive(Serialize, Deserialize)]
pub(super) struct Adapted<'a> {
    pub samples: Cow<'a, [StoredSample]>,
    /// Of the references and these together.
    pub fitted: Fitted,
}

/// A reference as it was recorded, before any cleaning, so that any later matcher can start from it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StoredSample {
    Pen {
        x: Channel,
        y: Channel,
        t: Option<Channel>,
        pressure: Option<Channel>,
        stroke_lengths: Vec<u32>,
    },
    Motion {
        axes: [Channel; 3],
        t: Channel,
    },
    /// The ink at its own resolution and with its shades. The paper and whatever else was on it are not kept.
    Scan {
        #[serde(with = "serde_bytes")]
        ink: Vec<u8>,
        /// For enrolment to refuse.
        #[serde(skip)]
        is_overprinted: bool,
    },
}

/// Little-endian `f32` offsets from the first value, so that a far origin costs no precision.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Channel {
    origin: f64,
    #[serde(with = "serde_bytes")]
    offsets: Vec<u8>,
}

impl Channel {
    fn of(values: &[f64]) -> Self {
        let origin = values.first().copied().unwrap_or_default();
        Self {
            origin,
            offsets: values.iter().flat_map(|value| ((value - origin) as f32).to_le_bytes()).collect(),
        }
    }

    fn values(&self) -> Vec<f64> {
        self.offsets
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| self.origin + f64::from(f32::from_le_bytes(bytes)))
            .collect()
    }
}

impl StoredSample {
    pub fn of(sample: &Sample) -> Result<Self> {
        Ok(match sample {
            Sample::Pen(pen) => Self::Pen {
                x: Channel::of(pen.x()),
                y: Channel::of(pen.y()),
                t: pen.t().map(Channel::of),
                pressure: pen.pressure().map(Channel::of),
                stroke_lengths: pen.strokes().iter().map(|stroke| stroke.len() as u32).collect(),
            },
            Sample::Motion(motion) => {
                Self::Motion { axes: motion.axes().map(Channel::of), t: Channel::of(motion.t()) }
            }
            Sample::Scan(scan) => Self::Scan { ink: scan.pack()?, is_overprinted: scan.is_overprinted() },
        })
    }

    pub fn restore(&self) -> Result<Sample> {
        match self {
            Self::Pen { x, y, t, pressure, stroke_lengths } => {
                let x = x.values();
                let labels =
                    (0..).zip(stroke_lengths).flat_map(|(label, &length)| (0..length).map(move |_| label));
                let trace = Trace {
                    // One label too many is enough for the check to fail, however long the lengths claim to be.
                    stroke: Some(labels.take(x.len() + 1).collect()),
                    x,
                    y: y.values(),
                    t: t.as_ref().map(Channel::values),
                    pressure: pressure.as_ref().map(Channel::values),
                    down: None,
                };
                Pen::new(trace).map(Sample::Pen)
            }
            Self::Motion { axes, t } => {
                Motion::new(axes.each_ref().map(Channel::values), t.values()).map(Sample::Motion)
            }
            Self::Scan { ink, is_overprinted } => {
                Ok(Scan::unpack(ink)?.with_overprint(*is_overprinted).into())
            }
        }
    }
}

pub(super) fn restore_all(references: &[StoredSample]) -> Result<Vec<Sample>> {
    references
        .iter()
        .enumerate()
        .map(|(index, stored)| stored.restore().map_err(|error| refusal(index, &error)))
        .collect()
}
