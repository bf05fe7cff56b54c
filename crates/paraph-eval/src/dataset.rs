use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use paraph::{Error, Result};

/// Signature files, with who wrote each and when.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// In the order of the manifest.
    pub entries: Vec<Entry>,
    /// The split that the entries were chosen by, if any.
    pub split: Option<String>,
}

/// One signature file.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Where it is.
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
    /// Opens a manifest, or a folder that holds a `manifest.csv`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let manifest = if path.is_dir() { path.join("manifest.csv") } else { path.to_owned() };
        let entries = crate::manifest::read(&manifest).map_err(|error| error.in_file(&manifest))?;
        Ok(Self { entries, split: None })
    }

    /// Keeps one split, or everything for `all`.
    ///
    /// Given none, it keeps `test` if the set has one: figures on writers that were fitted on would flatter.
    pub fn choose_split(mut self, split: Option<&str>) -> Result<Self> {
        let splits: BTreeSet<&str> = self.entries.iter().filter_map(|entry| entry.split.as_deref()).collect();
        let chosen = match split.map(str::to_lowercase) {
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
        Ok(Self { entries: self.entries, split: Some(chosen) })
    }
}
