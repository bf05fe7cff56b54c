//! The ways of matching, behind one trait.

mod acceleration_dtw;
mod adaptation;
mod compact;
mod corpus;
mod default_motion;
mod default_pen;
mod default_scan;
mod engine;
mod global_features;
mod global_mlp;
mod matcher;
mod perceptron;
mod screened;
mod sixty_points;
mod velocity_dp;

use std::fmt;
use std::str::FromStr;

use acceleration_dtw::Magnitudes;
pub use acceleration_dtw::{AccelerationDtw, Rule};
pub use adaptation::Hindrance;
pub(crate) use adaptation::hindrance_in;
pub(crate) use compact::Summary;
pub use corpus::{Corpus, Enrolment};
use default_pen::DefaultPen;
pub(crate) use default_pen::evenly_timed;
use default_scan::DefaultScan;
pub(crate) use engine::{Engine, Fitted, Verifier};
pub use global_mlp::GlobalMlp;
pub(crate) use matcher::refusal;
pub use matcher::{ADVISED_REFERENCES, MAX_REFERENCES, check_reference_count};
use screened::{screened, screened_motion, screened_scan};
use serde::{Deserialize, Serialize};
pub use sixty_points::{SixtyFeatures, SixtyPoints};
pub use velocity_dp::{Normalisation, VelocityDp};

use crate::{Error, Kind, Model, Result, Thresholds};

/// A way of matching signatures, with its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The best matcher for the samples' kind. Its templates are rebuilt when that matcher improves.
    #[default]
    Default,
    /// The default matcher for pens or scans, without its network.
    Classical,
    /// The default matcher for pens or scans, with a model of one's own. Its templates are stored as the default's are.
    #[serde(rename = "default", skip_deserializing)]
    Custom(Model),
    /// Slope-constrained matching of velocity and speed, as published. It needs no timing.
    VelocityDp(VelocityDp),
    /// Csirik, Gingl and Griechisch's warping of the acceleration's magnitude, for motion and timed pen samples.
    AccelerationDtw(AccelerationDtw),
    /// A perceptron trained at enrolment on size and timing, as published. Its score is the output's log odds.
    GlobalMlp(GlobalMlp),
    /// Means and spreads of size and timing, in a file of 30 bytes that keeps no references.
    Compact,
    /// A perceptron on sixty points, the moments and the zones of a scan, as published. Its score is the output's log odds.
    SixtyPoints(SixtyPoints),
}

impl Method {
    /// Every method, with its usual settings.
    pub fn all() -> Vec<Self> {
        vec![
            Self::Default,
            Self::Classical,
            Self::VelocityDp(VelocityDp::default()),
            Self::AccelerationDtw(AccelerationDtw::default()),
            Self::GlobalMlp(GlobalMlp::default()),
            Self::Compact,
            Self::SixtyPoints(SixtyPoints::default()),
        ]
    }

    /// The name that the command line and templates use.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Default | Self::Custom(_) => "default",
            Self::Classical => "classical",
            Self::VelocityDp(_) => "velocity-dp",
            Self::AccelerationDtw(_) => "acceleration-dtw",
            Self::GlobalMlp(_) => "global-mlp",
            Self::Compact => "compact",
            Self::SixtyPoints(_) => "sixty-points",
        }
    }

    /// The default method with `model` in place of the one that it has. No other method takes one.
    pub fn with_model(&self, model: &Model) -> Result<Self> {
        // While the built-in model is being fitted anew, it may not open.
        let is_shipped = Model::shipped_for(model.kind()).is_ok_and(|shipped| shipped == *model);
        match self {
            Self::Default | Self::Custom(_) if is_shipped => Ok(Self::Default),
            Self::Default | Self::Custom(_) => Ok(Self::Custom(model.clone())),
            _ => Err(Error::Setting(format!("a model is for the default method, not for {self}"))),
        }
    }

    /// The model that was put in place of the built-in one, if any.
    pub fn own_model(&self) -> Option<&Model> {
        if let Self::Custom(model) = self { Some(model) } else { None }
    }

    /// As files name it: they hold no model.
    pub(crate) fn stored(&self) -> Self {
        if self.own_model().is_some() { Self::Default } else { self.clone() }
    }

    /// Whether [`enroll_against`](Self::enroll_against) takes samples that the signer did not write.
    pub fn learns_from_negatives(&self) -> bool {
        matches!(self, Self::GlobalMlp(_) | Self::SixtyPoints(_))
    }

    /// The thresholds that ship with this method for samples of `kind`.
    pub fn thresholds(&self, kind: Kind) -> Result<Thresholds> {
        Ok(self.engine(kind)?.thresholds())
    }

    /// Fails unless this method's templates for samples of `kind` can [adapt](crate::Template::adapt).
    pub fn check_adapts(&self, kind: Kind) -> Result<()> {
        if self.engine(kind)?.adapts() {
            return Ok(());
        }
        Err(Error::Setting(format!(
            "{kind} templates of the {self} method do not adapt; pen templates of the default and classical methods do"
        )))
    }

    /// Whether two templates' scores can be ranked. A training seed changes no score's meaning.
    pub(crate) fn scores_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::GlobalMlp(_), Self::GlobalMlp(_)) => true,
            (Self::SixtyPoints(own), Self::SixtyPoints(other)) => own.features == other.features,
            _ => self == other,
        }
    }

    pub(crate) fn engine(&self, kind: Kind) -> Result<Box<dyn Engine>> {
        match (self, kind) {
            (Self::Default, Kind::Pen | Kind::Scan) => Self::Custom(Model::shipped_for(kind)?).engine(kind),
            (Self::Custom(model), Kind::Pen) => Ok(Box::new(DefaultPen::new(model)?)),
            (Self::Custom(model), Kind::Scan) => Ok(Box::new(DefaultScan::new(model)?)),
            (Self::Custom(model), _) => Err(model.misfit(kind)),
            (Self::Classical, Kind::Pen) => Ok(Box::new(DefaultPen::classical()?)),
            (Self::Classical, Kind::Scan) => Ok(Box::new(DefaultScan::classical()?)),
            (Self::SixtyPoints(settings), Kind::Scan) => screened_scan(*settings),
            (Self::Default, Kind::Motion) => Ok(Box::new(default_motion::DefaultMotion::shipped()?)),
            (Self::VelocityDp(settings), Kind::Pen) => screened(settings.checked()?),
            (Self::AccelerationDtw(settings), Kind::Pen) => screened(Magnitudes::new(*settings)?),
            (Self::AccelerationDtw(settings), Kind::Motion) => screened_motion(Magnitudes::new(*settings)?),
            (Self::GlobalMlp(settings), Kind::Pen) => screened(*settings),
            (Self::Compact, Kind::Pen) => screened(compact::Compact),
            _ => Err(Error::Unusable(format!("the {self} method does not take {kind} samples"))),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::all().into_iter().find(|method| method.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(Self::name).collect();
            Error::Setting(format!("there is no method {name:?}; the methods are {}", names.join(", ")))
        })
    }
}
