//! One signature's ink, off its paper.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ColorType, ImageDecoder, ImageEncoder};

use crate::{Dot, Error, Plane, Result};

/// A signature 10 cm by 3 at 600 dpi keeps every pixel. A larger one is shrunk by a whole factor.
const MAX_PIXELS: usize = 2 << 20;

/// Less is no signature at any resolution.
const LEAST_SIDE: usize = 16;

/// The ink of one signature, without paper, print or margins.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    ink: Plane<u8>,
    is_overprinted: bool,
}

impl Scan {
    /// From how much ink each pixel has, row after row: 0 is paper. Margins are cut off, and the darkest becomes 255.
    pub fn new(width: usize, height: usize, ink: Vec<u8>) -> Result<Self> {
        let misfit =
            || Error::new(format!("there must be {width} × {height} values of ink, and at least one"));
        Self::from_plane(&Plane::new(width, height, ink).ok_or_else(misfit)?)
    }

    pub(crate) fn from_plane(ink: &Plane<u8>) -> Result<Self> {
        let trimmed = |ink: &Plane<u8>| {
            ink.inked_bounds()
                .and_then(|bounds| ink.cropped(bounds))
                .ok_or_else(|| Error::new("there is no ink"))
        };
        let mut ink = trimmed(ink)?;
        while ink.values.len() > MAX_PIXELS {
            let factor = (ink.values.len() as f64 / MAX_PIXELS as f64).sqrt().ceil() as usize;
            ink = trimmed(&ink.shrunk(factor))?;
        }
        if ink.width.max(ink.height) < LEAST_SIDE {
            return Err(Error::new(format!(
                "the ink is under {LEAST_SIDE} pixels long, too small for a signature"
            )));
        }
        let gain = 255.0 / f32::from(ink.values.iter().copied().fold(1, u8::max));
        Ok(Self { ink: ink.map(|value| (f32::from(value) * gain + 0.5) as u8), is_overprinted: false })
    }

    /// Whether it was written over a stamp or print, of which it may hold a part. [`pack`](Self::pack) drops this.
    pub fn is_overprinted(&self) -> bool {
        self.is_overprinted
    }

    /// The same ink, known to be overprinted or not.
    #[must_use]
    pub fn with_overprint(self, is_overprinted: bool) -> Self {
        Self { is_overprinted, ..self }
    }

    /// How much ink each pixel has, from 0 to 255.
    pub fn ink(&self) -> &Plane<u8> {
        &self.ink
    }

    /// Every pixel with ink.
    pub fn dots(&self) -> Vec<Dot> {
        let mut dots = Vec::new();
        for (y, row) in self.ink.rows().enumerate() {
            let inked = row.iter().enumerate().filter(|(_, ink)| **ink > 0);
            dots.extend(inked.map(|(x, &ink)| [x as f32, y as f32, f32::from(ink)]));
        }
        dots
    }

    /// A PNG of the ink in one colour, on nothing, with `margin` pixels around it.
    pub fn to_transparent_png(&self, [red, green, blue]: [u8; 3], margin: usize) -> Result<Vec<u8>> {
        let mut framed = Plane::blank(self.ink.width + 2 * margin, self.ink.height + 2 * margin);
        for (y, row) in self.ink.rows().enumerate() {
            framed.row_mut(y + margin)[margin..][..row.len()].copy_from_slice(row);
        }
        let pixels = framed.map(|ink| [red, green, blue, ink]);
        encode(pixels.values.as_flattened(), framed.size(), ColorType::Rgba8)
    }

    /// Every value, compressed. Templates hold this form, so it must open for ever.
    pub fn pack(&self) -> Result<Vec<u8>> {
        encode(&self.ink.values, self.ink.size(), ColorType::L8)
    }

    /// Opens what [`pack`](Self::pack) wrote.
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let malformed = || Error::new("the stored ink is malformed");
        let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(|_| malformed())?;
        if decoder.color_type() != ColorType::L8 || decoder.total_bytes() > MAX_PIXELS as u64 {
            return Err(malformed());
        }
        let ((width, height), mut ink) = (decoder.dimensions(), vec![0; decoder.total_bytes() as usize]);
        decoder.read_image(&mut ink).map_err(|_| malformed())?;
        Self::new(width as usize, height as usize, ink)
    }
}

fn encode(pixels: &[u8], [width, height]: [usize; 2], colour: ColorType) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(2), FilterType::NoFilter)
        .write_image(pixels, width as u32, height as u32, colour.into())
        .map_err(|error| Error::new(format!("the ink cannot be written as PNG: {error}")))?;
    Ok(bytes)
}
