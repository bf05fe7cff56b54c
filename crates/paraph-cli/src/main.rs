//! The `paraph` command. It parses arguments and prints; the libraries do the work.

mod commands;
mod method_options;
mod options;
mod output;
mod samples;
mod scope;
mod trial_options;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::Parser;
use commands::Command;
use output::Status;

/// Tells whether a person wrote a signature
#[derive(Parser)]
#[command(name = "paraph", version, after_help = "New here? Try `paraph demo`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroU16>,
}

fn main() -> ExitCode {
    let status = run(Cli::parse()).unwrap_or_else(|error| {
        output::complain(&error);
        Status::Error
    });
    status.into()
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.get().into())
            .use_current_thread()
            .build_global()?;
    }
    cli.command.run()
}
