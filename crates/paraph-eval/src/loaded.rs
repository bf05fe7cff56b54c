//! Reads a data set's samples.

use std::path::PathBuf;

use paraph::{Error, Kind, ReadOptions, Result, Sample};
use rayon::prelude::*;

use crate::Dataset;

/// How a data set's files become samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loading {
    /// What the files' content cannot tell.
    pub reading: ReadOptions,
    /// Turns each pen trace into what an accelerometer in the pen would have read.
    pub derive_motion: bool,
}

/// The samples of a data set that could be read.
pub(crate) struct Loaded {
    pub samples: Vec<Sample>,
    /// For each entry, its position in `samples`, or its name and why it has none.
    positions: Vec<Result<usize, (PathBuf, String)>>,
}

impl Loading {
    pub(crate) fn load(&self, dataset: &Dataset) -> Result<Loaded> {
        let read = |index: usize| {
            let path = &dataset.entries[index].path;
            match self.reading.read(path)?.sample {
                Sample::Pen(pen) if self.derive_motion => paraph::synth::derive_motion(&pen, index as u64)
                    .map(Sample::from)
                    .map_err(|error| error.in_file(path)),
                sample => Ok(sample),
            }
        };
        let mut read: Vec<Result<Sample>> = (0..dataset.entries.len()).into_par_iter().map(read).collect();
        // A file that is not there says nothing of any signer: the manifest is wrong.
        let is_missing = |read: &Result<Sample>| matches!(read, Err(Error::File { error, .. }) if matches!(**error, Error::Io(_)));
        if let Some(missing) = read.iter().position(is_missing) {
            read.swap_remove(missing)?;
        }
        keep_usual_kind(&mut read, dataset);

        let mut samples = Vec::new();
        let mut keep = |sample| {
            samples.push(sample);
            samples.len() - 1
        };
        let place = |(entry, sample): (usize, Result<Sample>)| match sample {
            Ok(sample) => Ok(keep(sample)),
            Err(Error::File { error, .. }) => Err((dataset.name(entry).to_owned(), error.to_string())),
            Err(error) => Err((dataset.name(entry).to_owned(), error.to_string())),
        };
        let positions = read.into_iter().enumerate().map(place).collect();
        let loaded = Loaded { samples, positions };
        match loaded.positions.first().map(|_| loaded.position(0)) {
            Some(Err(first)) if loaded.samples.is_empty() => {
                Err(Error::invalid(format!("no sample could be read: {first}")))
            }
            _ => Ok(loaded),
        }
    }
}

fn keep_usual_kind(read: &mut [Result<Sample>], dataset: &Dataset) {
    let counts = itertools::Itertools::counts(read.iter().flatten().map(Sample::kind));
    let usual = read.iter().flatten().map(Sample::kind).max_by_key(|kind| counts[kind]);
    for (sample, entry) in read.iter_mut().zip(&dataset.entries) {
        if let Some(kind) = sample.as_ref().ok().map(Sample::kind).filter(|&kind| Some(kind) != usual) {
            *sample =
                Err(Error::Unusable(format!("it is a {kind} sample, unlike the rest")).in_file(&entry.path));
        }
    }
}

impl Loaded {
    pub fn kind(&self) -> Kind {
        self.samples.first().map_or(Kind::Pen, Sample::kind)
    }

    /// Where an entry's sample is in `samples`, or why it could not be read.
    pub fn position(&self, entry: usize) -> Result<usize> {
        self.positions[entry]
            .as_ref()
            .copied()
            .map_err(|(name, cause)| Error::Unusable(cause.clone()).in_file(name))
    }
}
