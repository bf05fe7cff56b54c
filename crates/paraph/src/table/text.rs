//! Turns bytes into text, and text into quotations for messages.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and has long made up its mind by here.
const DETECTION_BYTES: usize = 16 * 1024;
const QUOTED_CHARS: usize = 40;
const EXCERPT_CHARS: usize = 160;

/// The text in `bytes`, with lines that `str::lines` can part; `None` of binary data.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    // ASCII says nothing of the encoding, but the letters just before an accent do.
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let sample = &telling[..telling.len().min(DETECTION_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == telling.len());
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return None;
    }
    Some(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}

/// The start of `value` in quotes, safe to print on a terminal.
pub(crate) fn quote(value: &str) -> String {
    let start: String = value.chars().take(QUOTED_CHARS).collect();
    format!("{start:?}{}", if start.len() < value.len() { "…" } else { "" })
}

/// The start of a library's message, which may quote any amount of the input, safe to print on a terminal.
pub(crate) fn excerpt(message: &str) -> String {
    message.chars().take(EXCERPT_CHARS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
