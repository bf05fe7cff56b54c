//! Finds ink that is on more than one of a signer's documents.

use std::path::PathBuf;

use itertools::Itertools;
use paraph_scan::matching::{Description, OUTLINE, outline};
use paraph_scan::{Imprint, Scan, Sheet};
use rayon::prelude::*;

/// Each signature is matched in full against so many of the most like it, which also finds ink that was trimmed or
/// that touches print. All others get the quick check for whole copies.
const MATCHED: usize = 12;

/// One signature of a row's document.
pub(super) struct Ink {
    row: usize,
    /// Its file and its page.
    sheet: (PathBuf, usize),
    imprint: Imprint,
    description: Description,
    outline: [f64; OUTLINE],
}

impl Ink {
    pub fn new(row: usize, file: PathBuf, page: usize, scan: &Scan) -> Self {
        let sheet = Sheet::of(&scan.dots());
        let (imprint, description) = (Imprint::of(&sheet), Description::of(&sheet, None));
        Self { row, sheet: (file, page), imprint, description, outline: outline(&sheet).map(f64::sqrt) }
    }

    fn distance(&self, other: &Self) -> f64 {
        self.outline.iter().zip(&other.outline).map(|(a, b)| (a - b).powi(2)).sum()
    }

    fn is_twin(&self, other: &Self, is_matched: bool) -> bool {
        match is_matched.then(|| self.description.compare(&other.description)) {
            Some(Ok(difference)) => self.imprint.is_same_ink_in_part(&other.imprint, &difference.0[0]),
            _ => self.imprint.is_same_ink(&other.imprint),
        }
    }
}

/// Every two rows that have the same ink on different sheets, both ways round and in order.
pub(super) fn find(inks: &[Ink]) -> Vec<(usize, usize)> {
    let twins_of = |(index, own): (usize, &Ink)| {
        let others = inks[..index]
            .iter()
            .filter(|other| other.sheet != own.sheet)
            .map(|other| (own.distance(other), other));
        let ranked = others.sorted_by(|a, b| a.0.total_cmp(&b.0)).enumerate();
        let twins = ranked.filter(|(rank, (_, other))| own.is_twin(other, *rank < MATCHED));
        twins.flat_map(|(_, (_, other))| [(own.row, other.row), (other.row, own.row)]).collect_vec()
    };
    let pairs: Vec<_> = inks.par_iter().enumerate().flat_map_iter(twins_of).collect();
    pairs.into_iter().sorted().dedup().collect()
}
