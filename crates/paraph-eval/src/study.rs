//! Runs matchers side by side on the same trials.

use std::collections::HashSet;

use itertools::Itertools;
use paraph::{Error, Method, ReadOptions, Result};

use crate::present::Curves;
use crate::run::{self, Progress, TrialOutcome};
use crate::scorer::Source;
use crate::studies::adaptation::InTimeOrder;
use crate::studies::bootstrap::Resampled;
use crate::studies::sweeps;
use crate::{
    Choices, Dataset, Distances, Figures, Findings, Identification, Loading, OutsideScores, Plan, Report,
    Role, Trial, WriterFigures,
};

/// What to measure. A refused enrolment and a genuine sample that cannot be used count as rejections.
#[derive(Clone, Debug, Default)]
pub struct Study {
    /// Paraph's matchers. The others are compared with the first.
    pub methods: Vec<Method>,
    /// Other people's.
    pub outside: Vec<OutsideScores>,
    /// Usually one plan for each number of references.
    pub plans: Vec<Plan>,
    /// How files become samples.
    pub loading: Loading,
    /// Also ranks each genuine probe's writer among all.
    pub identification: bool,
    /// Also computes each writer's distance matrix.
    pub distances: bool,
    /// Also sweeps the multiplier of `acceleration-dtw` and the weights of `velocity-dp`.
    pub sweep: bool,
    /// Plays each trial's probes in time order, and lets every one of them adapt the template.
    pub adapt: bool,
}

/// One plan's trials, with what all matchers' reports of them share.
struct Planned<'a> {
    dataset: &'a Dataset,
    plan: Plan,
    trials: Vec<Trial>,
    duration_only: Option<Figures>,
    unreadable: &'a [String],
    derived_motion: bool,
}

/// Measures one method under one plan.
pub fn evaluate(
    dataset: &Dataset,
    reading: &ReadOptions,
    method: &Method,
    plan: &Plan,
    progress: Progress<'_>,
) -> Result<Report> {
    let loading = Loading { reading: *reading, ..Loading::default() };
    let study = Study { methods: vec![method.clone()], plans: vec![*plan], loading, ..Study::default() };
    Ok(study.run(dataset, progress)?.reports.swap_remove(0))
}

impl Study {
    /// Gives at least one report, or fails. Each method compares each pair of samples once, under all plans.
    pub fn run(&self, dataset: &Dataset, progress: Progress<'_>) -> Result<Findings> {
        self.check()?;
        let mut trials: Vec<_> = self.plans.iter().map(|plan| plan.trials(dataset)).try_collect()?;
        let source = Source::of(dataset, &self.loading)?;
        trials.iter_mut().for_each(|trials| source.leave_out_unreadable_forgeries(trials));
        // Before any long work, so that a wrong file is refused at once.
        let outside = self
            .outside
            .iter()
            .cartesian_product(&trials)
            .map(|(scores, trials)| scores.outcomes(dataset, trials));
        let outside: Vec<_> = outside.try_collect()?;

        let unreadable = source.unreadable(dataset);
        let baseline = source.duration_only();
        let plan = |(&plan, trials): (&Plan, Vec<Trial>)| {
            let outcomes =
                baseline.as_ref().and_then(|scorer| run::run(dataset, scorer, &trials, &|_, _| ()).ok());
            let duration_only = outcomes.map(|outcomes| Figures::of(&outcomes));
            Planned {
                dataset,
                plan,
                trials,
                duration_only,
                unreadable: &unreadable,
                derived_motion: self.loading.derive_motion,
            }
        };
        let planned = self.plans.iter().zip(trials).map(plan).collect_vec();

        let in_time_order =
            |method| self.adapt.then(|| InTimeOrder::new(dataset, &source, method)).transpose();
        let adapting: Vec<_> = self.methods.iter().map(in_time_order).try_collect()?;

        let mut findings = Findings { reports: Vec::new(), notes: Vec::new() };
        for (method, adapting) in self.methods.iter().zip(adapting) {
            self.measure(method, adapting, &source, &planned, progress, &mut findings)?;
        }
        for ((scores, planned), outcomes) in self.outside.iter().cartesian_product(&planned).zip(outside) {
            let report = planned.report(&scores.name, &outcomes);
            if report.figures.eer_skilled.or(report.figures.eer_random).is_some_and(|eer| eer > 50.0) {
                findings.notes.push(format!(
                    "{} does worse than chance; if its scores are distances, negate them",
                    scores.name
                ));
            }
            findings.reports.push(report);
        }
        if findings.reports.is_empty() {
            return Err(Error::Unusable(
                findings.notes.first().cloned().unwrap_or("nothing was asked for".into()),
            ));
        }
        findings.notes.extend(dataset.training_writers.note());
        findings.notes.extend(planned.iter().filter_map(Planned::left_out));
        pair_with_first(&mut findings.reports);
        Ok(findings)
    }

    fn check(&self) -> Result<()> {
        let has_settings =
            |method: &Method| matches!(method, Method::AccelerationDtw(_) | Method::VelocityDp(_));
        if self.sweep && !self.methods.iter().any(has_settings) {
            return Err(Error::Setting("a sweep needs the method acceleration-dtw or velocity-dp".into()));
        }
        if self.identification && self.plans.iter().any(|plan| plan.every_choice) {
            return Err(Error::Setting(
                "identification takes drawn references, not every choice of them".into(),
            ));
        }
        if self.adapt && (self.identification || !self.outside.is_empty()) {
            return Err(Error::Setting(
                "neither identification nor outside scores can be measured adapting".into(),
            ));
        }
        Ok(())
    }

    fn measure(
        &self,
        method: &Method,
        adapting: Option<InTimeOrder<'_>>,
        source: &Source<'_>,
        planned: &[Planned<'_>],
        progress: Progress<'_>,
        findings: &mut Findings,
    ) -> Result<()> {
        let scorer = source.scorer(method)?;
        let playing = adapting.as_ref().map_or(&*scorer, |adapting| adapting);
        let features: Vec<_> = match method {
            Method::VelocityDp(settings) if self.sweep => {
                sweeps::single_features(settings).iter().map(|alone| source.scorer(alone)).try_collect()?
            }
            _ => Vec::new(),
        };
        let mut wants_distances = self.distances;
        for planned @ Planned { dataset, plan, trials, .. } in planned {
            let alone = features.iter().map(|feature| run::run(dataset, &**feature, trials, progress));
            let ran = alone.try_collect().and_then(|alone: Vec<_>| match method {
                Method::VelocityDp(settings) if self.sweep => {
                    Ok((sweeps::fused_run(&alone, settings)?, sweeps::weights(&alone)))
                }
                _ => Ok((run::run(dataset, playing, trials, progress)?, Vec::new())),
            });
            let (outcomes, weight_sweep) = match ran {
                Ok(ran) => ran,
                Err(error) => {
                    findings.notes.push(format!("{method}, references: {}: {error}", plan.references));
                    continue;
                }
            };
            let mut report = planned.report(method.name(), &outcomes);
            report.settings = Some(method.clone());
            report.adaptation = adapting.as_ref().map(InTimeOrder::take_findings);
            report.choices =
                plan.every_choice.then(|| Choices::of(dataset, plan.protocol, trials, &outcomes));
            report.identification =
                self.identification.then(|| Identification::of(&*scorer, trials, progress));
            if std::mem::take(&mut wants_distances) {
                report.distances = Distances::of(dataset, &*scorer, progress);
            }
            if self.sweep && matches!(method, Method::AccelerationDtw(_)) {
                report.multiplier_sweep = sweeps::multipliers(&outcomes);
            }
            report.weight_sweep = weight_sweep;
            findings.reports.push(report);
        }
        Ok(())
    }
}

impl Planned<'_> {
    fn left_out(&self) -> Option<String> {
        let tried: HashSet<usize> = self.trials.iter().map(|trial| trial.writer).collect();
        let writers = self.dataset.writers();
        let first = writers[(0..writers.len()).find(|writer| !tried.contains(writer))?];
        let (count, references) = (writers.len() - tried.len(), self.plan.references);
        Some(format!(
            "writers left out, with too few genuine samples to enrol {references} and test one: {count}, such as {first}"
        ))
    }

    fn report(&self, name: &str, outcomes: &[TrialOutcome]) -> Report {
        let resample = || [Role::Skilled, Role::Random].map(|forged| Resampled::of(outcomes, forged));
        let count = || (Figures::of(outcomes), WriterFigures::ranked(outcomes, &self.dataset.writers()));
        let ((resampled, curves), (figures, by_writer)) =
            rayon::join(|| (resample(), Curves::of(outcomes)), count);
        Report {
            method: name.to_owned(),
            settings: None,
            split: self.dataset.split.clone(),
            training_writers: self.dataset.training_writers,
            derived_motion: self.derived_motion,
            plan: self.plan,
            writers: by_writer.len(),
            figures,
            eer_skilled_interval: resampled[0].interval(),
            eer_random_interval: resampled[1].interval(),
            against_first: None,
            duration_only: self.duration_only,
            adaptation: None,
            choices: None,
            identification: None,
            distances: None,
            multiplier_sweep: Vec::new(),
            weight_sweep: Vec::new(),
            by_writer,
            problems: run::problems(outcomes)
                .into_iter()
                .chain(self.unreadable.iter().cloned())
                .unique()
                .collect(),
            curves,
            resampled,
        }
    }
}

fn pair_with_first(reports: &mut [Report]) {
    for index in 1..reports.len() {
        let first = reports[..index].iter().find(|earlier| earlier.plan == reports[index].plan);
        reports[index].against_first = first.map(|first| reports[index].paired_with(first));
    }
}
