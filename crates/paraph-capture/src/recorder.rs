//! Joins a port, a protocol and the trigger, and starts them again after a fault.

use std::io::{self, ErrorKind, Read, Write};

use paraph::Motion;

use crate::edaq::{self, Edaq};
use crate::lines::Lines;
use crate::settings::EDAQ_MAX_HZ;
use crate::trigger::Trigger;
use crate::{Dialogue, Fault, Protocol, Settings, TICK};

/// Opening its port restarts an Arduino, which then takes up to three seconds.
const TICKS_TO_START: u32 = 30;
/// A board that restarts in the middle of a stream is silent for longer.
const TICKS_TO_STALL: u32 = 10;

/// What a recorder is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Readings.
    Connecting,
    /// Rest, to learn the noise from.
    Settling,
    /// A signature.
    Ready,
    /// The signature's end.
    Recording,
}

/// What happened during a poll. It has no `Debug`, as the signal is a secret.
pub enum Event {
    /// The recorder has entered this phase.
    Phase(Phase),
    /// The three axes over the last 20 ms, for a display.
    Signal([f64; 3]),
    /// A whole signature, with rest at both ends.
    Signature(Motion),
    /// Something went wrong, and the recorder starts again.
    Fault {
        /// What went wrong.
        fault: Fault,
        /// Whether a signature was under way, and has been thrown away.
        is_signature_lost: bool,
    },
}

/// Records one signature after another. Dropping it stops the device.
pub struct Recorder<P: Read + Write> {
    settings: Settings,
    open: Box<dyn FnMut() -> io::Result<P>>,
    port: Option<P>,
    dialogue: Box<dyn Dialogue>,
    trigger: Trigger,
    phase: Phase,
    silent_ticks: u32,
}

impl<P: Read + Write> Recorder<P> {
    /// Calls `open` now, and again whenever the port is lost. The port must time out after [`TICK`].
    pub fn new(
        settings: Settings,
        mut open: impl FnMut() -> io::Result<P> + 'static,
    ) -> paraph::Result<Self> {
        settings.check()?;
        Ok(Self {
            settings,
            port: Some(open()?),
            open: Box::new(open),
            dialogue: dialogue(&settings),
            trigger: Trigger::new(&settings),
            phase: Phase::Connecting,
            silent_ticks: 0,
        })
    }

    /// Reads once, or tries once to open a lost port, which takes about a [`TICK`] at most.
    pub fn poll(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        if let Err(fault) = self.advance(&mut events) {
            events.push(Event::Fault { fault, is_signature_lost: self.phase == Phase::Recording });
            if fault == Fault::Unplugged {
                self.close();
            }
            // The port stays open otherwise, as opening it would restart a board that is just starting.
            (self.dialogue, self.trigger) = (dialogue(&self.settings), Trigger::new(&self.settings));
            self.silent_ticks = 0;
            self.note_phase(&mut events);
        }
        events
    }

    fn advance(&mut self, events: &mut Vec<Event>) -> Result<(), Fault> {
        let Some(port) = &mut self.port else {
            std::thread::sleep(TICK);
            self.port = (self.open)().ok();
            return Ok(());
        };
        let mut buffer = [0; 4096];
        let heard = match port.read(&mut buffer).map_err(|error| error.kind()) {
            Ok(count @ 1..) => &buffer[..count],
            Err(ErrorKind::TimedOut | ErrorKind::WouldBlock) => &[],
            Err(ErrorKind::Interrupted) => return Ok(()),
            Ok(0) | Err(_) => return Err(Fault::Unplugged),
        };
        self.silent_ticks = if heard.is_empty() { self.silent_ticks + 1 } else { 0 };
        if self.silent_ticks > if self.phase == Phase::Connecting { TICKS_TO_START } else { TICKS_TO_STALL } {
            return Err(Fault::Silent);
        }

        let (mut points, mut send) = (Vec::new(), Vec::new());
        let outcome = self.dialogue.hear(heard, &mut points, &mut send);
        port.write_all(&send).map_err(|_| Fault::Unplugged)?;
        // What came before a fault may complete a signature.
        for point in points {
            self.trigger.push(point, events)?;
            self.note_phase(events);
        }
        outcome
    }

    fn note_phase(&mut self, events: &mut Vec<Event>) {
        if self.phase != self.trigger.phase() {
            self.phase = self.trigger.phase();
            events.push(Event::Phase(self.phase));
        }
    }

    fn close(&mut self) {
        if let (Some(mut port), Protocol::Edaq530) = (self.port.take(), self.settings.protocol) {
            // A unit that cannot be reached is stopped by the next run.
            let _ = port.write_all(&[edaq::STOP]).and_then(|()| port.flush());
        }
    }
}

impl<P: Read + Write> Drop for Recorder<P> {
    fn drop(&mut self) {
        self.close();
    }
}

fn dialogue(settings: &Settings) -> Box<dyn Dialogue> {
    match settings.protocol {
        Protocol::Edaq530 => Box::new(Edaq::new(settings.rate_hz.unwrap_or(EDAQ_MAX_HZ))),
        Protocol::Lines => Box::new(Lines::new(settings.rate_hz)),
    }
}
