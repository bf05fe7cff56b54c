//! Reads a table of `signer,file` and, where needed, `page,region`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::Progress;
use crate::table::text::quote;
use crate::table::{Heading, Row, Table};
use crate::{Error, ReadOptions, Reading, Region, Result};

const SIGNER: &[&str] = &["signer", "signerid", "signername", "signatory", "writer", "name"];
const FILE: &[&str] = &["file", "path", "filename", "filepath", "document", "sample"];
const PAGE: &[&str] = &["page", "pageno", "pagenumber"];
const REGION: &[&str] = &["region", "box"];

/// What some file system forbids in a name, or takes for a way to another folder.
const UNFIT_FOR_NAMES: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

/// Signers, and the files that hold their signatures.
#[derive(Clone, Debug)]
pub struct Worklist {
    jobs: Vec<Job>,
    /// Where the files' paths start.
    folder: PathBuf,
}

/// One row of a [`Worklist`], as it was typed. A fault in it is that row's error alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Job {
    /// The table's line, from 1.
    pub line: usize,
    /// Whose signature it is, or should be.
    pub signer: String,
    /// From the table's folder.
    pub file: String,
    #[serde(skip)]
    pub(super) page: String,
    #[serde(skip)]
    pub(super) region: String,
}

impl Worklist {
    /// Reads a CSV file or a workbook.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let jobs = jobs(path).map_err(|error| error.in_file(path))?;
        Ok(Self { jobs, folder: path.parent().unwrap_or(Path::new("")).to_owned() })
    }

    /// In the table's order.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Runs `work` on each signer's rows, on all cores. It calls its last argument after each row.
    pub(super) fn by_signer<T: Send>(
        &self,
        progress: Progress<'_>,
        work: impl Fn(&[&Job], &(dyn Fn() + Sync)) -> T + Sync,
    ) -> Vec<T> {
        let groups = self.jobs.iter().into_group_map_by(|job| job.name()).into_values();
        let (groups, done) = (groups.sorted_by_key(|own| own[0].line).collect_vec(), AtomicUsize::new(0));
        let step = || progress(done.fetch_add(1, Ordering::Relaxed) + 1, self.jobs.len());
        groups.par_iter().map(|own| work(own, &step)).collect()
    }

    /// The signatures that a row stands for; `unstated` is the region of a row that has none.
    pub(super) fn signatures(
        &self,
        job: &Job,
        options: &ReadOptions,
        unstated: Option<Region>,
    ) -> Result<Vec<Reading>> {
        if job.file.is_empty() {
            return Err(Error::invalid("the row names no file"));
        }
        let page = match job.page.parse() {
            _ if job.page.is_empty() => options.page,
            Ok(Region::Number(page)) => Some(page),
            _ => {
                return Err(Error::invalid(format!("{} is no page; give a number from 1", quote(&job.page))));
            }
        };
        let region =
            if job.region.is_empty() { options.region.or(unstated) } else { Some(job.region.parse()?) };
        // Reports are passed on, so an error has the file as it was typed and not the whole path.
        ReadOptions { page, region, ..*options }.read_all(self.path(job)).map_err(|error| match error {
            Error::File { error, .. } => error.in_file(&job.file),
            other => other,
        })
    }

    pub(super) fn path(&self, job: &Job) -> PathBuf {
        // A table written on Windows must work elsewhere, and Windows takes either slash.
        self.folder.join(job.file.replace('\\', "/"))
    }
}

impl Job {
    /// One system writes é as one character, and another as two.
    pub(super) fn name(&self) -> String {
        self.signer.nfc().collect()
    }

    pub(super) fn template(&self, folder: &Path) -> Result<PathBuf> {
        if self.signer.is_empty() {
            return Err(Error::invalid("the row names no signer"));
        }
        if self.signer.starts_with('.')
            || self.signer.contains(|c: char| c.is_control() || UNFIT_FOR_NAMES.contains(&c))
        {
            let unfit = UNFIT_FOR_NAMES.iter().join(" ");
            return Err(Error::invalid(format!(
                "a signer's name is a file's name too: it has none of {unfit} and no dot first"
            )));
        }
        Ok(folder.join(self.name() + ".paraph"))
    }
}

fn jobs(path: &Path) -> Result<Vec<Job>> {
    let is_header = |header: &[Heading]| {
        [SIGNER, FILE].iter().all(|names| header.iter().any(|heading| heading.is_any(names)))
    };
    let table = Table::read(path, is_header)?
        .ok_or_else(|| Error::invalid("there is no header with the columns signer and file"))?;
    let columns = [table.column(SIGNER)?, table.column(FILE)?, table.column(PAGE)?, table.column(REGION)?];
    let job = |row: Row<'_>| {
        let [signer, file, page, region] =
            columns.map(|column| column.map_or("", |column| row.cell(column)).to_owned());
        Job { line: row.line(), signer, file, page, region }
    };
    let jobs: Vec<_> = table.rows().map(job).collect();
    if jobs.is_empty() { Err(Error::invalid("there are no rows below the header")) } else { Ok(jobs) }
}
