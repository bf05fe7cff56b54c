//! PNG, JPEG, BMP and WebP, by the `image` crate.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Encoding, Fault, check_size, damaged, shade};
use crate::Plane;

pub(super) fn decode(bytes: &[u8], encoding: Encoding) -> Result<Plane<u8>, Fault> {
    let format = match encoding {
        Encoding::Jpeg => ImageFormat::Jpeg,
        Encoding::Bmp => ImageFormat::Bmp,
        Encoding::WebP => ImageFormat::WebP,
        _ => ImageFormat::Png,
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    if format == ImageFormat::Jpeg && !reaches_its_end(bytes) {
        return Err(damaged("it is cut short"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let image = DynamicImage::from_decoder(decoder)?;
    let channels = usize::from(image.color().channel_count());
    let pixels = match image.as_flat_samples_u16() {
        Some(deep) => deep.samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        None => image.into_bytes(),
    };
    shade::upright(shade::grey(width as usize, height as usize, channels, pixels)?, orientation)
}

/// The decoder fills in what a JPEG lacks, and half a signature must not be judged as a whole one.
pub(super) fn reaches_its_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // The headers are passed over by their lengths, as a thumbnail among them has an end of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == END_OF_IMAGE)
}
