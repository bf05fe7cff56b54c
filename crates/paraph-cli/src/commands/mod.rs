//! One file a command.

mod batch;
mod calibrate;
mod capture;
mod completions;
mod convert;
mod demo;
mod enroll;
mod eval;
mod explain;
mod identify;
mod inspect;
mod verify;

use clap::Subcommand;

use crate::output::Status;

#[derive(Subcommand)]
pub enum Command {
    #[command(alias = "enrol")]
    Enroll(enroll::Enroll),
    Verify(verify::Verify),
    Explain(explain::Explain),
    Identify(identify::Identify),
    #[command(subcommand)]
    Batch(batch::Batch),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    Capture(capture::Capture),
    Eval(eval::Eval),
    Calibrate(calibrate::Calibrate),
    Demo(demo::Demo),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Enroll(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Capture(command) => command.run(),
            Self::Eval(command) => command.run(),
            Self::Calibrate(command) => command.run(),
            Self::Demo(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
