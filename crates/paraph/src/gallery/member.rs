//! One signer of a gallery.

use std::sync::{Arc, OnceLock};

use super::Candidate;
use super::index::Entry;
use crate::template::Dormant;
use crate::{Error, Kind, Method, Model, Result, Sample, Template, Thresholds};

/// A template that is ready to be added. Making one is the costly part, and needs no gallery.
pub(super) struct Newcomer {
    dormant: Dormant,
    opened: Option<Template>,
    /// None if the template keeps no references, or one that cannot be followed.
    entry: Option<Entry>,
}

impl Newcomer {
    pub fn stored(bytes: Vec<u8>) -> Result<Self> {
        let (dormant, references) = Dormant::new(bytes)?;
        let entry = Entry::of(&references);
        // Every search will need it, so a fault must show now.
        let opened = entry.is_none().then(|| dormant.open()).transpose()?;
        Ok(Self { dormant, opened, entry })
    }

    pub fn opened(template: Template) -> Result<Self> {
        let (mut dormant, references) = Dormant::new(template.to_bytes()?)?;
        dormant.method = template.method().clone();
        Ok(Self { dormant, opened: Some(template), entry: Entry::of(&references) })
    }

    pub fn with_model(mut self, model: Option<&Model>) -> Result<Self> {
        if let Some(model) = model.filter(|&model| self.method().own_model() != Some(model)) {
            self.dormant.use_model(model)?;
            self.opened = None;
        }
        Ok(self)
    }

    pub fn kind(&self) -> Kind {
        self.dormant.kind
    }

    pub fn method(&self) -> &Method {
        &self.dormant.method
    }

    pub fn named(self, signer: Arc<str>) -> (Member, Option<Entry>) {
        let opened = self.opened.map(Box::new).map_or_else(OnceLock::new, OnceLock::from);
        (Member { signer, dormant: self.dormant, opened, is_indexed: self.entry.is_some() }, self.entry)
    }
}

pub(super) struct Member {
    pub signer: Arc<str>,
    dormant: Dormant,
    opened: OnceLock<Box<Template>>,
    is_indexed: bool,
}

impl Member {
    pub fn verify(&self, sample: &Sample, thresholds: Thresholds, stay_open: bool) -> Result<Candidate> {
        let open = || self.dormant.open().map_err(|error| blame(&self.signer, error));
        let verdict = match self.opened.get() {
            Some(template) => template.verify_at(sample, Some(thresholds)),
            None if stay_open => {
                let template = Box::new(open()?);
                self.opened.get_or_init(|| template).verify_at(sample, Some(thresholds))
            }
            None => open()?.verify_at(sample, Some(thresholds)),
        }?;
        Ok(Candidate { signer: self.signer.to_string(), verdict })
    }

    pub fn use_model(&mut self, model: &Model) -> Result<()> {
        self.opened.take();
        self.dormant.use_model(model)
    }

    /// Frees the open template, unless every search needs it.
    pub fn close(&mut self) {
        if self.is_indexed {
            self.opened.take();
        }
    }
}

/// Says of a signer what is wrong with their template, lest it be taken for a fault of the sample.
pub(super) fn blame(signer: &str, error: Error) -> Error {
    let message = format!("signer {signer:?}: {error}");
    if matches!(error, Error::Setting(_)) { Error::Setting(message) } else { Error::Template(message) }
}
