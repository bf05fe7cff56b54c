//! What every command prints, and how it exits.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use paraph::Decision;

/// How a command ended. The worst of several results is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    Unsure,
    Reject,
    Error,
}

impl From<Decision> for Status {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Accept => Self::Success,
            Decision::Unsure => Self::Unsure,
            Decision::Reject => Self::Reject,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Success => 0,
            Status::Reject => 1,
            Status::Error => 2,
            Status::Unsure => 3,
        })
    }
}

/// Prints a line. Unlike `println!`, it does not panic on a closed pipe.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints an error on stderr, unless it is that the reader of stdout has had enough.
pub fn complain(error: &anyhow::Error) {
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "error: {}", printable(error));
    }
}

/// Prints a remark on stderr, where it disturbs no JSON.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {}", printable(text));
}

/// Prints the first few problems of an evaluation.
pub fn list_problems(problems: &[impl Display]) -> io::Result<()> {
    if !problems.is_empty() {
        say(format_args!("\n{} (--json lists all):", counted(problems.len(), "problem")))?;
    }
    problems.iter().take(5).try_for_each(|problem| say(format_args!("  {}", printable(problem))))
}

/// Text with its control characters escaped, so that a file's name cannot fake a line or steer the terminal.
pub fn printable(text: impl Display) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.to_string().chars().map(escape).collect()
}

/// A count with its noun, such as "1 stroke" or "2 strokes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A bar on stderr, if that is a terminal. It clears itself when dropped.
pub fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps as u64).with_style(style)
}

/// Runs `work` with a bar that starts again at each of its stages.
pub fn with_progress<T>(work: impl FnOnce(paraph_eval::Progress<'_>) -> T) -> T {
    let bar = progress_bar(0);
    work(&|done, all| {
        if done == 1 {
            bar.reset();
            bar.set_length(all as u64);
        }
        bar.set_position(done as u64);
    })
}
