//! The full format of ISO/IEC 19794-7:2007: big-endian, y up, and a physical value is stored ÷ scale.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

const MAGIC: &[u8] = b"SDI\0";
const VERSION: &[u8] = b" 10\0";

/// A channel's place in the record's mask, from the top bit: X Y Z VX VY AX AY T DT F S TX TY Az El R.
mod channel {
    pub const X: usize = 0;
    pub const Y: usize = 1;
    pub const T: usize = 7;
    pub const DT: usize = 8;
    pub const F: usize = 9;
    /// Whether the tip touches. The only channel of one byte.
    pub const S: usize = 10;
    pub const COUNT: usize = 16;

    pub fn bit(channel: usize) -> u16 {
        0x8000 >> channel
    }
}

/// The bits of a channel's description.
mod flag {
    pub const SCALE: u8 = 0x80;
    /// Minimum, maximum, mean and deviation, each of two bytes.
    pub const STATISTICS: u8 = 0x78;
    pub const CONSTANT: u8 = 0x04;
    pub const DETRENDED: u8 = 0x02;
}

/// Added to X and Y, which have a sign.
const BIAS: f64 = 32768.0;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A scale is five bits of exponent and eleven of fraction.
fn scale_of(code: u16) -> f64 {
    libm::scalbn(1.0 + f64::from(code & 0x7FF) / 2048.0, i32::from(code >> 11) - 16)
}
