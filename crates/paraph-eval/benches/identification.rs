//! Prints the tables of docs/identification.md.
//!
//! `cargo bench -p paraph-eval --bench identification -- [SIGNERS] [test] [train] [motion]`: by default
//! 100,000 synthetic signers and the test writers.

#[path = "../tests/crowd/mod.rs"]
mod crowd;

use cpu_time::ProcessTime;
use crowd::{TEST_SETS, TRAIN_SETS, Tally, Writer, add, degraded, real, synthetic_templates, unchanged};
use itertools::Itertools;
use paraph::synth::derive_motion;
use paraph::{Gallery, Pen, Result, Trace};
use rayon::prelude::*;

const SYNTHETIC_PROBES: u64 = 400;
const MOTION_SIGNERS: u64 = 5000;
const HEADER: &str = "| Signers | Probes | Count | Short-listed, % | Rank 1, % | Named, % | Misnamed |";
const STRANGERS: &str = "Strangers named | Strangers unsure |";

/// A gallery that grows by synthetic signers.
#[derive(Default)]
struct Crowd {
    gallery: Gallery,
    tried: u64,
    enrolled: u64,
    stored_bytes: usize,
    loading_s: f64,
}

impl Crowd {
    fn grow_to(&mut self, signers: u64) -> Result<()> {
        while self.enrolled < signers {
            let end = self.tried + (signers - self.enrolled).min(2000);
            let templates = synthetic_templates(self.tried..end)?;
            (self.tried, self.enrolled) = (end, self.enrolled + templates.len() as u64);
            self.stored_bytes += templates.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
            self.loading_s += cpu_seconds(|| self.gallery.insert_stored(templates))?.1;
        }
        Ok(())
    }

    fn probes(&self) -> Result<Vec<Writer>> {
        let mut writers: Vec<_> = (0..SYNTHETIC_PROBES).map(Writer::synthetic).try_collect()?;
        writers.retain(|writer| self.gallery.contains(&writer.name));
        Ok(writers)
    }
}

fn main() -> Result<()> {
    let arguments = std::env::args().collect_vec();
    let signers = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let [test, train, motion] =
        ["test", "train", "motion"].map(|part| arguments.iter().any(|given| given == part));
    let mut crowd = Crowd::default();
    if train {
        train_writers(&mut crowd, signers)?;
    }
    if test || !(train || motion) {
        test_writers(&mut crowd, signers)?;
    }
    drop(crowd);
    if motion {
        derived_motion(signers.min(MOTION_SIGNERS))?;
    }
    Ok(())
}

fn test_writers(crowd: &mut Crowd, signers: u64) -> Result<()> {
    crowd.grow_to(signers)?;
    let mut groups: Vec<_> =
        TEST_SETS.iter().map(|set| real(set, "test").map(|all| (*set, all))).try_collect()?;
    groups.iter().try_for_each(|(_, writers)| add(&mut crowd.gallery, writers))?;
    groups.push(("synthetic", crowd.probes()?));
    let gallery = &crowd.gallery;

    println!("\nTest writers\n{HEADER} Search, ms | Verification, ms | Ratio |");
    for (name, writers) in &groups {
        let (tally, seconds) = cpu_seconds(|| Tally::of(gallery, writers))?;
        let (search, verification) = (1000.0 * seconds / tally.probes as f64, verification_ms(writers)?);
        println!(
            "{} {search:.1} | {verification:.2} | {:.0} |",
            row(gallery, name, tally),
            search / verification
        );
    }
    for (name, writers) in &groups {
        let coarse: Vec<_> = writers.iter().map(|writer| writer.probed(5, degraded)).try_collect()?;
        println!("{}", row(gallery, &format!("{name}, degraded"), Tally::of(gallery, &coarse)?));
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "{} synthetic signers, {} more refused: {} MiB stored, loaded in {:.1} s of CPU. The process's {}",
        crowd.enrolled,
        crowd.tried - crowd.enrolled,
        crowd.stored_bytes >> 20,
        crowd.loading_s,
        status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or("memory is not known here"),
    );
    Ok(())
}

fn train_writers(crowd: &mut Crowd, signers: u64) -> Result<()> {
    let all: Vec<_> = TRAIN_SETS.iter().map(|set| real(set, "train")).flatten_ok().try_collect()?;
    let writers: Vec<_> = all.iter().map(|writer| writer.probed(4, unchanged)).try_collect()?;
    println!("\nTrain writers\n{HEADER} {STRANGERS}");

    let (mut found, mut strangers) = (Tally::default(), Tally::default());
    for group in writers.chunks(10) {
        let mut gallery = Gallery::new();
        add(&mut gallery, group)?;
        found = found.plus(Tally::of(&gallery, group)?);
        strangers = strangers.plus(Tally::of_strangers(&mut gallery, group)?);
    }
    println!("| 10 | real | {} {} | {} |", cells(found), strangers.misnamed, strangers.unsure);
    add(&mut crowd.gallery, &writers)?;
    report(&mut crowd.gallery, "real", &writers)?;

    // Real writers are easily told from synthetic ones, so their own mirror images make a harder crowd.
    let mut mirrored = Gallery::new();
    add(&mut mirrored, &writers)?;
    for way in 1..8 {
        let image = |writer: &Writer| {
            writer.changed(&format!("{} {way}", writer.name), |pen, _| Ok(flipped(pen, way)?.into()))
        };
        add(&mut mirrored, &writers.iter().map(image).collect::<Result<Vec<_>>>()?)?;
    }
    report(&mut mirrored, "real, among mirror images", &writers)?;
    let coarse: Vec<_> = all.iter().map(|writer| writer.probed(4, degraded)).try_collect()?;
    report(&mut mirrored, "the same, degraded", &coarse)?;

    for size in [signers / 20, signers] {
        crowd.grow_to(size)?;
        let synthetic = crowd.probes()?;
        report(&mut crowd.gallery, "real", &writers)?;
        report(&mut crowd.gallery, "synthetic", &synthetic)?;
    }
    writers.iter().for_each(|writer| _ = crowd.gallery.remove(&writer.name));
    Ok(())
}

fn derived_motion(signers: u64) -> Result<()> {
    let derived = |(number, writer): (u64, Result<Writer>)| {
        let writer = writer?.probed(4, unchanged)?;
        // Seeded by its length too, so that a probe's sensor does not sit as a reference's did.
        let seed = |pen: &Pen, position| (number << 32) + (pen.x().len() * 8 + position) as u64;
        writer.changed(&writer.name, |pen, position| Ok(derive_motion(pen, seed(pen, position))?.into()))
    };
    let train = TRAIN_SETS.iter().map(|set| real(set, "train")).flatten_ok();
    let mut writers: Vec<_> = (signers..).zip(train).map(derived).try_collect()?;
    let mut gallery = Gallery::new();
    add(&mut gallery, &writers)?;
    writers.retain(|writer| gallery.contains(&writer.name));
    println!("\nDerived motion\n{HEADER} {STRANGERS}");

    let synthetic = (0..signers).into_par_iter().map(|number| derived((number, Writer::synthetic(number))));
    let mut synthetic: Vec<_> = synthetic.collect::<Result<_>>()?;
    add(&mut gallery, &synthetic)?;
    synthetic.retain(|writer| gallery.contains(&writer.name));
    synthetic.truncate(SYNTHETIC_PROBES as usize);
    report(&mut gallery, "real", &writers)?;
    report(&mut gallery, "synthetic", &synthetic)
}

/// Searches for the writers as signers, and as strangers.
fn report(gallery: &mut Gallery, name: &str, writers: &[Writer]) -> Result<()> {
    let (found, strangers) = (Tally::of(gallery, writers)?, Tally::of_strangers(gallery, writers)?);
    println!("{} {} | {} |", row(gallery, name, found), strangers.misnamed, strangers.unsure);
    Ok(())
}

/// One of the eight ways to lay a square on itself.
fn flipped(pen: &Pen, way: u8) -> Result<Pen> {
    let sign = |bit: u8| if way & bit == 0 { 1.0 } else { -1.0 };
    let [x, y] =
        [(pen.x(), 1), (pen.y(), 2)].map(|(axis, bit)| axis.iter().map(|value| value * sign(bit)).collect());
    let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
    Pen::new(Trace { x, y, ..pen.to_trace() })
}

/// The mean for the same probes, each against its writer's open template.
fn verification_ms(writers: &[Writer]) -> Result<f64> {
    const REPEATS: usize = 3;
    let enrolled =
        writers.iter().filter_map(|writer| Some((paraph::enroll(&writer.references).ok()?, writer)));
    let enrolled = enrolled.collect_vec();
    let pairs =
        enrolled.iter().flat_map(|(template, writer)| writer.probes.iter().map(move |one| (template, one)));
    let pairs = pairs.collect_vec().repeat(REPEATS);
    let verify = || pairs.par_iter().try_for_each(|(template, probe)| template.verify(probe).map(drop));
    Ok(1000.0 * cpu_seconds(verify)?.1 / pairs.len() as f64)
}

/// Summed over all threads.
fn cpu_seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = ProcessTime::try_now()?;
    Ok((work()?, start.try_elapsed()?.as_secs_f64()))
}

fn row(gallery: &Gallery, name: &str, tally: Tally) -> String {
    format!("| {} | {name} | {}", gallery.signers().len(), cells(tally))
}

fn cells(tally: Tally) -> String {
    let shares = [tally.listed, tally.first, tally.named].map(|count| format!("{:.2}", tally.percent(count)));
    format!("{} | {} | {} |", tally.probes, shares.join(" | "), tally.misnamed)
}
