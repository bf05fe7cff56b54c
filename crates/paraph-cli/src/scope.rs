//! What `capture` shows on stderr: the live signal on a terminal, and else a line for each change.

use std::collections::VecDeque;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use paraph_capture::{Fault, Phase};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A second and a half, on a terminal of 80 columns.
const COLUMNS: usize = 75;
/// The scale follows a falling signal with a half-life of about 15 s, so that rest looks flat after writing.
const SCALE_DECAY: f64 = 0.999;

pub struct Scope {
    bar: ProgressBar,
    count: usize,
    signal: VecDeque<[f64; 3]>,
    scale: f64,
    /// A fault that lasts is told once.
    told: Option<Fault>,
}

impl Scope {
    /// Shows the recording of `count` signatures, and clears itself when dropped.
    pub fn new(count: usize) -> Self {
        let style =
            ProgressStyle::with_template("{prefix}\n{msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let mut scope = Self { bar, count, signal: VecDeque::new(), scale: 0.0, told: None };
        scope.enter(Phase::Connecting, 1);
        scope
    }

    pub fn enter(&mut self, phase: Phase, number: usize) {
        let status = match phase {
            Phase::Connecting => "waiting for the device".to_owned(),
            Phase::Settling => "hold the pen still, its tip on the paper".to_owned(),
            Phase::Ready => format!("ready: sign now ({number} of {})", self.count),
            Phase::Recording => "recording: hold the pen still when you have signed".to_owned(),
        };
        match phase {
            Phase::Connecting => {
                self.signal.clear();
                self.bar.set_message("");
            }
            Phase::Ready => self.told = None,
            Phase::Settling | Phase::Recording => {}
        }
        if self.bar.is_hidden() {
            self.tell(&status);
        }
        self.bar.set_prefix(status);
        // Redraws are rationed, and no signal may follow to bring the next.
        self.bar.force_draw();
    }

    pub fn warn(&mut self, fault: Fault, is_signature_lost: bool) {
        if self.told.replace(fault) != Some(fault) {
            self.tell(&fault.to_string());
        }
        if is_signature_lost {
            self.tell("that signature was not saved; sign it again");
        }
    }

    pub fn plot(&mut self, axes: [f64; 3]) {
        // A log must never hold a signature.
        if self.bar.is_hidden() {
            return;
        }
        if self.signal.len() == COLUMNS {
            self.signal.pop_front();
        }
        self.signal.push_back(axes);
        let centred = [0, 1, 2].map(|axis| {
            let mean = self.signal.iter().map(|axes| axes[axis]).sum::<f64>() / self.signal.len() as f64;
            self.signal.iter().map(|axes| axes[axis] - mean).collect::<Vec<_>>()
        });
        self.scale =
            centred.iter().flatten().fold(self.scale * SCALE_DECAY, |most, value| most.max(value.abs()));
        let bar = |value: &f64| {
            BARS[(3.5 + 4.0 * value / self.scale.max(f64::MIN_POSITIVE)).clamp(0.0, 7.0) as usize]
        };
        let row = |(name, values): (char, &Vec<f64>)| {
            format!("{name} {}", values.iter().map(bar).collect::<String>())
        };
        self.bar.set_message("xyz".chars().zip(&centred).map(row).collect::<Vec<_>>().join("\n"));
    }

    /// Runs `print` with the display out of its way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn tell(&self, text: &str) {
        let _ = self.aside(|| writeln!(io::stderr(), "{text}"));
    }
}
