//! The thinned signatures of the sixty-points method, with their splits and points.

use maud::{Markup, html};
use paraph_scan::sixty::{DEPTHS, Features, SIZE};

use super::difference::{PROBE, REFERENCE};
use super::overlay::figure;

pub(super) fn figures(features: &[Features; 2]) -> Markup {
    html! {
        h2 { "The sixty points" }
        p {
            "The thinned ink is split at its centre, and each part again at its own. A point is the centre of a part; "
            "the larger it is drawn, the more it counts. The verdict rests on these, not on the marks above."
        }
        div.paper {
            div.charts {
                @for (half, way) in ["upright", "level"].into_iter().enumerate() {
                    @for (side, name) in [(PROBE, "The sample"), (REFERENCE, "The reference")] {
                        (thirty(&features[side], half, &format!("{name}, first split {way}")))
                    }
                }
            }
        }
    }
}

fn thirty(Features { pixels, points, splits, .. }: &Features, half: usize, caption: &str) -> Markup {
    let ink: String = pixels.iter().map(|[x, y]| format!("M{x} {y}h1v1h-1z")).collect();
    let size = |depth: usize| (DEPTHS + 1 - depth) as f32;
    let drawing = html! {
        @for ([[x1, y1], [x2, y2]], depth) in splits.chunks(splits.len() / 2).nth(half).unwrap_or_default() {
            path.split d=(format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}")) stroke-width=(size(*depth) / 4.0) {}
        }
        path d=(ink) {}
        @for point in points.chunks(points.len() / 2).nth(half).unwrap_or_default() {
            circle.point cx=(point.place[0].round()) cy=(point.place[1].round()) r=(1.0 + size(point.depth) / 1.5) {}
        }
    };
    figure(caption, &[[0.0; 2], SIZE.map(|side| side as f32)], 4.0, drawing)
}
