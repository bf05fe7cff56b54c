//! The JSON of signature_pad's `toData()`. A stroke is a list of points in version 2, and an object with
//! `points` in versions 3 to 5.

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

use super::{Assumption, Format, ReadOptions, Reading, check_room, steady_times};
use crate::table::text::quote;
use crate::{Error, Pen, Place, Result, Trace};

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
    let rate = options.rate_hz.filter(|_| ink.t.is_empty());
    let t = if ink.t.is_empty() { rate.map(|rate| steady_times(points, rate)) } else { Some(ink.t) };
    // A drawing that was loaded from version 3 and added to has pressure only in part.
    let pressure = (ink.pressure.len() == points).then_some(ink.pressure);
    let pen = Pen::new(Trace { x: ink.x, y: ink.y, t, pressure, stroke: Some(ink.stroke), down: None })?;
    Ok(Reading::new(pen, Format::SignaturePad, rate.map(Assumption::Rate).into_iter().collect()))
}

fn describe(error: &serde_json::Error, text: &str) -> Error {
    let (line, column) = (error.line(), error.column());
    let rest = text.lines().nth(line.saturating_sub(1)).and_then(|line| line.get(column.saturating_sub(1)..));
    let unnumbered =
        ["NaN", "Infinity"].into_iter().find(|word| rest.is_some_and(|rest| rest.starts_with(word)));
    let cause = if let Some(word) = unnumbered {
        format!("{word} is not a finite number (column {column})")
    } else if error.is_eof() {
        "the file is cut: its JSON does not end".to_owned()
    } else {
        let message = error.to_string();
        let cause = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
        format!("{cause} (column {column})")
    };
    Error::at(Place::Line(line), cause)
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
    if has_points { Ok(()) } else { Err(de::Error::custom("a signature_pad stroke needs `points`")) }
}

/// A finite number, bare or in a string as form encoders leave it.
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(NumberVisitor).map(Self)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        value.ok_or_else(|| E::custom(format!("{} is not a finite number", quote(text))))
    }
}
