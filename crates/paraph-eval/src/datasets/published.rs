//! Recognises public sets by the names that their owners gave the files.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use paraph::{Error, Result};
use walkdir::WalkDir;

use crate::{Entry, Label};

/// The deepest set, SigComp2011, has its files six folders down.
const MAX_DEPTH: usize = 8;
/// Ten times the largest set; more means that a home folder or a disk was named.
const MAX_FILES: usize = 200_000;

/// Parts of a set that number their writers independently, as folders' names show them.
const PARTS: [&str; 7] = ["task1", "task2", "dutch", "chinese", "japanese", "train", "test"];

const PICTURES: [&str; 6] = [".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp"];

/// What a file's name says.
struct Named {
    /// Whose signature it is. Copies of SigComp2011 put the forger first or second, so there may be two readings.
    writers: Vec<String>,
    label: Label,
    session: Option<u32>,
}

pub(super) fn read(root: &Path) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    let files = WalkDir::new(root).follow_links(true).max_depth(MAX_DEPTH);
    for (count, file) in files.sort_by_key(|file| numeric_order(file.file_name())).into_iter().enumerate() {
        if count == MAX_FILES {
            return Err(Error::invalid(format!(
                "it holds over {MAX_FILES} files; name one data set's folder"
            )));
        }
        let path = file.map_err(std::io::Error::from)?.into_path();
        let Some(mut named) = path.file_name().and_then(|name| recognise(&name.to_str()?.to_lowercase()))
        else {
            continue;
        };
        let folders = path.strip_prefix(root).ok().and_then(Path::parent).unwrap_or(Path::new(""));
        let folders = folders.to_string_lossy().to_lowercase().replace([' ', '_', '-'], "");
        let part: String =
            PARTS.iter().filter(|part| folders.contains(*part)).map(|part| format!("{part}-")).collect();
        named.writers.iter_mut().for_each(|writer| writer.insert_str(0, &part));
        found.push((path, named));
    }

    let genuine = found.iter().filter(|(_, named)| named.label == Label::Genuine);
    let signers: HashSet<&String> = genuine.flat_map(|(_, named)| &named.writers).collect();
    let mut seen = HashMap::new();
    let mut entries = Vec::new();
    for (path, Named { writers, label, session }) in &found {
        let writer = writers.iter().find(|writer| signers.contains(writer)).unwrap_or(&writers[0]);
        if let Some(twin) = seen.insert((writer, path.file_name()), path) {
            let (twin, path) = (twin.display(), path.display());
            return Err(Error::invalid(format!(
                "{twin} and {path} have one name; name one data set's folder"
            )));
        }
        entries.push(Entry {
            path: path.clone(),
            writer: writer.clone(),
            label: *label,
            session: *session,
            split: None,
        });
    }
    if entries.is_empty() {
        return Err(Error::invalid(
            "it has no manifest.csv, and no files named as in SVC2004, SigComp, MOBISIG, CEDAR or BHSig260",
        ));
    }
    Ok(entries)
}

/// Puts U1S2 before U1S10, as they were written.
fn numeric_order(name: &OsStr) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.to_vec())).collect()
}

/// `name` is in lower case.
fn recognise(name: &str) -> Option<Named> {
    let numbers: Vec<&str> =
        name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let words: Vec<&str> = name.split(|c: char| c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let named = |set: &str, writers: &[&str], is_genuine: bool, session: Option<u32>| {
        let writers = writers.iter().map(|writer| format!("{set}{writer:0>3}")).collect();
        let label = if is_genuine { Label::Genuine } else { Label::Forged };
        Some(Named { writers, label, session: session.filter(|_| is_genuine) })
    };
    let sitting = |number: &str, a_sitting: u32| Some(number.parse::<u32>().ok()?.div_ceil(a_sitting));
    match (words.as_slice(), numbers.as_slice()) {
        // SVC2004: two sittings of ten, then twenty forgeries.
        ([start @ "u", "s", ".txt"] | [start @ "user", "_", ".txt"], [writer, number]) => {
            let sitting = sitting(number, 10)?;
            named(if *start == "u" { "" } else { "sample" }, &[writer], sitting <= 2, Some(sitting))
        }
        // MOBISIG: three sittings of fifteen.
        ([start @ ("sign_gen_user" | "sign_for_user"), "_user", "_", ".csv"], [writer, _, number]) => {
            named("user", &[writer], *start == "sign_gen_user", sitting(number, 15))
        }
        // SigComp2009: who wrote it comes first.
        (["nisdcc-", "_", "_", ".hwr"], [hand, writer, _]) => {
            named("nisdcc", &[writer], hand == writer, None)
        }
        (["nfi-", ".hwr"], [all]) if all.len() == 8 => named("nfi", &[&all[5..]], all[..3] == all[5..], None),
        // SigComp2011: a writer has three digits, and a forger's number joins or precedes them.
        (["_", ".hwr"], [a, b]) => match (a.len(), b.len()) {
            (3, 1 | 2) => named("", &[a], true, None),
            (1 | 2, 3) => named("", &[b], true, None),
            (7, 1 | 2) => named("", &[&a[4..]], false, None),
            (1 | 2, 7) => named("", &[&b[4..]], false, None),
            _ => None,
        },
        (["_", "_", ".hwr"], [a, b, c]) if c.len() < 3 => named("", &[b, a], false, None),
        (["_", "_", ".hwr"], [_, _, writer]) => named("", &[writer], false, None),
        // CEDAR. Copies are passed around in other formats than the owners' PNG.
        ([start @ ("original_" | "forgeries_"), "_", end], [writer, _]) if PICTURES.contains(end) => {
            named("", &[writer], *start == "original_", None)
        }
        // BHSig260, whose Bengali and Hindi parts number their writers independently.
        ([start @ ("b-s-" | "h-s-"), label @ ("-g-" | "-f-"), end], [writer, _])
            if PICTURES.contains(end) =>
        {
            named(if *start == "b-s-" { "bengali" } else { "hindi" }, &[writer], *label == "-g-", None)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn files_come_in_the_order_of_their_numbers() {
        let (folder, names) = (tempfile::tempdir().unwrap(), ["U2S2.TXT", "U2S10.TXT", "U10S1.TXT"]);
        names.iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
        let paths = super::read(folder.path()).unwrap().into_iter().map(|entry| entry.path);
        assert_eq!(paths.collect::<Vec<_>>(), names.map(|name| folder.path().join(name)));
    }
}
