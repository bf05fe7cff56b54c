use std::io;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{anyhow, bail};
use clap::{Args, ValueEnum};
use paraph::{OutputFormat, Sample};
use paraph_capture::{Event, Fault, Protocol, Recorder, Settings, TICK};
use serialport::{SerialPort, SerialPortType};

use crate::options::Overwriting;
use crate::output::{Status, printable, say};
use crate::scope::Scope;

/// Record signatures from an accelerometer pen on a serial port
#[derive(Args)]
pub struct Capture {
    /// The serial port, such as /dev/ttyUSB0 or COM3; without it, the ports are listed
    #[arg(requires = "output")]
    port: Option<String>,

    /// The file to write: .csv or .json
    #[arg(short, long, value_name = "OUT", requires = "port")]
    output: Option<PathBuf>,

    /// Record this many signatures, numbered: ada.csv gives ada-1.csv, ada-2.csv and so on
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU16>,

    /// Give up when a signature has not come within this time [default: never]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,

    /// The rest that ends a signature
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().pause_s)]
    pause: f64,

    /// Throw away a movement that lasts longer
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().max_length_s)]
    max_length: f64,

    /// How the device sends its readings
    #[arg(long, default_value = "edaq530", ignore_case = true)]
    protocol: ProtocolName,

    /// The line's speed [default: 230400 for edaq530, 115200 for lines]
    #[arg(long)]
    baud: Option<NonZeroU32>,

    /// Readings a second: asked of an edaq530 [default: 1000], or sent as lines without times
    #[arg(long, value_name = "HZ")]
    rate: Option<f64>,

    #[command(flatten)]
    overwriting: Overwriting,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProtocolName {
    /// The binary stream of an EDAQ530 unit
    Edaq530,
    /// Text: x,y,z or t,x,y,z
    Lines,
}

impl Capture {
    pub fn run(self) -> anyhow::Result<Status> {
        let (Some(port), Some(output)) = (&self.port, &self.output) else { return list_ports() };
        let Ok(format @ (OutputFormat::Csv | OutputFormat::Json)) = OutputFormat::from_path(output) else {
            bail!("{}: the name must end in .csv or .json", output.display());
        };
        if let Some(timeout) = self.timeout.filter(|timeout| timeout.is_nan() || *timeout <= 0.0) {
            bail!("--timeout is {timeout}, and must be above 0");
        }
        let paths = numbered(output, self.count);
        paths.iter().try_for_each(|path| self.overwriting.check(path))?;

        let is_interrupted = catch_signals()?;
        let mut recorder = self.connect(port)?;
        let mut scope = Scope::new(paths.len());
        let (mut saved, mut since) = (0, Instant::now());
        loop {
            let tally = format!("{saved} of {} saved", paths.len());
            if is_interrupted.load(Ordering::Relaxed) {
                bail!("interrupted; {tally}");
            }
            if let Some(timeout) = self.timeout.filter(|&timeout| since.elapsed().as_secs_f64() > timeout) {
                bail!("no signature within {timeout} s; {tally}");
            }
            for event in recorder.poll() {
                match event {
                    Event::Phase(phase) => scope.enter(phase, saved + 1),
                    Event::Signal(axes) => scope.plot(axes),
                    Event::Fault { fault: fault @ Fault::NoRate, .. } => bail!(fault),
                    Event::Fault { fault, is_signature_lost } => scope.warn(fault, is_signature_lost),
                    Event::Signature(motion) => {
                        let (path, seconds, sample) =
                            (&paths[saved], motion.duration_s(), Sample::from(motion));
                        self.overwriting.save(|existing| sample.save(path, format, existing))?;
                        scope
                            .aside(|| say(format!("{}: saved {seconds:.2} s", printable(path.display()))))?;
                        (saved, since) = (saved + 1, Instant::now());
                        if saved == paths.len() {
                            return Ok(Status::Success);
                        }
                    }
                }
            }
        }
    }

    fn connect(&self, port: &str) -> anyhow::Result<Recorder<Box<dyn SerialPort>>> {
        let protocol = match self.protocol {
            ProtocolName::Edaq530 => Protocol::Edaq530,
            ProtocolName::Lines => Protocol::Lines,
        };
        let settings =
            Settings { protocol, rate_hz: self.rate, pause_s: self.pause, max_length_s: self.max_length };
        let line = serialport::new(port, self.baud.map_or(protocol.usual_baud(), u32::from)).timeout(TICK);
        Recorder::new(settings, move || Ok(line.clone().open()?)).map_err(|error| match error {
            paraph::Error::Io(error) => anyhow!("{port}: {error}; `paraph capture` lists the serial ports"),
            other => other.into(),
        })
    }
}

/// A signal must not end the program before it has stopped the device.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let is_interrupted = Arc::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_interrupted))?;
    Ok(is_interrupted)
}

fn numbered(output: &Path, count: Option<NonZeroU16>) -> Vec<PathBuf> {
    let with_number = |number| {
        let mut name = output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(output.extension().unwrap_or_default());
        output.with_file_name(name)
    };
    count.map_or_else(|| vec![output.to_owned()], |count| (1..=count.get()).map(with_number).collect())
}

fn list_ports() -> anyhow::Result<Status> {
    // `serialport` panics without this folder, as in some containers.
    if cfg!(target_os = "linux") && Path::new("/sys/class/tty").read_dir().is_err() {
        bail!("cannot list the ports: /sys/class/tty cannot be read");
    }
    let ports = serialport::available_ports().map_err(|error| anyhow!("cannot list the ports: {error}"))?;
    if ports.is_empty() {
        say("no serial ports were found")?;
    }
    for port in ports {
        let product = match port.port_type {
            SerialPortType::UsbPort(usb) => usb.product.map(|product| format!("  {product}")),
            _ => None,
        };
        say(printable(port.port_name + &product.unwrap_or_default()))?;
    }
    Ok(Status::Success)
}
