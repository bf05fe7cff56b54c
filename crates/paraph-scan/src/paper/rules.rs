//! Tells ruled lines, signing lines and the sides of boxes from the straight strokes of a hand.

use super::darkness::Darkness;
use super::runs::{self, Run};
use super::track::{self, Line, Track};

/// A rule that stands alone is this many times as long as it is thick, or else this many pixels long.
const LONG: f32 = 60.0;
const LONG_PIXELS: f32 = 400.0;
/// One that crosses the whole picture, or joins other rules, may be as short as this.
const SHORT: f32 = 8.0;

/// The mean distance from a straight line that a rule may have, in pixels: for the grid of pixels, and for each
/// pixel of its length, as paper and lenses bow.
const ROUGHNESS: f32 = 0.27;
const BOW: f32 = 1.0 / 2500.0;
/// Rules that have parallels bow as the page does, by so many times more.
const BOW_IN_COMPANY: f32 = 3.0;
const FLAWLESS: f32 = -0.6;
/// A picture that is so many of a line's thicknesses long is a page, and no crop.
const PAGE: f32 = 330.0;

/// A pen's pressure varies more along a stroke than this share.
const UNEVENNESS: f32 = 0.1;

/// Only the longest are checked against each other.
const MOST_RULES: usize = 1000;

pub(super) struct Rule {
    /// Whether it runs across the page. Its rows are then the page's columns.
    pub is_level: bool,
    pub hits: Vec<Run>,
    pub line: Line,
    pub thickness: f32,
    /// Its first row, and its last.
    pub ends: [f32; 2],
    /// The page's length along it.
    room: f32,
    /// Its mean distance from straight, less the roughness, over what its length allows.
    bow: f32,
    /// The share of its ink that is the line alone.
    clear: f32,
    unevenness: f32,
}

impl Rule {
    fn new(Track { hits, covered }: Track, is_level: bool, room: usize) -> Self {
        let (line, count) = (Line::through(&hits), hits.len() as f32);
        let mean = |of: &dyn Fn(&Run) -> f32| hits.iter().map(of).sum::<f32>() / count;
        let ends = [0, hits.len() - 1].map(|end| hits[end].row as f32);
        let (thickness, stray) =
            (mean(&Run::length), mean(&|hit| (hit.centre - line.at(hit.row as f32)).abs()));
        // By fifths, which evens out dots and dashes.
        let mass = mean(&|hit| hit.mass);
        let part = |hits: &[Run]| (hits.iter().map(|hit| hit.mass - mass).sum::<f32>() / mass).abs();
        let unevenness = hits.chunks(hits.len().div_ceil(5)).map(part).sum::<f32>() / count;
        let bow = (stray - ROUGHNESS) / (BOW * (ends[1] - ends[0]));
        let clear = count / (count + covered as f32);
        Self { is_level, hits, line, thickness, ends, room: room as f32, bow, clear, unevenness }
    }

    fn length(&self) -> f32 {
        self.ends[1] - self.ends[0]
    }

    fn is_at_edge(&self, end: usize) -> bool {
        (self.ends[end] - end as f32 * self.room).abs() <= 3.0 + self.thickness
    }

    fn crosses_page(&self) -> bool {
        self.length() >= 0.9 * self.room && self.length() >= LONG / 2.0 * self.thickness
    }

    /// One train signature in thirty has a long stroke as straight as a scanned rule may be. So in a crop, a lone
    /// line must be longer still, or straighter than any of those.
    fn is_printed(&self) -> bool {
        let (length, room) = (self.length() / self.thickness, self.room / self.thickness);
        let most_bow =
            if length >= 2.0 * LONG || room >= PAGE || self.crosses_page() { 1.0 } else { FLAWLESS };
        self.bow <= most_bow && (self.unevenness <= UNEVENNESS || length >= 3.0 * LONG)
    }

    /// A row of serifs is straight too, but is mostly under its letters.
    fn is_long(&self) -> bool {
        (self.crosses_page() && self.clear >= 0.35)
            || (self.length() >= LONG_PIXELS.min(LONG * self.thickness) && self.clear >= 0.55)
    }

    /// The page's turn, as its level rules would show it.
    fn turn(&self) -> f32 {
        if self.is_level { self.line.slope() } else { -self.line.slope() }
    }

    /// Whether one end stops on `other`, which runs the other way.
    fn ends_on(&self, end: usize, other: &Self) -> bool {
        let (row, place) = (self.ends[end], self.line.at(self.ends[end]));
        let slack = 4.0 + 1.5 * (self.thickness + other.thickness);
        self.is_level != other.is_level
            && (self.turn() - other.turn()).abs() < 0.05
            && (other.ends[0] - slack..=other.ends[1] + slack).contains(&place)
            && (other.line.at(place) - row).abs() <= slack
    }

    fn is_beside(&self, other: &Self) -> bool {
        let middle = self.ends[0].midpoint(self.ends[1]);
        self.is_level == other.is_level
            && (self.turn() - other.turn()).abs() < 0.012
            && (self.line.at(middle) - other.line.at(middle)).abs() > 6.0 * self.thickness
            && (self.thickness - other.thickness).abs() <= 1.0 + 0.2 * self.thickness
            && (self.length() - other.length()).abs() <= 0.15 * self.length()
    }

    pub fn spans(&self, row: f32) -> bool {
        (self.ends[0]..=self.ends[1]).contains(&row)
    }

    /// Whether it passes between two places on the page.
    pub fn parts(&self, places: [[f32; 2]; 2]) -> bool {
        let [a, b] = places.map(|[x, y]| if self.is_level { (x, y) } else { (y, x) });
        let side = |(row, place): (f32, f32)| place > self.line.at(row);
        side(a) != side(b) && self.spans(a.0.midpoint(b.0))
    }
}

pub(super) fn find(darkness: &Darkness, rows: &[Vec<Run>]) -> Vec<Rule> {
    let columns = runs::of_plane(&darkness.marked.transposed());
    let mut lines = Vec::new();
    for (is_level, rows) in [(false, rows), (true, &columns)] {
        lines.extend(track::all(rows).into_iter().map(|track| Rule::new(track, is_level, rows.len())));
    }
    lines.retain(|line| line.bow <= BOW_IN_COMPANY && line.length() >= SHORT * line.thickness);
    lines.sort_by(|a, b| b.length().total_cmp(&a.length()));
    lines.truncate(MOST_RULES);

    let long: Vec<_> = lines.iter().filter(|line| line.is_long()).collect();
    let stands =
        |line: &Rule| line.is_long() && (line.is_printed() || long.iter().any(|other| line.is_beside(other)));
    let mut is_rule: Vec<_> = lines.iter().map(stands).collect();
    // A box's short sides hang between its long ones, and its cells between those.
    for _ in 0..2 {
        let rules: Vec<_> =
            lines.iter().zip(&is_rule).filter_map(|(line, &is_rule)| is_rule.then_some(line)).collect();
        for (line, is_rule) in lines.iter().zip(&mut is_rule).filter(|(line, _)| line.bow <= 1.0) {
            let is_joined = [0, 1].map(|end| rules.iter().any(|rule| line.ends_on(end, rule)));
            *is_rule |= is_joined.contains(&true) && (0..2).all(|end| is_joined[end] || line.is_at_edge(end));
        }
    }
    lines.into_iter().zip(is_rule).filter_map(|(line, is_rule)| is_rule.then_some(line)).collect()
}

/// The page's turn by its rules, if it has any: the median, with each weighing as its length.
pub(super) fn slope(rules: &[Rule]) -> Option<f32> {
    let mut turns: Vec<_> = rules.iter().map(|rule| (rule.turn(), rule.length())).collect();
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = turns.iter().map(|turn| turn.1).sum::<f32>() / 2.0;
    let is_middle = |turn: &(f32, f32)| {
        left -= turn.1;
        left <= 0.0
    };
    turns.into_iter().find(is_middle).map(|turn| turn.0)
}
