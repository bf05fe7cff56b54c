//! Writes files whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::{Error, Result};

/// What to do when a file is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Existing {
    /// Fail with [`io::ErrorKind::AlreadyExists`], and leave it as it is.
    #[default]
    Keep,
    /// Replace it in one step.
    Replace,
}

/// Writes a file that only its owner can read (on Windows, the folder's permissions apply).
/// After a crash, `path` holds the old content or the new.
pub fn write_private(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    write(path, bytes, existing, |_| Ok(())).map_err(|error| Error::from(error).in_file(path))
}

/// Fails as [`write_private`] would now, but writes nothing: a check before work that is hard to repeat.
pub fn check_writable(path: &Path, existing: Existing) -> Result<()> {
    let checked = draft(path).and_then(|_| match (existing, path.symlink_metadata()) {
        (Existing::Keep, Ok(_)) => Err(io::ErrorKind::AlreadyExists.into()),
        (_, Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    });
    checked.map_err(|error| Error::from(error).in_file(path))
}

pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    draft(path).map(drop)
}

/// Replaces `old`, which is at `path`, and leaves who may read it as it was. `check` has the last word.
pub(crate) fn replace_like(
    path: &Path,
    bytes: &[u8],
    old: &File,
    check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    write(path, bytes, Existing::Replace, |draft| {
        let old = old.metadata()?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away. The group must stay, or its rights would pass to another.
            fchown(draft, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(draft, None, Some(old.gid())))?;
        }
        draft.set_permissions(old.permissions())?;
        check()
    })
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = folder(path);
    if !folder.is_dir() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    // Renaming would replace a device such as /dev/null, not write to it.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is a folder or a device, not a file"));
    }
    tempfile::Builder::new().prefix(".paraph-draft-").tempfile_in(folder)
}

fn write(
    path: &Path,
    bytes: &[u8],
    existing: Existing,
    finish: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    finish(draft.as_file())?;
    match existing {
        Existing::Keep => draft.persist_noclobber(path),
        Existing::Replace => draft.persist(path),
    }?;
    // Makes the new name durable. Windows and some network drives cannot, and the file is whole either way.
    let _ = File::open(folder(path)).and_then(|folder| folder.sync_all());
    Ok(())
}
