//! A page that shows why a sample got its verdict.

mod charts;
mod difference;
mod ink;

use std::fmt;

pub(crate) use difference::Likeness;
use maud::{Markup, html};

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
    pub(crate) likeness: Likeness,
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
            (self.comparison())
        };
        document(&format!("Paraph: {title}"), include_str!("page.css"), body)
    }

    /// The share of the sample's time, from 0 to 1, in which it differs clearly or greatly from that reference.
    pub fn differing_share(&self) -> f64 {
        self.likeness.differing_share()
    }

    fn comparison(&self) -> Markup {
        html! {
            h2 { "Where it differs" }
            p {
                (format!("The sample differs clearly from {} ", self.reference_name()))
                (format!("for {:.0}% of its time. ", 100.0 * self.differing_share()))
                "A signer's own usually does for under a tenth. Rhythm counts as well as shape."
            }
            @if self.likeness.alignment.is_borrowed {
                p.note { "The verdict is " (self.method) "'s. The comparison is the default method's, and may disagree." }
            }
            @if !self.likeness.is_timed {
                p.note { "A signature has no timing, so its points were taken as evenly timed. Speeds and times are nominal." }
            }
            (ink::side_by_side(&self.likeness, &self.reference_name()))
            div.charts { @for chart in charts::all(&self.likeness) { (chart) } }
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
