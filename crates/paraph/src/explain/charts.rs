//! The two signatures' curves, on the sample's time.

use super::difference::{CLEAR, Likeness, PROBE, REFERENCE};
use crate::page::{Line, Plot};

const TIME: (&str, f64) = ("The sample's time, s", 0.0);

pub(super) fn all(likeness: &Likeness) -> Vec<Plot> {
    let alignment = &likeness.alignment;
    let seconds = |frame: usize| frame as f64 * alignment.frame_ms / 1000.0;
    let line = |name: &str, values: &[f64]| Line {
        name: name.to_owned(),
        points: values.iter().enumerate().map(|(frame, &value)| (seconds(frame), value)).collect(),
    };
    let warped = |value: &dyn Fn(usize) -> f64| {
        alignment.warp.by_frame(PROBE, |step| value(alignment.warp.path[step].0))
    };
    let [reference_s, probe_s] = alignment.lengths().map(|length| seconds(length.saturating_sub(1)));
    let straight = |name: &str, ends: [(f64, f64); 2]| Line { name: name.to_owned(), points: ends.into() };

    let curves = alignment.frames[PROBE].curves.iter().map(|own| {
        let other = alignment.frames[REFERENCE].curves.iter().find(|other| other.name == own.name)?;
        let lines =
            vec![line("reference", &warped(&|frame| other.values[frame])), line("sample", &own.values)];
        Plot::linear(own.name, TIME, own.unit, lines)
    });
    let clear = alignment.scale[CLEAR - 1];
    let difference = vec![
        straight("clear from here up", [(0.0, clear), (probe_s, clear)]),
        line("sample", &likeness.differences[PROBE]),
    ];
    let pace = vec![
        straight("the reference's pace", [(0.0, 0.0), (reference_s, reference_s)]),
        line("sample", &warped(&seconds)),
    ];
    let overall = [
        Plot::linear("Difference", TIME, "Distance between matched moments", difference),
        Plot::linear("Pace: flatter is slower", TIME, "The reference's time, s", pace),
    ];
    curves.chain(overall).flatten().collect()
}
