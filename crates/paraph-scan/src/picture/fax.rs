//! The strips of a TIFF in any of the fax codings, with the bits of a byte in either order.

use std::borrow::Cow;

use hayro_ccitt::{DecodeSettings, EncodingMode};
use tiff::tags::Tag;

use super::tiff::Tiff;
use super::{Fault, damaged, shade};
use crate::Plane;

/// Values of the tags, from TIFF 6.0.
const MODIFIED_HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const GROUP_4: u32 = 4;
const T4_OPTIONS: Tag = Tag::Unknown(292);
const LOWEST_BIT_FIRST: u32 = 2;

struct Rows {
    pixels: Vec<u8>,
    width: usize,
    /// What the coding calls white.
    first_shade: u8,
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, mut shade) = (self.pixels.len(), self.first_shade);
        for end in changes.iter().map(|&change| change as usize).chain([self.width]) {
            self.pixels.resize((start + end.min(self.width)).max(self.pixels.len()), shade);
            shade = !shade;
        }
    }
}

/// `None` if the page has another coding.
pub(super) fn decode(tiff: &mut Tiff<'_>, bytes: &[u8]) -> Result<Option<Plane<u8>>, Fault> {
    let (width, height) = tiff.dimensions()?;
    let mut tag = |tag, otherwise: u32| tiff.find_tag_unsigned(tag).map(|value| value.unwrap_or(otherwise));
    let compression = tag(Tag::Compression, 1)?;
    let encoding = match compression {
        GROUP_3 if tag(T4_OPTIONS, 0)? & 1 == 1 => EncodingMode::Group3_2D,
        MODIFIED_HUFFMAN | GROUP_3 => EncodingMode::Group3_1D,
        GROUP_4 => EncodingMode::Group4,
        _ => return Ok(None),
    };
    let (is_reversed, strip_rows) =
        (tag(Tag::FillOrder, 1)? == LOWEST_BIT_FIRST, tag(Tag::RowsPerStrip, height)?.max(1));
    let first_shade = if tag(Tag::PhotometricInterpretation, 0)? == 0 { u8::MAX } else { 0 };
    let strips =
        tiff.get_tag_u64_vec(Tag::StripOffsets)?.into_iter().zip(tiff.get_tag_u64_vec(Tag::StripByteCounts)?);

    let mut rows = Rows { pixels: Vec::new(), width: width as usize, first_shade };
    let mut unread = bytes.len() as u64;
    for (top, (start, length)) in (0..height).step_by(strip_rows as usize).zip(strips) {
        // Strips that overlap would be read again and again.
        unread = unread.checked_sub(length).ok_or_else(|| damaged("it is cut short"))?;
        let strip = bytes.get(start as usize..start.saturating_add(length) as usize);
        let mut strip = Cow::from(strip.ok_or_else(|| damaged("it is cut short"))?);
        if is_reversed {
            strip.to_mut().iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let settings = DecodeSettings {
            columns: width,
            rows: strip_rows.min(height - top),
            end_of_block: false,
            end_of_line: compression == GROUP_3,
            rows_are_byte_aligned: compression == MODIFIED_HUFFMAN,
            encoding,
            // Real faxes have a bad line here and there.
            strict: compression != GROUP_3,
            cancel: None,
        };
        hayro_ccitt::decode(&strip, &mut rows, &settings)?;
    }
    shade::grey(width as usize, height as usize, 1, rows.pixels).map(Some)
}
