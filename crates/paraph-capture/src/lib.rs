//! Records signatures from an accelerometer pen on a serial line.
//!
//! A [`Recorder`] speaks a [`Protocol`] over any `Read + Write`, finds where each signature starts and ends,
//! and opens the port again when it is lost. It has no thread and reads no clock: the caller polls it, and
//! so can stop at any time. Time comes from the readings, and from reads that time out after [`TICK`].

mod activity;
mod edaq;
mod fault;
mod lines;
mod recorder;
mod settings;
mod trigger;

use std::time::Duration;

pub use fault::Fault;
pub use recorder::{Event, Phase, Recorder};
pub use settings::{Protocol, Settings};

/// The timeout that a port must have.
pub const TICK: Duration = Duration::from_millis(100);

/// One reading. It has no `Debug`, as a signature is a secret.
#[derive(Clone, Copy)]
struct Point {
    t_ms: f64,
    axes: [f64; 3],
}

/// One attempt at a protocol, which ends with its first fault. It does no input or output of its own.
trait Dialogue {
    /// Takes what a read gave, which is nothing if it timed out. Adds any `points`, and bytes to `send`.
    fn hear(&mut self, bytes: &[u8], points: &mut Vec<Point>, send: &mut Vec<u8>) -> Result<(), Fault>;
}
