//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use paraph::{
    Existing, Kind, Method, Model, ReadOptions, Region, SavedThresholds, Template, Thresholds, TimeUnit,
};

use crate::output::{counted, note};

#[derive(Args)]
#[command(next_help_heading = "Where a file's content cannot tell")]
pub struct Reading {
    /// What was recorded
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,

    /// Points a second, for files without times
    #[arg(long, value_name = "HZ")]
    rate: Option<f64>,

    /// The unit of a table's time column: s, ms, us or ns
    #[arg(long, value_name = "UNIT")]
    time_unit: Option<TimeUnit>,

    /// The page of a PDF or TIFF, from 1
    #[arg(long, value_name = "N")]
    page: Option<usize>,

    /// Which signature in a picture: its number from `inspect`, a box as X,Y,WIDTH,HEIGHT, or all
    #[arg(long)]
    region: Option<Region>,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Pen,
    Motion,
    Scan,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let kind = self.kind.map(|name| match name {
            KindName::Pen => Kind::Pen,
            KindName::Motion => Kind::Motion,
            KindName::Scan => Kind::Scan,
        });
        ReadOptions {
            kind,
            rate_hz: self.rate,
            time_unit: self.time_unit,
            page: self.page,
            region: self.region,
        }
    }
}

#[derive(Args)]
pub struct Overwriting {
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
}

impl Overwriting {
    pub fn existing(&self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }

    /// Fails now if `path` could not be written later.
    pub fn check(&self, path: &Path) -> anyhow::Result<()> {
        self.save(|existing| paraph::check_writable(path, existing))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        self.save(|existing| paraph::write_private(path, bytes, existing))
    }

    /// Runs `save`, and says how to go on if a file is in its way.
    pub fn save(&self, save: impl FnOnce(Existing) -> paraph::Result<()>) -> anyhow::Result<()> {
        save(self.existing()).map_err(|error| match &error {
            paraph::Error::File { path, error: cause }
                if matches!(&**cause, paraph::Error::Io(io) if io.kind() == std::io::ErrorKind::AlreadyExists) =>
            {
                anyhow::anyhow!("{} exists already; --force replaces it", path.display())
            }
            _ => error.into(),
        })
    }
}

#[derive(Args)]
pub struct Deciding {
    /// Your own thresholds, from `calibrate`
    #[arg(long, value_name = "FILE.json")]
    thresholds: Option<PathBuf>,

    #[command(flatten)]
    pub model: OwnModel,
}

#[derive(Args)]
pub struct OwnModel {
    /// Your own model for the default method, from training/; a template does not remember it
    #[arg(long, value_name = "FILE.json")]
    model: Option<PathBuf>,
}

impl OwnModel {
    pub fn load(&self) -> paraph::Result<Option<Model>> {
        self.model.as_ref().map(Model::load).transpose()
    }

    /// `plain` itself, or what `with_model` makes of it if a model was given.
    pub fn put_to<T>(
        &self,
        plain: T,
        with_model: impl FnOnce(&T, &Model) -> paraph::Result<T>,
    ) -> paraph::Result<T> {
        match self.load()? {
            Some(model) => with_model(&plain, &model),
            None => Ok(plain),
        }
    }
}

impl Deciding {
    pub fn load(&self) -> paraph::Result<Option<SavedThresholds>> {
        let saved = self.thresholds.as_ref().map(SavedThresholds::load).transpose()?;
        if saved.as_ref().is_some_and(SavedThresholds::are_outdated) {
            note("the matcher has changed since these thresholds were fitted; run `paraph calibrate` again");
        }
        Ok(saved)
    }

    /// The thresholds to verify `template` at, with a note if they were fitted to another number of references.
    pub fn for_template(&self, template: &Template) -> anyhow::Result<Option<Thresholds>> {
        let saved = self.load()?;
        let own =
            saved.as_ref().map(|saved| saved.for_method(template.method(), template.kind())).transpose()?;
        if let Some(fitted) =
            saved.map(|saved| saved.references()).filter(|&n| n != template.reference_count())
        {
            let (fitted, count) = (counted(fitted, "reference"), template.reference_count());
            note(format_args!("the thresholds were fitted with {fitted}, and this template has {count}"));
        }
        Ok(own)
    }
}

/// Parses a method's name, and lets help and completions list the names.
pub fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::all().iter().map(Method::name)).try_map(|name| name.parse::<Method>())
}
