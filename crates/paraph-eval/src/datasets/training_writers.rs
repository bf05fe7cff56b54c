//! Finds the writers that a model was fitted on, as figures on them would flatter it.

use std::collections::HashSet;

use paraph::{Method, Model, ReadOptions, Result, Sample};
use rayon::prelude::*;
use serde::Serialize;

use super::{Dataset, Entry, Label};

/// How many of a set's writers the model was fitted on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrainingWriters {
    /// Those who are not measured.
    pub left_out: usize,
    /// Those who are.
    pub measured: usize,
}

impl TrainingWriters {
    pub(crate) fn note(&self) -> Option<String> {
        match *self {
            Self { left_out: 0, measured: 0 } => None,
            Self { left_out: 0, measured } => {
                Some(format!("Paraph was fitted on {measured} of these writers, so the figures flatter it"))
            }
            Self { left_out, .. } => Some(format!(
                "writers left out, as Paraph was fitted on them: {left_out}; the split `all` keeps them"
            )),
        }
    }
}

impl Dataset {
    /// The rows to measure `methods` on: those of [`choose_split`](Self::choose_split), less the writers that
    /// their model was fitted on. It knows them by their signatures, whatever they are called here.
    ///
    /// They stay if the split is given as `train` or `all`, or if there are no others.
    pub fn for_measuring(
        self,
        split: Option<&str>,
        methods: &[Method],
        reading: &ReadOptions,
    ) -> Result<Self> {
        let mut chosen = self.choose_split(split)?;
        if chosen.is_distance_matrix() {
            return Ok(chosen);
        }
        let own: Vec<_> = methods.iter().filter_map(Method::own_model).collect();
        let was_fitted_on = |sample: &Sample| {
            own.iter().any(|model| model.was_fitted_on(sample))
                || (own.len() < methods.len().max(1)
                    && Model::shipped_for(sample.kind()).is_ok_and(|model| model.was_fitted_on(sample)))
        };
        let is_known = |entry: &&Entry| {
            entry.label == Label::Genuine
                && reading.read(&entry.path).is_ok_and(|read| was_fitted_on(&read.sample))
        };
        let known: HashSet<_> =
            chosen.entries.par_iter().filter(is_known).map(|entry| entry.writer.clone()).collect();
        let are_wanted = split.is_some() && chosen.split.as_deref().is_none_or(|split| split == "train");
        if are_wanted || known.len() == chosen.writers().len() {
            chosen.training_writers.measured = known.len();
        } else {
            chosen.entries.retain(|entry| !known.contains(&entry.writer));
            chosen.training_writers.left_out = known.len();
        }
        Ok(chosen)
    }
}
