//! Paraph's own JSON: a version, a kind, and a list of numbers for each channel.

use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize};

use super::json::{self, Number};
use super::{Format, ReadOptions, Reading, check_room, number_strokes, stroke_numbers, unsupported};
use crate::{Error, Kind, Motion, Pen, Result, Sample, Trace};

const VERSION: u32 = 1;

/// Read first, as the rest of another version may be anything.
#[derive(Deserialize)]
struct Head {
    paraph: Option<Number>,
}

// A misspelt channel must not be dropped in silence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "paraph")]
    _version: Number,
    kind: Kind,
    x: Option<Channel>,
    y: Option<Channel>,
    t: Option<Channel>,
    pressure: Option<Channel>,
    stroke: Option<Channel>,
    ax: Option<Channel>,
    ay: Option<Channel>,
    az: Option<Channel>,
}

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let describe = |error| json::describe(&error, text);
    match serde_json::from_str::<Head>(text).map_err(describe)?.paraph {
        Some(Number(version)) if version == f64::from(VERSION) => {}
        Some(Number(other)) => return Err(unsupported(&format!("version {other} of Paraph's JSON"))),
        None => return Err(foreign()),
    }
    let file: File = serde_json::from_str(text).map_err(describe)?;
    let kind = file.kind;
    let needed = |channel: Option<Channel>, name: &str| {
        let missing = || Error::invalid(format!("a {kind} sample needs `{name}`"));
        channel.map(|channel| channel.0).ok_or_else(missing)
    };
    let (sample, assumption) = match kind {
        Kind::Pen => {
            let mut before = None;
            let starts = |labels: Channel| {
                number_strokes(labels.0.into_iter().map(|label| before.replace(label) != Some(label)))
            };
            let mut trace = Trace {
                x: needed(file.x, "x")?,
                y: needed(file.y, "y")?,
                t: file.t.map(|t| t.0),
                pressure: file.pressure.map(|pressure| pressure.0),
                stroke: file.stroke.map(starts),
                down: None,
            };
            let assumption = options.supply_times(&mut trace);
            (Sample::from(Pen::new(trace)?), assumption)
        }
        Kind::Motion => {
            let axes = [needed(file.ax, "ax")?, needed(file.ay, "ay")?, needed(file.az, "az")?];
            (Motion::new(axes, needed(file.t, "t")?)?.into(), None)
        }
        Kind::Scan => return Err(Error::invalid("JSON holds no scan; give the picture itself")),
    };
    Ok(Reading::new(sample, Format::Json, assumption.into_iter().collect()))
}

pub(super) fn foreign() -> Error {
    unsupported("JSON other than Paraph's own or signature_pad's list of strokes")
}

pub(super) fn write(sample: &Sample) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Written<'a> {
        paraph: u32,
        kind: Kind,
        #[serde(flatten)]
        channels: Channels<'a>,
    }

    #[derive(Serialize)]
    #[serde(untagged)]
    enum Channels<'a> {
        Pen {
            x: &'a [f64],
            y: &'a [f64],
            #[serde(skip_serializing_if = "Option::is_none")]
            t: Option<&'a [f64]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pressure: Option<&'a [f64]>,
            stroke: Vec<i64>,
        },
        Motion {
            t: &'a [f64],
            ax: &'a [f64],
            ay: &'a [f64],
            az: &'a [f64],
        },
    }

    let channels = match sample {
        Sample::Pen(pen) => {
            let stroke = stroke_numbers(pen).collect();
            Channels::Pen { x: pen.x(), y: pen.y(), t: pen.t(), pressure: pen.pressure(), stroke }
        }
        Sample::Motion(motion) => {
            let [ax, ay, az] = motion.axes();
            Channels::Motion { t: motion.t(), ax, ay, az }
        }
        Sample::Scan(_) => return Err(super::output::png_only()),
    };
    json::to_line(&Written { paraph: VERSION, kind: sample.kind(), channels })
}

/// A list that stops at the limit on points, which so bounds memory too.
struct Channel(Vec<f64>);

impl<'de> Deserialize<'de> for Channel {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Channel {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Number(value)) = list.next_element()? {
            check_room(self.0.len()).map_err(de::Error::custom)?;
            self.0.push(value);
        }
        Ok(self)
    }

    // The default would quote the string, which may be a whole channel.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<Self, E> {
        Err(E::invalid_type(Unexpected::Other("text"), &self))
    }
}
