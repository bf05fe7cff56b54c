//! Answers many samples on all cores, and prints the answers in the order given.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::Args;
use paraph::{Error, ReadOptions, Reading};
use rayon::prelude::*;
use serde::Serialize;

use crate::options;
use crate::output::{self, Status, printable, say};

/// Enough to keep all cores busy, and few enough that answers appear while the rest are worked on.
const SAMPLES_AT_ONCE: usize = 256;

#[derive(Args)]
pub struct Samples {
    /// Signature files, in any format that Paraph reads
    #[arg(required = true, value_name = "SAMPLE")]
    samples: Vec<PathBuf>,

    /// Print one JSON object a sample
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: options::Reading,
}

/// What a command says of one sample.
pub trait Answer: Serialize + Send {
    fn status(&self) -> Status;
    /// The words after the sample's name.
    fn text(&self) -> String;
}

#[derive(Serialize)]
struct Line<'a, T> {
    sample: Cow<'a, str>,
    #[serde(flatten)]
    answer: T,
}

#[derive(Serialize)]
struct Failure {
    error: String,
}

impl Samples {
    /// A sample that cannot be used is reported, and the others are still answered.
    pub fn answer<A: Answer>(
        &self,
        answer: impl Fn(Reading) -> paraph::Result<A> + Sync,
    ) -> anyhow::Result<Status> {
        self.answer_files(|options, path| answer(options.read(path)?))
    }

    /// The same, for a command that reads each file itself.
    pub fn answer_files<A: Answer>(
        &self,
        answer: impl Fn(&ReadOptions, &Path) -> paraph::Result<A> + Sync,
    ) -> anyhow::Result<Status> {
        let mut worst = Status::Success;
        self.each(answer, |path, answer| self.print(path, answer).map(|status| worst = worst.max(status)))?;
        Ok(worst)
    }

    /// Answers on all cores, and passes each answer through `then` in the order given. Prints nothing.
    pub fn answer_in_turn<T: Send, A: Answer>(
        &self,
        answer: impl Fn(Reading) -> paraph::Result<T> + Sync,
        mut then: impl FnMut(T) -> paraph::Result<A>,
    ) -> anyhow::Result<Vec<paraph::Result<A>>> {
        let mut answers = Vec::new();
        let answer = |options: &ReadOptions, path: &Path| answer(options.read(path)?);
        self.each(answer, |path, answer| {
            answers.push(answer.and_then(|answer| then(answer).map_err(|error| error.in_file(path))));
            Ok(())
        })?;
        Ok(answers)
    }

    /// Takes one answer a sample.
    pub fn print_all(&self, answers: Vec<paraph::Result<impl Answer>>) -> anyhow::Result<Status> {
        let mut answers = self.samples.iter().zip(answers);
        answers.try_fold(Status::Success, |worst, (path, answer)| Ok(worst.max(self.print(path, answer)?)))
    }

    fn each<T: Send>(
        &self,
        answer: impl Fn(&ReadOptions, &Path) -> paraph::Result<T> + Sync,
        mut take: impl FnMut(&Path, paraph::Result<T>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let options = self.reading.options();
        let answer_one = |path: &PathBuf| {
            answer(&options, path).map_err(|error| {
                if matches!(error, Error::File { .. }) { error } else { error.in_file(path) }
            })
        };
        if let [only] = self.samples.as_slice() {
            // Starting threads would take longer than the work.
            return take(only, answer_one(only));
        }
        let bar = output::progress_bar(self.samples.len());
        for paths in self.samples.chunks(SAMPLES_AT_ONCE) {
            let answers: Vec<_> = paths.par_iter().map(answer_one).inspect(|_| bar.inc(1)).collect();
            bar.suspend(|| paths.iter().zip(answers).try_for_each(|(path, answer)| take(path, answer)))?;
        }
        Ok(())
    }

    fn print(&self, path: &Path, answer: Result<impl Answer, Error>) -> anyhow::Result<Status> {
        let sample = path.to_string_lossy();
        let status = answer.as_ref().map_or(Status::Error, Answer::status);
        match answer {
            Ok(answer) if self.json => say(serde_json::to_string(&Line { sample, answer })?)?,
            Ok(answer) => say(format_args!("{}: {}", printable(sample), answer.text()))?,
            Err(error) if self.json => {
                say(serde_json::to_string(&Line { sample, answer: Failure { error: error.to_string() } })?)?;
            }
            Err(error) => output::complain(&error.into()),
        }
        Ok(status)
    }
}
