use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::Status;

/// Print a script that completes commands in a shell
#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Status> {
        // Through a buffer, because the generator panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "paraph", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Success)
    }
}
