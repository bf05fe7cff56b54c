//! The two signatures, coloured where they differ.

use maud::{Markup, PreEscaped, html};

use super::difference::{Likeness, PROBE, REFERENCE};
use crate::draw::{Colour, Drawing};

/// Each is lighter and wider than the last, so the order needs no sense of hue.
pub(super) const LEVELS: [(&str, f32, Colour); 4] = [
    ("alike", 3.0, [0x1B, 0x2F, 0x5E]),
    ("differs slightly", 4.5, [0x7A, 0x3E, 0xA8]),
    ("clearly", 6.5, [0xDB, 0x4F, 0x5C]),
    ("greatly", 9.0, [0xF5, 0x9E, 0x0B]),
];

/// Nothing for motion, which leaves no ink.
pub(super) fn side_by_side(likeness: &Likeness, reference_name: &str) -> Markup {
    let drawing = |side: usize| {
        let (pen, frames) = likeness.alignment.frames[side].ink.as_ref()?;
        Some(Drawing::styled(pen, |point| {
            let (_, width, colour) = LEVELS[likeness.level(side, frames[point])];
            (width, colour)
        }))
    };
    let Some((probe, reference)) = drawing(PROBE).zip(drawing(REFERENCE)) else { return html! {} };
    let captioned =
        [("The sample".to_owned(), probe), (format!("Nearest reference: {reference_name}"), reference)];
    html! {
        div.paper {
            div.charts {
                @for (caption, drawing) in captioned {
                    figure {
                        figcaption { (caption) }
                        // The drawing's markup is made of numbers alone.
                        div.ink role="img" aria-label=(caption) { (PreEscaped(drawing.to_svg())) }
                    }
                }
            }
            (legend(&LEVELS))
        }
    }
}

pub(super) fn legend(entries: &[(&str, f32, Colour)]) -> Markup {
    html! {
        ul.legend {
            @for &(name, width, colour) in entries {
                li style={ "color: " (css(colour)) "; --width: " (width) "px" } { span { (name) } }
            }
        }
    }
}

pub(super) fn css([red, green, blue]: Colour) -> String {
    format!("rgb({red} {green} {blue})")
}
