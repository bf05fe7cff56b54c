//! Finds where a signature starts and ends. The constants are estimates, tried on derived motion only.

use std::collections::VecDeque;

use paraph::{MAX_POINTS, Motion};

use crate::activity::Meter;
use crate::{Event, Fault, Phase, Point, Settings};

/// Activity this many times that of rest is movement.
const MOVING: f64 = 4.0;
/// Once ready, rest may be this much rougher, so that the state does not flicker as a signature starts.
const READY_SLACK: f64 = 2.0;
/// A knock and its ringing are over sooner, the meter's window included.
const SHORTEST_WRITING_MS: f64 = 500.0;
/// Below this share of the writing's activity the pen rests, even in a hand less steady than before.
const RESTING_SHARE: f64 = 0.05;
/// Rest kept at each end, for a gentle first stroke and for the matcher to find gravity in.
const MARGIN_MS: f64 = 500.0;

pub(crate) struct Trigger {
    pause_ms: f64,
    max_length_ms: f64,
    meter: Meter,
    points: VecDeque<Point>,
    /// The time and activity of each block over the length of a pause. With less, a pause within a
    /// signature could pass for the rest before one.
    history: VecDeque<(f64, f64)>,
    state: State,
}

enum State {
    Settling,
    Ready { noise: f64 },
    Moving(Movement),
}

struct Movement {
    noise: f64,
    start_ms: f64,
    moved_ms: f64,
    rested_ms: f64,
    activity_sum: f64,
    moving_blocks: f64,
    is_writing: bool,
}

impl Trigger {
    pub fn new(settings: &Settings) -> Self {
        Self {
            pause_ms: settings.pause_s * 1000.0,
            max_length_ms: settings.max_length_s * 1000.0,
            meter: Meter::new(),
            points: VecDeque::new(),
            history: VecDeque::new(),
            state: State::Settling,
        }
    }

    pub fn phase(&self) -> Phase {
        match &self.state {
            State::Settling if self.points.is_empty() => Phase::Connecting,
            State::Settling => Phase::Settling,
            State::Moving(movement) if movement.is_writing => Phase::Recording,
            State::Ready { .. } | State::Moving(_) => Phase::Ready,
        }
    }

    pub fn push(&mut self, point: Point, events: &mut Vec<Event>) -> Result<(), Fault> {
        // Only a clock that stands still, or the highest rates, reach this before the limit on length.
        if self.points.len() == MAX_POINTS {
            return Err(if self.phase() == Phase::Recording { Fault::TooLong } else { Fault::NotAClock });
        }
        self.points.push_back(point);
        let Some(level) = self.meter.push(point) else { return Ok(()) };
        events.push(Event::Signal(level.mean));
        let (now, activity) = (point.t_ms, level.activity);
        self.history.push_back((now, activity));
        let has_history = self.history[0].0 <= now - self.pause_ms;
        self.history.retain(|&(time, _)| time > now - self.pause_ms);

        let resolution = self.meter.resolution();
        let threshold = |noise: f64| (MOVING * noise).max(resolution);
        match &mut self.state {
            State::Ready { noise } if activity > threshold(*noise) => {
                self.state = State::Moving(Movement::new(*noise, now, activity));
            }
            State::Settling | State::Ready { .. } => {
                let (noise, peak) = self.median_and_peak();
                // Steady writing passes for noise until a pause shows it up, and what follows that is no whole signature.
                let slack = if matches!(self.state, State::Ready { .. }) { READY_SLACK } else { 1.0 };
                let has_rested = has_history && peak <= slack * threshold(noise);
                self.state = if has_rested { State::Ready { noise } } else { State::Settling };
                self.points.drain(..self.points.partition_point(|point| point.t_ms < now - MARGIN_MS));
            }
            State::Moving(movement) => {
                movement.follow(now, activity, threshold(movement.noise));
                if movement.moved_ms - movement.start_ms > self.max_length_ms {
                    return Err(Fault::TooLong);
                } else if now - movement.moved_ms >= self.pause_ms {
                    if movement.is_writing {
                        events.push(Event::Signature(cut(&self.points, movement.moved_ms + MARGIN_MS)?));
                    }
                    self.state = State::Settling;
                }
            }
        }
        Ok(())
    }

    fn median_and_peak(&self) -> (f64, f64) {
        let mut activities: Vec<f64> = self.history.iter().map(|&(_, activity)| activity).collect();
        activities.sort_by(f64::total_cmp);
        (activities[activities.len() / 2], activities[activities.len() - 1])
    }
}

impl Movement {
    fn new(noise: f64, now: f64, activity: f64) -> Self {
        Self {
            noise,
            start_ms: now,
            moved_ms: now,
            rested_ms: now,
            activity_sum: activity,
            moving_blocks: 1.0,
            is_writing: false,
        }
    }

    fn follow(&mut self, now: f64, activity: f64, threshold: f64) {
        if activity > threshold.max(RESTING_SHARE * self.activity_sum / self.moving_blocks) {
            self.moved_ms = now;
            self.activity_sum += activity;
            self.moving_blocks += 1.0;
            self.is_writing |= now - self.rested_ms > SHORTEST_WRITING_MS;
        } else {
            self.rested_ms = now;
        }
    }
}

fn cut(points: &VecDeque<Point>, end_ms: f64) -> Result<Motion, Fault> {
    let kept = || points.iter().take_while(|point| point.t_ms <= end_ms);
    let axes = [0, 1, 2].map(|axis| kept().map(|point| point.axes[axis]).collect());
    Motion::new(axes, kept().map(|point| point.t_ms).collect()).map_err(|_| Fault::NotReadings)
}
