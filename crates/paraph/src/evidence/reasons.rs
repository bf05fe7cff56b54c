//! Puts evidence into words.

use super::{Evidence, Habits};
use crate::{ADVISED_REFERENCES, Decision, Kind};

/// Ratios below these are within what train writers do themselves, and not worth a sentence.
const NOTABLE_DISTANCE: f64 = 1.15;
const NOTABLE_SLOWNESS: f64 = 1.25;
const NOTABLE_SHORTNESS: f64 = 1.15;

pub(crate) fn reasons(
    kind: Kind,
    evidence: &Evidence,
    habits: &Habits,
    decision: Decision,
    of_its_kind: impl IntoIterator<Item = String>,
) -> Vec<String> {
    let mut reasons = vec![likeness(kind, evidence, habits, decision)];
    let (slower, shorter) = (evidence.slower.exp(), evidence.shorter.exp());
    if slower >= NOTABLE_SLOWNESS {
        reasons.push(format!("it took {slower:.1} times as long to write as the references"));
    }
    if shorter >= NOTABLE_SHORTNESS {
        let percent = 100.0 - 100.0 / shorter;
        reasons.push(match kind {
            Kind::Motion => format!("it is less lively: the pen changes direction {percent:.0}% more slowly"),
            _ => format!("it is plainer: for its size, the line is {percent:.0}% shorter"),
        });
    }
    reasons.extend(of_its_kind);
    if evidence.omits_pressure {
        reasons.push("it has no pressure, so movement alone was compared".into());
    }
    if decision != Decision::Accept && evidence.references < ADVISED_REFERENCES {
        let count = evidence.references;
        reasons.push(format!("the template has only {count} of the {ADVISED_REFERENCES} references advised"));
    }
    reasons
}

fn likeness(kind: Kind, evidence: &Evidence, habits: &Habits, decision: Decision) -> String {
    let verb = match decision {
        Decision::Accept => "match",
        Decision::Unsure => "loosely match",
        Decision::Reject => "do not match",
    };
    let traits = if kind == Kind::Scan { "shape and strokes" } else { "shape and rhythm" };
    match habits.spread.map(|spread| evidence.mean.exp() / spread) {
        None => format!("its {traits} {verb} the reference"),
        Some(ratio) if ratio < NOTABLE_DISTANCE && decision != Decision::Accept => {
            "it is about as near the references as they are to each other, which is not proof enough here"
                .into()
        }
        Some(ratio) => format!(
            "its {traits} {verb} the references: it is {ratio:.1} times as far from them as they are from each other"
        ),
    }
}
