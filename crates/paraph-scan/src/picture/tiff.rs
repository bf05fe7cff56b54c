//! TIFF, with the palette, fax and many-page forms that scanners write and the `tiff` crate does not finish.

use std::io::Cursor;

use image::metadata::Orientation;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};

use super::{Fault, MAX_PIXELS, check_size, damaged, fax, shade};
use crate::Plane;
use crate::plane::lerp;

pub(super) type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// Values of the tags, from TIFF 6.0.
const PALETTE: u16 = 3;
const BLACK_IS_ZERO: u16 = 1;
const THUMBNAIL: u32 = 1;

/// Far past the pages that are searched. It bounds a chain of directories.
const MAX_DIRECTORIES: usize = 100_000;

fn open(bytes: &[u8]) -> Result<Tiff<'_>, Fault> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
        (8 * MAX_PIXELS as usize, bytes.len().max(1 << 27));
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// The directories that are pages.
pub(super) fn pages(bytes: &[u8]) -> Result<Vec<usize>, Fault> {
    let (mut tiff, mut pages) = (open(bytes)?, vec![0]);
    for directory in 1..MAX_DIRECTORIES {
        if !tiff.more_images() {
            break;
        }
        tiff.next_image()?;
        if tiff.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0) & THUMBNAIL == 0 {
            pages.push(directory);
        }
    }
    Ok(pages)
}

pub(super) fn decode(bytes: &[u8], page: usize) -> Result<Plane<u8>, Fault> {
    let directory = *pages(bytes)?.get(page).ok_or_else(|| damaged("it has no such page"))?;
    let mut tiff = open(bytes)?;
    tiff.seek_to_image(directory)?;
    let (width, height) = tiff.dimensions()?;
    check_size(width.into(), height.into())?;
    let page = match fax::decode(&mut tiff, bytes)? {
        Some(page) => page,
        None if tiff.find_tag_unsigned(Tag::PhotometricInterpretation)? == Some(PALETTE) => {
            through_palette(&mut tiff, bytes, directory)?
        }
        None => pixels(&mut tiff, None)?,
    };
    let orientation = tiff.find_tag_unsigned(Tag::Orientation)?.and_then(Orientation::from_exif);
    shade::upright(with_square_pixels(page, &mut tiff)?, orientation.unwrap_or(Orientation::NoTransforms))
}

/// The crate refuses a palette, so it is shown a copy that calls the indices shades of grey.
fn through_palette(tiff: &mut Tiff<'_>, bytes: &[u8], directory: usize) -> Result<Plane<u8>, Fault> {
    let map = tiff.get_tag_u16_vec(Tag::ColorMap)?;
    let colours = map.len() / 3;
    // Some writers store 8 bits where 16 are asked for.
    let shift = if map.iter().any(|&level| level > 255) { 8 } else { 0 };
    let grey = |index: usize| shade::luma([0, 1, 2].map(|part| (map[part * colours + index] >> shift) as u8));
    let palette: Vec<_> = (0..colours).map(grey).collect();

    let is_little = tiff.byte_order() == ByteOrder::LittleEndian;
    let short = |value: u16| if is_little { value.to_le_bytes() } else { value.to_be_bytes() };
    let one = if is_little { [1, 0] } else { [0, 1] }.map(short).concat();
    let entry = |value| {
        [&short(Tag::PhotometricInterpretation.to_u16())[..], &short(3), &one, &short(value)].concat()
    };
    let (wanted, start) = (entry(PALETTE), tiff.ifd_pointer().map_or(0, |pointer| pointer.0 as usize));
    let found =
        bytes.get(start..).unwrap_or_default().windows(wanted.len()).position(|entry| entry == wanted);
    let mut copy = bytes.to_vec();
    copy[start + found.ok_or_else(|| damaged("its palette is of an unknown form"))?..][..wanted.len()]
        .copy_from_slice(&entry(BLACK_IS_ZERO));
    let mut indices = open(&copy)?;
    indices.seek_to_image(directory)?;
    pixels(&mut indices, Some(&palette))
}

fn pixels(tiff: &mut Tiff<'_>, palette: Option<&[u8]>) -> Result<Plane<u8>, Fault> {
    let ((width, height), colour) = (tiff.dimensions()?, tiff.colortype()?);
    let (width, height, bits) = (width as usize, height as usize, usize::from(colour.bit_depth()));
    let mut decoded = DecodingResult::U8(Vec::new());
    let planes = tiff.read_image_to_buffer(&mut decoded)?.planes;
    let mut samples = match decoded {
        DecodingResult::U8(packed) if matches!((colour, bits), (ColorType::Gray(_), 1 | 2 | 4)) => {
            let sample = |row: &[u8], x: usize| (row[x * bits / 8] << (x * bits % 8)) >> (8 - bits);
            let rows = packed.chunks_exact((width * bits).div_ceil(8));
            rows.flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
        }
        DecodingResult::U8(samples) if bits == 8 => samples,
        DecodingResult::U16(deep) if bits == 16 => deep.iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(damaged("its samples are not whole numbers of 1, 2, 4, 8 or 16 bits")),
    };
    if let Some(palette) = palette {
        samples.iter_mut().for_each(|index| *index = palette.get(usize::from(*index)).copied().unwrap_or(0));
    } else if bits < 8 {
        samples.iter_mut().for_each(|sample| *sample *= 255 / ((1 << bits) - 1));
    }
    if planes > 1 {
        let length = samples.len() / planes;
        samples =
            (0..planes * length).map(|index| samples[index % planes * length + index / planes]).collect();
    }
    let channels = (samples.len() / (width * height)).max(1);
    let each = |grey: fn(&[u8]) -> u8| (1, samples.chunks_exact(channels).map(grey).collect());
    let (channels, samples) = match colour {
        ColorType::YCbCr(_) => each(|pixel| pixel[0]),
        ColorType::CMYK(_) | ColorType::CMYKA(_) if channels >= 4 => {
            each(|inks| (!shade::luma([inks[0], inks[1], inks[2]])).saturating_sub(inks[3]))
        }
        _ => (channels, samples),
    };
    shade::grey(width, height, channels, samples)
}

/// A fax's pixels are twice as high as wide.
fn with_square_pixels(page: Plane<u8>, tiff: &mut Tiff<'_>) -> Result<Plane<u8>, Fault> {
    let mut resolution = |tag| match tiff.find_tag(tag) {
        Ok(Some(tiff::decoder::ifd::Value::Rational(dots, length))) => f64::from(dots) / f64::from(length),
        _ => f64::NAN,
    };
    let ratio = resolution(Tag::XResolution) / resolution(Tag::YResolution);
    if !(0.25..=4.0).contains(&ratio) || (0.98..1.02).contains(&ratio) {
        return Ok(page);
    }
    let (width, height) = (page.width as f64 / ratio.min(1.0), page.height as f64 * ratio.max(1.0));
    check_size(width as u64, height as u64)?;
    Ok(if ratio > 1.0 {
        heightened(&page, ratio)
    } else {
        heightened(&page.transposed(), ratio.recip()).transposed()
    })
}

fn heightened(page: &Plane<u8>, factor: f64) -> Plane<u8> {
    let mut tall = Plane::blank(page.width, (page.height as f64 * factor) as usize);
    for y in 0..tall.height {
        let from = ((y as f64 + 0.5) / factor - 0.5).max(0.0);
        let [upper, lower] = [0, 1].map(|next| page.row((from as usize + next).min(page.height - 1)));
        for (pixel, (&upper, &lower)) in tall.row_mut(y).iter_mut().zip(upper.iter().zip(lower)) {
            *pixel = (lerp(upper.into(), lower.into(), from.fract() as f32) + 0.5) as u8;
        }
    }
    tall
}
