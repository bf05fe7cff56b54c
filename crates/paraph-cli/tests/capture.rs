//! `capture` against simulated devices on pseudo-terminals. Each step waits for the program's own words.
#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::process::{Child, ChildStderr, Stdio};

use common::Desk;
use nix::fcntl::OFlag;
use nix::pty::{self, PtyMaster};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use paraph::synth::{Signer, derive_motion};

const RATE_HZ: usize = 200;
const STOP: u8 = 27;

/// The device's end of the line that the desk's `port` leads to.
struct Device {
    line: PtyMaster,
}

struct Running(Child, Lines<BufReader<ChildStderr>>);

impl Device {
    fn plug_in(desk: &Desk) -> Self {
        // A program that inherited this end would keep the device plugged in.
        let line = pty::posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
        pty::grantpt(&line).and_then(|()| pty::unlockpt(&line)).unwrap();
        let _ = fs::remove_file(desk.path("port"));
        std::os::unix::fs::symlink(pty::ptsname_r(&line).unwrap(), desk.path("port")).unwrap();
        Self { line }
    }

    fn hear(&mut self) -> u8 {
        let mut byte = [0];
        self.line.read_exact(&mut byte).unwrap();
        byte[0]
    }

    /// Echoes as an EDAQ530 does until it is told to stream, and checks what it was asked for.
    fn await_start(&mut self) {
        let mut commands = Vec::new();
        while !commands.ends_with(b"@S") {
            match self.hear() {
                STOP => {}
                byte => {
                    commands.push(byte);
                    self.line.write_all(&[byte]).unwrap();
                }
            }
        }
        assert_eq!(commands, b"@C\0\0\0@f\0\x02\x58@S", "600 values a second, over three channels");
    }

    fn send(&mut self, bytes: &[u8]) {
        self.line.write_all(bytes).unwrap();
    }

    fn stream(&mut self, readings: &[[u16; 3]]) {
        self.send(&readings.as_flattened().iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<_>>());
    }
}

impl Running {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut command = desk.command(&format!("capture ./port --timeout 30 {arguments}"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stderr.take().unwrap()).lines();
        Self(child, said)
    }

    #[track_caller]
    fn await_words(&mut self, words: &str) {
        assert!(self.1.any(|line| line.unwrap().contains(words)), "it ended without saying {words:?}");
    }

    fn exit_code(mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }
}

/// Derived motion in converter counts, with two seconds of rest on each side.
///
/// The pen is always held alike: no real one leaps from one tilt to another between two readings.
fn signing(signer: u64, attempt: u64) -> Vec<[u16; 3]> {
    let motion = derive_motion(&Signer::new(signer).sign(attempt).unwrap(), 1).unwrap();
    let reading = |index: usize| motion.axes().map(|axis| (2048.0 + 1024.0 * axis[index]).round() as u16);
    let readings: Vec<_> = (0..motion.t().len()).map(reading).collect();
    let rest = |quiet: &[[u16; 3]]| quiet.iter().cycle().take(2 * RATE_HZ).copied().collect::<Vec<_>>();
    [rest(&readings[..20]), readings.clone(), rest(&readings[readings.len() - 20..])].concat()
}

#[test]
fn what_an_edaq530_records_can_be_enrolled_and_verified() {
    let desk = Desk::empty();
    let mut device = Device::plug_in(&desk);
    let running = Running::start(&desk, "--rate 200 --count 7 -o ada.csv");
    device.await_start();
    for (signer, attempt) in (1..=6).map(|attempt| (1, attempt)).chain([(2, 1)]) {
        device.stream(&signing(signer, attempt));
    }
    assert_eq!((device.hear(), running.exit_code()), (STOP, Some(0)));

    assert_eq!(desk.run("enroll -o ada.paraph ada-1.csv ada-2.csv ada-3.csv ada-4.csv ada-5.csv").code, 0);
    let verdicts = desk.run("verify --json ada.paraph ada-6.csv ada-7.csv").json();
    assert_eq!([&verdicts[0]["decision"], &verdicts[1]["decision"]], ["accept", "reject"], "{verdicts:?}");
}

#[test]
fn unplugging_loses_only_the_signature_under_way() {
    let desk = Desk::empty();
    let mut device = Device::plug_in(&desk);
    let mut running = Running::start(&desk, "--rate 200 --count 2 -o ada.json");
    device.await_start();
    device.stream(&signing(1, 1));
    running.await_words("(2 of 2)");
    let second = signing(1, 2);
    device.stream(&second[..second.len() * 3 / 5]);
    running.await_words("recording");
    drop(device);
    running.await_words("that signature was not saved");
    assert!(desk.path("ada-1.json").exists() && !desk.path("ada-2.json").exists());

    let mut device = Device::plug_in(&desk);
    device.await_start();
    device.stream(&second);
    assert_eq!(running.exit_code(), Some(0));
    let written = Signer::new(1).sign(2).unwrap().duration_s().unwrap();
    let recorded = desk.run("inspect --json ada-2.json").json()[0]["duration_s"].as_f64().unwrap();
    assert!((written..written + 2.0).contains(&recorded), "{recorded} s for {written} s");
}

#[test]
fn lost_bytes_cost_the_signature_and_restart_the_unit() {
    for lost in [1, 2, 64] {
        let desk = Desk::empty();
        let mut device = Device::plug_in(&desk);
        let mut running = Running::start(&desk, "--rate 200 -o ada.csv");
        device.await_start();
        let bytes: Vec<u8> =
            signing(1, 1).as_flattened().iter().flat_map(|value| value.to_be_bytes()).collect();
        let cut = bytes.len() / 12 * 6 + 2;
        device.send(&[&bytes[..cut], &bytes[cut + lost..][..120]].concat());
        running.await_words("bytes were lost");
        running.await_words("that signature was not saved");
        device.await_start();
        device.stream(&signing(1, 2));
        assert_eq!(running.exit_code(), Some(0));
    }
}

#[test]
fn text_lines_are_recorded_after_noise_and_a_banner() {
    let desk = Desk::empty();
    let mut device = Device::plug_in(&desk);
    let mut running = Running::start(&desk, "--protocol lines -o ada.csv");
    running.await_words("waiting for the device");
    device.send(&[0xFE; 300]);
    running.await_words("does not send lines");
    let line = |(index, [x, y, z]): (usize, &[u16; 3])| format!("{}, {x}, {y}, {z}\r\n", index * 5000);
    device.send(
        format!("\r\nPen v2 ready\r\n{}", signing(1, 1).iter().enumerate().map(line).collect::<String>())
            .as_bytes(),
    );
    assert_eq!(running.exit_code(), Some(0));
    let understood = &desk.run("inspect --json ada.csv").json()[0];
    assert!(understood["kind"] == "motion" && understood["rate_hz"] == 200.0, "{understood}");
}

#[test]
fn an_interrupt_stops_the_unit() {
    let desk = Desk::empty();
    let mut device = Device::plug_in(&desk);
    let mut running = Running::start(&desk, "--rate 200 -o ada.csv");
    device.await_start();
    kill(Pid::from_raw(running.0.id() as i32), Signal::SIGINT).unwrap();
    running.await_words("interrupted; 0 of 1 saved");
    assert_eq!((device.hear(), running.exit_code()), (STOP, Some(2)));
}

#[test]
fn a_silent_device_a_missing_one_and_a_file_in_the_way_are_errors() {
    let desk = Desk::empty();
    let _device = Device::plug_in(&desk);
    desk.run("capture ./port --timeout 0.3 -o ada.csv").assert_error("no signature within 0.3 s");
    desk.run("capture ./nothing -o ada.csv").assert_error("lists the serial ports");
    desk.write("ada-2.csv", "precious");
    desk.run("capture ./port --count 2 -o ada.csv").assert_error("ada-2.csv exists already");
}
