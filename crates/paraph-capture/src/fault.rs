/// Why readings stopped, or a signature was given up. A [`Recorder`](crate::Recorder) goes on after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The port failed or went away.
    #[error("the device is unplugged; waiting for it to come back")]
    Unplugged,
    /// The port is open, and nothing comes.
    #[error("the device sends nothing; check the port, its power, --protocol and --baud")]
    Silent,
    /// The device does not stop or echo when told to.
    #[error("the device does not answer as an EDAQ530 does; check --baud, or try --protocol lines")]
    NoEcho,
    /// A value had more than 12 bits.
    #[error("bytes were lost on the line; starting the device again")]
    LostFraming,
    /// The text is not readings.
    #[error("the device does not send lines of x,y,z or t,x,y,z; check --protocol and --baud")]
    NotReadings,
    /// The first of four values is no usable time.
    #[error("the first of the four values on a line is not a clock that gives 20 to 5000 readings a second")]
    NotAClock,
    /// The device's clock went back or leapt.
    #[error("the device's clock jumped, as when it restarts or readings are lost")]
    ClockJumped,
    /// The pen did not come to rest within the limit.
    #[error("the pen moved for longer than --max-length")]
    TooLong,
    /// Lines of three values came, and no rate was given. Only other settings can mend this.
    #[error("the device sends x,y,z without times; give --rate, in readings a second")]
    NoRate,
}
