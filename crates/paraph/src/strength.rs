//! How well a signature sets its signer apart from forgers, told at enrolment.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ADVISED_REFERENCES;

/// A template's rating, against the signatures that its model was fitted on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// The expected margin between the signer and a skilled forger. It weighs the next two.
    pub rating: Rating,
    /// How hard the signature itself is to forge.
    pub resistance: Rating,
    /// How alike the references are; `None` if there is only one.
    pub consistency: Option<Rating>,
    /// What would make it stronger, in words for the signer.
    pub advice: Vec<String>,
}

/// Of the writers that a model was fitted on, a fifth are weak and two fifths strong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rating {
    /// Better enrolled again, after reading the advice.
    Weak,
    /// As most signatures are.
    Fair,
    /// Better than most.
    Strong,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Weak => "weak",
            Self::Fair => "fair",
            Self::Strong => "strong",
        })
    }
}

/// What a rating is made from, as natural logarithms.
pub(crate) struct Traits {
    pub references: usize,
    pub spread: Option<f64>,
    pub crispness: f64,
    pub ink_s: f64,
    pub length: f64,
}

/// Fitted by `training/strength.py`.
#[derive(Deserialize)]
pub(crate) struct Rater {
    /// What the spread, crispness, time and length each add to the margin.
    weights: [f64; 4],
    /// Each as where fair begins, and strong.
    rating: [f64; 2],
    resistance: [f64; 2],
    consistency: [f64; 2],
    /// Nothing is known of marks that are briefer or plainer than all that were fitted on.
    least_ink_s: f64,
    least_length: f64,
}

impl Rater {
    pub fn rate(&self, traits: &Traits) -> Strength {
        let [for_spread, for_crispness, for_ink, for_length] = self.weights;
        let own = for_crispness * traits.crispness + for_ink * traits.ink_s + for_length * traits.length;
        let is_slight = traits.ink_s < self.least_ink_s || traits.length < self.least_length;
        let resistance = if is_slight { Rating::Weak } else { on_scale(own, self.resistance) };
        let consistency = traits.spread.map(|spread| on_scale(-spread, self.consistency));
        let expected =
            traits.spread.map_or(resistance, |spread| on_scale(own + for_spread * spread, self.rating));
        let is_few = traits.references < ADVISED_REFERENCES;
        let has_a_flaw = is_few || resistance == Rating::Weak || consistency == Some(Rating::Weak);
        let best = match (is_slight, has_a_flaw) {
            (true, _) => Rating::Weak,
            (false, true) => Rating::Fair,
            (false, false) => Rating::Strong,
        };
        let rating = expected.min(best);

        let lets_down =
            |part: Rating| part == Rating::Weak || (rating == Rating::Weak && part == Rating::Fair);
        let mut advice = Vec::new();
        if is_slight {
            advice.push("it is very short or plain: sign with a full name".into());
        } else if lets_down(resistance) {
            advice.push("slow, even strokes are easy to imitate: sign briskly, and with a full name".into());
        }
        if consistency.is_some_and(lets_down) {
            advice.push("the samples differ a good deal: practise, then sign the same way each time".into());
        }
        if is_few {
            advice.push(format!(
                "with {ADVISED_REFERENCES} or more, fewer of the signer's own would be turned away"
            ));
        }
        Strength { rating, resistance, consistency, advice }
    }
}

fn on_scale(value: f64, [fair, strong]: [f64; 2]) -> Rating {
    match value {
        _ if value >= strong => Rating::Strong,
        _ if value >= fair => Rating::Fair,
        _ => Rating::Weak,
    }
}
