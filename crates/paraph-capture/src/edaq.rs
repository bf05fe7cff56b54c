//! The EDAQ530 echoes each byte of a command, then streams 12-bit values with no framing.

use crate::{Dialogue, Fault, Point};

/// Ends the stream. An idle unit echoes it and does nothing.
pub(crate) const STOP: u8 = 27;
/// Enough to finish any command that an earlier run left half sent.
const STOPS: [u8; 4] = [STOP; 4];
/// More than the buffers between a stopped unit and us can hold.
const MAX_DRAINED_BYTES: usize = 32 << 10;
/// A slow talker, such as a sketch that prints lines, gives this many reads in a few seconds.
const MAX_DRAINING_READS: usize = 200;
const MAX_VALUE: u16 = 4095;
/// A slip moves the axes by more counts than this, and this many times more than writing just did. On derived
/// motion at 200 Hz, that catches nine slips in ten and takes no writing for one.
const LEAP: (u32, u32) = (100, 3);
const RECENT: usize = 12;

pub(crate) struct Edaq {
    commands: [u8; 12],
    step_ms: f64,
    stage: Stage,
}

enum Stage {
    New,
    /// An earlier run may have left the unit streaming: it has stopped when the line falls quiet.
    Draining {
        bytes: usize,
        reads: usize,
    },
    /// Waits for the echo of this byte of the commands.
    Commanding(usize),
    Streaming {
        unread: Vec<u8>,
        readings: u64,
        /// The last [`RECENT`] readings, the oldest first.
        recent: Vec<[u16; 3]>,
    },
}

impl Edaq {
    pub fn new(rate_hz: f64) -> Self {
        let values_a_second = (rate_hz * 3.0).round() as u16;
        let [high, low] = values_a_second.to_be_bytes();
        // The plain inputs; no averaging, and the rate; start.
        let commands = [b'@', b'C', 0, 0, 0, b'@', b'f', 0, high, low, b'@', b'S'];
        Self { commands, step_ms: 3000.0 / f64::from(values_a_second), stage: Stage::New }
    }
}

impl Dialogue for Edaq {
    fn hear(&mut self, heard: &[u8], points: &mut Vec<Point>, send: &mut Vec<u8>) -> Result<(), Fault> {
        match (&mut self.stage, heard) {
            (Stage::New, _) => {
                send.extend(STOPS);
                self.stage = Stage::Draining { bytes: 0, reads: 0 };
            }
            (Stage::Draining { .. }, []) => {
                send.push(self.commands[0]);
                self.stage = Stage::Commanding(0);
            }
            (Stage::Draining { bytes, reads }, _) => {
                (*bytes, *reads) = (*bytes + heard.len(), *reads + 1);
                if *bytes > MAX_DRAINED_BYTES || *reads > MAX_DRAINING_READS {
                    return Err(Fault::NoEcho);
                }
            }
            (Stage::Commanding(_), []) => {}
            (Stage::Commanding(sent), [echo, rest @ ..]) => {
                match (*echo == self.commands[*sent], self.commands.get(*sent + 1)) {
                    (true, Some(&next)) if rest.is_empty() => {
                        send.push(next);
                        *sent += 1;
                    }
                    (true, None) => {
                        self.stage =
                            Stage::Streaming { unread: rest.to_vec(), readings: 0, recent: Vec::new() }
                    }
                    _ => return Err(Fault::NoEcho),
                }
            }
            (Stage::Streaming { unread, readings, recent }, _) => {
                unread.extend(heard);
                let (frames, rest) = unread.as_chunks::<6>();
                for frame in frames {
                    let values = [0, 2, 4].map(|at| u16::from_be_bytes([frame[at], frame[at + 1]]));
                    // Nothing in the stream marks the first channel, so only a new start can find it again.
                    recent.push(values);
                    recent.drain(..recent.len().saturating_sub(RECENT));
                    if have_axes_slipped(recent) || values.iter().any(|&value| value > MAX_VALUE) {
                        return Err(Fault::LostFraming);
                    }
                    points.push(Point { t_ms: *readings as f64 * self.step_ms, axes: values.map(f64::from) });
                    *readings += 1;
                }
                *unread = rest.to_vec();
            }
        }
        Ok(())
    }
}

/// Whether the last reading leaps, yet follows on closely with its axes in another order.
fn have_axes_slipped(recent: &[[u16; 3]]) -> bool {
    // Across two readings, as the one in which bytes were lost is a mixture.
    let change = |three: &[[u16; 3]], shift: usize| {
        (0..3).map(|axis| u32::from(three[0][axis].abs_diff(three[2][(axis + shift) % 3]))).sum::<u32>()
    };
    let Some(last) = recent.last_chunk::<3>().filter(|_| recent.len() == RECENT) else { return false };
    let pace = recent[..RECENT - 2].windows(3).map(|three| change(three, 0)).max().unwrap_or_default();
    change(last, 0) > LEAP.0.max(LEAP.1 * pace.max(change(last, 1).min(change(last, 2))))
}
