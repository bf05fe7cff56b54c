//! SVC2004: a count, then `x y t button`, and in Task 2 `azimuth altitude pressure`.

use super::bare::{self, Rows};
use super::{Assumption, Format, Reading, number_strokes, pen_from_lines};
use crate::{Error, Result, Trace};

const NAMES: [&str; 7] = ["x", "y", "t", "button", "azimuth", "altitude", "pressure"];
const TASK_1_WIDTH: usize = 4;

pub(super) fn recognises(text: &str) -> bool {
    let mut lines = bare::lines(text);
    lines.next().is_some_and(|head| head.count(1).is_some())
        && lines.next().is_none_or(bare::Line::is_numeric)
}

pub(super) fn read(text: &str) -> Result<Reading> {
    let mut lines = bare::lines(text).peekable();
    let head = lines.next().and_then(|head| Some((head, head.count(1)?)));
    let (head, count) = head.ok_or_else(|| Error::invalid("the count of points is missing"))?;
    let is_task_1 = lines.peek().is_some_and(|row| row.width() <= TASK_1_WIDTH);
    let rows = Rows::read(lines, if is_task_1 { &NAMES[..TASK_1_WIDTH] } else { &NAMES })?;
    rows.check_count(head, count)?;

    let mut columns = rows.columns.into_iter();
    let [x, y, t, button] = std::array::from_fn(|_| columns.next().unwrap_or_default());
    let stroke = Some(strokes(&button));
    let trace = Trace { x, y: bare::flipped(y), t: Some(t), pressure: columns.last(), stroke, down: None };
    Ok(Reading::new(pen_from_lines(trace, rows.lines.into_iter())?, Format::Svc2004, vec![Assumption::YUp]))
}

/// The lowest bit of `button` is 0 on the first point of a stroke. The others are the barrel's switches.
pub(super) fn strokes(button: &[f64]) -> Vec<i64> {
    number_strokes(button.iter().map(|&button| button as i64 & 1 == 0))
}
