use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use crate::{Error, Kind, Method, Result, Sample, Template, Thresholds, Verdict};

/// Enrolled signers, to ask which of them wrote a sample.
#[derive(Debug, Default)]
pub struct Gallery {
    templates: BTreeMap<String, Template>,
    methods: HashMap<Kind, Method>,
}

/// One signer's verdict on a sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The name that the signer has in the gallery.
    pub signer: String,
    /// What their template says of the sample.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Gallery {
    /// A gallery of nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens every `NAME.paraph` in a folder. One that is damaged is an error: its signer could not be found.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let paths = template_paths(folder).map_err(|error| Error::from(error).in_file(folder))?;
        if paths.is_empty() {
            return Err(Error::invalid("the folder holds no NAME.paraph templates").in_file(folder));
        }
        let templates: Vec<_> = paths.par_iter().map(Template::load).collect();
        let mut gallery = Self::new();
        for (path, template) in paths.iter().zip(templates) {
            let signer = path.file_stem().unwrap_or_default().to_string_lossy();
            gallery.insert(signer, template?).map_err(|error| error.in_file(path))?;
        }
        Ok(gallery)
    }

    /// Adds a signer. Signers of one kind must share a method, as two methods' scores cannot be ranked.
    pub fn insert(&mut self, signer: impl Into<String>, template: Template) -> Result<()> {
        let signer = signer.into();
        if self.templates.contains_key(&signer) {
            return Err(Error::Setting(format!("there is a signer {signer:?} already")));
        }
        let shared = self.methods.entry(template.kind()).or_insert_with(|| template.method().clone());
        if !shared.scores_like(template.method()) {
            let method = template.method();
            return Err(Error::Setting(format!(
                "its method ({method}) or settings differ from the others' ({shared}), so their scores cannot be ranked"
            )));
        }
        self.templates.insert(signer, template);
        Ok(())
    }

    /// The signers' names, in order.
    pub fn signers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.templates.keys().map(String::as_str)
    }

    /// The method that the signers enrolled from samples of `kind` share.
    pub fn method(&self, kind: Kind) -> Result<&Method> {
        self.methods
            .get(&kind)
            .ok_or_else(|| Error::Unusable(format!("no signer was enrolled from {kind} samples")))
    }

    /// The `most` likeliest writers of `sample`, best first, followed by any whose reference it copies.
    ///
    /// The first is not thereby the writer: it takes a decision of accept to say so.
    pub fn identify(&self, sample: &Sample, most: usize) -> Result<Vec<Candidate>> {
        self.identify_at(sample, most, None)
    }

    /// Identifies at the caller's own thresholds, if given.
    pub fn identify_at(
        &self,
        sample: &Sample,
        most: usize,
        thresholds: Option<Thresholds>,
    ) -> Result<Vec<Candidate>> {
        self.method(sample.kind())?;
        let of_its_kind = self.templates.par_iter().filter(|(_, template)| template.kind() == sample.kind());
        let mut candidates: Vec<Candidate> = of_its_kind
            .map(|(signer, template)| {
                Ok(Candidate { signer: signer.clone(), verdict: template.verify_at(sample, thresholds)? })
            })
            .collect::<Result<_>>()?;
        candidates.sort_by(|a, b| b.verdict.score.total_cmp(&a.verdict.score));
        let ranked = candidates.into_iter().enumerate();
        Ok(ranked
            .filter(|(rank, found)| *rank < most || found.verdict.copy_of.is_some())
            .map(|(_, found)| found)
            .collect())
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
