//! A small data set on disk.

use std::fs;
use std::path::Path;

use paraph::synth::Signer;
use paraph::{OutputFormat, Sample};
use paraph_eval::Dataset;
use tempfile::TempDir;

/// Four test writers and a train one, each with five signatures in each of two sittings and four forgeries.
pub fn synthetic_set() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut manifest = String::from("path,writer,label,session,split\n");
    for writer in 0..5 {
        let (signer, split) = (Signer::new(writer), if writer < 4 { "test" } else { "train" });
        for n in 0..14 {
            let (pen, facts) = match n {
                0..5 => (signer.sign_in(1, n), "genuine,1"),
                5..10 => (signer.sign_in(2, n), "genuine,2"),
                _ => (signer.forge(n), "forged,"),
            };
            let table = Sample::from(pen.unwrap()).to_bytes(OutputFormat::Csv).unwrap();
            fs::write(folder.path().join(format!("{writer}-{n}.csv")), table).unwrap();
            manifest += &format!("{writer}-{n}.csv,{writer},{facts},{split}\n");
        }
    }
    fs::write(folder.path().join("manifest.csv"), manifest).unwrap();
    folder
}

pub fn test_rows(folder: &Path) -> Dataset {
    Dataset::open(folder).unwrap().choose_split(None).unwrap()
}
