//! Which signatures there are, who wrote each, and when.

mod distance_table;
mod manifest;
mod published;
mod training_writers;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(crate) use distance_table::DistanceTable;
use paraph::table::{Heading, Table};
use paraph::{Error, Result};
pub use training_writers::TrainingWriters;

/// Signature files, with who wrote each and when.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// In the order of the manifest.
    pub entries: Vec<Entry>,
    /// The split that the entries were chosen by, if any.
    pub split: Option<String>,
    /// What [`for_measuring`](Self::for_measuring) found.
    pub training_writers: TrainingWriters,
    /// Where it was opened.
    folder: PathBuf,
    /// In place of files, if the set is a distance matrix.
    pub(crate) distances: Option<DistanceTable>,
}

/// One signature file.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Where it is; in a distance matrix, its name.
    pub path: PathBuf,
    /// Whose signature it is, or is meant to pass for.
    pub writer: String,
    /// Whether that person wrote it.
    pub label: Label,
    /// The sitting in which it was written, where known; a higher number is later.
    pub session: Option<u32>,
    /// The part of the set that it is in, in lower case, such as `train` or `test`.
    pub split: Option<String>,
}

/// Who wrote a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Its owner.
    Genuine,
    /// Somebody who imitated it.
    Forged,
}

impl Dataset {
    /// Opens a manifest or a distance matrix, a folder that holds a `manifest.csv`, or the folder of a public
    /// set as its owners publish it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let is_manifest = |file: &PathBuf| {
            let names = ["manifest.csv", "manifest.xlsx"];
            file.file_name().is_some_and(|name| names.iter().any(|known| name.eq_ignore_ascii_case(known)))
        };
        let table = match path.read_dir() {
            Ok(files) => files.flatten().map(|file| file.path()).filter(is_manifest).min(),
            Err(_) => Some(path.to_owned()),
        };
        if let Some(table) = table {
            return Self::from_table(&table).map_err(|error| error.in_file(&table));
        }
        let entries = published::read(path).map_err(|error| error.in_file(path))?;
        Ok(Self {
            entries,
            split: None,
            training_writers: TrainingWriters::default(),
            folder: path.to_owned(),
            distances: None,
        })
    }

    fn from_table(path: &Path) -> Result<Self> {
        let is_header = |header: &[Heading]| header.iter().any(|heading| heading.is_any(manifest::PATH));
        let table = Table::read(path, is_header)?
            .ok_or_else(|| Error::invalid("there is no header with the columns path, writer and label"))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (entries, distances) = match DistanceTable::read(&table)? {
            Some(distances) => (manifest::entries(&table, Path::new(""), Some("1"))?, Some(distances)),
            None => (manifest::entries(&table, folder, None)?, None),
        };
        Ok(Self {
            entries,
            split: None,
            training_writers: TrainingWriters::default(),
            folder: folder.to_owned(),
            distances,
        })
    }

    /// Whether the set is a matrix of distances, with no signatures.
    pub fn is_distance_matrix(&self) -> bool {
        self.distances.is_some()
    }

    /// An entry's path within the set. Reports are passed on, and the rest of it is nobody's business.
    pub(crate) fn name(&self, entry: usize) -> &Path {
        let path = &self.entries[entry].path;
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    /// The writers' names, in order.
    pub fn writers(&self) -> Vec<&str> {
        let names: BTreeSet<&str> = self.entries.iter().map(|entry| entry.writer.as_str()).collect();
        names.into_iter().collect()
    }

    /// Whether any entry is in the split `name`.
    pub fn has_split(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.split.as_deref() == Some(name))
    }

    /// Keeps one split, or everything for `all`.
    ///
    /// Given none, it keeps `test` if the set has one: figures on writers that were fitted on would flatter.
    pub fn choose_split(mut self, split: Option<&str>) -> Result<Self> {
        let splits: BTreeSet<&str> = self.entries.iter().filter_map(|entry| entry.split.as_deref()).collect();
        let chosen = match split.map(manifest::split_name) {
            None if splits.contains("test") => "test".to_owned(),
            None if splits.len() == 1 && self.entries.iter().all(|entry| entry.split.is_some()) => {
                splits.into_iter().collect()
            }
            None => return Ok(self),
            Some(named) if named == "all" => return Ok(self),
            Some(named) if splits.contains(named.as_str()) => named,
            Some(named) => {
                let known = splits.into_iter().chain(["all"]).collect::<Vec<_>>().join(", ");
                return Err(Error::Setting(format!("the set has no split {named:?}; it has {known}")));
            }
        };
        self.entries.retain(|entry| entry.split.as_ref() == Some(&chosen));
        Ok(Self { split: Some(chosen), ..self })
    }
}
