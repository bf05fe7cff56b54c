//! A distance matrix as inline SVG.

use itertools::Itertools;
use maud::{Markup, html};

use super::tables::significant;
use crate::summary::quantile;
use crate::{Entry, Label, Matrix};

/// Cells of one shade share a path, which keeps the page small.
const SHADES: usize = 12;
/// Cells would be smaller than a pixel with more; a larger matrix is shown by every so-manyth sample.
const MAX_SAMPLES: usize = 100;

pub(super) fn heat_map(matrix: &Matrix) -> Markup {
    let shown =
        (0..matrix.samples.len()).step_by(matrix.samples.len().div_ceil(MAX_SAMPLES).max(1)).collect_vec();
    let cells = || shown.iter().enumerate().cartesian_product(shown.iter().enumerate());
    let apart = cells().filter(|(a, b)| a != b).map(|((_, &a), (_, &b))| matrix.distances[a][b]);
    let mut finite = apart.filter(|distance| distance.is_finite()).collect_vec();
    let [near, far] = [0.0, 0.95].map(|share| quantile(&mut finite, share).unwrap_or_default());
    let shade = |distance: f64| (((far - distance) / (far - near) * SHADES as f64) as usize).min(SHADES - 1);
    let paths = cells().into_group_map_by(|((_, a), (_, b))| shade(matrix.distances[**a][**b]));

    let groups =
        shown.iter().map(|&index| group_name(&matrix.samples[index])).dedup_with_count().collect_vec();
    let edges = groups.iter().scan(0, |edge, (count, _)| {
        *edge += count;
        Some(*edge)
    });
    let size = shown.len();
    html! {
        figure.heat {
            figcaption { "Writer " (matrix.writer) }
            svg role="img" aria-label={ "Distances of writer " (matrix.writer) } viewBox={ "0 0 " (size) " " (size) } {
                @for (shade, cells) in paths.iter().sorted_by_key(|(shade, _)| **shade) {
                    path.cells fill-opacity=(format!("{:.2}", (*shade as f64 + 0.5) / SHADES as f64))
                        d=(cells.iter().map(|((row, _), (column, _))| format!("M{column} {row}h1v1h-1z")).join("")) {}
                }
                @for edge in edges.filter(|&edge| edge < size) {
                    path.edge d={ "M" (edge) " 0v" (size) "M0 " (edge) "h" (size) } {}
                }
            }
            p { (groups.iter().map(|group| &group.1).join(" | ")) br; "strong " (significant(near)) ", faint " (significant(far)) " and up" }
        }
    }
}

fn group_name(entry: &Entry) -> String {
    match (entry.label, entry.session) {
        (Label::Forged, _) => "forged".into(),
        (Label::Genuine, Some(session)) => format!("sitting {session}"),
        (Label::Genuine, None) => "genuine".into(),
    }
}
