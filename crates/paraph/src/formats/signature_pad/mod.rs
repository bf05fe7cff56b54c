//! The JSON of signature_pad's `toData()`. A stroke is a list of points in version 2, and an object with
//! `points` in versions 3 to 5.

mod write;

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

pub(super) use write::write;

use super::json::{Number, describe};
use super::{Format, ReadOptions, Reading, check_room};
use crate::{Pen, Result, Trace};

/// A title such as `[Signature]` above a table is not JSON.
pub(super) fn recognises(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', '{', ']']))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let mut ink = Ink::default();
    let mut json = serde_json::Deserializer::from_str(text);
    Walk(Level::Strokes, &mut ink)
        .deserialize(&mut json)
        .and_then(|()| json.end())
        .map_err(|error| describe(&error, text))?;

    let points = ink.x.len();
    let t = (!ink.t.is_empty()).then_some(ink.t);
    // A drawing that was loaded from version 3 and added to has pressure only in part.
    let pressure = (ink.pressure.len() == points).then_some(ink.pressure);
    let mut trace = Trace { x: ink.x, y: ink.y, t, pressure, stroke: Some(ink.stroke), down: None };
    let assumption = options.supply_times(&mut trace);
    Ok(Reading::new(Pen::new(trace)?, Format::SignaturePad, assumption.into_iter().collect()))
}

#[derive(Default)]
struct Ink {
    x: Vec<f64>,
    y: Vec<f64>,
    t: Vec<f64>,
    pressure: Vec<f64>,
    stroke: Vec<i64>,
    strokes: i64,
}

#[derive(Deserialize)]
struct Point {
    x: Number,
    y: Number,
    time: Option<Number>,
    pressure: Option<Number>,
}

impl Ink {
    fn push(&mut self, point: Point) -> Result<(), String> {
        check_room(self.x.len())?;
        if !self.x.is_empty() && point.time.is_some() == self.t.is_empty() {
            return Err("only some points have a `time`".to_owned());
        }
        self.x.push(point.x.0);
        self.y.push(point.y.0);
        self.t.extend(point.time.map(|time| time.0));
        self.pressure.extend(point.pressure.map(|pressure| pressure.0));
        self.stroke.push(self.strokes);
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Level {
    Strokes,
    Stroke,
    Points,
    Point,
}

/// Fills `Ink` as the JSON goes by, so that the limit on points also bounds memory.
struct Walk<'a>(Level, &'a mut Ink);

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        self.1.strokes += i64::from(matches!(self.0, Level::Stroke));
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Level::Strokes => "signature_pad's list of strokes",
            Level::Stroke => "a signature_pad stroke",
            Level::Points => "a list of points",
            Level::Point => "a signature_pad point, with `x`, `y` and `time`",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let inner = match self.0 {
            Level::Strokes => Level::Stroke,
            Level::Stroke | Level::Points => Level::Point,
            Level::Point => return Err(de::Error::invalid_type(Unexpected::Seq, &self)),
        };
        while list.next_element_seed(Walk(inner, self.1))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<(), A::Error> {
        match self.0 {
            Level::Stroke => read_stroke(object, self.1),
            Level::Point => self
                .1
                .push(Point::deserialize(MapAccessDeserializer::new(object))?)
                .map_err(de::Error::custom),
            Level::Strokes | Level::Points => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }

    // The default would quote the whole string, which may be a whole signature.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<(), E> {
        Err(E::invalid_type(Unexpected::Other("text"), &self))
    }
}

fn read_stroke<'de, A: MapAccess<'de>>(mut object: A, ink: &mut Ink) -> Result<(), A::Error> {
    let mut has_points = false;
    while let Some(key) = object.next_key::<String>()? {
        match key.as_str() {
            "points" if has_points => return Err(de::Error::duplicate_field("points")),
            "points" => {
                object.next_value_seed(Walk(Level::Points, ink))?;
                has_points = true;
            }
            "compositeOperation" => {
                if object.next_value::<Option<String>>()?.as_deref() == Some("destination-out") {
                    return Err(de::Error::custom("a stroke is an eraser's; sign again without erasing"));
                }
            }
            _ => drop(object.next_value::<IgnoredAny>()?),
        }
    }
    if has_points {
        Ok(())
    } else {
        Err(de::Error::custom("a signature_pad stroke needs `points`; save a flat list of points as CSV"))
    }
}
