//! A line chart as inline SVG.

use itertools::Itertools;
use maud::{Markup, Render, html};

const SIZE: (f64, f64) = (480.0, 340.0);
/// Left, top, right and bottom of the area that lines are drawn in.
const FRAME: [f64; 4] = [58.0, 10.0, 464.0, 294.0];
/// As many as the style sheet has; further lines repeat them dashed.
const COLOURS: usize = 7;

pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    pub is_filled: bool,
}

pub struct Line {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

pub struct Axis {
    label: &'static str,
    /// The first and the last are the axis's ends.
    ticks: Vec<(f64, String)>,
    scale: fn(f64) -> f64,
}

impl Axis {
    /// Round ticks, at least `least_step` apart, that take in `values`.
    fn linear(label: &'static str, values: impl Iterator<Item = f64>, least_step: f64) -> Self {
        let (low, high) = values.minmax().into_option().unwrap_or_default();
        let rough = if high > low { ((high - low) / 7.0).max(least_step) } else { 1.0 };
        let decade = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * decade)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * decade);
        let (first, decimals) = ((low / step).floor(), (-step.log10().floor()).max(0.0) as usize);
        let steps = ((high / step).ceil() - first).clamp(1.0, 12.0) as u32;
        let ticks = (0..=steps)
            .map(|tick| (first + f64::from(tick)) * step)
            .map(|value| (value, format!("{value:.decimals$}")));
        Self { label, ticks: ticks.collect(), scale: |value| value }
    }

    /// Shares on the normal-deviate scale, where a trade-off between normal scores is a straight line.
    pub fn deviate(label: &'static str) -> Self {
        let ticks = [0.01, 0.1, 0.5, 2.0, 5.0, 10.0, 20.0, 40.0, 60.0]
            .map(|percent: f64| (percent / 100.0, percent.to_string()));
        Self { label, ticks: ticks.to_vec(), scale: probit }
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let [first, last] = [0, self.ticks.len() - 1].map(|end| (self.scale)(self.ticks[end].0));
        let pixels = from + (to - from) * ((self.scale)(value) - first) / (last - first);
        (pixels * 10.0).round() / 10.0
    }
}

/// Tukey's lambda approximation, within 2% of the true deviate over a chart's range. Ticks go through it too.
fn probit(share: f64) -> f64 {
    4.91 * (share.powf(0.14) - (1.0 - share).powf(0.14))
}

impl Plot {
    /// `x` is a label and the least step between its ticks. The y axis starts at 0.
    pub fn linear(
        title: &str,
        x: (&'static str, f64),
        y: &'static str,
        mut lines: Vec<Line>,
    ) -> Option<Self> {
        lines.retain(|line| line.points.len() > 1);
        let points = || lines.iter().flat_map(|line| &line.points);
        let x = Axis::linear(x.0, points().map(|point| point.0), x.1);
        let y = Axis::linear(y, points().map(|point| point.1).chain([0.0]), 0.0);
        (!lines.is_empty()).then(|| Self { title: title.to_owned(), x, y, lines, is_filled: false })
    }
}

impl Render for Plot {
    fn render(&self) -> Markup {
        let [left, top, right, bottom] = FRAME;
        let (x, y) = (|value| self.x.place(value, left, right), |value| self.y.place(value, bottom, top));
        let course = |line: &Line| {
            line.points.iter().map(|point| format!("{},{}", x(point.0), y(point.1))).dedup().join(" ")
        };
        let style = |index: usize| {
            format!("line{}{}", index % COLOURS, if index >= COLOURS { " dashed" } else { "" })
        };
        html! {
            figure {
                figcaption { (self.title) }
                svg.plot role="img" aria-label=(self.title) viewBox={ "0 0 " (SIZE.0) " " (SIZE.1) } {
                    @for (value, text) in &self.x.ticks {
                        line.rule x1=(x(*value)) x2=(x(*value)) y1=(top) y2=(bottom) {}
                        text x=(x(*value)) y=(bottom + 17.0) text-anchor="middle" { (text) }
                    }
                    @for (value, text) in &self.y.ticks {
                        line.rule x1=(left) x2=(right) y1=(y(*value)) y2=(y(*value)) {}
                        text x=(left - 6.0) y=(y(*value) + 4.0) text-anchor="end" { (text) }
                    }
                    text x=((left + right) / 2.0) y=(SIZE.1 - 6.0) text-anchor="middle" { (self.x.label) }
                    text transform={ "translate(14 " ((top + bottom) / 2.0) ") rotate(-90)" } text-anchor="middle" { (self.y.label) }
                    // An inner svg clips what runs off the axes.
                    svg x=(left) y=(top) width=(right - left) height=(bottom - top)
                        viewBox={ (left) " " (top) " " (right - left) " " (bottom - top) } {
                        @for (index, line) in self.lines.iter().enumerate() {
                            polyline class={ (style(index)) @if self.is_filled { " filled" } } points=(course(line)) {}
                        }
                    }
                }
                ul.legend { @for (index, line) in self.lines.iter().enumerate() { li class=(style(index)) { span { (line.name) } } } }
            }
        }
    }
}
