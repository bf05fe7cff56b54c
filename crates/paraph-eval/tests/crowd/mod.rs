//! Real writers and synthetic signers for a gallery, and what searching it for them gives.
#![allow(dead_code, reason = "the test uses part of what the benchmark does")]

use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;
use paraph::synth::Signer;
use paraph::{Decision, Error, Gallery, Pen, Result, Sample, Trace};
use paraph_eval::{Dataset, Label};
use rayon::prelude::*;

const REFERENCES: usize = 5;

/// Far from any seed that training uses.
const FIRST_SEED: u64 = 1 << 40;

pub const TEST_SETS: [&str; 2] = ["svc2004-task2", "mobisig"];
pub const TRAIN_SETS: [&str; 3] = ["svc2004-task1", "mobisig", "sigcomp2009-pen"];

pub struct Writer {
    pub name: String,
    pub references: Vec<Sample>,
    pub probes: Vec<Sample>,
}

impl Writer {
    /// Enrolled in one sitting, with one probe from another.
    pub fn synthetic(number: u64) -> Result<Self> {
        let signer = Signer::new(FIRST_SEED + number);
        let references = (1..=REFERENCES as u64)
            .map(|attempt| Ok(signer.sign(attempt)?.into()))
            .try_collect::<_, _, Error>()?;
        Ok(Self {
            name: format!("synthetic {number}"),
            references,
            probes: vec![signer.sign_in(2, 0)?.into()],
        })
    }

    /// The same writer with every sample changed. `change` is also given the sample's position.
    pub fn changed(&self, name: &str, change: impl Fn(&Pen, usize) -> Result<Sample>) -> Result<Self> {
        let (references, probes) = (each(&self.references, &change)?, each(&self.probes, &change)?);
        Ok(Self { name: name.to_owned(), references, probes })
    }

    /// With at most `most` of the probes, evenly spread, each as `change` leaves it.
    pub fn probed(&self, most: usize, change: impl Fn(&Pen, usize) -> Result<Sample>) -> Result<Self> {
        let kept = self.probes.iter().step_by(self.probes.len().div_ceil(most).max(1)).cloned().collect_vec();
        Ok(Self {
            name: self.name.clone(),
            references: self.references.clone(),
            probes: each(&kept, change)?,
        })
    }

    /// The name and the stored template, unless enrolment refuses the references.
    pub fn enrolled(&self) -> Result<Option<(String, Vec<u8>)>> {
        match paraph::enroll(&self.references) {
            Err(Error::Refused { .. }) => Ok(None),
            template => Ok(Some((self.name.clone(), template?.to_bytes()?))),
        }
    }
}

fn each(samples: &[Sample], change: impl Fn(&Pen, usize) -> Result<Sample>) -> Result<Vec<Sample>> {
    samples.iter().enumerate().map(|(position, sample)| change(sample.try_into()?, position)).collect()
}

/// A set's writers, enrolled from their first five genuine signatures and probed with all the others.
pub fn real(set: &str, split: &str) -> Result<Vec<Writer>> {
    let folder = std::env::var_os("PARAPH_DATA").ok_or_else(|| Error::invalid("PARAPH_DATA is not set"))?;
    let dataset = Dataset::open(PathBuf::from(folder).join(set))?.choose_split(Some(split))?;
    let writer = |name: &str| {
        let own =
            dataset.entries.iter().filter(|entry| entry.writer == name && entry.label == Label::Genuine);
        let mut references: Vec<_> =
            own.sorted_by_key(|entry| entry.session).map(|entry| paraph::read(&entry.path)).try_collect()?;
        let probes = references.split_off(REFERENCES.min(references.len()));
        Ok(Writer { name: format!("{set} {name}"), references, probes })
    };
    dataset.writers().into_par_iter().map(writer).collect()
}

pub fn add(gallery: &mut Gallery, writers: &[Writer]) -> Result<()> {
    let enrolled: Vec<_> = writers.par_iter().map(Writer::enrolled).collect::<Result<_>>()?;
    gallery.insert_stored(enrolled.into_iter().flatten())
}

/// The stored templates of those synthetic signers whom enrolment takes.
pub fn synthetic_templates(numbers: Range<u64>) -> Result<Vec<(String, Vec<u8>)>> {
    numbers
        .into_par_iter()
        .filter_map(|number| Writer::synthetic(number).and_then(|one| one.enrolled()).transpose())
        .collect()
}

pub fn unchanged(pen: &Pen, _: usize) -> Result<Sample> {
    Ok(pen.clone().into())
}

/// All at once: tilted by 20° one way or the other, 30 Hz, whole pixels in a box of 500, and no pressure.
pub fn degraded(pen: &Pen, position: usize) -> Result<Sample> {
    let (sine, cosine) = (if position.is_multiple_of(2) { 20.0_f64 } else { -20.0 }).to_radians().sin_cos();
    let t = pen.t().ok_or_else(|| Error::invalid("the sample has no timing"))?;
    let (mut points, mut times, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for (label, stroke) in (0..).zip(pen.strokes()) {
        let ticks = (0..).map(|tick| t[stroke.start] + f64::from(tick) * 1000.0 / 30.0);
        for now in ticks.take_while(|&now| now <= t[stroke.end - 1]) {
            let before = stroke.start + t[stroke.clone()].partition_point(|&time| time <= now) - 1;
            let after = (before + 1).min(stroke.end - 1);
            let share = (now - t[before]) / (t[after] - t[before]).max(1e-9);
            let [x, y] = [pen.x(), pen.y()].map(|axis| axis[before] + share * (axis[after] - axis[before]));
            points.push([cosine * x - sine * y, sine * x + cosine * y]);
            times.push(now);
            labels.push(label);
        }
    }
    let span = |axis: usize| {
        points.iter().map(|point| point[axis]).minmax().into_option().map_or(1.0, |(low, high)| high - low)
    };
    let scale = 500.0 / span(0).max(span(1));
    let [x, y] = [0, 1].map(|axis| points.iter().map(|point| (point[axis] * scale).round()).collect());
    Ok(Pen::new(Trace { x, y, t: Some(times), stroke: Some(labels), ..Trace::default() })?.into())
}

/// Counts of searches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub probes: usize,
    /// The writer was on the short list.
    pub listed: usize,
    /// The writer came first.
    pub first: usize,
    /// The writer was named.
    pub named: usize,
    /// Somebody else was named.
    pub misnamed: usize,
    /// The first candidate was unsure.
    pub unsure: usize,
}

impl Tally {
    /// Searches for every probe. A writer whose enrolment was refused counts as missed.
    pub fn of(gallery: &Gallery, writers: &[Writer]) -> Result<Self> {
        let search = |(writer, probe): (&Writer, &Sample)| {
            let found = gallery.search(probe, Gallery::SHORT_LIST)?;
            let rank = found.candidates.iter().position(|candidate| candidate.signer == writer.name);
            let is_own = found.signer.map(|signer| signer == writer.name);
            let [listed, first, named, misnamed] =
                [rank.is_some(), rank == Some(0), is_own == Some(true), is_own == Some(false)]
                    .map(usize::from);
            let unsure =
                found.candidates.first().is_some_and(|best| best.verdict.decision == Decision::Unsure);
            Ok(Self { probes: 1, listed, first, named, misnamed, unsure: unsure.into() })
        };
        let probes =
            writers.par_iter().flat_map(|writer| writer.probes.par_iter().map(move |one| (writer, one)));
        probes.map(search).try_reduce(Self::default, |a, b| Ok(a.plus(b)))
    }

    /// The same with each writer in turn taken out of the gallery, which makes them a stranger.
    pub fn of_strangers(gallery: &mut Gallery, writers: &[Writer]) -> Result<Self> {
        // Two at a time keeps two cores busy where each has one probe.
        writers.chunks(2).try_fold(Self::default(), |sum, strangers| {
            strangers.iter().for_each(|writer| _ = gallery.remove(&writer.name));
            let tally = Self::of(gallery, strangers)?;
            add(gallery, strangers)?;
            Ok(sum.plus(tally))
        })
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            probes: self.probes + other.probes,
            listed: self.listed + other.listed,
            first: self.first + other.first,
            named: self.named + other.named,
            misnamed: self.misnamed + other.misnamed,
            unsure: self.unsure + other.unsure,
        }
    }

    pub fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.probes as f64
    }
}
