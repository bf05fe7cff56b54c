//! Chooses the writer.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{MAX_FILE_BYTES, columns, file, inkml, iso, paraph_json, signature_pad};
use crate::draw::Drawing;
use crate::table::text::quote;
use crate::{Error, Existing, Result, Sample, Scan, write_private};

/// In pixels. Ink that touches the edge could not be told from paper when the file is read.
const INK_MARGIN: usize = 16;

/// A format that Paraph writes. Parses from its [`name`](Self::name), in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutputFormat {
    /// `json`: Paraph's own.
    Json,
    /// `csv`: a row a point.
    Csv,
    /// `inkml`: the W3C's Ink Markup Language. Pen only.
    InkMl,
    /// `sdi`: the full format of ISO/IEC 19794-7:2007. Pen only.
    Iso,
    /// `signature_pad`: what `fromData()` takes in version 5 of that library. Pen only.
    SignaturePad,
    /// `svg`: a picture to look at.
    Svg,
    /// `png`: a picture to look at; of a scan, its ink on nothing.
    Png,
}

impl OutputFormat {
    /// Every format.
    pub const ALL: [Self; 7] =
        [Self::Json, Self::Csv, Self::InkMl, Self::Iso, Self::SignaturePad, Self::Svg, Self::Png];

    /// What `--format` takes, and but for `signature_pad` the extension of its files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::InkMl => "inkml",
            Self::Iso => "sdi",
            Self::SignaturePad => "signature_pad",
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    /// The format that the extension of `path` names, in any letter case.
    pub fn from_path(path: &Path) -> Result<Self> {
        let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        format.ok_or_else(|| {
            let cause = "the name must end in .json, .csv, .inkml, .sdi, .svg or .png; or give --format";
            Error::Setting(cause.to_owned()).in_file(path)
        })
    }
}

impl FromStr for OutputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::Setting(format!("{} is not a format that Paraph writes: {names}", quote(name)))
        })
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(super) fn png_only() -> Error {
    Error::Unusable("a scan has no points to write; write png".into())
}

impl Sample {
    /// The content of a file in `format`.
    ///
    /// ```
    /// let sample = paraph::ReadOptions::default().parse(b"Y;X\n0;0\n1,5;3\n")?.sample;
    /// assert_eq!(sample.to_bytes(paraph::OutputFormat::Csv)?, b"x,y,stroke\n0,0,0\n3,1.5,0\n");
    /// # Ok::<(), paraph::Error>(())
    /// ```
    pub fn to_bytes(&self, format: OutputFormat) -> Result<Vec<u8>> {
        let pen = || match self {
            Self::Pen(pen) => Ok(pen),
            Self::Scan(_) => Err(png_only()),
            other => Err(Error::Unusable(format!(
                "{format} holds only pen traces, and this is a {} sample; write json or csv",
                other.kind()
            ))),
        };
        let bytes = match format {
            OutputFormat::Json => paraph_json::write(self)?,
            OutputFormat::Csv => columns::write(self)?.into_bytes(),
            OutputFormat::InkMl => inkml::write(pen()?).into_bytes(),
            OutputFormat::Iso => iso::write(pen()?)?,
            OutputFormat::SignaturePad => signature_pad::write(pen()?)?,
            OutputFormat::Svg => Drawing::of(self).ok_or_else(png_only)?.to_svg().into_bytes(),
            OutputFormat::Png => match Drawing::of(self) {
                Some(drawing) => drawing.to_png()?,
                None => <&Scan>::try_from(self)?.to_transparent_png([0; 3], INK_MARGIN)?,
            },
        };
        // What is written must read back.
        file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    /// Writes a file in `format`, whole or not at all, that only its owner can read.
    pub fn save(&self, path: impl AsRef<Path>, format: OutputFormat, existing: Existing) -> Result<()> {
        write_private(path.as_ref(), &self.to_bytes(format)?, existing)
    }
}
