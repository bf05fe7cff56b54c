//! An enrolled signer, in memory and on disk.

mod adapt;
mod card;
mod cohort;
mod document;
mod dormant;
mod envelope;
mod explain;
mod file;
mod stored;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use adapt::Adaptation;
use adapt::Additions;
pub use cohort::read_cohort;
pub use document::Located;
pub(crate) use dormant::Dormant;
pub use file::TemplateFile;
use stored::{Adapted, Body, StoredSample};

use crate::files::{self, Existing};
use crate::methods::{Verifier, check_reference_count};
use crate::{Error, Kind, Method, Model, Result, Sample, Strength, Thresholds, Verdict};

/// Above fifty references at the limit on points.
const MAX_TEMPLATE_BYTES: u64 = 512 << 20;

/// Enrols a signer with the default method, from 1 to 50 of their signatures. Five are advised.
///
/// Fails with [`Error::Refused`] if the samples would make an unsafe template.
pub fn enroll(references: &[Sample]) -> Result<Template> {
    Method::Default.enroll(references)
}

impl Method {
    /// Enrols a signer as [`enroll`] does, with this method.
    pub fn enroll(&self, references: &[Sample]) -> Result<Template> {
        self.enroll_against(references, &[])
    }

    /// Enrols against `negatives`: forgeries, or other people's signatures. The template does not keep them.
    ///
    /// Only a method that [learns from them](Self::learns_from_negatives) takes any. A refusal counts them
    /// on from the references.
    pub fn enroll_against(&self, references: &[Sample], negatives: &[Sample]) -> Result<Template> {
        if !negatives.is_empty() && !self.learns_from_negatives() {
            return Err(Error::Setting(format!(
                "the {self} method does not learn from forgeries or a cohort"
            )));
        }
        let kind = common_kind(references)?;
        // Enrolling from the stored form makes a template answer the same before and after it is saved.
        let stored = references.iter().map(StoredSample::of).collect::<Result<Vec<_>>>()?;
        for (index, negative) in negatives.iter().map(StoredSample::of).enumerate() {
            let negative = negative?;
            if let Some(own) = stored.iter().position(|reference| *reference == negative) {
                let cause = "the signer's own signature is among those to train against".to_owned();
                return Err(Error::Refused { samples: vec![own, references.len() + index], cause });
            }
        }
        let verifier = self.engine(kind)?.enroll(&stored::restore_all(&stored)?, negatives)?;
        let kept = if *self == Self::Compact { Vec::new() } else { stored };
        Ok(Template {
            method: self.clone(),
            kind,
            reference_count: references.len(),
            references: kept,
            additions: None,
            verifier: verifier.into(),
        })
    }
}

/// All that is needed to verify one signer. It holds their signatures: keep it as you would a password.
#[derive(Clone)]
pub struct Template {
    method: Method,
    kind: Kind,
    reference_count: usize,
    /// None in a compact template.
    references: Vec<StoredSample>,
    additions: Option<Additions>,
    /// Over the references, then the adapted samples.
    verifier: Arc<dyn Verifier>,
}

impl Template {
    /// Tells whether the signer wrote `sample`, at the thresholds that ship with the method.
    pub fn verify(&self, sample: &Sample) -> Result<Verdict> {
        self.verify_at(sample, None)
    }

    /// Verifies at the caller's own thresholds, if given. The default method rejects a copy at any.
    pub fn verify_at(&self, sample: &Sample, thresholds: Option<Thresholds>) -> Result<Verdict> {
        if sample.kind() != self.kind {
            let (given, enrolled) = (sample.kind(), self.kind);
            let hint = if (given, enrolled) == (Kind::Pen, Kind::Motion) {
                "; --kind motion reads x, y and z as acceleration"
            } else {
                ""
            };
            return Err(Error::Unusable(format!(
                "this is a {given} sample, and the template is for {enrolled}{hint}"
            )));
        }
        let mut verdict = self.verifier.verify(sample, thresholds)?;
        if verdict.copy_of.is_some_and(|index| index >= self.reference_count) {
            verdict.reasons =
                vec!["it is a copy of a sample accepted earlier: nobody signs twice alike".into()];
        }
        Ok(verdict)
    }

    /// The method that the signer was enrolled with.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// The kind of sample that this template verifies.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How many signatures the signer was enrolled from.
    pub fn reference_count(&self) -> usize {
        self.reference_count
    }

    /// The scans among them, counted from 0, that show the same ink as an earlier one and so add nothing.
    pub fn repeated_references(&self) -> &[usize] {
        self.verifier.repeats()
    }

    /// How well the references set the signer apart from forgers. Only pen templates of the default and the
    /// classical method are rated.
    pub fn strength(&self) -> Option<Strength> {
        self.verifier.strength()
    }

    /// The template as a file holds it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if self.method == Method::Compact {
            return card::seal(self.reference_count, &self.verifier.fitted()?);
        }
        let (method, references) = (self.method.stored(), self.references.as_slice().into());
        let (fitted, adapted) = match (&self.additions, self.verifier.fitted()?) {
            (Some(Additions { samples, enrolled_fit }), fitted) => {
                (enrolled_fit.clone(), Some(Adapted { samples: samples.into(), fitted }))
            }
            (None, fitted) => (fitted, None),
        };
        envelope::seal(&Body { method, references, fitted, adapted })
    }

    /// Opens a template of this or any earlier version, and rebuilds it if its matcher has changed since.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::open(bytes, None)
    }

    /// The same signer as `model` sees them. Only a template of the default method and the model's kind takes one.
    ///
    /// A saved template does not hold its model: it opens with the built-in one, until this is called.
    pub fn with_model(&self, model: &Model) -> Result<Self> {
        self.method.with_model(model)?;
        Self::open(&self.to_bytes()?, Some(model))
    }

    fn open(bytes: &[u8], model: Option<&Model>) -> Result<Self> {
        if bytes.starts_with(card::MARK) {
            let (reference_count, summary) = card::open(bytes)?;
            let (method, verifier) = (Method::Compact, summary.verifier().into());
            return Ok(Self {
                method,
                kind: Kind::Pen,
                reference_count,
                references: Vec::new(),
                additions: None,
                verifier,
            });
        }
        let mut body: Body<'_> = envelope::open(bytes)?;
        if let Some(model) = model {
            body.method = body.method.with_model(model)?;
        }
        let mut held = stored::restore_all(&body.references)?;
        let kind = common_kind(&held)?;
        let (fitted, additions) = match body.adapted {
            Some(Adapted { samples, fitted }) => {
                body.method.check_adapts(kind)?;
                held.extend(stored::restore_all(&samples)?);
                check_reference_count(held.len())?;
                (fitted, Some(Additions { samples: samples.into_owned(), enrolled_fit: body.fitted }))
            }
            None => (body.fitted, None),
        };
        let verifier = body.method.engine(kind)?.restore(&held, &fitted)?.into();
        let (reference_count, references) = (body.references.len(), body.references.into_owned());
        Ok(Self { method: body.method, kind, reference_count, references, additions, verifier })
    }

    /// Writes the template whole or not at all, readable by its owner only.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        files::write_private(path.as_ref(), &self.to_bytes()?, existing)
    }

    /// Opens a saved template.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        crate::formats::read_bounded(path, MAX_TEMPLATE_BYTES)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path))
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Template")
            .field("method", &self.method)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

fn common_kind(references: &[Sample]) -> Result<Kind> {
    check_reference_count(references.len())?;
    let share = |kind: &Kind| references.iter().filter(|sample| sample.kind() == *kind).count();
    // Reversed, so that a tie goes to the first sample's kind.
    let usual = references.iter().rev().map(Sample::kind).max_by_key(share).unwrap_or(Kind::Pen);
    match references.iter().position(|sample| sample.kind() != usual) {
        None => Ok(usual),
        Some(index) => Err(Error::Refused {
            samples: vec![index],
            cause: format!(
                "it is a {} sample among {usual} samples; kinds cannot be mixed",
                references[index].kind()
            ),
        }),
    }
}
