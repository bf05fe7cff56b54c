//! Two scans over each other, and each with marks where it differs.

use base64::Engine;
use maud::{Markup, html};

use super::difference::{CLEAR, PROBE, REFERENCE};
use super::ink::{LEVELS, css, legend};
use crate::Scan;
use crate::alignment::Overlaid;
use crate::draw::Colour;
use crate::numbers::{Extent, mean};

/// The costs from which a point differs slightly, clearly and greatly. Between a train writer's signature and the
/// nearest of five others, about a quarter, a tenth and a thirtieth of the points reach them.
const SCALE: [f32; 3] = [0.11, 0.16, 0.22];

/// Blue and orange, which colour-blind readers can tell apart.
const INKS: [(&str, f32, Colour); 2] =
    [("reference", 3.0, [0x00, 0x72, 0xB2]), ("sample", 3.0, [0xD5, 0x5E, 0x00])];

fn level(cost: f32) -> usize {
    SCALE.partition_point(|&least| least <= cost)
}

pub(super) fn differing_share(overlaid: &Overlaid) -> f64 {
    mean(overlaid.overlay.spots[PROBE].iter().map(|&[_, _, cost]| f64::from(level(cost) >= CLEAR)))
}

pub(super) fn figures(overlaid: &Overlaid, reference_name: &str) -> Markup {
    let captions =
        [(PROBE, "The sample".to_owned()), (REFERENCE, format!("Nearest reference: {reference_name}"))];
    html! {
        div.paper {
            div.charts { @for (side, caption) in captions { (marked(overlaid, side, &caption)) } }
            (legend(&LEVELS[1..]))
            (together(overlaid))
            (legend(&INKS))
        }
    }
}

fn marked(overlaid: &Overlaid, side: usize, caption: &str) -> Markup {
    let (scan, spacing) = (&overlaid.scans[side], overlaid.spacings[side]);
    let drawing = html! {
        @for (rank, &(_, width, colour)) in LEVELS.iter().enumerate().skip(1) {
            g fill=(css(colour)) opacity="0.6" {
                @for [x, y, _] in overlaid.overlay.spots[side].iter().filter(|spot| level(spot[2]) == rank) {
                    circle cx=(x.round()) cy=(y.round()) r=(format!("{:.1}", spacing * width / 7.0)) {}
                }
            }
        }
        (image(scan, LEVELS[0].2))
    };
    figure(caption, &corners(scan), 2.0 * spacing, drawing)
}

fn together(overlaid: &Overlaid) -> Markup {
    let ([reference, probe], [[a, b], [c, d], [e, f]]) = (&overlaid.scans, overlaid.overlay.transform);
    let moved = corners(reference).map(|[x, y]| [a * x + c * y + e, b * x + d * y + f]);
    let drawing = html! {
        g transform=(format!("matrix({a} {b} {c} {d} {e} {f})")) { (image(reference, INKS[REFERENCE].2)) }
        (image(probe, INKS[PROBE].2))
    };
    figure("One over the other, at one size and slope", &[moved, corners(probe)].concat(), 0.0, drawing)
}

fn corners(scan: &Scan) -> [[f32; 2]; 4] {
    let [width, height] = scan.ink().size().map(|side| side as f32);
    [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]]
}

fn image(scan: &Scan, colour: Colour) -> Markup {
    let png = base64::engine::general_purpose::STANDARD
        .encode(scan.to_transparent_png(colour, 0).unwrap_or_default());
    let [width, height] = scan.ink().size();
    html! { image width=(width) height=(height) href={ "data:image/png;base64," (png) } {} }
}

/// Shows all of `places`, with a margin.
pub(super) fn figure(caption: &str, places: &[[f32; 2]], margin: f32, drawing: Markup) -> Markup {
    let [across, down] =
        [0, 1].map(|axis| Extent::of(&places.iter().map(|place| place[axis].into()).collect::<Vec<_>>()));
    let margin = f64::from(margin);
    let view =
        [across.low - margin, down.low - margin, across.span() + 2.0 * margin, down.span() + 2.0 * margin];
    html! {
        figure {
            figcaption { (caption) }
            svg.scan role="img" aria-label=(caption) viewBox=(view.map(|number| format!("{number:.0}")).join(" ")) { (drawing) }
        }
    }
}
