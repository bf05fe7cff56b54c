//! Options of the commands that run trials on a data set.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use paraph_eval::{Loading, Negatives, Plan, Protocol};
use strum::VariantNames;

use crate::options;

#[derive(Args)]
pub struct Trials {
    /// A manifest (path, writer, label; optionally session, split), its folder, or a public set's folder
    pub dataset: PathBuf,

    /// Where references come from: all genuine samples, the first sitting, the last, or each in turn [default: random]
    #[arg(long, ignore_case = true, value_parser = variants::<Protocol>())]
    protocol: Option<Protocol>,

    /// How many times references are drawn
    #[arg(long, value_name = "N", default_value_t = Plan::default().rounds)]
    rounds: usize,

    /// The same seed draws the same references
    #[arg(long, default_value_t = Plan::default().seed)]
    seed: u64,

    /// What global-mlp and sixty-points are trained against
    #[arg(long, default_value_t, ignore_case = true, value_parser = variants::<Negatives>())]
    negatives: Negatives,

    /// Turn pen traces into what an accelerometer in the pen would have read
    #[arg(long)]
    derive_motion: bool,

    #[command(flatten)]
    reading: options::Reading,
}

impl Trials {
    pub fn plan(&self, references: usize, every_choice: bool) -> Plan {
        // Every choice among all of a writer's sittings is seldom meant, and often too many.
        let protocol =
            self.protocol.unwrap_or(if every_choice { Protocol::Within } else { Protocol::Random });
        let rounds = if every_choice { 1 } else { self.rounds };
        Plan { protocol, references, rounds, every_choice, negatives: self.negatives, seed: self.seed }
    }

    pub fn loading(&self) -> Loading {
        Loading { reading: self.reading.options(), derive_motion: self.derive_motion }
    }
}

fn variants<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
