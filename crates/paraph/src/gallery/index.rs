//! Picks the few signers who are worth verifying: by their vectors, then by warping their outlines.

use rayon::prelude::*;

use super::course::{Course, Pose};
use super::fingerprint::Fingerprint;
use super::outline::Outline;
use super::vector::Vector;
use crate::{Result, Sample, Scan};

/// How many signers' outlines are warped, at least. It costs about as much as opening the short list.
const WARPED: usize = 400;

/// A scan has no outline to warp, so at least this many go from their vectors straight to the matcher.
const SCANS: usize = 48;

/// Besides sure copies, this many of the references that look most like copies are checked.
const DOUBTFUL_COPIES: usize = 2;

/// What is kept of one signer: 128 bytes, and under 300 a reference.
pub(super) struct Entry {
    vector: Vector,
    outlines: Box<[Outline]>,
    fingerprints: Vec<Fingerprint>,
}

impl Entry {
    pub fn of(references: &[Sample]) -> Option<Self> {
        if let Ok(scans) = references.iter().map(<&Scan>::try_from).collect::<Result<Vec<_>>>()
            && !scans.is_empty()
        {
            return Some(Self {
                vector: Vector::of_scans(scans),
                outlines: Box::default(),
                fingerprints: Vec::new(),
            });
        }
        let mut courses = references.iter().map(Course::of).collect::<Result<Vec<_>>>().ok()?;
        let fingerprints = courses.iter().map(|course| course.fingerprint).collect();
        let (first, others) = courses.split_first_mut()?;
        // References are averaged, so all must lie as the first does.
        let anchor = Vector::of([&*first]);
        for course in others {
            let poses: Vec<_> = Pose::all(references[0].kind()).map(|pose| course.posed(pose)).collect();
            *course = poses.into_iter().max_by_key(|posed| Vector::of([posed]).likeness(&anchor))?;
        }
        let outlines = courses.iter().map(Outline::of).collect();
        Some(Self { vector: Vector::of(&courses), outlines, fingerprints })
    }
}

/// What every search reads lies end to end, as the time goes on fetching it.
#[derive(Default)]
pub(super) struct Index {
    /// By place. A signer without one is on every short list.
    vectors: Vec<Option<Vector>>,
    /// By place.
    outlines: Vec<Box<[Outline]>>,
    /// Of every reference, with its signer's place.
    fingerprints: Vec<(Fingerprint, usize)>,
}

impl Index {
    pub fn push(&mut self, entry: Option<Entry>) {
        let place = self.vectors.len();
        self.fingerprints.extend(entry.iter().flat_map(|entry| &entry.fingerprints).map(|&one| (one, place)));
        let (vector, outlines) = entry.map(|entry| (entry.vector, entry.outlines)).unzip();
        self.vectors.push(vector);
        self.outlines.push(outlines.unwrap_or_default());
    }

    pub fn swap_remove(&mut self, place: usize) {
        self.vectors.swap_remove(place);
        self.outlines.swap_remove(place);
        let last = self.vectors.len();
        self.fingerprints.retain(|(_, owner)| *owner != place);
        self.fingerprints
            .iter_mut()
            .filter(|(_, owner)| *owner == last)
            .for_each(|(_, owner)| *owner = place);
    }

    /// The places of the `count` likeliest writers, of any whose reference may be copied, and of the unindexed.
    ///
    /// Ties go by `name`, as places depend on the order of insertion.
    pub fn short_list<'a>(
        &self,
        sample: &Sample,
        count: usize,
        name: impl Fn(usize) -> &'a str,
    ) -> Result<Vec<usize>> {
        let mut places: Vec<_> =
            (0..self.vectors.len()).filter(|&place| self.vectors[place].is_none()).collect();
        if let Sample::Scan(scan) = sample {
            let probe = Vector::of_scans([scan]);
            let likeness =
                |(place, own): (usize, &Option<Vector>)| Some((probe.likeness(own.as_ref()?) as f32, place));
            places.extend(best(
                self.vectors.iter().enumerate().filter_map(likeness).collect(),
                count.max(SCANS),
                &name,
            ));
        } else if places.len() < self.vectors.len() {
            let course = Course::of(sample)?;
            let poses: Vec<_> = Pose::all(sample.kind()).map(|pose| course.posed(pose)).collect();
            places.extend(self.likeliest(&poses, count, &name)?);
            places.extend(self.perhaps_copied(&course.fingerprint, &name));
        }
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    fn likeliest<'a>(
        &self,
        poses: &[Course],
        count: usize,
        name: &impl Fn(usize) -> &'a str,
    ) -> Result<Vec<usize>> {
        let vectors: Vec<_> = poses.iter().map(|posed| Vector::of([posed])).collect();
        let best_pose = |place: usize| {
            let own = self.vectors[place].as_ref()?;
            vectors.iter().map(|vector| vector.likeness(own)).zip(0_usize..).max()
        };
        let by_vector = (0..self.vectors.len()).filter_map(|place| Some((best_pose(place)?.0 as f32, place)));
        let near = best(by_vector.collect(), WARPED.max(count), name);

        let series = poses.iter().map(|posed| Outline::of(posed).series()).collect::<Result<Vec<_>>>()?;
        let by_outline = |&place: &usize| {
            let probe = &series[best_pose(place).map_or(0, |(_, pose)| pose)];
            let nearer = |least: f32, outline: &Outline| outline.distance(probe).map(|own| own.min(least));
            Ok((-self.outlines[place].iter().try_fold(f32::INFINITY, nearer)?, place))
        };
        Ok(best(near.par_iter().map(by_outline).collect::<Result<_>>()?, count, name))
    }

    fn perhaps_copied<'a>(&self, probe: &Fingerprint, name: &impl Fn(usize) -> &'a str) -> Vec<usize> {
        let likeness = self.fingerprints.iter().map(|(own, place)| (probe.likeness(own), *place));
        let near: Vec<_> = likeness.filter(|(likeness, _)| *likeness >= Fingerprint::NEAR).collect();
        let sure = near.iter().filter(|(likeness, _)| *likeness >= Fingerprint::SAME).count();
        best(near, sure + DOUBTFUL_COPIES, name)
    }
}

/// The places with the `count` highest marks, in no order.
fn best<'a>(mut marked: Vec<(f32, usize)>, count: usize, name: &impl Fn(usize) -> &'a str) -> Vec<usize> {
    if count < marked.len() {
        marked
            .select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then_with(|| name(a.1).cmp(name(b.1))));
    }
    marked.iter().take(count).map(|&(_, place)| place).collect()
}
