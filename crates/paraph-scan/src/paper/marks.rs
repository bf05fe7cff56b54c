//! Joins runs into marks: the pieces of ink that touch nothing else.

use super::runs::Run;
use crate::Bounds;

/// Fewer pixels are dust at any resolution.
const LEAST_AREA: f32 = 6.0;
/// Grain reaches the floor here and there, and ink rises this many times above it.
const ABOVE_FLOOR: f32 = 1.4;
/// Several times a dense page's letters. Past it, the smallest are dropped.
const MOST_MARKS: usize = 30_000;

/// Several times a line of small print. It keeps the search for neighbours linear.
const MOST_IN_A_ROW: usize = 600;

/// Fewer marks than this do not show which way print runs.
const LEAST_PRINT: usize = 60;
/// In quarters of a degree, each way.
const MAX_SKEW: i32 = 60;

pub(super) struct Mark {
    pub runs: Vec<Run>,
    pub bounds: Bounds,
    /// In pixels.
    pub area: f32,
    /// The mean darkness of its pixels.
    pub darkness: f32,
    pub peak: u8,
    /// Of its strokes, in pixels.
    pub thickness: f32,
    /// How many more times its runs fork or join than it has, which counts its holes.
    pub holes: f32,
    /// The share of its runs' ends that are right below one in the row above.
    pub upright: f32,
}

pub(super) struct Marks {
    pub all: Vec<Mark>,
}

/// Sets that are merged, each known by one of its members.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The members of each.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.0.len()];
        (0..lists.len()).for_each(|member| lists[self.root(member)].push(member));
        lists.retain(|members| !members.is_empty());
        lists
    }
}

/// How a run meets those in the row above.
#[derive(Clone, Copy, Default)]
struct Contact {
    runs: u32,
    pixels: u32,
    flush_ends: u32,
}

impl Marks {
    pub fn of(rows: &[Vec<Run>], floor: u8) -> Self {
        let runs = rows.concat();
        let (mut sets, mut contacts) = (Sets::new(runs.len()), vec![Contact::default(); runs.len()]);
        let mut above = 0;
        for (index, run) in runs.iter().enumerate() {
            while runs[above].row + 1 < run.row || (runs[above].row < run.row && runs[above].end < run.start)
            {
                above += 1;
            }
            let touching =
                (above..index).take_while(|&other| runs[other].row < run.row && runs[other].start <= run.end);
            for other in touching {
                sets.join(index, other);
                let (contact, other) = (&mut contacts[index], &runs[other]);
                contact.runs += 1;
                contact.pixels += run.end.min(other.end).saturating_sub(run.start.max(other.start));
                contact.flush_ends += u32::from(run.start == other.start) + u32::from(run.end == other.end);
            }
        }
        let mut all: Vec<_> =
            sets.into_lists().iter().filter_map(|members| Mark::new(members, &runs, &contacts)).collect();
        all.retain(|mark| mark.area >= LEAST_AREA && f32::from(mark.peak) >= ABOVE_FLOOR * f32::from(floor));
        if all.len() > MOST_MARKS {
            all.select_nth_unstable_by(MOST_MARKS, |a, b| b.area.total_cmp(&a.area));
            all.truncate(MOST_MARKS);
        }
        Self { all }
    }

    /// The slope at which the feet of the marks line up best; 0 if there is too little print to tell.
    pub fn slope_of_print(&self) -> f32 {
        let reach = self.all.iter().map(|mark| mark.bounds.right + mark.bounds.bottom).max().unwrap_or(0);
        if self.all.len() < LEAST_PRINT {
            return 0.0;
        }
        let sharpness = |slope: f32| {
            let mut feet = vec![0_u64; reach + 1];
            for Mark { bounds, .. } in &self.all {
                feet[(reach as f32 + bounds.bottom as f32 - slope * bounds.centre()[0]) as usize / 3] += 1;
            }
            feet.iter().map(|count| count * count.saturating_sub(1)).sum::<u64>()
        };
        let slopes = (-MAX_SKEW..=MAX_SKEW).map(|quarters| (quarters as f32 / 4.0).to_radians().tan());
        let mut tried: Vec<_> = slopes.map(|slope| (sharpness(slope), slope)).collect();
        tried.sort_by_key(|(sharpness, slope)| (*sharpness, -(slope.abs() * 1e4) as i32));
        // A signature in many pieces has a best slope too, but each piece shares its foot with few.
        let ((best, slope), usual) = (tried[tried.len() - 1], tried[tried.len() / 2].0);
        if best >= 3 * usual && best >= 8 * self.all.len() as u64 { slope } else { 0.0 }
    }
}

/// Every two marks that stand in a row, as letters do, no further apart than so many of the higher one's heights.
pub(super) fn side_by_side(marks: &[Mark], gap: f32) -> Vec<(usize, usize)> {
    let mut order: Vec<_> = marks.iter().map(|mark| mark.bounds).enumerate().collect();
    order.sort_by_key(|(_, bounds)| bounds.top);
    let mut pairs = Vec::new();
    for (place, &(index, own)) in order.iter().enumerate() {
        let level =
            order[place + 1..].iter().take(MOST_IN_A_ROW).take_while(|(_, other)| other.top < own.bottom);
        for &(other_index, other) in level {
            let (high, low) = (own.height().max(other.height()), own.height().min(other.height()));
            if own.gaps(other)[0] < gap * high as f32 && high < 6 * low {
                pairs.push((index, other_index));
            }
        }
    }
    pairs
}

impl Mark {
    fn new(members: &[usize], all: &[Run], contacts: &[Contact]) -> Option<Self> {
        let runs: Vec<_> = members.iter().map(|&member| all[member]).collect();
        let total =
            |of: fn(&Contact) -> u32| members.iter().map(|&member| of(&contacts[member]) as f32).sum::<f32>();
        let of_run = |run: &Run| Bounds {
            left: run.start as usize,
            top: run.row as usize,
            right: run.end as usize,
            bottom: run.row as usize + 1,
        };
        let (area, count) = (runs.iter().map(Run::length).sum::<f32>(), runs.len() as f32);
        // A stroke of any direction has about 4/π runs, across and down together, for each pixel of its length.
        let length = (count + area - total(|contact| contact.pixels)) * std::f32::consts::FRAC_PI_4;
        Some(Self {
            bounds: runs.iter().map(of_run).reduce(Bounds::union)?,
            area,
            darkness: runs.iter().map(|run| run.mass).sum::<f32>() / area,
            peak: runs.iter().map(|run| run.peak).max()?,
            thickness: area / length,
            holes: total(|contact| contact.runs) + 1.0 - count,
            upright: total(|contact| contact.flush_ends) / (2.0 * count),
            runs,
        })
    }
}
