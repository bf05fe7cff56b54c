use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{Args, Parser};
use paraph::synth::Signer;
use paraph::{ADVISED_REFERENCES, Existing, OutputFormat, Pen, Sample};

use crate::Cli;
use crate::output::{Status, printable, say};

/// Any seed makes a signer; this one's forger is neither hopeless nor lucky.
const SIGNER: u64 = 1;

/// Enrol and verify synthetic signatures, showing the commands
#[derive(Args)]
pub struct Demo {
    /// A new or empty folder for the files [default: a temporary one]
    folder: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> anyhow::Result<Status> {
        let folder = match self.folder {
            Some(folder) => make_empty(&folder).map(|()| folder)?,
            None => tempfile::Builder::new().prefix("paraph-demo-").tempdir()?.keep(),
        };
        std::env::set_current_dir(&folder)?;

        let signer = Signer::new(SIGNER);
        let references: Vec<String> =
            (1..=ADVISED_REFERENCES).map(|number| format!("ada-{number}.csv")).collect();
        for (attempt, name) in (1..).zip(&references) {
            write(name, signer.sign(attempt)?)?;
        }
        write("genuine.csv", signer.sign(0)?)?;
        write("forgery.csv", signer.forge(1)?)?;

        say("These signatures are synthetic: a generator made them, and no person wrote them.\n")?;
        let shown = printable(folder.display());
        say(format_args!("$ cd {}", shlex::try_quote(&shown)?))?;
        show(&format!("enroll -o ada.paraph {}", references.join(" ")))?;
        show("verify ada.paraph genuine.csv")?;
        show("verify ada.paraph forgery.csv")?;
        say("\nThe files stay in that folder. `paraph --help` lists the other commands.")?;
        Ok(Status::Success)
    }
}

fn make_empty(folder: &Path) -> anyhow::Result<()> {
    let entries = fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    let mut entries = entries.map_err(|error| paraph::Error::from(error).in_file(folder))?;
    ensure!(entries.next().is_none(), "{} is not empty; name a new folder", folder.display());
    Ok(())
}

fn write(name: &str, pen: Pen) -> paraph::Result<()> {
    Sample::from(pen).save(name, OutputFormat::Csv, Existing::Keep)
}

/// Prints a command, and runs it as if it had been typed.
fn show(arguments: &str) -> anyhow::Result<()> {
    let line = format!("paraph {arguments}");
    say(format_args!("\n$ {line}"))?;
    let status = Cli::try_parse_from(line.split(' '))?.command.run()?;
    ensure!(status != Status::Error, "`{line}` failed");
    Ok(())
}
