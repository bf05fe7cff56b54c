//! Data sets, their trials, and a method's error rates on them.

use std::path::PathBuf;

use paraph::Method;
use paraph_eval::{Entry, Label, Loading, Plan, Protocol, Role, Study, Trial};
use pyo3::prelude::*;
use strum::VariantNames;

use crate::errors::SettingError;
use crate::template::parse_method;
use crate::{json, reading, workers};

/// Signature files with who wrote each, from a manifest or its folder.
///
/// `split` chooses rows, or "all". By default it is "test" if the set has one: give "train" to fit anything.
#[pyclass(frozen, module = "paraph")]
pub struct Dataset(paraph_eval::Dataset);

#[pymethods]
impl Dataset {
    #[new]
    #[pyo3(signature = (path, *, split=None))]
    fn new(py: Python<'_>, path: PathBuf, split: Option<&str>) -> PyResult<Self> {
        workers::run(py, || paraph_eval::Dataset::open(path)?.choose_split(split)).map(Self)
    }

    /// A new list of its files, in the manifest's order.
    fn entries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = json::result_class(py, "Entry")?;
        let convert = |Entry { path, writer, label, session, split, .. }: &Entry| {
            class.call1((path, writer, *label == Label::Genuine, session, split))
        };
        self.0.entries.iter().map(convert).collect()
    }

    /// The enrolments and probes that `evaluate` would try, as positions among `entries()`.
    ///
    /// Raises SettingError if no writer has enough samples.
    #[pyo3(signature = (*, protocol="random", references=5, rounds=8, seed=0))]
    fn trials<'py>(
        &self,
        py: Python<'py>,
        protocol: &str,
        references: usize,
        rounds: usize,
        seed: u64,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (plan, class) = (plan(protocol, references, rounds, seed)?, json::result_class(py, "Trial")?);
        let convert = |trial: &Trial| {
            let [genuine, skilled, random] = [Role::Genuine, Role::Skilled, Role::Random].map(|wanted| {
                trial
                    .probes
                    .iter()
                    .filter(|(role, _)| *role == wanted)
                    .map(|probe| probe.1)
                    .collect::<Vec<_>>()
            });
            class.call1((trial.round, &trial.references, genuine, skilled, random))
        };
        workers::run(py, || plan.trials(&self.0))?.iter().map(convert).collect()
    }

    fn __repr__(&self) -> String {
        format!("<paraph.Dataset of {} files>", self.0.entries.len())
    }
}

/// Measures a method on a manifest or its folder: the dict of `paraph eval --json`, with rates in percent.
///
/// `protocol` "random" draws references from all of a writer's genuine samples, and "later" from their
/// first session alone. With `adapt`, probes come in time order and may adapt the template. The other
/// keywords are those of `enroll`, `Dataset` and `read`.
#[pyfunction]
#[pyo3(
    signature = (
        path, method=Method::Default, *, split=None, protocol="random", references=5, rounds=8, seed=0,
        adapt=false, kind=None, rate=None, time_unit=None
    ),
    text_signature = "(path, method='default', *, split=None, protocol='random', references=5, rounds=8, \
        seed=0, adapt=False, kind=None, rate=None, time_unit=None)"
)]
#[allow(clippy::too_many_arguments, reason = "Python's keywords")]
pub fn evaluate<'py>(
    py: Python<'py>,
    path: PathBuf,
    #[pyo3(from_py_with = parse_method)] method: Method,
    split: Option<&str>,
    protocol: &str,
    references: usize,
    rounds: usize,
    seed: u64,
    adapt: bool,
    kind: Option<&str>,
    rate: Option<f64>,
    time_unit: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let (plan, options) = (
        plan(protocol, references, rounds, seed)?,
        reading::Keywords { kind, rate, time_unit, ..Default::default() }.options()?,
    );
    let methods = vec![method];
    let dataset =
        workers::run(py, || paraph_eval::Dataset::open(path)?.for_measuring(split, &methods, &options))?;
    let loading = Loading { reading: options, ..Loading::default() };
    let study = Study { methods, plans: vec![plan], loading, adapt, ..Study::default() };
    let findings =
        workers::run_interruptibly(py, |interrupt| study.run(&dataset, &|_, _| interrupt.check()))?;
    json::to_python(py, &findings.reports.first())
}

fn plan(protocol: &str, references: usize, rounds: usize, seed: u64) -> PyResult<Plan> {
    Ok(Plan {
        protocol: protocol.parse::<Protocol>().map_err(|_| {
            SettingError::new_err(format!(
                "there is no protocol {protocol:?}; the protocols are {}",
                Protocol::VARIANTS.join(", ")
            ))
        })?,
        references,
        rounds,
        seed,
        ..Plan::default()
    })
}
