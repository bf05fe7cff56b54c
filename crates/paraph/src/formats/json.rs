//! What the JSON formats share.

use std::{fmt, io};

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use crate::table::text::{excerpt, quote};
use crate::{Error, Place, Result};

pub(super) fn to_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value).map_err(io::Error::from)?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub(super) fn describe(error: &serde_json::Error, text: &str) -> Error {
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
        format!("{} (column {column})", excerpt(cause))
    };
    Error::at(Place::Line(line), cause)
}

/// A finite number, bare or in a string as form encoders leave it.
pub(super) struct Number(pub f64);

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
