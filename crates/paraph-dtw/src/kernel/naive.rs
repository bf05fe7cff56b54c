//! Warping as the textbook writes it, in `f64`, for the tests to compare with.

use crate::{Dtw, Series, Steps};

/// The distance between two frames, or infinity outside the band.
fn cost(dtw: Dtw, a: &Series, b: &Series, (i, j): (usize, usize)) -> f64 {
    let (n, m) = (a.len() - 1, b.len() - 1);
    let off_line = (i * m).abs_diff(j * n) as f64;
    if dtw.radius.is_some_and(|radius| off_line > (radius as f64 + 0.5) * n.max(m) as f64) {
        return f64::INFINITY;
    }
    let squares = a.channels().zip(b.channels()).map(|(a, b)| (f64::from(a[i]) - f64::from(b[j])).powi(2));
    squares.sum::<f64>().sqrt()
}

pub fn distance(dtw: Dtw, a: &Series, b: &Series) -> f64 {
    // Two rows and columns of infinity stand before the table.
    let mut d = vec![vec![f64::INFINITY; b.len() + 2]; a.len() + 2];
    let mut g = d.clone();
    for i in 2..a.len() + 2 {
        for j in 2..b.len() + 2 {
            d[i][j] = cost(dtw, a, b, (i - 2, j - 2));
            let before = match dtw.steps {
                _ if (i, j) == (2, 2) => 0.0,
                Steps::Plain => g[i - 1][j - 1].min(g[i - 1][j]).min(g[i][j - 1]),
                Steps::SlopeConstrained => (g[i - 1][j - 1] + d[i][j])
                    .min(g[i - 1][j - 2] + 2.0 * d[i][j - 1])
                    .min(g[i - 2][j - 1] + 2.0 * d[i - 1][j]),
            };
            g[i][j] = before + d[i][j];
        }
    }
    g[a.len() + 1][b.len() + 1]
}

/// What a path costs. Panics unless it joins the corners by legal moves.
pub fn path_cost(dtw: Dtw, a: &Series, b: &Series, path: &[(usize, usize)]) -> f64 {
    assert_eq!((path[0], path[path.len() - 1]), ((0, 0), (a.len() - 1, b.len() - 1)));
    let mut total = cost(dtw, a, b, (0, 0));
    let mut after_diagonal = false;
    for pair in path.windows(2) {
        let step = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        let weight = match (dtw.steps, step) {
            (Steps::Plain, (0, 1) | (1, 0) | (1, 1)) => 1.0,
            (Steps::SlopeConstrained, (0, 1) | (1, 0)) if after_diagonal => 1.0,
            (Steps::SlopeConstrained, (1, 1)) => 2.0,
            _ => panic!("illegal move {pair:?}"),
        };
        total += weight * cost(dtw, a, b, pair[1]);
        after_diagonal = step == (1, 1);
    }
    total
}
