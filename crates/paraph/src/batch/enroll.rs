//! Makes a template for each signer of a list.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::{Job, Progress, Worklist};
use crate::{Error, Existing, Method, ReadOptions, Result, check_writable};

/// What became of one signer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Enrolled {
    /// As in their first row.
    pub signer: String,
    /// How many different signatures their template was made from; 0 if none was made.
    pub references: usize,
    /// Why none was made.
    pub error: Option<String>,
}

impl Worklist {
    /// Enrols each signer from all their rows, into `folder`, which is made if need be.
    ///
    /// A signer with any bad row gets no template, as one from fewer references would be weaker in silence.
    pub fn enroll(
        &self,
        folder: &Path,
        method: &Method,
        options: &ReadOptions,
        existing: Existing,
        progress: Progress<'_>,
    ) -> Result<Vec<Enrolled>> {
        std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let spellings: HashMap<_, _> =
            self.jobs().iter().map(Job::name).unique().into_group_map_by(|name| name.to_lowercase());
        let enroll = |jobs: &[&Job], step: &(dyn Fn() + Sync)| {
            let read: Vec<_> =
                jobs.par_iter().map(|job| self.signatures(job, options, None)).inspect(|_| step()).collect();
            // They may be one person or two, and many file systems would give them one file.
            if let [first, second, ..] = &spellings[&jobs[0].name().to_lowercase()][..] {
                return Err(format!(
                    "{first:?} and {second:?} differ only in letter case; spell them alike, or further apart"
                ));
            }
            let path = jobs[0].template(folder).map_err(|error| error.to_string())?;
            check_writable(&path, existing).map_err(|error| {
                match path.exists() && existing == Existing::Keep {
                    true => "there is a template already; --force replaces it".to_owned(),
                    false => error.to_string(),
                }
            })?;
            let (mut references, mut names) = (Vec::new(), Vec::new());
            for (job, readings) in jobs.iter().zip(read) {
                for reading in readings.map_err(|error| format!("line {}: {error}", job.line))? {
                    names.push(reading.name_in(&job.file));
                    references.push(reading.sample);
                }
            }
            let saved = method
                .enroll(&references)
                .and_then(|template| template.save(path, existing).map(|()| template));
            saved
                .map(|template| references.len() - template.repeated_references().len())
                .map_err(|error| error.naming(&names))
        };
        Ok(self.by_signer(progress, |jobs, step| {
            let outcome = enroll(jobs, step);
            Enrolled {
                signer: jobs[0].signer.clone(),
                references: *outcome.as_ref().unwrap_or(&0),
                error: outcome.err(),
            }
        }))
    }
}
