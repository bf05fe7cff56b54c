use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use itertools::Itertools;
use paraph::{AccelerationDtw, MAX_REFERENCES, Method};
use paraph_eval::{Dataset, Findings, OutsideScores, Study};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::method_options::MethodSettings;
use crate::options::{self, Overwriting};
use crate::output::{self, Status, printable, say};
use crate::trial_options::Trials;

/// What a writer's name may not bring into a file's name.
const UNSAFE_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// Measure error rates on a labelled data set, or on a matrix of distances
#[derive(Args)]
pub struct Eval {
    /// The methods to measure, parted by commas; the others are compared with the first [default: default]
    #[arg(long, value_delimiter = ',', value_parser = options::method_parser(), ignore_case = true)]
    method: Vec<Method>,

    /// References a writer: a number, a list such as 1,3,5, or a range such as 1-5
    #[arg(long, value_name = "N", default_value = "5", value_delimiter = ',', value_parser = parse_range)]
    references: Vec<RangeInclusive<usize>>,

    /// Try every choice of references, by default within each sitting
    #[arg(long, conflicts_with_all = ["rounds", "identification"])]
    every_choice: bool,

    /// The rows to use, or `all` [default: test, if the set has it, and no writer that Paraph was fitted on]
    #[arg(long)]
    split: Option<String>,

    /// Try the probes in time order with forgeries among them, and let each adapt the template
    #[arg(long, conflicts_with_all = ["identification", "sweep", "trials", "scores"])]
    adapt: bool,

    /// Also rank each genuine probe's writer among all
    #[arg(long)]
    identification: bool,

    /// Also sweep acceleration-dtw's multiplier and velocity-dp's weights
    #[arg(long)]
    sweep: bool,

    /// Also write each writer's distance matrix into this folder
    #[arg(long, value_name = "FOLDER")]
    matrices: Option<PathBuf>,

    /// Also write one self-contained page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Only write the list of trials, for your own matcher to score
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["scores", "report", "matrices", "derive_motion", "json"])]
    trials: Option<PathBuf>,

    /// That list with your scores filled in, to compare; may be given several times
    #[arg(long, value_name = "FILE.csv")]
    scores: Vec<PathBuf>,

    /// Print one JSON object for each matcher and number of references
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    overwriting: Overwriting,

    #[command(flatten)]
    drawing: Trials,

    #[command(flatten)]
    settings: MethodSettings,
}

impl Eval {
    pub fn run(self) -> anyhow::Result<Status> {
        let dataset = Dataset::open(&self.drawing.dataset)?;
        let (methods, loading) = (self.methods(&dataset)?, self.drawing.loading());
        let dataset = dataset.for_measuring(self.split.as_deref(), &methods, &loading.reading)?;
        let counts = self.references.iter().cloned().flatten().sorted().dedup();
        let plans = counts.map(|references| self.drawing.plan(references, self.every_choice)).collect_vec();
        if let Some(path) = &self.trials {
            ensure!(
                !dataset.is_distance_matrix(),
                "a matrix of distances has no files for another matcher to score"
            );
            self.overwriting.write(path, &paraph_eval::trial_list(&dataset, &plans)?)?;
            let path = printable(path.display());
            say(format_args!(
                "{path}: fill in its scores, higher for more genuine, then run this again with --scores for --trials"
            ))?;
            return Ok(Status::Success);
        }

        let study = Study {
            methods,
            outside: self.scores.iter().map(OutsideScores::read).try_collect()?,
            plans,
            loading,
            identification: self.identification,
            distances: self.matrices.is_some() || self.report.is_some(),
            sweep: self.sweep,
            adapt: self.adapt,
        };
        self.report.iter().try_for_each(|path| self.overwriting.check(path))?;
        if let Some(folder) = self.matrices.as_ref().filter(|folder| folder.exists()) {
            let mut files = study.methods.iter().cartesian_product(dataset.writers());
            files.try_for_each(|(method, writer)| {
                self.overwriting.check(&matrix_path(folder, method.name(), writer))
            })?;
        }
        let findings = output::with_progress(|progress| study.run(&dataset, progress))?;
        // Files first: a reader that closes the pipe must not cost the long run's results.
        let written = self.write_files(&findings);
        self.print(&findings)?;
        written.map(|()| Status::Success)
    }

    fn methods(&self, dataset: &Dataset) -> anyhow::Result<Vec<Method>> {
        let mut methods = self.method.iter().unique_by(|method| method.name()).cloned().collect_vec();
        if methods.is_empty() {
            let for_matrix = Method::AccelerationDtw(AccelerationDtw::default());
            methods.push(if dataset.is_distance_matrix() { for_matrix } else { Method::Default });
        }
        self.settings.apply(&mut methods)?;
        Ok(methods)
    }

    fn write_files(&self, findings: &Findings) -> anyhow::Result<()> {
        if let Some(path) = &self.report {
            self.overwriting.write(path, findings.to_html(&title(&self.drawing.dataset)).as_bytes())?;
        }
        let Some(folder) = &self.matrices else { return Ok(()) };
        ensure!(
            findings.reports.iter().any(|report| report.distances.is_some()),
            "these methods compare no pairs, so they have no matrices"
        );
        std::fs::create_dir_all(folder).map_err(|error| paraph::Error::from(error).in_file(folder))?;
        for report in &findings.reports {
            for matrix in report.distances.iter().flat_map(|found| &found.matrices) {
                self.overwriting
                    .write(&matrix_path(folder, &report.method, &matrix.writer), &matrix.to_csv()?)?;
            }
        }
        Ok(())
    }

    fn print(&self, findings: &Findings) -> anyhow::Result<()> {
        findings.notes.iter().for_each(output::note);
        if self.json {
            return findings.reports.iter().try_for_each(|report| Ok(say(serde_json::to_string(report)?)?));
        }
        say(printable(findings.headline()))?;
        for grid in findings.grids() {
            say(format_args!("\n{}", grid.lines().iter().map(printable).join("\n")))?;
        }
        Ok(output::list_problems(&findings.problems())?)
    }
}

fn matrix_path(folder: &Path, method: &str, writer: &str) -> PathBuf {
    folder.join(format!("{method}-{}.csv", utf8_percent_encode(writer, UNSAFE_IN_NAMES)))
}

/// The set's own name. A page is passed on, and the rest of its path is nobody's business.
fn title(dataset: &Path) -> String {
    let path = dataset.canonicalize().unwrap_or(dataset.to_owned());
    let named = path
        .iter()
        .rev()
        .find(|name| !Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("manifest")));
    named.unwrap_or_default().to_string_lossy().into_owned()
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last @ ..=MAX_REFERENCES)) if first <= last => Ok(first..=last),
        _ => Err(format!("give a number from 1 to {MAX_REFERENCES}, or a range such as 1-5")),
    }
}
