//! A `compact` template's file, of 30 bytes: the frame around a count of references and their summary.

use super::envelope;
use crate::methods::{Fitted, Summary};
use crate::{Error, Result};

pub(super) const MARK: &[u8] = b"\x89PC";

pub(super) fn seal(reference_count: usize, fitted: &Fitted) -> Result<Vec<u8>> {
    let Summary(features) = fitted.profile()?;
    Ok(envelope::frame(MARK, &[&[reference_count as u8], features.as_flattened()].concat()))
}

pub(super) fn open(bytes: &[u8]) -> Result<(usize, Summary)> {
    let whole =
        envelope::unframe(MARK, bytes)?.split_first().and_then(|(&count, rest)| match rest.as_chunks() {
            (features, []) => Some((count.into(), Summary(features.try_into().ok()?))),
            _ => None,
        });
    whole.ok_or_else(|| Error::Template("the template is malformed: it has the wrong length".into()))
}
