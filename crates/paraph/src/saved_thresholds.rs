use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Error, Existing, Kind, Method, Model, Result, Thresholds};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// A user's own thresholds, with the method and the kind of sample whose scores they part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedThresholds {
    /// The format's version, under a name that says what the file is.
    paraph_thresholds: u32,
    method: Method,
    /// The id of the user's own model, if they were fitted with one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    /// The id of the model that was built in then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    built_in: Option<String>,
    kind: Kind,
    /// How many the templates had that they were fitted with.
    references: usize,
    thresholds: Thresholds,
}

fn built_in(kind: Kind) -> Option<String> {
    Model::shipped_for(kind).ok().as_ref().map(Model::id)
}

impl SavedThresholds {
    /// Thresholds for the scores that `method` gives samples of `kind`, with so many `references`.
    pub fn new(method: Method, kind: Kind, references: usize, thresholds: Thresholds) -> Self {
        let model = method.own_model().map(Model::id);
        Self {
            paraph_thresholds: VERSION,
            method: method.stored(),
            model,
            built_in: built_in(kind),
            kind,
            references,
            thresholds,
        }
    }

    /// The number of references that they were fitted with. With another, the error rates differ.
    pub fn references(&self) -> usize {
        self.references
    }

    /// Whether they were fitted to the scores of a built-in matcher that has been refitted since. They still apply,
    /// but their error rates may have moved.
    pub fn are_outdated(&self) -> bool {
        matches!(self.method, Method::Default | Method::Classical)
            && self.model.is_none()
            && self.built_in != built_in(self.kind)
    }

    /// The thresholds, whatever they are for.
    pub fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    /// The thresholds, if they are for `method` and `kind`. On another scale they could accept anything.
    pub fn for_method(&self, method: &Method, kind: Kind) -> Result<Thresholds> {
        if self.kind == kind && self.method.scores_like(&method.stored()) {
            return match (&self.model, method.own_model().map(Model::id)) {
                (fitted_with, in_use) if *fitted_with == in_use => Ok(self.thresholds),
                (Some(id), _) => {
                    Err(Error::Setting(format!("the thresholds are for the model {id}; give that model too")))
                }
                (None, _) => Err(Error::Setting("the thresholds are for the built-in model".into())),
            };
        }
        let (own_method, own_kind) = (&self.method, self.kind);
        Err(Error::Setting(if (own_method.name(), own_kind) == (method.name(), kind) {
            format!("the thresholds are for {method} with other settings")
        } else {
            format!(
                "the thresholds are for {own_method} on {own_kind} samples, not {method} on {kind} samples"
            )
        }))
    }

    /// Writes them as JSON, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(std::io::Error::from)? + "\n";
        crate::write_private(path.as_ref(), json.as_bytes(), existing)
    }

    /// Opens saved thresholds.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        crate::formats::read_bounded(path, MAX_BYTES)
            .and_then(|bytes| Self::parse(&bytes))
            .map_err(|error| error.in_file(path))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let fault = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!("these are not thresholds from `paraph calibrate`: {cause}"))
        };
        let text = crate::table::text::decode(bytes).ok_or_else(|| fault(&"it is not text"))?;
        let saved: Self = serde_json::from_str(&text).map_err(|error| fault(&error))?;
        match saved.paraph_thresholds {
            VERSION => Ok(saved),
            later => {
                Err(Error::invalid(format!("the thresholds have format {later}, which needs a newer Paraph")))
            }
        }
    }
}
