//! Tells the marks of a signature from print, stamps, dates and dirt. `training/fit_sorter.py` fits its weights.

use std::collections::HashMap;
use std::sync::LazyLock;

use ndarray::Array2;

use super::Page;
use super::marks::{Mark, side_by_side};
use crate::{Error, Layers, Plane, Result};

/// A mark is shown alone on this many cells each way.
const OWN: usize = 10;
/// Then among its surroundings: so many cells across and down, each so many of its heights wide.
const SURROUNDINGS: [(usize, usize, f32); 2] = [(16, 7, 0.35), (9, 7, 1.4)];
const MEASURES: usize = 16;
const INPUTS: usize =
    MEASURES + OWN * OWN + SURROUNDINGS[0].0 * SURROUNDINGS[0].1 + SURROUNDINGS[1].0 * SURROUNDINGS[1].1;

/// A mark's log odds are averaged so many times with those of its neighbours in a row, as far off as so many
/// heights. One letter may look like a flourish, but a word does not. Chosen on forms around train signatures.
const CONSULTATIONS: usize = 2;
const NEIGHBOUR_GAP: f32 = 1.0;
const SUREST: f32 = 7.0;

/// Marks whose feet are level with one are looked at up to this many, each way.
const MOST_PEERS: usize = 200;

/// For each mark, the chance that it is part of a signature.
pub(super) fn chances(page: &Page) -> Result<Vec<f32>> {
    static SORTER: LazyLock<Option<Layers>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("sorter.json"))
            .ok()
            .filter(|layers: &Layers| layers.shape() == [INPUTS, 1])
    });
    let sorter = SORTER.as_ref().ok_or_else(|| Error::new("the built-in sorter of marks is malformed"))?;
    let mut odds: Vec<_> =
        sorter.run(inputs(page).view()).iter().map(|odds| odds.clamp(-SUREST, SUREST)).collect();
    let (marks, neighbours) = (&page.marks.all, side_by_side(&page.marks.all, NEIGHBOUR_GAP));
    for _ in 0..CONSULTATIONS {
        let mut sums: Vec<_> =
            marks.iter().zip(&odds).map(|(mark, odds)| [mark.area * odds, mark.area]).collect();
        for (own, other) in neighbours.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            // A label's small letters have no say on the signature beside them, nor it on them.
            let [a, b] = [own, other].map(|mark| marks[mark].bounds.height() as f32);
            let say = marks[other].area.min(3.0 * marks[own].area) * (a.min(b) / a.max(b)).powi(2);
            sums[own] = [sums[own][0] + say * odds[other], sums[own][1] + say];
        }
        odds = sums.iter().map(|[sum, say]| sum / say).collect();
    }
    Ok(odds.iter().map(|odds| 1.0 / (1.0 + (-odds).exp())).collect())
}

pub(super) fn inputs(page: &Page) -> Array2<f32> {
    let (marks, sums) = (&page.marks.all, running_sums(&page.darkness.marked));
    let (mut sizes, mut feet) = (HashMap::<_, f32>::new(), Vec::new());
    for mark in marks {
        *sizes.entry([mark.bounds.width(), mark.bounds.height()]).or_default() += 1.0;
        feet.push((foot(mark, page.slope), mark));
    }
    feet.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut values = Vec::with_capacity(marks.len() * INPUTS);
    for mark in marks {
        let (width, height) = (mark.bounds.width() as f32, mark.bounds.height() as f32);
        let [in_line, as_high] = peers(mark, &feet, page.slope);
        let measures: [f32; MEASURES] = [
            (width / height).ln(),
            (height / mark.thickness).ln() - 2.0,
            (mark.area / mark.thickness.powi(2)).ln() - 3.0,
            mark.thickness.ln() - 1.0,
            3.0 * mark.area / (width * height),
            2.0 * mark.runs.len() as f32 * mark.thickness / mark.area,
            mark.holes.max(0.0).ln_1p(),
            4.0 * mark.upright - 2.0,
            2.0 * f32::from(mark.peak) / f32::from(page.darkness.darkest) - 1.0,
            6.0 * mark.darkness / f32::from(mark.peak) - 3.5,
            unevenness(mark) * 6.0,
            in_line.ln_1p(),
            as_high.ln_1p(),
            sizes[&[mark.bounds.width(), mark.bounds.height()]].ln(),
            (marks.len() as f32).ln() / 2.0 - 2.0,
            (mark.runs.len() as f32 / height).ln(),
        ];
        values.extend(measures);
        values.extend(thumbnail(mark));
        // A dot or a dash is seen among as much as a letter is.
        let size = height.max(4.0 * mark.thickness).max(width / 6.0);
        for (columns, rows, cell) in SURROUNDINGS {
            values.extend(surroundings(&sums, mark.bounds.centre(), [columns, rows], size * cell));
        }
    }
    Array2::from_shape_vec((marks.len(), INPUTS), values).unwrap_or_default()
}

fn foot(mark: &Mark, slope: f32) -> f32 {
    mark.bounds.bottom as f32 - slope * mark.bounds.centre()[0]
}

/// How many marks nearby stand on its line as exactly as type does, and how many of those are just as high.
fn peers(mark: &Mark, feet: &[(f32, &Mark)], slope: f32) -> [f32; 2] {
    let (own, height) = (foot(mark, slope), mark.bounds.height() as f32);
    let (slack, middle) = (1.0 + 0.03 * height, feet.partition_point(|other| other.0 < own));
    let is_level = |other: &&(f32, &Mark)| (other.0 - own).abs() <= slack;
    let (below, above) =
        (feet[..middle].iter().rev().take_while(is_level), feet[middle..].iter().take_while(is_level));
    let mut counts = [0.0; 2];
    for (_, other) in below.take(MOST_PEERS).chain(above.take(MOST_PEERS)) {
        let (gap, theirs) = (mark.bounds.gaps(other.bounds)[0], other.bounds.height() as f32);
        if !std::ptr::eq(mark, *other) && gap <= 6.0 * height && (0.5..2.0).contains(&(theirs / height)) {
            counts = [counts[0] + 1.0, counts[1] + f32::from((theirs - height).abs() <= slack)];
        }
    }
    counts
}

/// How much the darkness of its runs varies.
fn unevenness(mark: &Mark) -> f32 {
    let count = mark.runs.len() as f32;
    let usual = mark.runs.iter().map(|run| f32::from(run.peak)).sum::<f32>() / count;
    mark.runs.iter().map(|run| (f32::from(run.peak) - usual).abs()).sum::<f32>() / (count * usual)
}

fn thumbnail(mark: &Mark) -> [f32; OWN * OWN] {
    let (mut cells, bounds) = ([0.0_f32; OWN * OWN], mark.bounds);
    let [across, down] = [bounds.width(), bounds.height()].map(|side| OWN as f32 / side as f32);
    for run in &mark.runs {
        let top = (run.row as usize - bounds.top) as f32 * down;
        let [left, right] = [run.start, run.end].map(|x| (x as usize - bounds.left) as f32 * across);
        for (row, of_row) in overlaps(top, top + down) {
            overlaps(left, right)
                .for_each(|(column, of_column)| cells[row * OWN + column] += of_row * of_column);
        }
    }
    cells.map(f32::sqrt)
}

fn overlaps(start: f32, end: f32) -> impl Iterator<Item = (usize, f32)> {
    (start as usize..OWN.min(end.ceil() as usize))
        .map(move |cell| (cell, end.min(cell as f32 + 1.0) - start.max(cell as f32)))
}

/// How many pixels are marked above and to the left of each corner.
fn running_sums(marked: &Plane<u8>) -> Plane<u32> {
    let mut sums = Plane::blank(marked.width + 1, marked.height + 1);
    for (y, row) in marked.rows().enumerate() {
        let (above, own) = sums.values[y * sums.width..].split_at_mut(sums.width);
        let mut left = 0;
        for ((sum, above), &ink) in own[1..].iter_mut().zip(&above[1..]).zip(row) {
            left += u32::from(ink > 0);
            *sum = above + left;
        }
    }
    sums
}

fn surroundings(
    sums: &Plane<u32>,
    centre: [f32; 2],
    cells: [usize; 2],
    side: f32,
) -> impl Iterator<Item = f32> {
    let edge = move |axis: usize, line: usize| {
        ((centre[axis] + (line as f32 - cells[axis] as f32 / 2.0) * side + 0.5) as usize)
            .min(sums.size()[axis] - 1)
    };
    (0..cells[0] * cells[1]).map(move |cell| {
        let (column, row) = (cell % cells[0], cell / cells[0]);
        let ([left, right], [top, bottom]) =
            ([edge(0, column), edge(0, column + 1)], [edge(1, row), edge(1, row + 1)]);
        let marked = sums[[right, bottom]] + sums[[left, top]] - sums[[left, bottom]] - sums[[right, top]];
        (marked as f32 / ((right - left) * (bottom - top)).max(1) as f32).sqrt()
    })
}
