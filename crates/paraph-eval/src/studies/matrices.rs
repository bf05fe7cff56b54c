//! Each writer's distances within and across sittings, as in Tables III to V of the accelerometer paper.

use itertools::Itertools;
use paraph::Result;
use paraph::table::{inert, to_csv};
use serde::Serialize;

use crate::run::{Progress, each};
use crate::scorer::Scorer;
use crate::summary::Summary;
use crate::{Dataset, Entry, Label};

/// One method's distances.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distances {
    /// Between a writer's genuine samples of one sitting.
    pub within_sitting: Option<Summary>,
    /// Between those of different sittings.
    pub across_sittings: Option<Summary>,
    /// Between genuine samples and their imitations.
    pub to_forgeries: Option<Summary>,
    /// One a writer.
    #[serde(skip)]
    pub matrices: Vec<Matrix>,
}

/// The distance between every two samples of a writer that could be used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matrix {
    /// The writer's name.
    pub writer: String,
    /// The genuine samples by sitting, then the forgeries.
    pub samples: Vec<Entry>,
    /// One row and one column a sample.
    pub distances: Vec<Vec<f64>>,
}

impl Distances {
    /// `None` if the method compares no pairs.
    pub(crate) fn of(dataset: &Dataset, scorer: &dyn Scorer, progress: Progress<'_>) -> Option<Self> {
        let by_writer = (0..dataset.entries.len()).into_group_map_by(|&index| &dataset.entries[index].writer);
        let writers = by_writer.into_iter().sorted().collect_vec();
        let mut matrices = each(&writers, progress, |(writer, own)| Matrix::of(writer, own, dataset, scorer));
        matrices.retain(|matrix| !matrix.samples.is_empty());
        let summary = |keep: fn(&Entry, &Entry) -> bool| {
            Summary::of(&matrices.iter().flat_map(|matrix| matrix.between(keep)).collect_vec())
        };
        (!matrices.is_empty()).then_some(())?;
        Some(Self {
            within_sitting: summary(|a, b| b.label == Label::Genuine && a.session == b.session),
            across_sittings: summary(|a, b| b.label == Label::Genuine && a.session != b.session),
            to_forgeries: summary(|a, b| a.label != b.label),
            matrices,
        })
    }
}

impl Matrix {
    fn of(writer: &str, own: &[usize], dataset: &Dataset, scorer: &dyn Scorer) -> Self {
        let entry = |index: &usize| &dataset.entries[*index];
        let usable = own.iter().copied().filter(|&index| scorer.distance(index, index).is_some());
        let order = usable
            .sorted_by_key(|index| (entry(index).label == Label::Forged, entry(index).session))
            .collect_vec();
        let row =
            |&a: &usize| order.iter().map(|&b| scorer.distance(a, b).unwrap_or(f64::INFINITY)).collect();
        Self {
            writer: writer.to_owned(),
            samples: order.iter().map(entry).cloned().collect(),
            distances: order.iter().map(row).collect(),
        }
    }

    /// The finite distances of the pairs that `keep` takes; it gets the earlier sample first.
    fn between(&self, keep: fn(&Entry, &Entry) -> bool) -> impl Iterator<Item = f64> {
        let pairs = (0..self.samples.len())
            .tuple_combinations()
            .filter(move |&(a, b)| keep(&self.samples[a], &self.samples[b]));
        pairs.map(|(a, b)| self.distances[a][b]).filter(|distance| distance.is_finite())
    }

    /// The matrix as a table that [`Dataset::open`] takes. A pair with no warping path has `inf`.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let short = self.samples.iter().map(|entry| entry.path.file_name().unwrap_or_default()).collect_vec();
        let is_short_enough = short.iter().all_unique();
        let name = |(entry, short): (&Entry, &&std::ffi::OsStr)| {
            inert(&if is_short_enough { short.to_string_lossy() } else { entry.path.to_string_lossy() })
        };
        let names = self.samples.iter().zip(&short).map(name).collect_vec();
        let header =
            ["sample", "label", "session"].map(String::from).into_iter().chain(names.clone()).collect();
        let rows = names.iter().zip(&self.samples).zip(&self.distances).map(|((name, entry), distances)| {
            let label = if entry.label == Label::Genuine { "genuine" } else { "forged" };
            let facts = [
                name.clone(),
                label.to_owned(),
                entry.session.map(|session| session.to_string()).unwrap_or_default(),
            ];
            facts.into_iter().chain(distances.iter().map(f64::to_string)).collect()
        });
        to_csv([header].into_iter().chain(rows))
    }
}
