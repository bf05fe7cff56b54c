//! Changes a saved template without losing anybody else's change.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{MAX_TEMPLATE_BYTES, Template};
use crate::{Error, Result, files, formats};

/// A template's file, held against other threads and processes that would change it, until this is dropped.
///
/// Those who only [`load`](Template::load) it need not wait: they get the old template or the new.
#[derive(Debug)]
pub struct TemplateFile {
    /// As the caller gave it, for messages.
    name: PathBuf,
    /// With symbolic links followed, so that the file is replaced and not a link to it.
    target: PathBuf,
    held: Handle,
}

impl TemplateFile {
    /// Waits until nobody else holds the file. Fails at once if it could not be replaced.
    pub fn lock(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref();
        let attempt = || {
            let target = name.canonicalize()?;
            files::check_replaceable(&target)?;
            let file = File::options().read(true).write(true).open(&target)?;
            file.lock()?;
            let file = Self { name: name.to_owned(), target, held: Handle::from_file(file)? };
            // Whoever held it before may have put a new file in its place.
            io::Result::Ok(file.is_current()?.then_some(file))
        };
        loop {
            if let Some(file) = attempt().map_err(|error| Error::from(error).in_file(name))? {
                return Ok(file);
            }
        }
    }

    /// The template that it holds.
    pub fn load(&self) -> Result<Template> {
        let mut file = self.held.as_file();
        let read = io::Seek::rewind(&mut file).map_err(Error::from);
        read.and_then(|()| Template::from_bytes(&formats::read_opened(file, MAX_TEMPLATE_BYTES)?))
            .map_err(|error| error.in_file(&self.name))
    }

    /// Puts `template` in its place in one step, with the old file's owner and mode.
    ///
    /// Fails if the file has been deleted or enrolled anew meanwhile, which this would otherwise undo.
    pub fn replace(self, template: &Template) -> Result<()> {
        let bytes = template.to_bytes()?;
        let check = || match self.is_current()? {
            true => Ok(()),
            false => Err(io::Error::other("it was replaced meanwhile, and is left as it now is")),
        };
        files::replace_like(&self.target, &bytes, self.held.as_file(), check)
            .map_err(|error| Error::from(error).in_file(&self.name))
    }

    fn is_current(&self) -> io::Result<bool> {
        Ok(Handle::from_path(&self.target)? == self.held)
    }
}

impl Drop for TemplateFile {
    /// Closing would not do: a child that was forked meanwhile shares the lock.
    fn drop(&mut self) {
        let _ = self.held.as_file().unlock();
    }
}
