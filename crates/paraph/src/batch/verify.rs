//! Checks each document of a list against its signer's template, and against the signer's other documents.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::twins::{self, Ink};
use super::{Job, Progress, Worklist};
use crate::table::{inert, to_csv};
use crate::{
    Decision, Error, Located, Model, ReadOptions, Reading, Region, Result, SavedThresholds, Scan, Template,
    Thresholds,
};

const COLUMNS: [&str; 10] =
    ["line", "signer", "file", "page", "region", "decision", "score", "same_ink_as", "reasons", "error"];

/// A spreadsheet's cell holds 32,767 characters, and a reader needs only a few of the twins.
const MOST_TWINS: usize = 10;

/// The answer to one row. It has a verdict or an error.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The row.
    #[serde(flatten)]
    pub job: Job,
    /// As if the document were verified alone.
    #[serde(flatten)]
    pub answer: Option<Located>,
    /// Up to ten of this signer's files in the list that show the very same ink on another sheet. At most one is the original.
    pub same_ink_as: Vec<String>,
    /// Why there is no verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Checked {
    /// What to do with the document: its decision, but no better than unsure if its ink is on another too.
    pub fn outcome(&self) -> Option<Decision> {
        self.answer.as_ref().map(|answer| match answer.verdict.decision {
            Decision::Accept if !self.same_ink_as.is_empty() => Decision::Unsure,
            decision => decision,
        })
    }
}

impl Worklist {
    /// Verifies each row against its signer's template in `folder`, and answers in the list's order.
    ///
    /// A row without a region asks whether any signature on the document is the signer's.
    pub fn verify(
        &self,
        folder: &Path,
        options: &ReadOptions,
        model: Option<&Model>,
        thresholds: Option<&SavedThresholds>,
        progress: Progress<'_>,
    ) -> Result<Vec<Checked>> {
        folder.read_dir().map_err(|error| Error::from(error).in_file(folder))?;
        let answers = self.by_signer(progress, |jobs, step| {
            let signer = open(jobs[0], folder, model, thresholds).map_err(|error| error.to_string());
            let check = |(row, job): (usize, &&Job)| self.check(row, job, &signer, options);
            let (mut rows, inks): (Vec<_>, Vec<_>) =
                jobs.par_iter().enumerate().map(check).inspect(|_| step()).unzip();
            for (own, other) in twins::find(&inks.into_iter().flatten().collect_vec()) {
                let (twins, file) = (&mut rows[own].same_ink_as, &jobs[other].file);
                if twins.len() < MOST_TWINS && !twins.contains(file) {
                    twins.push(file.clone());
                }
            }
            rows
        });
        Ok(answers.into_iter().flatten().sorted_by_key(|checked| checked.job.line).collect())
    }

    /// A row's answer, and each signature on its document that may be the signer's.
    fn check(
        &self,
        row: usize,
        job: &Job,
        signer: &Result<(Template, Option<Thresholds>), String>,
        options: &ReadOptions,
    ) -> (Checked, Vec<Ink>) {
        let attempt = |(template, thresholds): &(Template, Option<Thresholds>)| {
            let signatures = self.signatures(job, options, Some(Region::All))?;
            let (verdicts, file) =
                (template.verify_each(&signatures, *thresholds)?, self.path(job).canonicalize()?);
            let answer = Located::best(verdicts.clone())?;
            let ink = |(reading, own): (&Reading, Located)| {
                let may_be_theirs = own.verdict.decision != Decision::Reject || own == answer;
                let (scan, page) = (<&Scan>::try_from(&reading.sample).ok()?, reading.location?.page);
                may_be_theirs.then(|| Ink::new(row, file.clone(), page, scan))
            };
            let inks = signatures.iter().zip(verdicts).filter_map(ink).collect();
            Ok::<_, Error>((answer, inks))
        };
        let checked = |answer, error| Checked { job: job.clone(), answer, same_ink_as: Vec::new(), error };
        match signer
            .as_ref()
            .map_err(String::clone)
            .and_then(|own| attempt(own).map_err(|error| error.to_string()))
        {
            Ok((answer, inks)) => (checked(Some(answer), None), inks),
            Err(error) => (checked(None, Some(error)), Vec::new()),
        }
    }
}

fn open(
    job: &Job,
    folder: &Path,
    model: Option<&Model>,
    thresholds: Option<&SavedThresholds>,
) -> Result<(Template, Option<Thresholds>)> {
    let path = job.template(folder)?;
    if !path.try_exists()? {
        return Err(Error::invalid("the signer is not enrolled"));
    }
    let mut template = Template::load(path)?;
    if let Some(model) = model {
        template = template.with_model(model)?;
    }
    let own = thresholds.map(|saved| saved.for_method(template.method(), template.kind())).transpose()?;
    Ok((template, own))
}

/// A row for each answer, as CSV that a spreadsheet opens in the right encoding and without running any of it.
pub fn verdicts_to_csv(answers: &[Checked]) -> Result<Vec<u8>> {
    let row = |checked @ Checked { job, answer, same_ink_as, error }: &Checked| {
        let (verdict, location) =
            (answer.as_ref().map(|own| &own.verdict), answer.as_ref().and_then(|own| own.location));
        let pasted = (!same_ink_as.is_empty())
            .then_some("the same ink is on another document: nobody signs twice alike");
        let reasons = verdict.iter().flat_map(|verdict| &verdict.reasons).map(String::as_str);
        vec![
            job.line.to_string(),
            inert(&job.signer),
            inert(&job.file),
            location.map_or_else(|| inert(&job.page), |own| own.page.to_string()),
            // Commas could be read as one number with thousands.
            location.map_or_else(|| inert(&job.region), |own| own.choice().to_string().replace(',', " ")),
            checked.outcome().map_or_else(|| "error".to_owned(), |decision| decision.to_string()),
            verdict.map(|verdict| format!("{:.2}", verdict.score)).unwrap_or_default(),
            same_ink_as.iter().map(|file| inert(file)).join(" | "),
            inert(&pasted.into_iter().chain(reasons).join(" | ")),
            inert(error.as_deref().unwrap_or_default()),
        ]
    };
    let table = to_csv([COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(answers.iter().map(row)))?;
    // Without this mark, Excel takes UTF-8 for the system's own encoding.
    Ok(["\u{FEFF}".as_bytes(), &table].concat())
}
