//! SigComp. 2009: `id count`, then `x y pressure azimuth altitude`. 2011 and 2013: only rows of `x y z`.

use super::bare::{self, Line, Rows};
use super::{Assumption, Format, ReadOptions, Reading, columns, pen_from_lines, steady_times};
use crate::{Error, Kind, Result, Trace};

const NAMES: [&str; 5] = ["x", "y", "pressure", "azimuth", "altitude"];
const BARE_WIDTH: usize = 3;
/// The rate of the competitions' tablets.
const RATE_HZ: f64 = 200.0;

pub(super) fn recognises(text: &str) -> bool {
    let mut lines = bare::lines(text);
    let is_row = |line: Line<'_>, width| line.is_numeric() && line.width() == width;
    match (lines.next(), lines.next()) {
        (Some(head), Some(row)) if head.count(2).is_some() => is_row(row, NAMES.len()),
        (Some(first), second) => is_row(first, BARE_WIDTH) && second.is_none_or(Line::is_numeric),
        (None, _) => false,
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let mut lines = bare::lines(text).peekable();
    let head = lines.peek().and_then(|&head| Some((head, head.count(2)?)));
    let rows = if let Some((head, count)) = head {
        let rows = Rows::read(lines.skip(1), &NAMES)?;
        rows.check_count(head, count)?;
        rows
    } else {
        let rows = Rows::read(lines, &NAMES[..BARE_WIDTH])?;
        check_is_pen(&rows, options.kind)?;
        rows
    };

    let mut columns = rows.columns.into_iter();
    let [x, y, pressure] = std::array::from_fn(|_| columns.next().unwrap_or_default());
    // The tablet reports (0, 0) when it loses the pen.
    let down =
        (0..x.len()).map(|point| pressure[point] > 0.0 && (x[point], y[point]) != (0.0, 0.0)).collect();
    let rate = options.rate_hz.unwrap_or(RATE_HZ);
    let t = Some(steady_times(x.len(), rate));
    let trace = Trace { x, y: bare::flipped(y), t, pressure: Some(pressure), stroke: None, down: Some(down) };
    let pen = pen_from_lines(trace, rows.lines.into_iter())?;
    Ok(Reading::new(pen, Format::SigComp, vec![Assumption::YUp, Assumption::Rate(rate)]))
}

/// Three bare columns may as well be `x y t`, or an accelerometer's axes.
fn check_is_pen(rows: &Rows, kind: Option<Kind>) -> Result<()> {
    let z = &rows.columns[2];
    let is_clock = z.is_sorted() && z.chunk_by(|a, b| a == b).count() > 2;
    if is_clock || rows.columns.iter().flatten().any(|value| value.fract() != 0.0) {
        return Err(columns::no_header());
    }
    let rests = z.windows(2).any(|pair| pair == [0.0, 0.0]) && z.iter().all(|&z| z >= 0.0);
    if rests || kind == Some(Kind::Pen) {
        return Ok(());
    }
    Err(Error::invalid(
        "there is no header, and the third column does not rest at 0 as a pen's pressure would; \
         add a header such as x,y,t, or give --kind pen if this is SigComp's x, y and pressure, \
         or --kind motion if it is acceleration",
    ))
}
