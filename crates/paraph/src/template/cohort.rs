//! Other signers' signatures, for a method that learns from negatives.

use std::path::{Path, PathBuf};

use super::{MAX_TEMPLATE_BYTES, Template, card, envelope, stored};
use crate::{Error, ReadOptions, Result, Sample, formats};

/// Training shows fewer negatives than this, so more would add nothing.
const MAX_COHORT: usize = 10_000;

/// Reads each sample in a folder, and the references of each template there, with the file that it came from.
///
/// Hidden files, subfolders and the files in `except` (the signer's own) are passed over.
pub fn read_cohort(folder: &Path, options: &ReadOptions, except: &[&Path]) -> Result<Vec<(PathBuf, Sample)>> {
    let mut cohort = Vec::new();
    for path in files(folder, except).map_err(|error| Error::from(error).in_file(folder))? {
        let samples = samples_in(&path, options).map_err(|error| error.in_file(&path))?;
        cohort.extend(samples.into_iter().map(|sample| (path.clone(), sample)));
        if cohort.len() > MAX_COHORT {
            return Err(
                Error::invalid(format!("a cohort has at most {MAX_COHORT} signatures")).in_file(folder)
            );
        }
    }
    if cohort.is_empty() {
        return Err(Error::invalid("the folder holds no other signer's samples or templates").in_file(folder));
    }
    Ok(cohort)
}

fn files(folder: &Path, except: &[&Path]) -> std::io::Result<Vec<PathBuf>> {
    let except: Vec<_> = except.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        if !is_hidden && path.is_file() && !except.contains(&path.canonicalize()?) {
            paths.push(path);
        }
    }
    // Training depends on the order.
    paths.sort();
    Ok(paths)
}

fn samples_in(path: &Path, options: &ReadOptions) -> Result<Vec<Sample>> {
    let bytes = formats::read_bounded(path, MAX_TEMPLATE_BYTES)?;
    if bytes.starts_with(card::MARK) {
        Err(Error::Unusable("a compact template keeps no signatures to learn from".into()))
    } else if bytes.starts_with(envelope::MARK) {
        stored::restore_all(&Template::from_bytes(&bytes)?.references)
    } else {
        Ok(options.parse_all(&bytes)?.into_iter().map(|reading| reading.sample).collect())
    }
}
