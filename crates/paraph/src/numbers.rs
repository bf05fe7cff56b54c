//! Small statistics that several stages share.

/// The middle value, or the upper of the two middle ones; `None` of no values.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// The arithmetic mean; 0 of no values.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0_usize), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f64
}

/// The length of a vector. `f64::hypot` guards against overflows that checked samples cannot cause, slowly.
pub(crate) fn norm(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

/// log10(10^a + 10^b), in a form that cannot overflow.
pub(crate) fn log_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (1.0 + (-(a - b).abs() * std::f64::consts::LN_10).exp()).log10()
}

/// The mean of `term` over two channels' values. Eight running sums let it vectorise; one would be a chain.
pub(crate) fn mean_of<T: Copy>(a: &[T], b: &[T], term: impl Fn(T, T) -> f64) -> f64 {
    let count = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..count].as_chunks::<8>(), b[..count].as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b));
    sums.into_iter().chain(rest).sum::<f64>() / count.max(1) as f64
}

/// The mean of a channel.
pub(crate) fn centre(values: &[f64]) -> f64 {
    mean_of(values, values, |value, _| value)
}

/// The covariance of two channels; of one with itself, its variance.
pub(crate) fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (centre_a, centre_b) = (centre(a), centre(b));
    mean_of(a, b, |a, b| (a - centre_a) * (b - centre_b))
}

/// The least and the greatest of some values.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a f64>) -> Self {
        let widen = |so_far: Self, &value| Self { low: so_far.low.min(value), high: so_far.high.max(value) };
        values.into_iter().fold(Self { low: f64::INFINITY, high: f64::NEG_INFINITY }, widen)
    }

    pub fn span(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }
}

/// The greatest power of two up to `factor`, by which numbers scale without rounding; 1 if there is none.
pub(crate) fn power_of_two_below(factor: f64) -> f64 {
    if factor.is_normal() && factor > 0.0 { libm::scalbn(1.0, libm::ilogb(factor)) } else { 1.0 }
}

/// Every two of `count` positions: (0, 1), (0, 2) and so on, then (1, 2).
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
}
