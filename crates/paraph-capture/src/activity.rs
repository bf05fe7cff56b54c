//! How much the pen moves, whatever the sensor's unit, rate and tilt.

use std::collections::VecDeque;

use crate::Point;

/// Readings are averaged over this time, which keeps handwriting and takes out the hum of 50 Hz mains.
const BLOCK_MS: f64 = 20.0;
/// 160 ms, about one stroke, so that the turn between two strokes does not look like rest.
const WINDOW_BLOCKS: usize = 8;

pub(crate) struct Meter {
    block: Option<Block>,
    window: VecDeque<[f64; 3]>,
    last: Option<[f64; 3]>,
    resolution: f64,
}

struct Block {
    start_ms: f64,
    sums: [f64; 3],
    count: f64,
}

/// The signal over the last moment.
pub(crate) struct Level {
    pub mean: [f64; 3],
    /// The root-mean-square distance from the window's own mean, as a pen never rests twice at one tilt.
    pub activity: f64,
}

impl Meter {
    pub fn new() -> Self {
        Self { block: None, window: VecDeque::new(), last: None, resolution: f64::INFINITY }
    }

    /// The least change seen in a value. A quiet sensor flickers by this much, however still it was before.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// Gives a level when `point` starts a new block.
    pub fn push(&mut self, point: Point) -> Option<Level> {
        let last = self.last.replace(point.axes).unwrap_or(point.axes);
        let changes = (0..3).map(|axis| (point.axes[axis] - last[axis]).abs());
        self.resolution = changes.filter(|&change| change > 0.0).fold(self.resolution, f64::min);

        let ended = self.block.take_if(|block| point.t_ms - block.start_ms >= BLOCK_MS);
        let block = self.block.get_or_insert(Block { start_ms: point.t_ms, sums: [0.0; 3], count: 0.0 });
        block.sums = [0, 1, 2].map(|axis| block.sums[axis] + point.axes[axis]);
        block.count += 1.0;

        let mean = ended.map(|block| block.sums.map(|sum| sum / block.count))?;
        self.window.push_back(mean);
        if self.window.len() > WINDOW_BLOCKS {
            self.window.pop_front();
        }
        let variance = |axis: usize| {
            let values = || self.window.iter().map(|block| block[axis]);
            let centre = values().sum::<f64>() / WINDOW_BLOCKS as f64;
            values().map(|value| (value - centre).powi(2)).sum::<f64>() / WINDOW_BLOCKS as f64
        };
        let is_full = self.window.len() == WINDOW_BLOCKS;
        is_full.then(|| Level { mean, activity: (0..3).map(variance).sum::<f64>().sqrt() })
    }
}
