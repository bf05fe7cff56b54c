//! Enrolment and verification.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use paraph::{Error, Existing, Method, ReadOptions, TemplateFile, Thresholds};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyString, PyTuple};

use crate::errors::{EnrollmentError, OrRaise, SettingError};
use crate::explanation::Explanation;
use crate::model::Model;
use crate::reading::Source;
use crate::{json, workers};

/// Makes a signer's template from 1 to 50 of their signatures; five are advised.
///
/// Each is a Sample, a path or a file's bytes. `method` is one of `methods()`, a dict of its "name" and
/// settings, or a Model. "global-mlp" trains against `forgeries` and a `cohort` of other signers (samples, or a folder of
/// samples and templates). Raises EnrollmentError if the samples would make an unsafe template.
#[pyfunction]
#[pyo3(signature = (samples, method=Method::Default, *, forgeries=None, cohort=None), text_signature = "(samples, method='default', *, forgeries=None, cohort=None)")]
pub fn enroll(
    samples: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = parse_method)] method: Method,
    forgeries: Option<&Bound<'_, PyAny>>,
    cohort: Option<&Bound<'_, PyAny>>,
) -> PyResult<Template> {
    let folder = cohort.and_then(|cohort| cohort.extract::<PathBuf>().ok());
    let (mut sources, mut names) = (Vec::new(), Vec::new());
    let mut gather = |argument: &str, given: Option<&Bound<'_, PyAny>>| {
        for (index, source) in given.map(Source::each).transpose()?.into_iter().flatten().enumerate() {
            names.push(
                source
                    .path()
                    .map_or_else(|| format!("{argument}[{index}]"), |path| path.display().to_string()),
            );
            sources.push(source);
        }
        PyResult::Ok(sources.len())
    };
    let reference_count = gather("samples", Some(samples))?;
    gather("forgeries", forgeries)?;
    gather("cohort", cohort.filter(|_| folder.is_none()))?;
    let (enrolled, names) = workers::run(samples.py(), || {
        paraph::check_reference_count(reference_count)?;
        let read = sources.iter().map(|source| source.with(|sample| Ok(sample.clone())));
        let mut read = read.collect::<paraph::Result<Vec<_>>>()?;
        if let Some(folder) = &folder {
            let own: Vec<_> = sources.iter().filter_map(Source::path).collect();
            for (path, sample) in paraph::read_cohort(folder, &ReadOptions::default(), &own)? {
                names.push(path.display().to_string());
                read.push(sample);
            }
        }
        let (references, negatives) = read.split_at(reference_count);
        Ok((method.enroll_against(references, negatives), names))
    })?;
    if let Err(refusal @ Error::Refused { samples, .. }) = &enrolled {
        let indices: Vec<_> = samples.iter().copied().filter(|&index| index < reference_count).collect();
        return Err(EnrollmentError::new_err((refusal.naming(&names), indices)));
    }
    enrolled.map(Template::from).or_raise()
}

/// The names of the methods.
#[pyfunction]
pub fn methods() -> Vec<&'static str> {
    Method::all().iter().map(Method::name).collect()
}

/// All that is needed to verify one signer. It holds their signatures: keep it as you would a password.
#[pyclass(frozen, module = "paraph")]
pub struct Template(Mutex<Arc<paraph::Template>>);

impl From<paraph::Template> for Template {
    fn from(template: paraph::Template) -> Self {
        Self(Mutex::new(Arc::new(template)))
    }
}

impl Template {
    /// Takes the GIL's token, as whoever forks holds the GIL: the lock is then never inherited held.
    fn slot(&self, _: Python<'_>) -> MutexGuard<'_, Arc<paraph::Template>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The template as it is now, whatever other threads go on to do.
    pub fn now(&self, py: Python<'_>) -> Arc<paraph::Template> {
        self.slot(py).clone()
    }

    /// Works on a copy, and again if another thread was quicker. A worker that waited for a lock could be the
    /// very one that holds it.
    fn change<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&mut paraph::Template) -> paraph::Result<T> + Sync,
    ) -> PyResult<T> {
        loop {
            let before = self.now(py);
            let mut after = paraph::Template::clone(&before);
            let outcome = workers::run(py, || job(&mut after))?;
            let mut slot = self.slot(py);
            if Arc::ptr_eq(&slot, &before) {
                *slot = Arc::new(after);
                return Ok(outcome);
            }
        }
    }
}

#[pymethods]
impl Template {
    /// Tells whether the signer wrote `sample`: a Sample, a path or a file's bytes.
    ///
    /// `thresholds`, as (reject, accept), replaces the method's. The default method rejects a copy at any.
    #[pyo3(signature = (sample, *, thresholds=None))]
    fn verify<'py>(
        &self,
        sample: &Bound<'py, PyAny>,
        thresholds: Option<[f64; 2]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        let template = self.now(py);
        let verdict = workers::run(py, || source.with(|sample| template.verify_at(sample, thresholds)))?;
        json::result_class(py, "Verdict")?.call1((json::to_python(py, &verdict)?,))
    }

    /// Verifies `sample`, and lays it over its nearest reference, for a page that shows where they differ.
    ///
    /// Raises UnusableError for a compact template, which keeps no signatures.
    #[pyo3(signature = (sample, *, thresholds=None))]
    fn explain(&self, sample: &Bound<'_, PyAny>, thresholds: Option<[f64; 2]>) -> PyResult<Explanation> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        let template = self.now(py);
        template.check_explains().or_raise()?;
        let explanation = workers::run(py, || source.with(|sample| template.explain(sample, thresholds)))?;
        let name = source.path().and_then(|path| path.file_name());
        Ok(Explanation {
            explanation,
            title: name.map_or("A signature".into(), |name| name.display().to_string()),
        })
    }

    /// Verifies `sample`, and keeps it as a further reference if it is clearly the signer's.
    ///
    /// Returns the verdict, whose `adapted` says whether the template has changed. `thresholds` can make
    /// adaptation stricter, never laxer. Raises SettingError if the method or the kind does not adapt.
    #[pyo3(signature = (sample, *, thresholds=None))]
    fn adapt<'py>(
        &self,
        sample: &Bound<'py, PyAny>,
        thresholds: Option<[f64; 2]>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        let adaptation = self.change(py, |template| adapt(template, &source, thresholds))?;
        json::result_class(py, "Adaptation")?.call1((json::to_python(py, &adaptation)?,))
    }

    /// Adapts the template in a file, as `paraph verify --adapt` does: no other process's change is lost.
    #[staticmethod]
    #[pyo3(signature = (path, sample, *, thresholds=None, model=None))]
    fn adapt_saved<'py>(
        path: PathBuf,
        sample: &Bound<'py, PyAny>,
        thresholds: Option<[f64; 2]>,
        model: Option<&Model>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, source, thresholds) = (sample.py(), Source::new(sample)?, parse_thresholds(thresholds)?);
        // Not on a worker, which the holder of the lock may need.
        let file = py.detach(|| TemplateFile::lock(path)).or_raise()?;
        let adaptation = workers::run(py, || {
            let mut template = seen_by(model, file.load()?)?;
            let adaptation = adapt(&mut template, &source, thresholds)?;
            if adaptation.adapted {
                file.replace(&template)?;
            }
            Ok(adaptation)
        })?;
        json::result_class(py, "Adaptation")?.call1((json::to_python(py, &adaptation)?,))
    }

    /// Drops the adapted samples, which leaves the template as it was enrolled.
    fn forget_adapted(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, paraph::Template::forget_adapted)
    }

    /// How many verified samples it holds beside those that were enrolled.
    #[getter]
    fn adapted_count(&self, py: Python<'_>) -> usize {
        self.now(py).adapted_count()
    }

    /// The kind of sample that it verifies.
    #[getter]
    fn kind(&self, py: Python<'_>) -> String {
        self.now(py).kind().to_string()
    }

    /// The name of the method that the signer was enrolled with.
    #[getter]
    fn method(&self, py: Python<'_>) -> &'static str {
        self.now(py).method().name()
    }

    /// The method's name and settings, as `enroll` takes them.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, self.now(py).method())
    }

    /// How many signatures the signer was enrolled from.
    #[getter]
    fn reference_count(&self, py: Python<'_>) -> usize {
        self.now(py).reference_count()
    }

    /// How well the references set the signer apart from forgers; None if the method or the kind is not rated.
    #[getter]
    fn strength<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let convert = |strength| {
            json::result_class(py, "Strength")?.call((), Some(json::to_python(py, &strength)?.cast()?))
        };
        self.now(py).strength().map(convert).transpose()
    }

    /// The thresholds that ship with the method.
    #[getter]
    fn thresholds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        thresholds_to_python(py, self.now(py).method().thresholds(self.now(py).kind()).or_raise()?)
    }

    /// Thresholds from `paraph calibrate`, to give to `verify`. Raises SettingError if they are another method's.
    fn load_thresholds<'py>(&self, py: Python<'py>, path: PathBuf) -> PyResult<Bound<'py, PyAny>> {
        let template = self.now(py);
        let load = || paraph::SavedThresholds::load(path)?.for_method(template.method(), template.kind());
        thresholds_to_python(py, workers::run(py, load)?)
    }

    /// Writes it whole or not at all, readable by its owner only.
    ///
    /// Raises FileExistsError rather than replace a file, unless `overwrite` is set.
    #[pyo3(signature = (path, *, overwrite=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let template = self.now(py);
        workers::run(py, || template.save(path, existing(overwrite)))
    }

    /// Opens a template that `save` or `paraph enroll` wrote. The file holds no model: give your own again.
    #[staticmethod]
    #[pyo3(signature = (path, model=None))]
    fn load(py: Python<'_>, path: PathBuf, model: Option<&Model>) -> PyResult<Self> {
        workers::run(py, || seen_by(model, paraph::Template::load(path)?)).map(Self::from)
    }

    /// The template as its file holds it.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let template = self.now(py);
        workers::run(py, || template.to_bytes())
    }

    /// Opens what `to_bytes` returned.
    #[staticmethod]
    #[pyo3(signature = (content, model=None))]
    fn from_bytes(py: Python<'_>, content: PyBackedBytes, model: Option<&Model>) -> PyResult<Self> {
        workers::run(py, || seen_by(model, paraph::Template::from_bytes(&content)?)).map(Self::from)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let model = self.now(py).method().own_model().cloned().map(Model);
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py)?, model).into_pyobject(py)?))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let (kind, method, count) = (self.kind(py), self.method(py), self.reference_count(py));
        format!("<paraph.Template: {kind}, method {method}, enrolled from {count}>")
    }
}

fn seen_by(model: Option<&Model>, template: paraph::Template) -> paraph::Result<paraph::Template> {
    match model {
        Some(Model(model)) => template.with_model(model),
        None => Ok(template),
    }
}

fn adapt(
    template: &mut paraph::Template,
    source: &Source,
    thresholds: Option<Thresholds>,
) -> paraph::Result<paraph::Adaptation> {
    // First, so that the sample's file is not blamed.
    template.method().check_adapts(template.kind())?;
    source.with(|sample| template.adapt(sample, thresholds))
}

pub fn parse_method(given: &Bound<'_, PyAny>) -> PyResult<Method> {
    if let Ok(model) = given.cast::<Model>() {
        return Method::Default.with_model(&model.get().0).or_raise();
    }
    if given.is_instance_of::<PyString>() {
        return given.extract::<&str>()?.parse::<Method>().or_raise();
    }
    let settings = json::from_python(given)?;
    let method: Method = json::setting(&settings)?;
    // Serde passes over fields that it does not know, and a misspelt setting would go unnoticed.
    let known = serde_json::to_value(&method).map_err(json::refuse)?;
    match settings.as_object().and_then(|settings| settings.keys().find(|name| known.get(name).is_none())) {
        Some(name) => Err(SettingError::new_err(format!("the {method} method has no setting {name:?}"))),
        None => Ok(method),
    }
}

fn thresholds_to_python(py: Python<'_>, thresholds: Thresholds) -> PyResult<Bound<'_, PyAny>> {
    json::result_class(py, "Thresholds")?.call1((thresholds.reject(), thresholds.accept()))
}

pub fn parse_thresholds(given: Option<[f64; 2]>) -> PyResult<Option<Thresholds>> {
    given.map(|[reject, accept]| Thresholds::new(reject, accept)).transpose().or_raise()
}

pub fn existing(overwrite: bool) -> Existing {
    if overwrite { Existing::Replace } else { Existing::Keep }
}
