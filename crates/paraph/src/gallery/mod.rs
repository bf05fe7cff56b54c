//! Tells which of many enrolled signers wrote a sample, if any did.

mod answer;
mod course;
mod fingerprint;
mod folder;
mod index;
mod member;
mod outline;
mod shelf;
mod vector;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

pub use answer::{Candidate, Identification};
use member::Newcomer;
use rayon::prelude::*;
use shelf::Shelf;

use crate::{Error, Kind, Method, Model, Result, Sample, Template, Thresholds};

/// Enrolled signers, to ask which of them wrote a sample.
///
/// A large gallery keeps its templates as they are stored, and opens only the few that resemble the sample.
/// No answer depends on the order in which signers were added.
#[derive(Default)]
pub struct Gallery {
    /// Each signer's shelf, and their place on it.
    places: BTreeMap<Arc<str>, (Kind, usize)>,
    /// None is empty.
    shelves: HashMap<Kind, Shelf>,
    model: Option<Model>,
}

impl Gallery {
    /// Up to this many signers of one kind are all verified against the sample.
    pub const SEARCHED_WHOLE: usize = 128;

    /// Of more signers, this many are verified (of scans, three times as many), or as many as the caller asks to have listed.
    pub const SHORT_LIST: usize = 16;

    /// A gallery of nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Verifies the signers of its kind with `model`, those added later too. They must have the default method.
    pub fn with_model(mut self, model: &Model) -> Result<Self> {
        self.shelves.get_mut(&model.kind()).map_or(Ok(()), |shelf| shelf.use_model(model))?;
        Ok(Self { model: Some(model.clone()), ..self })
    }

    /// Adds a signer. Signers of one kind must share a method, as two methods' scores cannot be ranked.
    pub fn insert(&mut self, signer: impl Into<String>, template: Template) -> Result<()> {
        self.admit(signer.into(), Newcomer::opened(template)?)
    }

    /// Adds many signers from the bytes of [`Template::to_bytes`], on all cores and without opening them.
    ///
    /// An error names the first signer who could not be added. Those before have been.
    pub fn insert_stored(&mut self, signers: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<()> {
        let (names, stored): (Vec<_>, Vec<_>) = signers.into_iter().unzip();
        let newcomers: Vec<_> = stored.into_par_iter().map(Newcomer::stored).collect();
        names.into_iter().zip(newcomers).try_for_each(|(signer, newcomer)| {
            let admitted = newcomer.and_then(|newcomer| self.admit(signer.clone(), newcomer));
            admitted.map_err(|error| member::blame(&signer, error))
        })
    }

    /// Gives a signer another template, or adds them. If it fails, they keep the one they had.
    pub fn replace(&mut self, signer: impl Into<String>, template: Template) -> Result<()> {
        let (signer, newcomer) =
            (signer.into(), Newcomer::opened(template)?.with_model(self.model.as_ref())?);
        let has_others = |shelf: &&Shelf| shelf.signers().any(|other| **other != *signer);
        if let Some(shelf) = self.shelves.get(&newcomer.kind()).filter(has_others) {
            shelf.check_method(&newcomer)?;
        }
        self.remove(&signer);
        self.admit(signer, newcomer)
    }

    /// Forgets a signer, and tells whether there was one.
    pub fn remove(&mut self, signer: &str) -> bool {
        let Some((kind, place)) = self.places.remove(signer) else { return false };
        if let Some(shelf) = self.shelves.get_mut(&kind) {
            shelf.swap_remove(place);
            self.places.extend(shelf.signers().nth(place).map(|moved| (moved.clone(), (kind, place))));
        }
        self.shelves.retain(|_, shelf| shelf.signers().len() > 0);
        true
    }

    /// Whether a signer has this name.
    pub fn contains(&self, signer: &str) -> bool {
        self.places.contains_key(signer)
    }

    /// The signers' names, in order.
    pub fn signers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.places.keys().map(|signer| &**signer)
    }

    /// The method that the signers enrolled from samples of `kind` share.
    pub fn method(&self, kind: Kind) -> Result<&Method> {
        Ok(self.shelf(kind)?.method())
    }

    /// Names the writer of `sample`, or nobody, and lists the `most` likeliest.
    pub fn search(&self, sample: &Sample, most: usize) -> Result<Identification> {
        self.search_at(sample, most, None)
    }

    /// Searches at the caller's own thresholds, if given. They are those for verifying one signer.
    pub fn search_at(
        &self,
        sample: &Sample,
        most: usize,
        thresholds: Option<Thresholds>,
    ) -> Result<Identification> {
        let shelf = self.shelf(sample.kind())?;
        let thresholds = thresholds.map_or_else(|| shelf.method().thresholds(sample.kind()), Ok)?;
        let candidates = shelf.verify_likeliest(sample, most, thresholds)?;
        Ok(Identification::new(candidates, shelf.signers().len(), thresholds, most))
    }

    /// The [candidates](Identification::candidates) of a [`search`](Self::search).
    pub fn identify(&self, sample: &Sample, most: usize) -> Result<Vec<Candidate>> {
        self.identify_at(sample, most, None)
    }

    /// Identifies at the caller's own thresholds, if given.
    pub fn identify_at(
        &self,
        sample: &Sample,
        most: usize,
        thresholds: Option<Thresholds>,
    ) -> Result<Vec<Candidate>> {
        Ok(self.search_at(sample, most, thresholds)?.candidates)
    }

    fn shelf(&self, kind: Kind) -> Result<&Shelf> {
        self.shelves
            .get(&kind)
            .ok_or_else(|| Error::Unusable(format!("no signer was enrolled from {kind} samples")))
    }

    fn admit(&mut self, signer: String, newcomer: Newcomer) -> Result<()> {
        if self.contains(&signer) {
            return Err(Error::Setting(format!("there is a signer {signer:?} already")));
        }
        let newcomer = newcomer.with_model(self.model.as_ref())?;
        let (signer, kind) = (Arc::<str>::from(signer), newcomer.kind());
        let shelf = self.shelves.entry(kind).or_insert_with(|| Shelf::new(newcomer.method().clone()));
        shelf.check_method(&newcomer)?;
        self.places.insert(signer.clone(), (kind, shelf.signers().len()));
        shelf.push(signer, newcomer);
        Ok(())
    }
}

impl fmt::Debug for Gallery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gallery").field("signers", &self.places.len()).finish_non_exhaustive()
    }
}
