//! Prints the default pen matcher's evidence in trials on a manifest's train writers, for `training/fit_pen.py`.

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufWriter, Write};

use paraph::Sample;
use paraph::pen::{self, Evidence, Habits};
use paraph_eval::{Dataset, Plan, Protocol};

fn main() -> Result<(), Box<dyn Error>> {
    let manifest = std::env::args_os().nth(1).ok_or("usage: evidence MANIFEST")?;
    let dataset = Dataset::open(manifest)?.choose_split(Some("train"))?;
    let mut described = Vec::new();
    for entry in &dataset.entries {
        let Sample::Pen(pen) = paraph::read(&entry.path)? else { return Err("not a pen sample".into()) };
        described.push(pen::describe(&pen::clean(&pen)?)?);
    }
    let mut known = HashMap::new();
    let mut distance = |a: usize, b: usize| {
        *known
            .entry((a.min(b), a.max(b)))
            .or_insert_with(|| pen::distance(&described[a], &described[b]).unwrap_or(f64::NAN))
    };

    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "writer,role,references,{}", Evidence::NAMES.join(","))?;
    for (protocol, references) in
        [Protocol::Random, Protocol::Later].into_iter().flat_map(|p| (1..=10).map(move |n| (p, n)))
    {
        let plan = Plan { protocol, references, rounds: 6, seed: references as u64 };
        for trial in plan.trials(&dataset).unwrap_or_default() {
            let enrolled = &trial.references;
            let pairs = (0..references).flat_map(|second| (0..second).map(move |first| (first, second)));
            let mutual: Vec<f64> =
                pairs.map(|(first, second)| distance(enrolled[first], enrolled[second])).collect();
            let habits =
                Habits::of(&enrolled.iter().map(|&index| &described[index]).collect::<Vec<_>>(), &mutual);
            for &(role, probe) in &trial.probes {
                let distances: Vec<f64> =
                    enrolled.iter().map(|&reference| distance(reference, probe)).collect();
                let values =
                    Evidence::new(&habits, &described[probe], &distances).values().map(|v| format!("{v:.5}"));
                writeln!(
                    out,
                    "{},{role:?},{references},{}",
                    dataset.entries[enrolled[0]].writer,
                    values.join(",")
                )?;
            }
        }
    }
    Ok(out.flush()?)
}
