//! Text that was copied with its surroundings.

use super::{paraph_json, signature_pad};

const FENCE: &str = "```";

/// `text` without a Markdown fence around it or comments above JSON. Lines keep their numbers.
pub(super) fn unwrapped(text: &str) -> Option<String> {
    let is_wrapping =
        |line: &&str| line.trim().is_empty() || [FENCE, "#", "//"].iter().any(|mark| line.starts_with(mark));
    let comments: usize = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    let is_json = paraph_json::recognises(&text[comments..]) || signature_pad::recognises(&text[comments..]);
    // A comment above a table may be its header.
    let start = if is_json { comments } else { text.starts_with(FENCE).then(|| text.find('\n'))?? + 1 };
    let (above, content) = text.split_at(start);
    (start > 0).then(|| "\n".repeat(above.lines().count()) + content.trim_end().trim_end_matches(FENCE))
}
