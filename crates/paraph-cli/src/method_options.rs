//! The methods' settings, as flags.

use anyhow::{Context, ensure};
use clap::Args;
use paraph::{Method, Normalisation, Rule, SixtyFeatures};

use crate::options::OwnModel;

#[derive(Args)]
#[command(next_help_heading = "Settings of the methods")]
pub struct MethodSettings {
    #[command(flatten)]
    model: OwnModel,

    /// velocity-dp: measure by the references' standard score (M1), or their mean (M2), least (M3) or
    /// greatest (M4) distance [default: M2]
    #[arg(long, value_name = "M")]
    normalisation: Option<Normalisation>,

    /// velocity-dp: the shares of velocity, speed and speed difference [default: 0.45,0,0.55]
    #[arg(long, value_name = "V,S,D", value_parser = three_numbers)]
    weights: Option<[f64; 3]>,

    /// acceleration-dtw: compare distances by their minimum, mean or maximum [default: minimum]
    #[arg(long)]
    rule: Option<Rule>,

    /// acceleration-dtw: accept under this many times the references' own distance [default: 2.16]
    #[arg(long, value_name = "NUMBER")]
    multiplier: Option<f64>,

    /// global-mlp, sixty-points: the same seed and samples train the same network [default: 0]
    #[arg(long, value_name = "N")]
    training_seed: Option<u64>,

    /// sixty-points: use only the four moments, as the work that the paper compares itself with
    #[arg(long)]
    moments_only: bool,
}

impl MethodSettings {
    /// Gives each flag to the methods that have its setting. A flag that none of them has is an error.
    pub fn apply(&self, methods: &mut [Method]) -> anyhow::Result<()> {
        if let Some(model) = self.model.load()? {
            let default = methods.iter_mut().find(|method| **method == Method::Default);
            *default.context("--model is a setting of --method default")? =
                Method::Default.with_model(&model)?;
        }
        set(methods, "--normalisation", "velocity-dp", self.normalisation, |method| match method {
            Method::VelocityDp(settings) => Some(&mut settings.normalisation),
            _ => None,
        })?;
        set(methods, "--weights", "velocity-dp", self.weights, |method| match method {
            Method::VelocityDp(settings) => Some(&mut settings.weights),
            _ => None,
        })?;
        set(methods, "--rule", "acceleration-dtw", self.rule, |method| match method {
            Method::AccelerationDtw(settings) => Some(&mut settings.rule),
            _ => None,
        })?;
        set(methods, "--multiplier", "acceleration-dtw", self.multiplier, |method| match method {
            Method::AccelerationDtw(settings) => Some(&mut settings.multiplier),
            _ => None,
        })?;
        set(methods, "--training-seed", "global-mlp or sixty-points", self.training_seed, |method| {
            match method {
                Method::GlobalMlp(settings) => Some(&mut settings.seed),
                Method::SixtyPoints(settings) => Some(&mut settings.seed),
                _ => None,
            }
        })?;
        let features = self.moments_only.then_some(SixtyFeatures::Moments);
        set(methods, "--moments-only", "sixty-points", features, |method| match method {
            Method::SixtyPoints(settings) => Some(&mut settings.features),
            _ => None,
        })?;
        Ok(())
    }
}

fn set<T: Copy>(
    methods: &mut [Method],
    flag: &str,
    owner: &str,
    given: Option<T>,
    setting: fn(&mut Method) -> Option<&mut T>,
) -> anyhow::Result<()> {
    let Some(value) = given else { return Ok(()) };
    let settings: Vec<_> = methods.iter_mut().filter_map(setting).collect();
    ensure!(!settings.is_empty(), "{flag} is a setting of --method {owner}");
    settings.into_iter().for_each(|setting| *setting = value);
    Ok(())
}

fn three_numbers(text: &str) -> Result<[f64; 3], &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("give three numbers, such as 0.45,0,0.55")
}
