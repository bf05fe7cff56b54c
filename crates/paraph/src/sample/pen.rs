use std::fmt;
use std::ops::Range;

use super::{Repair, check_channel, check_count, check_length, is_constant, timing};
use crate::{Error, Result};

/// A gap is a pen lift if it lasts this many usual steps. Dropped points make gaps of two or three.
const LIFT_STEPS: f64 = 4.0;
/// Nobody lifts a pen and lands it again faster, however quick the device.
const MIN_LIFT_MS: f64 = 40.0;

/// A pen trace as recorded, not yet checked: one value a point in each channel.
#[derive(Clone, Default)]
pub struct Trace {
    /// Rightwards, in any unit.
    pub x: Vec<f64>,
    /// Downwards, in the unit of `x`.
    pub y: Vec<f64>,
    /// Milliseconds from any origin.
    pub t: Option<Vec<f64>>,
    /// In any unit. Where `stroke` and `down` are absent, 0 or less means that the pen is in the air.
    pub pressure: Option<Vec<f64>>,
    /// A label that changes where a new stroke starts.
    pub stroke: Option<Vec<i64>>,
    /// Whether the pen touches the surface.
    pub down: Option<Vec<bool>>,
}

/// The checked ink of a pen, finger or mouse: at least one point, all finite, in time order.
#[derive(Clone, PartialEq)]
pub struct Pen {
    x: Vec<f64>,
    y: Vec<f64>,
    t: Option<Vec<f64>>,
    pressure: Option<Vec<f64>>,
    strokes: Vec<Range<usize>>,
    recorded_points: usize,
    repairs: Vec<Repair>,
}

impl Pen {
    /// Checks a trace, keeps the points that left ink and puts them in time order.
    pub fn new(mut trace: Trace) -> Result<Self> {
        trace.check()?;
        let mut repairs = Vec::new();
        trace.drop_constant_channels(&mut repairs);
        let touching = trace.touching();
        let is_marked = trace.stroke.is_some() || trace.down.is_some();
        let mut strokes = trace.ink_runs(touching.as_deref());
        if strokes.is_empty() {
            return Err(Error::invalid("the pen never touches the surface"));
        }
        if let Some(t) = &mut trace.t {
            repairs.extend(order_strokes(&mut strokes, t)?);
        }

        let recorded_points = trace.x.len();
        let mut ink = trace.gather(&strokes);
        if ink.x.len() < recorded_points {
            repairs.push(Repair::DroppedHovering(recorded_points - ink.x.len()));
        }
        repairs.extend(ink.t.as_deref_mut().and_then(timing::hold_forward));
        // A pen state of 0 or 100 looks like pressure until the hovering is gone.
        ink.drop_constant_channels(&mut repairs);
        if ink.pressure.take_if(|pressure| is_on_or_off(pressure)).is_some() {
            repairs.push(Repair::DroppedConstant("pressure"));
        }

        let mut strokes = end_to_end(strokes.iter().map(Range::len));
        if let Some(t) = ink.t.as_deref().filter(|_| !is_marked) {
            // Zero pressure may show only some of the lifts, such as the last.
            let shown = strokes.len();
            strokes = split_at_gaps(&strokes, t);
            repairs.extend((strokes.len() > shown).then(|| Repair::FoundLifts(strokes.len() - shown)));
        }
        Ok(Self { x: ink.x, y: ink.y, t: ink.t, pressure: ink.pressure, strokes, recorded_points, repairs })
    }

    /// Rightwards, in the device's unit.
    pub fn x(&self) -> &[f64] {
        &self.x
    }

    /// Downwards, in the unit of [`x`](Self::x).
    pub fn y(&self) -> &[f64] {
        &self.y
    }

    /// Milliseconds since the first point; never decreasing.
    pub fn t(&self) -> Option<&[f64]> {
        self.t.as_deref()
    }

    /// In the device's unit; never constant.
    pub fn pressure(&self) -> Option<&[f64]> {
        self.pressure.as_deref()
    }

    /// The points of each stroke. None is empty, and together they cover all points in order.
    pub fn strokes(&self) -> &[Range<usize>] {
        &self.strokes
    }

    /// How many points the trace had as given, those in the air included.
    pub fn recorded_points(&self) -> usize {
        self.recorded_points
    }

    /// Seconds from the first point to the last.
    pub fn duration_s(&self) -> Option<f64> {
        Some(self.t()?.last()? / 1000.0)
    }

    /// The usual number of points a second.
    pub fn rate_hz(&self) -> Option<f64> {
        timing::usual_step_ms(self.t()?).map(|step| 1000.0 / step)
    }

    /// What was set right in the trace as given.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The ink as a trace, to change or write; its strokes are numbered from 0.
    pub fn to_trace(&self) -> Trace {
        let numbers =
            (0..).zip(&self.strokes).flat_map(|(number, stroke)| stroke.clone().map(move |_| number));
        Trace {
            x: self.x.clone(),
            y: self.y.clone(),
            t: self.t.clone(),
            pressure: self.pressure.clone(),
            stroke: Some(numbers.collect()),
            down: None,
        }
    }
}

// A signature is a secret, so a stray `{:?}` must not print it.
impl fmt::Debug for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pen")
            .field("points", &self.x.len())
            .field("strokes", &self.strokes.len())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("points", &self.x.len()).finish_non_exhaustive()
    }
}

impl Trace {
    fn check(&self) -> Result<()> {
        let points = self.x.len();
        check_count(points)?;
        check_channel("x", &self.x, points)?;
        check_channel("y", &self.y, points)?;
        self.t.iter().try_for_each(|t| check_channel("t", t, points))?;
        self.pressure.iter().try_for_each(|pressure| check_channel("pressure", pressure, points))?;
        self.stroke.iter().try_for_each(|stroke| check_length("stroke", stroke.len(), points))?;
        self.down.iter().try_for_each(|down| check_length("down", down.len(), points))
    }

    fn drop_constant_channels(&mut self, repairs: &mut Vec<Repair>) {
        for (name, channel) in [("time", &mut self.t), ("pressure", &mut self.pressure)] {
            if channel.take_if(|values| is_constant(values)).is_some() {
                repairs.push(Repair::DroppedConstant(name));
            }
        }
    }

    /// Which points touch the surface, if the trace tells.
    fn touching(&self) -> Option<Vec<bool>> {
        if self.down.is_some() || self.stroke.is_some() {
            return self.down.clone();
        }
        let touching: Vec<bool> = self.pressure.as_ref()?.iter().map(|&pressure| pressure > 0.0).collect();
        touching.contains(&false).then_some(touching)
    }

    fn ink_runs(&self, touching: Option<&[bool]>) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for point in (0..self.x.len()).filter(|&point| touching.is_none_or(|touching| touching[point])) {
            let is_same_stroke = || self.stroke.as_ref().is_none_or(|label| label[point] == label[point - 1]);
            match runs.last_mut() {
                Some(run) if run.end == point && is_same_stroke() => run.end += 1,
                _ => runs.push(point..point + 1),
            }
        }
        runs
    }

    fn gather(&self, runs: &[Range<usize>]) -> Self {
        let gather = |values: &[f64]| runs.iter().flat_map(|run| &values[run.clone()]).copied().collect();
        Self {
            x: gather(&self.x),
            y: gather(&self.y),
            t: self.t.as_deref().map(gather),
            pressure: self.pressure.as_deref().map(gather),
            ..Self::default()
        }
    }
}

/// A mouse reports 0.5 while its button is down, and 0 for the point at which it is let go.
fn is_on_or_off(pressure: &[f64]) -> bool {
    let mut pressed = pressure.iter().filter(|&&pressure| pressure != 0.0);
    pressed.next().is_none_or(|first| pressed.all(|pressure| pressure == first))
}

/// Makes each stroke start after the one before it, to within a driver's jitter.
fn order_strokes(strokes: &mut [Range<usize>], t: &mut [f64]) -> Result<Option<Repair>> {
    for stroke in strokes.iter() {
        timing::check_forward(&t[stroke.clone()], |index| stroke.start + index)?;
    }
    let are_in_turn = |strokes: &[Range<usize>], slack: f64| {
        strokes.windows(2).all(|pair| t[pair[1].start] >= t[pair[0].end - 1] - slack)
    };
    // Short strokes that each start their own clock would otherwise pass for jitter.
    let restarts = strokes.len() > 1 && strokes.iter().all(|stroke| t[stroke.start] == t[strokes[0].start]);
    if !restarts && are_in_turn(strokes, timing::MAX_STEP_BACK_MS) {
        return Ok(None);
    }
    let mut sorted = strokes.to_vec();
    sorted.sort_by(|a, b| t[a.start].total_cmp(&t[b.start]));
    if are_in_turn(&sorted, 0.0) {
        strokes.clone_from_slice(&sorted);
        return Ok(Some(Repair::SortedStrokes));
    }
    let mut start = 0.0;
    for stroke in strokes.iter() {
        let shift = start - t[stroke.start];
        t[stroke.clone()].iter_mut().for_each(|time| *time += shift);
        start = t[stroke.end - 1] + MIN_LIFT_MS;
    }
    Ok(Some(Repair::JoinedClocks))
}

fn split_at_gaps(runs: &[Range<usize>], t: &[f64]) -> Vec<Range<usize>> {
    let lift = timing::usual_step_ms(t).map_or(f64::INFINITY, |step| (LIFT_STEPS * step).max(MIN_LIFT_MS));
    let strokes = runs.iter().flat_map(|run| t[run.clone()].chunk_by(|before, after| after - before < lift));
    end_to_end(strokes.map(<[f64]>::len))
}

fn end_to_end(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut end = 0;
    lengths
        .map(|length| {
            end += length;
            end - length..end
        })
        .collect()
}
