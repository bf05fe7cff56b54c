//! All that was fitted for one kind of sample, as one file that `training/` writes.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use paraph_scan::matching::{Description, OUTLINE, outline};
use paraph_scan::{Layers, Sheet};
use serde::{Deserialize, Serialize, Serializer};

use crate::evidence::{Calibration, Evidence};
use crate::strength::Rater;
use crate::{Error, Kind, Pen, Result, Sample, Scan, pen, scan};

/// A model fitted on 100,000 writers is under a tenth of this.
const MAX_BYTES: u64 = 128 << 20;

/// What a JSON number holds exactly.
const MARK_BITS: usize = 53;
/// Saving a scan again changes a few bits of its mark. Another's is this near once in a hundred million.
const CHANGED_BITS: u32 = 6;

/// The network, calibration and thresholds of the default matcher for pens, or of that for scans.
///
/// A template does not depend on one: it keeps its references, and any model can be [put to it](crate::Template::with_model).
#[derive(Clone)]
pub struct Model {
    fitted: Fitted,
    /// The [`Model::mark`] of a few signatures of each writer, in order.
    training_marks: Arc<[u64]>,
    text: Arc<Cow<'static, str>>,
    checksum: u32,
}

#[derive(Clone)]
enum Fitted {
    Pen(Arc<ForPens>),
    Scan(Arc<ForScans>),
}

#[derive(Deserialize)]
pub(crate) struct ForPens {
    pub network: pen::Network,
    pub default: Calibration,
    pub classical: Calibration,
    pub strength: Rater,
    training_marks: Vec<u64>,
}

#[derive(Deserialize)]
pub(crate) struct ForScans {
    pub network: Layers,
    pub default: Calibration,
    pub classical: Calibration,
    training_marks: Vec<u64>,
}

#[derive(Deserialize)]
struct Header {
    paraph_model: u32,
    kind: Option<Kind>,
}

impl Model {
    /// What a model's file must give as `paraph_model`. It is raised whenever the stages change what its weights
    /// are applied to.
    pub const REVISION: u32 = 1;

    /// The model for pens that is built in.
    pub fn shipped() -> Result<Self> {
        Self::shipped_for(Kind::Pen)
    }

    /// The model that is built in for `kind`. Motion's calibration is fitted along with the pen's model, so has that.
    pub fn shipped_for(kind: Kind) -> Result<Self> {
        static PEN: LazyLock<Result<Model>> =
            LazyLock::new(|| Model::parse(include_str!("pen/model.json").into(), Kind::Pen));
        static SCAN: LazyLock<Result<Model>> =
            LazyLock::new(|| Model::parse(include_str!("scan/model.json").into(), Kind::Scan));
        let shipped = if kind == Kind::Scan { &*SCAN } else { &*PEN };
        shipped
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
        let Header { paraph_model, kind } = serde_json::from_str(&text).map_err(|error| malformed(&error))?;
        match paraph_model {
            Self::REVISION => Self::parse(Cow::Owned(text.into()), kind.unwrap_or(Kind::Pen)),
            other => Err(Error::invalid(format!(
                "the model is for revision {other} of the matcher, and this Paraph has {}; fit it again",
                Self::REVISION
            ))),
        }
    }

    fn parse(text: Cow<'static, str>, kind: Kind) -> Result<Self> {
        let weighs = |calibration: &Calibration, details: &[&str], is_learned: bool| {
            let used = details.iter().filter(|name| is_learned || !name.contains("learned"));
            calibration.is_sound(Evidence::NAMES.len() + used.count())
        };
        let are_sound = |default: &Calibration, classical: &Calibration, details: &[&str]| {
            weighs(default, details, true) && weighs(classical, details, false)
        };
        let (is_sound, mut training_marks, fitted) = if kind == Kind::Scan {
            let own: Arc<ForScans> =
                serde_json::from_str(&text).map(Arc::new).map_err(|error| malformed(&error))?;
            let is_sound =
                Description::takes(&own.network) && are_sound(&own.default, &own.classical, &scan::DETAILS);
            (is_sound, own.training_marks.clone(), Fitted::Scan(own.clone()))
        } else {
            let own: Arc<ForPens> =
                serde_json::from_str(&text).map(Arc::new).map_err(|error| malformed(&error))?;
            let is_sound = own.network.is_sound() && are_sound(&own.default, &own.classical, &pen::DETAILS);
            (is_sound, own.training_marks.clone(), Fitted::Pen(own.clone()))
        };
        if !is_sound {
            return Err(malformed(&"its weights have the wrong number or size"));
        }
        training_marks.sort_unstable();
        // Spaces and line ends are left out, as a checkout or an editor may change them.
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>());
        Ok(Self {
            fitted,
            training_marks: training_marks.into(),
            checksum: checksum.finalize(),
            text: Arc::new(text),
        })
    }

    /// The kind of sample that it is for.
    pub fn kind(&self) -> Kind {
        if matches!(self.fitted, Fitted::Pen(_)) { Kind::Pen } else { Kind::Scan }
    }

    pub(crate) fn for_pens(&self) -> Result<Arc<ForPens>> {
        if let Fitted::Pen(own) = &self.fitted { Ok(own.clone()) } else { Err(self.misfit(Kind::Pen)) }
    }

    pub(crate) fn for_scans(&self) -> Result<Arc<ForScans>> {
        if let Fitted::Scan(own) = &self.fitted { Ok(own.clone()) } else { Err(self.misfit(Kind::Scan)) }
    }

    pub(crate) fn misfit(&self, kind: Kind) -> Error {
        Error::Unusable(format!("the model is for {} samples, not {kind} samples", self.kind()))
    }

    /// The content of its file.
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// Eight hexadecimal digits that tell it from other models.
    pub fn id(&self) -> String {
        format!("{:08x}", self.checksum)
    }

    /// For stored profiles. The file names the stages' revision too. Early templates counted from 1, which the top bit avoids.
    pub(crate) fn revision(&self) -> u32 {
        self.checksum | 1 << 31
    }

    /// Whether `sample` is among the few signatures by which the model knows each of its training writers.
    pub fn was_fitted_on(&self, sample: &Sample) -> bool {
        match sample {
            _ if sample.kind() != self.kind() => false,
            Sample::Pen(pen) => self.training_marks.binary_search(&pen_mark(pen)).is_ok(),
            Sample::Scan(scan) => {
                let mark = scan_mark(scan);
                self.training_marks.iter().any(|known| (known ^ mark).count_ones() <= CHANGED_BITS)
            }
            Sample::Motion(_) => false,
        }
    }

    /// A number that tells a pen's or a scan's recording from others, whatever its file. It gives no shape away.
    pub fn mark(sample: &Sample) -> Result<u64> {
        if let Sample::Scan(scan) = sample { Ok(scan_mark(scan)) } else { sample.try_into().map(pen_mark) }
    }
}

fn pen_mark(pen: &Pen) -> u64 {
    let checksum = |values: &[f64]| {
        let moves: Vec<u8> = values
            .windows(2)
            .map(|pair| u8::from(pair[1] == pair[0]) + 2 * u8::from(pair[1] > pair[0]))
            .collect();
        u64::from(crc32fast::hash(&moves))
    };
    (checksum(pen.x()) << (MARK_BITS - 32)) ^ checksum(pen.y())
}

/// Each bit is a low digit of a sum over cells that lie far apart: coarser than a JPEG's losses, finer than a hand.
fn scan_mark(scan: &Scan) -> u64 {
    let cells = outline(&Sheet::of(&scan.dots()));
    let sum = |bit: usize| (0..4).map(|part| cells[(bit + 37 * part) % OUTLINE].sqrt()).sum::<f64>();
    (0..MARK_BITS).map(|bit| ((sum(bit) * 40.0) as u64 & 1) << bit).sum()
}

fn malformed(cause: &dyn fmt::Display) -> Error {
    Error::invalid(format!("this is not a model from `training/`: {cause}"))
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
