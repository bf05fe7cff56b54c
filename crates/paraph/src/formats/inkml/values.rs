//! The text of a trace: values with their prefixes, and the differences that they stand for.

use crate::table::text::quote;

#[derive(Clone, Copy, Default)]
enum Order {
    #[default]
    Absolute,
    First,
    Second,
}

#[derive(Clone, Copy)]
enum Value {
    Number(f64),
    /// `*`: the value, or in a difference's place the difference, is as before.
    Same,
    /// `?`
    Unknown,
}

pub(super) struct Token(Option<Order>, Value);

/// Takes the next value from the text of a point. A prefix or a sign parts values as well as a blank does.
pub(super) fn next_token(rest: &mut &str) -> Result<Option<Token>, String> {
    let start = rest.trim_start();
    let order = match start.bytes().next() {
        None => return Ok(None),
        Some(b'!') => Some(Order::Absolute),
        Some(b'\'') => Some(Order::First),
        Some(b'"') => Some(Order::Second),
        Some(_) => None,
    };
    let text = start[usize::from(order.is_some())..].trim_start();
    let parsed = match text.bytes().next() {
        Some(b'*') => Some((Value::Same, &text[1..])),
        Some(b'?') => Some((Value::Unknown, &text[1..])),
        Some(truth @ (b'T' | b'F')) => Some((Value::Number(f64::from(truth == b'T')), &text[1..])),
        _ => signed_number(text).map(|(number, after)| (Value::Number(number), after)),
    };
    let (value, after) = parsed.ok_or_else(|| {
        format!("{} is not a finite number", quote(start.split_whitespace().next().unwrap_or_default()))
    })?;
    *rest = after;
    Ok(Some(Token(order, value)))
}

fn signed_number(text: &str) -> Option<(f64, &str)> {
    let (sign, text) = match text.strip_prefix('-') {
        Some(digits) => (-1.0, digits.trim_start()),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if let Some(hex) = text.strip_prefix('#') {
        let after = hex.trim_start_matches(|letter: char| letter.is_ascii_hexdigit());
        return Some((sign * u64::from_str_radix(&hex[..hex.len() - after.len()], 16).ok()? as f64, after));
    }
    let mut after = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    if let Some(exponent) = after.strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
        after = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    }
    let number = text[..text.len() - after.len()].parse().ok().filter(|number: &f64| number.is_finite())?;
    Some((sign * number, after))
}

/// One channel's state along a trace.
#[derive(Clone, Copy, Default)]
pub(super) struct Decoder {
    order: Order,
    /// The last known value.
    pub value: Option<f64>,
    velocity: f64,
    acceleration: f64,
}

impl Decoder {
    /// Moves on by one point, and tells whether the value there is known.
    pub fn advance(&mut self, Token(order, value): Token) -> Result<bool, String> {
        self.order = order.unwrap_or(self.order);
        let given = match value {
            Value::Number(number) => Some(number),
            Value::Same => None,
            Value::Unknown => return Ok(false),
        };
        let Some(before) = self.value else {
            if given.is_some() && !matches!(self.order, Order::Absolute) {
                return Err("a difference has no value before it".to_owned());
            }
            self.value = given;
            return Ok(given.is_some());
        };
        let velocity = match self.order {
            Order::Absolute => given.map_or(0.0, |value| value - before),
            Order::First => given.unwrap_or(self.velocity),
            Order::Second => self.velocity + given.unwrap_or(self.acceleration),
        };
        self.value = given.filter(|_| matches!(self.order, Order::Absolute)).or(Some(before + velocity));
        (self.velocity, self.acceleration) = (velocity, velocity - self.velocity);
        Ok(true)
    }
}
