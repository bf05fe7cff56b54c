//! A page that shows why a sample got its verdict.

mod charts;
mod difference;
mod ink;
mod overlay;
mod splits;

use std::fmt;

use difference::Likeness;
use maud::{Markup, html};

use crate::alignment::{Overlaid, Pairing};
use crate::page::document;
use crate::{Method, Thresholds, Verdict};

/// A sample beside its nearest reference, from [`Template::explain`](crate::Template::explain).
///
/// It holds both signatures, and shows a forger what to mend: keep it as you would the template.
pub struct Explanation {
    /// What verification says of the sample.
    pub verdict: Verdict,
    /// The nearest reference, or the one that was copied, counted from 0. Adapted samples follow the enrolled.
    pub reference: usize,
    pub(crate) method: Method,
    pub(crate) thresholds: Thresholds,
    pub(crate) enrolled: usize,
    pub(crate) comparison: Comparison,
}

pub(crate) enum Comparison {
    InTime(Box<Likeness>),
    OnPaper(Box<Overlaid>),
}

impl Comparison {
    pub fn new(pairing: Pairing, is_timed: bool) -> Self {
        match pairing {
            Pairing::InTime(alignment) => Self::InTime(Box::new(Likeness::new(*alignment, is_timed))),
            Pairing::OnPaper(overlaid) => Self::OnPaper(overlaid),
        }
    }
}

impl Explanation {
    /// One page that needs nothing else, headed by `title`. [`write_private`](crate::write_private) saves it safely.
    pub fn to_html(&self, title: &str) -> String {
        let Verdict { decision, score, reasons, .. } = &self.verdict;
        let (accept, reject) = (self.thresholds.accept(), self.thresholds.reject());
        let body = html! {
            h1 { (title) }
            section.verdict.(decision) {
                p { strong { (decision) } (format!(" with a score of {score:.2}")) }
                ul { @for reason in reasons { li { (reason) } } }
            }
            p.lead {
                (format!("The {} method accepts from {accept:.2} and rejects below {reject:.2}. ", self.method))
                "This page shows signatures, and what a forger should mend: keep it as you would a password."
            }
            h2 { "Where it differs" }
            @match &self.comparison {
                Comparison::InTime(likeness) => (self.in_time(likeness)),
                Comparison::OnPaper(overlaid) => (self.on_paper(overlaid)),
            }
        };
        document(&format!("Paraph: {title}"), include_str!("page.css"), body)
    }

    /// The share of the sample's time, or of a scan's line, from 0 to 1, in which it differs clearly or greatly from that reference.
    pub fn differing_share(&self) -> f64 {
        match &self.comparison {
            Comparison::InTime(likeness) => likeness.differing_share(),
            Comparison::OnPaper(overlaid) => overlay::differing_share(overlaid),
        }
    }

    fn on_paper(&self, overlaid: &Overlaid) -> Markup {
        html! {
            p {
                (format!("The sample differs clearly from {} ", self.reference_name()))
                (format!("along {:.0}% of its line. ", 100.0 * self.differing_share()))
                "The marks show shape alone, against this one reference; the score weighs them all."
            }
            (overlay::figures(overlaid, &self.reference_name()))
            @if let Some(features) = &overlaid.sixty { (splits::figures(features)) }
        }
    }

    fn in_time(&self, likeness: &Likeness) -> Markup {
        html! {
            p {
                (format!("The sample differs clearly from {} ", self.reference_name()))
                (format!("for {:.0}% of its time. ", 100.0 * self.differing_share()))
                "A signer's own usually does for under a tenth. Rhythm counts as well as shape."
            }
            @if likeness.alignment.is_borrowed {
                p.note { "The verdict is " (self.method) "'s. The comparison is the default method's, and may disagree." }
            }
            @if !likeness.is_timed {
                p.note { "A signature has no timing, so its points were taken as evenly timed. Speeds and times are nominal." }
            }
            (ink::side_by_side(likeness, &self.reference_name()))
            div.charts { @for chart in charts::all(likeness) { (chart) } }
            p.lead { "The reference's curves are warped onto the sample's time, in which pauses are cut short." }
        }
    }

    fn reference_name(&self) -> String {
        match self.reference.checked_sub(self.enrolled) {
            None => format!("enrolled sample {}", self.reference + 1),
            Some(later) => format!("adapted sample {}", later + 1),
        }
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation")
            .field("verdict", &self.verdict)
            .field("reference", &self.reference)
            .finish_non_exhaustive()
    }
}
