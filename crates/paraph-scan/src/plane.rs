//! Rectangles of pixels, and the filters that several stages share.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Values in rows, from the top left. Indexed by `[x, y]`.
#[derive(Clone, PartialEq)]
pub struct Plane<T> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) values: Vec<T>,
}

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "one field a side")]
pub struct Bounds {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Bounds {
    /// In pixels.
    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left)
    }

    /// In pixels.
    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top)
    }

    pub(crate) fn centre(self) -> [f32; 2] {
        [(self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0]
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The room between the two, across and down. Where they overlap, it is less than nothing.
    pub(crate) fn gaps(self, other: Self) -> [f32; 2] {
        [
            self.left.max(other.left) as f32 - self.right.min(other.right) as f32,
            self.top.max(other.top) as f32 - self.bottom.min(other.bottom) as f32,
        ]
    }

    /// With `margin` more on each side, as far as `plane` goes.
    pub(crate) fn padded<T>(self, margin: usize, plane: &Plane<T>) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: (self.right + margin).min(plane.width),
            bottom: (self.bottom + margin).min(plane.height),
        }
    }
}

impl<T: Copy + Default> Plane<T> {
    /// `None` unless there are `width` × `height` values, and at least one.
    pub fn new(width: usize, height: usize, values: Vec<T>) -> Option<Self> {
        (width.checked_mul(height) == Some(values.len()) && !values.is_empty()).then_some(Self {
            width,
            height,
            values,
        })
    }

    /// At least one pixel each way.
    pub fn blank(width: usize, height: usize) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, values: vec![T::default(); width * height] }
    }

    /// Its width, then its height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.values[y * self.width..][..self.width]
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.width)
    }

    /// The default value outside the plane.
    pub fn get(&self, x: isize, y: isize) -> T {
        let is_inside = (x as usize) < self.width && (y as usize) < self.height;
        if is_inside { self[[x as usize, y as usize]] } else { T::default() }
    }

    /// Each value through `change`.
    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Plane<U> {
        let values = self.values.iter().map(|&value| change(value)).collect();
        Plane { width: self.width, height: self.height, values }
    }

    pub(crate) fn combine(&mut self, other: &Self, combine: impl Fn(T, T) -> T) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, &other)| *own = combine(*own, other));
    }

    /// `None` if `bounds` holds none of it.
    pub(crate) fn cropped(&self, bounds: Bounds) -> Option<Self> {
        let bounds = bounds.padded(0, self);
        let part = |y: usize| self.row(y).get(bounds.left..bounds.right).unwrap_or_default();
        Self::new(
            bounds.width(),
            bounds.height(),
            (bounds.top..bounds.bottom).map(part).collect::<Vec<_>>().concat(),
        )
    }

    /// With its edges drawn out by `margin` on each side.
    pub(crate) fn extended(&self, margin: usize) -> Self {
        let mut wide = Self::blank(self.width + 2 * margin, self.height + 2 * margin);
        for y in 0..wide.height {
            let (from, to) = (self.row(y.saturating_sub(margin).min(self.height - 1)), wide.row_mut(y));
            to[..margin].fill(from[0]);
            to[margin..][..from.len()].copy_from_slice(from);
            to[margin + from.len()..].fill(from[from.len() - 1]);
        }
        wide
    }

    pub(crate) fn transposed(&self) -> Self {
        // A band of rows at a time stays in the cache.
        const BAND: usize = 32;
        let mut turned = Self::blank(self.height, self.width);
        for (band, rows) in self.values.chunks(BAND * self.width).enumerate() {
            for (x, column) in turned.values.chunks_exact_mut(self.height).enumerate() {
                let cells = column[band * BAND..].iter_mut().zip(rows.chunks_exact(self.width));
                cells.for_each(|(cell, row)| *cell = row[x]);
            }
        }
        turned
    }

    /// Each value from itself and those `step` before and after it: across, then down. Beyond an edge, the
    /// value itself stands in.
    #[inline(always)]
    pub(crate) fn filtered(&self, step: usize, mix: impl Fn(T, T, T) -> T) -> Self {
        let pass = |from: &[T], to: &mut [T], step: usize| {
            let (count, step) = (from.len(), step.min(from.len() / 2));
            let mut part = |start: usize, end: usize, before: usize, after: usize| {
                let sides = from[before..].iter().zip(&from[after..]);
                for ((to, &own), (&before, &after)) in
                    to[start..end].iter_mut().zip(&from[start..]).zip(sides)
                {
                    *to = mix(before, own, after);
                }
            };
            part(0, step, 0, step);
            part(step, count - step, 0, 2 * step);
            part(count - step, count, count - 2 * step, count - step);
        };
        let (mut across, mut down) =
            (Self::blank(self.width, self.height), Self::blank(self.width, self.height));
        self.rows()
            .zip(across.values.chunks_exact_mut(self.width))
            .for_each(|(from, to)| pass(from, to, step));
        pass(&across.values, &mut down.values, step.min(self.height / 2) * self.width);
        down
    }
}

impl Plane<u8> {
    pub(crate) fn smoothed(&self) -> Self {
        self.filtered(1, |a, b, c| ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8)
    }

    /// The greatest or least value within `radius`, as `pick` has it. Each pass triples the reach.
    pub(crate) fn widened(&self, radius: usize, pick: impl Fn(u8, u8) -> u8) -> Self {
        let mix = |a, b, c| pick(pick(a, b), c);
        let (mut plane, mut reach) = (self.filtered(1, mix), 1);
        while reach < radius {
            let step = (2 * reach + 1).min(radius - reach);
            (plane, reach) = (plane.filtered(step, mix), reach + step);
        }
        plane
    }

    /// The mean of each `factor` × `factor` block.
    pub(crate) fn shrunk(self, factor: usize) -> Self {
        if factor <= 1 {
            return self;
        }
        let mut small = Self::blank(self.width.div_ceil(factor), self.height.div_ceil(factor));
        for (rows, means) in
            self.values.chunks(factor * self.width).zip(small.values.chunks_exact_mut(small.width))
        {
            let mut sums = vec![0_u32; self.width];
            for row in rows.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u32::from(value));
            }
            let share = self.width as f32 / rows.len() as f32;
            for (mean, block) in means.iter_mut().zip(sums.chunks(factor)) {
                *mean = (block.iter().sum::<u32>() as f32 * share / block.len() as f32 + 0.5) as u8;
            }
        }
        small
    }

    /// The least rectangle with every value above 0.
    pub(crate) fn inked_bounds(&self) -> Option<Bounds> {
        let of_row = |(y, row): (usize, &[u8])| {
            let (left, last) = (row.iter().position(|&ink| ink > 0)?, row.iter().rposition(|&ink| ink > 0)?);
            Some(Bounds { left, top: y, right: last + 1, bottom: y + 1 })
        };
        self.rows().enumerate().filter_map(of_row).reduce(Bounds::union)
    }
}

impl<const CHANNELS: usize> Plane<[f32; CHANNELS]>
where
    [f32; CHANNELS]: Default,
{
    /// Between pixels, whose centres are at whole numbers. Nothing outside.
    #[inline(always)]
    pub(crate) fn between(&self, x: f32, y: f32) -> [f32; CHANNELS] {
        if !(x >= 0.0 && y >= 0.0 && x < (self.width - 1) as f32 && y < (self.height - 1) as f32) {
            return [0.0; CHANNELS];
        }
        let (left, top) = (x as i32, y as i32);
        let (across, down) = (x - left as f32, y - top as f32);
        let corners = &self.values[top as usize * self.width + left as usize..][..self.width + 2];
        let [a, b, c, d] = [corners[0], corners[1], corners[self.width], corners[self.width + 1]];
        let mut mixed = [0.0; CHANNELS];
        for i in 0..CHANNELS {
            mixed[i] = lerp(lerp(a[i], b[i], across), lerp(c[i], d[i], across), down);
        }
        mixed
    }

    /// A light blur, of 0.55 pixels.
    #[inline(always)]
    pub(crate) fn blurred(&self) -> Self {
        self.filtered(1, |a, b, c| std::array::from_fn(|i| 0.15 * (a[i] + c[i]) + 0.7 * b[i]))
    }
}

#[inline(always)]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + share * (to - from)
}

impl<T> Index<[usize; 2]> for Plane<T> {
    type Output = T;

    fn index(&self, [x, y]: [usize; 2]) -> &T {
        &self.values[y * self.width + x]
    }
}

impl<T> IndexMut<[usize; 2]> for Plane<T> {
    fn index_mut(&mut self, [x, y]: [usize; 2]) -> &mut T {
        &mut self.values[y * self.width + x]
    }
}

/// Its size alone: the pixels may be a signature.
impl<T> fmt::Debug for Plane<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} pixels", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widening_reaches_exactly_its_radius() {
        for radius in 1..20 {
            let mut plane = Plane::<u8>::blank(90, 70);
            plane[[40, 30]] = 9;
            let wide = plane.widened(radius, u8::max);
            let square = Bounds { left: 40, top: 30, right: 41, bottom: 31 }.padded(radius, &plane);
            assert_eq!(wide.inked_bounds(), Some(square));
            assert!(wide.cropped(square).unwrap().values.iter().all(|&value| value == 9));
        }
    }

    #[test]
    fn planes_of_any_small_size_turn_shrink_and_filter() {
        for (width, height) in (1..40).flat_map(|width| [1, 2, 3, 33].map(|height| (width, height))) {
            let plane = Plane::new(width, height, (0..width * height).map(|i| i as u8).collect()).unwrap();
            let turned = plane.transposed();
            assert_eq!(turned[[height - 1, width / 2]], plane[[width / 2, height - 1]]);
            assert_eq!(turned.transposed(), plane);
            let even = plane.map(|_| 77_u8);
            assert_eq!(even.widened(13, u8::min).smoothed(), even);
            assert!(even.shrunk(4).values.iter().all(|&value| value == 77));
        }
    }
}
