//! Error rates from scores alone, as shares from 0 to 1. A score of minus infinity is never accepted.

/// The errors at one threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OperatingPoint {
    /// The least score that is accepted.
    pub threshold: f64,
    /// The share of genuine scores below the threshold.
    pub false_reject: f64,
    /// The share of forged scores at or above it.
    pub false_accept: f64,
}

/// The errors with each distinct score as the threshold, lowest first. Empty if either side is.
pub fn error_curve(genuine: &[f64], forged: &[f64]) -> Vec<OperatingPoint> {
    if genuine.is_empty() || forged.is_empty() {
        return Vec::new();
    }
    let labelled =
        genuine.iter().map(|&score| (score, true)).chain(forged.iter().map(|&score| (score, false)));
    let mut scores: Vec<(f64, bool)> = labelled.collect();
    scores.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut rejected, mut accepted) = (0, forged.len());
    let mut curve = Vec::new();
    for tied in scores.chunk_by(|a, b| a.0 == b.0) {
        curve.push(OperatingPoint {
            threshold: tied[0].0,
            false_reject: f64::from(rejected) / genuine.len() as f64,
            false_accept: accepted as f64 / forged.len() as f64,
        });
        for &(_, is_genuine) in tied {
            if is_genuine { rejected += 1 } else { accepted -= 1 }
        }
    }
    curve
}

/// The point where the two errors are nearest to equal.
pub fn equal_error_point(genuine: &[f64], forged: &[f64]) -> Option<OperatingPoint> {
    let gap = |point: &OperatingPoint| (point.false_reject - point.false_accept).abs();
    error_curve(genuine, forged).into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// The mean of the two errors at the [`equal_error_point`].
pub fn equal_error_rate(genuine: &[f64], forged: &[f64]) -> Option<f64> {
    equal_error_point(genuine, forged).map(|point| (point.false_reject + point.false_accept) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separate_scores_have_no_error_and_swapped_ones_have_nothing_else() {
        assert_eq!(equal_error_rate(&[2.0, 3.0], &[0.0, 1.0]), Some(0.0));
        assert_eq!(equal_error_rate(&[0.0, 1.0], &[2.0, 3.0]), Some(1.0));
    }

    #[test]
    fn one_stray_on_each_side_of_four_is_a_quarter() {
        let point = equal_error_point(&[1.0, 5.0, 6.0, 7.0], &[0.0, 2.0, 3.0, 5.5]).unwrap();
        assert_eq!(point, OperatingPoint { threshold: 5.0, false_reject: 0.25, false_accept: 0.25 });
    }

    #[test]
    fn a_tie_is_accepted() {
        assert_eq!(
            error_curve(&[1.0], &[1.0]),
            [OperatingPoint { threshold: 1.0, false_reject: 0.0, false_accept: 1.0 }]
        );
    }

    #[test]
    fn there_is_no_rate_without_both_sides() {
        assert_eq!(equal_error_rate(&[1.0], &[]), None);
    }
}
