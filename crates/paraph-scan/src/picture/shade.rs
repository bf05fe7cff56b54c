//! Makes decoded pixels grey, opaque and upright.

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage};

use super::{Fault, damaged};
use crate::Plane;

/// Ink that is this many times nearer to white than to black is meant for a dark page.
const LIGHT_INK: u64 = 3;

/// From one to four bytes a pixel: grey or red, green and blue, and perhaps opacity.
pub(super) fn grey(
    width: usize,
    height: usize,
    channels: usize,
    pixels: Vec<u8>,
) -> Result<Plane<u8>, Fault> {
    let values = match channels {
        1 => pixels,
        2 => opaque(pixels.as_chunks().0.iter().copied()),
        3 => pixels.as_chunks().0.iter().map(|&colour| luma(colour)).collect(),
        4 => opaque(pixels.as_chunks().0.iter().map(|&[r, g, b, alpha]| [luma([r, g, b]), alpha])),
        _ => Vec::new(),
    };
    Plane::new(width, height, values).ok_or_else(|| damaged("its pixels do not fill it"))
}

pub(super) fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

fn opaque(pixels: impl Iterator<Item = [u8; 2]> + Clone) -> Vec<u8> {
    let dimmed = |value: u8, alpha: u8| (u16::from(value) * u16::from(alpha) / 255) as u8;
    // The ground is whichever of white and black shows more of a picture that is mostly see-through.
    let add = |[dark, light, clear]: [u64; 3], [grey, alpha]: [u8; 2]| {
        [
            dark + u64::from(dimmed(!grey, alpha)),
            light + u64::from(dimmed(grey, alpha)),
            clear + u64::from(!alpha),
        ]
    };
    let [dark, light, clear] = pixels.clone().fold([0; 3], add);
    if light > LIGHT_INK * dark && clear > 3 * light {
        pixels.map(|[grey, alpha]| dimmed(grey, alpha)).collect()
    } else {
        pixels.map(|[grey, alpha]| !dimmed(!grey, alpha)).collect()
    }
}

pub(super) fn upright(page: Plane<u8>, orientation: Orientation) -> Result<Plane<u8>, Fault> {
    let image = GrayImage::from_raw(page.width as u32, page.height as u32, page.values).unwrap_or_default();
    let mut image = DynamicImage::from(image);
    image.apply_orientation(orientation);
    grey(image.width() as usize, image.height() as usize, 1, image.into_bytes())
}
