//! From the bytes of an image or a PDF to grey pages, upright and opaque. The content alone chooses the decoder.

mod fax;
mod pdf;
mod pdf_images;
mod raster;
mod shade;
mod tiff;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, Plane, Result};

/// The most pixels on a page: more than a phone's 108 million.
pub const MAX_PIXELS: u64 = 120_000_000;

/// The most pixels along a side, which is JPEG's own limit.
const MAX_SIDE: u64 = 65_535;

/// Pages are searched at no more pixels than this, which holds A4 at 300 dpi with room to spare.
pub(crate) const WORKING_PIXELS: usize = 13_000_000;

/// How a picture's file is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "one variant a format")]
pub enum Encoding {
    Png,
    Jpeg,
    Tiff,
    Bmp,
    WebP,
    Pdf,
}

impl Encoding {
    /// From the start of a file.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            // A table's header may begin with BM, but has no header size with three zero bytes.
            [b'B', b'M', ..] if matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0])) => Some(Self::Bmp),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            // Readers take a PDF whose mark is anywhere in the first kilobyte, and mailers rely on that.
            _ => bytes
                .windows(7)
                .take(1024)
                .any(|mark| matches!(mark, b"%PDF-1." | b"%PDF-2."))
                .then_some(Self::Pdf),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Tiff => "TIFF",
            Self::Bmp => "BMP",
            Self::WebP => "WebP",
            Self::Pdf => "PDF",
        })
    }
}

/// The pages of a file, none decoded yet.
pub struct Document<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
    pdf: Option<hayro::hayro_syntax::Pdf>,
    pages: usize,
}

/// Why a decoder gave up.
enum Fault {
    TooLarge { width: u64, height: u64 },
    Locked,
    Other(String),
}

impl<T: std::error::Error> From<T> for Fault {
    fn from(error: T) -> Self {
        Self::Other(error.to_string())
    }
}

impl<'a> Document<'a> {
    /// Counts the pages.
    pub fn open(bytes: &'a [u8], encoding: Encoding) -> Result<Self> {
        let (pdf, pages) = guarded(encoding, || match encoding {
            Encoding::Pdf => pdf::open(bytes).map(|(pdf, pages)| (Some(pdf), pages)),
            Encoding::Tiff => Ok((None, tiff::pages(bytes)?.len())),
            _ => Ok((None, 1)),
        })?;
        Ok(Self { bytes, encoding, pdf, pages })
    }

    /// How many pages there are.
    pub fn pages(&self) -> usize {
        self.pages
    }

    /// The page at `index`, from 0: black is 0. One over [`MAX_PIXELS`] is refused before it is decoded.
    pub fn page(&self, index: usize) -> Result<Plane<u8>> {
        guarded(self.encoding, || match (&self.pdf, self.encoding) {
            (Some(pdf), _) => pdf::render(pdf, index),
            (None, Encoding::Tiff) => tiff::decode(self.bytes, index),
            (None, encoding) => raster::decode(self.bytes, encoding),
        })
    }
}

/// Decoders take strangers' files, and a fault in one must not end a batch or a server.
fn guarded<T>(encoding: Encoding, decode: impl FnOnce() -> Result<T, Fault>) -> Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(decode)).unwrap_or(Err(damaged("its decoder gave up")));
    outcome.map_err(|fault| {
        Error::new(match fault {
            Fault::TooLarge { width, height } => {
                format!(
                    "the picture has {width} × {height} pixels, and the limit is {} million, or {MAX_SIDE} a side",
                    MAX_PIXELS / 1_000_000
                )
            }
            Fault::Locked => format!("the {encoding} needs a password; save a copy without one"),
            Fault::Other(cause) => format!("the {encoding} cannot be read: {}", cause.trim()),
        })
    })
}

fn damaged(cause: &str) -> Fault {
    Fault::Other(cause.to_owned())
}

fn check_size(width: u64, height: u64) -> Result<(), Fault> {
    match width.saturating_mul(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MAX_PIXELS if width.max(height) <= MAX_SIDE => Ok(()),
        _ => Err(Fault::TooLarge { width, height }),
    }
}
