//! Reads files of a bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use paraph_scan::picture::Encoding;

use super::{MAX_FILE_BYTES, MAX_PICTURE_BYTES};
use crate::{Error, Result};

/// Enough of a file to tell a picture by.
const HEAD_BYTES: u64 = 2048;

/// The content of the file at `path`, if it is at most `limit` bytes. Errors do not name the file.
pub(crate) fn read_bounded(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_opened(&File::open(path)?, limit)
}

pub(crate) fn read_opened(file: &File, limit: u64) -> Result<Vec<u8>> {
    read_within(file, |_| limit)
}

/// Passes the content of a sample's file to `parse`. Errors name the file.
pub(super) fn with_sample<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let attempt = || parse(&read_within(&File::open(path)?, limit_for)?);
    attempt().map_err(|error| error.in_file(path))
}

/// For a sample's file that starts with `head`.
pub(super) fn limit_for(head: &[u8]) -> u64 {
    if Encoding::of(head).is_some() { MAX_PICTURE_BYTES } else { MAX_FILE_BYTES }
}

fn read_within(file: &File, limit_for: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(Error::invalid("this is a folder, not a file"));
    }
    let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
    file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    let limit = limit_for(&bytes);
    check_size(metadata.len(), limit)?;
    // Pipes and devices state no size, and a file may grow.
    bytes.reserve_exact((metadata.len() as usize).saturating_sub(bytes.len()));
    file.take(limit).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: u64, limit: u64) -> Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the file is over {} MiB, which is the limit",
        limit as f64 / f64::from(1 << 20)
    )))
}
