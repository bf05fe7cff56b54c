//! A gallery on disk: a folder of `NAME.paraph` files.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Gallery, Newcomer};
use crate::template::Dormant;
use crate::{Error, Result};

impl Gallery {
    /// Reads every `NAME.paraph` in a folder. One that is damaged is an error: its signer could not be found.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let paths = template_paths(folder).map_err(|error| Error::from(error).in_file(folder))?;
        if paths.is_empty() {
            return Err(Error::invalid("the folder holds no NAME.paraph templates").in_file(folder));
        }
        let newcomers: Vec<_> = paths.par_iter().map(|path| Newcomer::stored(Dormant::read(path)?)).collect();
        let mut gallery = Self::new();
        for (path, newcomer) in paths.iter().zip(newcomers) {
            let signer = path.file_stem().unwrap_or_default().to_string_lossy();
            newcomer
                .and_then(|newcomer| gallery.admit(signer.into(), newcomer))
                .map_err(|error| error.in_file(path))?;
        }
        Ok(gallery)
    }
}

fn template_paths(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    // macOS leaves a `._NAME` beside each file on foreign disks.
    let is_sidecar =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    paths.retain(|path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("paraph")) && !is_sidecar(path)
    });
    paths.sort();
    Ok(paths)
}
