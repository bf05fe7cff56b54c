//! A line of text a reading, as Arduino sketches print them.

use paraph::TimeUnit;

use crate::settings::RATES_HZ;
use crate::{Dialogue, Fault, Point};

/// Four numbers with labels fit several times over.
const MAX_LINE_BYTES: usize = 256;
/// This many lines alike show what a line holds, which no banner does.
const LINES_TO_LEARN: usize = 20;
/// Longer than a board's boot messages.
const MAX_BANNER_LINES: usize = 100;
/// More bad lines in a row than this are a hole in the signal, and fewer a glitch.
const MAX_BAD_LINES: usize = 3;
/// A quarter of a second holds a whole stroke.
const MAX_GAP_MS: f64 = 250.0;
/// Above nanoseconds since 1970, and within what a sample may hold.
const MAX_MAGNITUDE: f64 = 1e19;

pub(crate) struct Lines {
    rate_hz: Option<f64>,
    line: Vec<u8>,
    stage: Stage,
}

enum Stage {
    /// The port may have opened in the middle of a line.
    FirstLine,
    Learning {
        alike: Vec<Vec<f64>>,
        lines: usize,
    },
    Streaming {
        clock: Clock,
        bad_lines: usize,
    },
}

enum Clock {
    Steady { step_ms: f64, lines: u64 },
    Sent { unit: TimeUnit, origin: f64, last_ms: f64 },
}

impl Lines {
    pub fn new(rate_hz: Option<f64>) -> Self {
        Self { rate_hz, line: Vec::new(), stage: Stage::FirstLine }
    }

    fn take(&mut self, values: Vec<f64>) -> Result<Option<Point>, Fault> {
        match &mut self.stage {
            Stage::FirstLine => self.stage = Stage::Learning { alike: Vec::new(), lines: 0 },
            Stage::Learning { alike, lines } => {
                alike.retain(|earlier| earlier.len() == values.len());
                alike.extend(matches!(values.len(), 3 | 4).then_some(values));
                *lines += 1;
                if alike.len() == LINES_TO_LEARN {
                    self.stage = Stage::Streaming { clock: Clock::of(alike, self.rate_hz)?, bad_lines: 0 };
                } else if *lines > MAX_BANNER_LINES + LINES_TO_LEARN {
                    return Err(Fault::NotReadings);
                }
            }
            Stage::Streaming { clock, bad_lines } => {
                let point = clock.stamp(&values)?;
                *bad_lines = if point.is_some() { 0 } else { *bad_lines + 1 };
                return if *bad_lines > MAX_BAD_LINES { Err(Fault::NotReadings) } else { Ok(point) };
            }
        }
        Ok(None)
    }
}

impl Dialogue for Lines {
    fn hear(&mut self, bytes: &[u8], points: &mut Vec<Point>, _: &mut Vec<u8>) -> Result<(), Fault> {
        for &byte in bytes {
            if self.line.len() == MAX_LINE_BYTES {
                return Err(Fault::NotReadings);
            } else if !b"\r\n".contains(&byte) {
                self.line.push(byte);
            } else if !self.line.is_empty() {
                let values = numbers(&String::from_utf8_lossy(&self.line));
                self.line.clear();
                points.extend(self.take(values)?);
            }
        }
        Ok(())
    }
}

/// The numbers on a line, without labels and units: `X: 1.5 g` gives 1.5.
fn numbers(line: &str) -> Vec<f64> {
    let line = if line.matches(';').count() >= 2 { line.replace(',', ".") } else { line.to_owned() };
    let words = line.split([',', ';', ' ', '\t', '|', ':', '=', '(', ')', '[', ']', '{', '}']);
    words.filter_map(|word| word.parse().ok()).filter(|value: &f64| value.abs() < MAX_MAGNITUDE).collect()
}

impl Clock {
    fn of(rows: &[Vec<f64>], rate_hz: Option<f64>) -> Result<Self, Fault> {
        if rows[0].len() == 3 {
            return Ok(Self::Steady { step_ms: 1000.0 / rate_hz.ok_or(Fault::NoRate)?, lines: 0 });
        }
        let origin = rows[rows.len() - 1][0];
        let step = (origin - rows[0][0]) / (rows.len() - 1) as f64;
        let unit = TimeUnit::ALL.into_iter().find(|unit| RATES_HZ.contains(&(1000.0 / unit.to_ms(step))));
        let unit = unit.filter(|_| rows.is_sorted_by_key(|row| row[0])).ok_or(Fault::NotAClock)?;
        Ok(Self::Sent { unit, origin, last_ms: 0.0 })
    }

    /// The reading on a line, if it holds one.
    fn stamp(&mut self, values: &[f64]) -> Result<Option<Point>, Fault> {
        Ok(match (self, values) {
            (Self::Steady { step_ms, lines }, _) => {
                // A damaged reading took its time, and a message did not.
                *lines += u64::from(!values.is_empty());
                values.try_into().ok().map(|axes| Point { t_ms: *lines as f64 * *step_ms, axes })
            }
            (Self::Sent { unit, origin, last_ms }, &[t, x, y, z]) => {
                let t_ms = unit.to_ms(t - *origin);
                if !(0.0..=MAX_GAP_MS).contains(&(t_ms - *last_ms)) {
                    return Err(Fault::ClockJumped);
                }
                *last_ms = t_ms;
                Some(Point { t_ms, axes: [x, y, z] })
            }
            (Self::Sent { .. }, _) => None,
        })
    }
}
