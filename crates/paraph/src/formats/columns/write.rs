//! Writes the plain table. A channel that the sample lacks has no column.

use super::clock;
use crate::formats::{join_rows, output, stroke_numbers};
use crate::{Result, Sample};

pub(in crate::formats) fn write(sample: &Sample) -> Result<String> {
    Ok(match sample {
        Sample::Pen(pen) => {
            let strokes = stroke_numbers(pen).map(|stroke| stroke as f64).collect::<Vec<_>>();
            let time = pen.t().map(|t| (if clock::shows_milliseconds(t) { "t" } else { "t_ms" }, t));
            let pressure = pen.pressure().map(|pressure| ("pressure", pressure));
            let columns = [("x", pen.x()), ("y", pen.y())].into_iter().chain(time).chain(pressure);
            table(columns.chain([("stroke", &strokes[..])]))
        }
        Sample::Motion(motion) => {
            table([("t_ms", motion.t())].into_iter().chain(["ax", "ay", "az"].into_iter().zip(motion.axes())))
        }
        Sample::Scan(_) => return Err(output::png_only()),
    })
}

fn table<'a>(columns: impl Iterator<Item = (&'a str, &'a [f64])>) -> String {
    let (headings, columns): (Vec<_>, Vec<_>) = columns.unzip();
    format!("{}\n{}\n", headings.join(","), join_rows(&columns, 0..columns[0].len(), ",", "\n"))
}
