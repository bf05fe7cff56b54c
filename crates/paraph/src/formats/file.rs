//! Reads files of a bounded size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// The content of the file at `path`, if it is at most `limit` bytes. Errors do not name the file.
pub(crate) fn read_bounded(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_opened(&File::open(path)?, limit)
}

pub(crate) fn read_opened(file: &File, limit: u64) -> Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(Error::invalid("this is a folder, not a file"));
    }
    check_size(metadata.len(), limit)?;
    // Pipes and devices state no size, and a file may grow.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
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
