use serde::Serialize;

use crate::formats::Search;
use crate::{Format, Kind, Location, Reading, Sample};

/// What was understood of a file, in the shape that every interface reports. It holds none of the signature.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// How the sample was recorded.
    pub kind: Kind,
    /// The format that the content showed.
    pub format: String,
    /// Points as recorded, those in the air included. A scan has none.
    #[serde(skip_serializing_if = "is_none")]
    pub points: usize,
    /// How many strokes a pen made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strokes: Option<usize>,
    /// `None` without timing.
    pub duration_s: Option<f64>,
    /// The usual number of points a second; `None` without timing.
    pub rate_hz: Option<f64>,
    /// What each point holds.
    pub channels: Vec<&'static str>,
    /// How a table's columns were read.
    pub columns: Vec<ColumnUse>,
    /// What was taken to be so, though the file does not say it.
    pub assumptions: Vec<String>,
    /// What was set right.
    pub repairs: Vec<String>,
    /// How many pages a picture has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<usize>,
    /// Each signature that was found in a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signatures: Option<Vec<Location>>,
}

fn is_none(points: &usize) -> bool {
    *points == 0
}

/// What a table's column was read as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ColumnUse {
    /// The heading as written.
    pub heading: String,
    /// `None` if the column was ignored.
    pub channel: Option<String>,
}

impl Reading {
    /// What was understood of the file.
    pub fn inspect(&self) -> Inspection {
        let (points, strokes, rate_hz, channels, repairs) = match &self.sample {
            Sample::Pen(pen) => {
                let optional = [pen.t().map(|_| "t"), pen.pressure().map(|_| "pressure")];
                let channels = ["x", "y"].into_iter().chain(optional.into_iter().flatten()).collect();
                (pen.recorded_points(), Some(pen.strokes().len()), pen.rate_hz(), channels, pen.repairs())
            }
            Sample::Motion(motion) => {
                (motion.t().len(), None, motion.rate_hz(), vec!["ax", "ay", "az", "t"], motion.repairs())
            }
            Sample::Scan(_) => return Inspection::of_picture(self.format, None, std::slice::from_ref(self)),
        };
        let columns = self.columns.iter().map(|column| ColumnUse {
            heading: column.heading.clone(),
            channel: column.channel.map(|channel| channel.to_string()),
        });
        Inspection {
            kind: self.sample.kind(),
            format: self.format.to_string(),
            points,
            strokes,
            duration_s: self.sample.duration_s(),
            rate_hz,
            channels,
            columns: columns.collect(),
            assumptions: self.assumptions.iter().map(ToString::to_string).collect(),
            repairs: repairs.iter().map(ToString::to_string).collect(),
            pages: None,
            signatures: None,
        }
    }
}

impl Search {
    pub(crate) fn inspect(&self) -> Inspection {
        Inspection::of_picture(self.format, Some(self.pages), &self.readings)
    }
}

impl Inspection {
    fn of_picture(format: Format, pages: Option<usize>, signatures: &[Reading]) -> Self {
        Self {
            kind: Kind::Scan,
            format: format.to_string(),
            points: 0,
            strokes: None,
            duration_s: None,
            rate_hz: None,
            channels: Vec::new(),
            columns: Vec::new(),
            assumptions: Vec::new(),
            repairs: Vec::new(),
            pages,
            signatures: Some(signatures.iter().filter_map(|reading| reading.location).collect()),
        }
    }
}
