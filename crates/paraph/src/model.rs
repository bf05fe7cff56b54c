//! All that was fitted for the pen matchers, as one file that `training/fit.py` writes.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize, Serializer};

use crate::evidence::{Calibration, Evidence};
use crate::pen::{DETAILS, Network};
use crate::strength::Rater;
use crate::{Error, Pen, Result};

/// A model fitted on 100,000 writers is under a tenth of this.
const MAX_BYTES: u64 = 128 << 20;

/// The network, calibration and thresholds of the default pen matcher.
///
/// A template does not depend on one: it keeps its references, and any model can be [put to it](crate::Template::with_model).
#[derive(Clone)]
pub struct Model {
    pub(crate) fitted: Arc<Fitted>,
    text: Arc<Cow<'static, str>>,
    checksum: u32,
}

#[derive(Deserialize)]
pub(crate) struct Fitted {
    pub network: Network,
    pub default: Calibration,
    pub classical: Calibration,
    pub strength: Rater,
    /// The [`Model::mark`] of a few signatures of each writer.
    training_marks: Vec<u64>,
}

#[derive(Deserialize)]
struct Header {
    paraph_model: u32,
}

impl Model {
    /// What a model's file must give as `paraph_model`. It is raised whenever the stages change what its weights
    /// are applied to.
    pub const REVISION: u32 = 1;

    /// The model that is built in.
    pub fn shipped() -> Result<Self> {
        static SHIPPED: LazyLock<Result<Model>> =
            LazyLock::new(|| Model::parse(include_str!("pen/model.json").into()));
        SHIPPED
            .as_ref()
            .cloned()
            .map_err(|error| Error::Setting(format!("the built-in model is malformed: {error}")))
    }

    /// Opens a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        crate::formats::read_bounded(path, MAX_BYTES)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path))
    }

    /// Opens the content of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = crate::table::text::decode(bytes).ok_or_else(|| malformed(&"it is not text"))?;
        match serde_json::from_str::<Header>(&text).map_err(|error| malformed(&error))?.paraph_model {
            Self::REVISION => Self::parse(Cow::Owned(text.into())),
            other => Err(Error::invalid(format!(
                "the model is for revision {other} of the matcher, and this Paraph has {}; fit it again",
                Self::REVISION
            ))),
        }
    }

    fn parse(text: Cow<'static, str>) -> Result<Self> {
        let mut fitted: Fitted = serde_json::from_str(&text).map_err(|error| malformed(&error))?;
        let weights = Evidence::NAMES.len() + DETAILS.len();
        if !(fitted.network.is_sound()
            && fitted.default.is_sound(weights)
            && fitted.classical.is_sound(weights - 2))
        {
            return Err(malformed(&"its weights have the wrong number or size"));
        }
        fitted.training_marks.sort_unstable();
        // Spaces and line ends are left out, as a checkout or an editor may change them.
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>());
        Ok(Self { fitted: Arc::new(fitted), checksum: checksum.finalize(), text: Arc::new(text) })
    }

    /// The content of its file.
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// Eight hexadecimal digits that tell it from other models.
    pub fn id(&self) -> String {
        format!("{:08x}", self.checksum)
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Whether `pen` is among the few signatures by which the model knows each of its training writers.
    pub fn was_fitted_on(&self, pen: &Pen) -> bool {
        self.fitted.training_marks.binary_search(&Self::mark(pen)).is_ok()
    }

    /// A number that tells a recording from others, whatever its file, origin and clock. It gives no shape away.
    pub fn mark(pen: &Pen) -> u64 {
        let checksum = |values: &[f64]| {
            let moves: Vec<u8> = values
                .windows(2)
                .map(|pair| u8::from(pair[1] == pair[0]) + 2 * u8::from(pair[1] > pair[0]))
                .collect();
            u64::from(crc32fast::hash(&moves))
        };
        // Cut to what a JSON number holds exactly.
        (checksum(pen.x()) << 21) ^ checksum(pen.y())
    }
}

fn malformed(cause: &dyn fmt::Display) -> Error {
    Error::invalid(format!("this is not a model from `training/fit.py`: {cause}"))
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.id()).finish()
    }
}

/// As its id, for reports.
impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map([("model", self.id())])
    }
}
