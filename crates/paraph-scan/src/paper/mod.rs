//! From a grey page to the ink of each signature on it. No stage reads a resolution: sizes are in stroke widths.

mod darkness;
mod erase;
mod group;
mod lift;
mod marks;
mod rules;
mod runs;
mod sorter;
mod track;
mod walls;

use darkness::Darkness;
use marks::Marks;
use ndarray::Array2;
use rules::Rule;

use crate::picture::WORKING_PIXELS;
use crate::{Bounds, Error, Plane, Result, Scan};

/// A signature, and where it is on its page.
#[derive(Clone, Debug)]
pub struct Found {
    /// In the page's pixels.
    pub bounds: Bounds,
    /// Its ink, levelled if the page was skewed.
    pub scan: Scan,
}

/// A page without its paper and its rules, and with the rest parted into marks.
pub struct Page {
    darkness: Darkness,
    rules: Vec<Rule>,
    marks: Marks,
    /// How far the page's lines go down for each pixel across.
    slope: f32,
    /// Pixels of the picture to one of these.
    factor: usize,
    size: [usize; 2],
}

impl Page {
    /// Time and memory grow linearly with the pixels.
    pub fn new(grey: Plane<u8>) -> Self {
        let (size, factor) =
            (grey.size(), (grey.values.len() as f64 / WORKING_PIXELS as f64).sqrt().ceil() as usize);
        let mut darkness = Darkness::of(grey.shrunk(factor));
        let mut rows = runs::of(&darkness);
        let rules = rules::find(&darkness, &rows);
        if !rules.is_empty() {
            erase::rules(&mut darkness.ink, &rules);
            darkness.mark_again();
            rows = runs::of(&darkness);
        }
        let marks = Marks::of(&rows, darkness.floor);
        let slope = rules::slope(&rules).unwrap_or_else(|| marks.slope_of_print());
        Self { darkness, rules, marks, slope, factor, size }
    }

    /// Whether there is any ink but rules and specks.
    pub fn has_marks(&self) -> bool {
        !self.marks.all.is_empty()
    }

    /// Every signature, in reading order.
    pub fn signatures(&self) -> Result<Vec<Found>> {
        let chances = sorter::chances(self)?;
        let groups = group::signatures(&self.marks.all, &chances, &self.rules, false);
        Ok(groups.iter().filter_map(|members| self.found(members, &chances)).collect())
    }

    /// All that looks like a signature within `bounds` of a picture, as one signature.
    pub fn signature_within(grey: &Plane<u8>, bounds: Bounds) -> Result<Option<Found>> {
        let outside = || Error::new(format!("the region is outside the page, which has {grey:?}"));
        let page = Self::new(grey.cropped(bounds).ok_or_else(outside)?);
        let chances = sorter::chances(&page)?;
        let members = group::signatures(&page.marks.all, &chances, &page.rules, true).concat();
        Ok(page.found(&members, &chances).map(
            |Found { bounds: Bounds { left, top, right, bottom }, scan }| {
                let (x, y) = (bounds.left, bounds.top);
                Found {
                    bounds: Bounds { left: left + x, top: top + y, right: right + x, bottom: bottom + y },
                    scan,
                }
            },
        ))
    }

    /// For fitting the sorter: a row of inputs for each mark, its pixels, and the share of those that `truth` has set.
    pub fn examples(&self, truth: &Plane<u8>) -> (Array2<f32>, Vec<[f32; 2]>) {
        let of_mark = |mark: &marks::Mark| {
            let pixels = mark.runs.iter().flat_map(|run| (run.start..run.end).map(|x| [x, run.row]));
            let is_set = |pixel: &[u32; 2]| {
                let [x, y] = pixel.map(|place| (place as usize * self.factor) as isize);
                truth.get(x, y) > 0
            };
            [mark.area, pixels.filter(is_set).count() as f32 / mark.area]
        };
        (sorter::inputs(self), self.marks.all.iter().map(of_mark).collect())
    }

    fn found(&self, members: &[usize], chances: &[f32]) -> Option<Found> {
        let marks: Vec<_> = members.iter().map(|&member| &self.marks.all[member]).collect();
        let (bounds @ Bounds { left, top, right, bottom }, scan) =
            lift::signature(&self.darkness.ink, &marks, self.slope)?;
        let others =
            self.marks.all.iter().zip(chances).filter_map(|(mark, &chance)| (chance < 0.5).then_some(mark));
        let scan = scan.with_overprint(lift::is_overprinted(bounds, &marks, others));
        let [left, top, right, bottom] = [left, top, right, bottom].map(|side| side * self.factor);
        Some(Found {
            bounds: Bounds { left, top, right: right.min(self.size[0]), bottom: bottom.min(self.size[1]) },
            scan,
        })
    }
}
