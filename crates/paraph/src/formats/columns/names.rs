//! How headers spell each channel, as `Heading::name` gives them. Earlier names win over later ones.

macro_rules! position {
    ($axis:literal) => {
        position!($axis, before: "pos" "position" "coord" "coordinate" "pen" "point" "spline" "sensor" "touch"
            "offset" "client" "page" "screen" "raw", after: "pos" "position" "coord" "coordinate" "axis" "raw")
    };
    ($axis:literal, before: $($before:literal)*, after: $($after:literal)*) => {
        &[$axis, $(concat!($before, $axis),)* $(concat!($axis, $after),)*]
    };
}

pub(super) const X: &[&str] = position!("x");
pub(super) const Y: &[&str] = position!("y");

#[rustfmt::skip]
pub(super) const TIME: &[&str] = &[
    "t", "timestamp", "time", "ts", "sensortimestamp", "eventtime", "elapsed", "elapsedtime", "timeelapsed",
    "secondselapsed", "timestamps", "times", "unixtime", "epoch", "datetime", "ms", "millis", "milliseconds",
    "seconds", "micros", "microseconds", "nanos", "nanoseconds", "timems", "tms", "timestampms",
    "accelerometertimestampsincereboot",
];
pub(super) const SECONDS_ELAPSED: &[&str] = &["secondselapsed"];

pub(super) const PRESSURE: &[&str] =
    &["pressure", "force", "penpressure", "sensorpressure", "tippressure", "press", "p", "f"];

#[rustfmt::skip]
pub(super) const STROKE: &[&str] = &[
    "stroke", "strokeid", "strokeindex", "strokeidx", "strokenumber", "strokenum", "strokeno", "strokenr",
];
/// Numbers strokes in some exports, and rows in others.
pub(super) const INDEX: &[&str] = &["idx", "index"];

#[rustfmt::skip]
pub(super) const DOWN: &[&str] = &[
    "pendown", "down", "isdown", "ispendown", "contact", "incontact", "touching", "tipswitch", "penstate",
    "penstatus",
];
pub(super) const UP: &[&str] = &["penup", "ispenup", "inair", "hover", "hovering"];
pub(super) const BUTTON: &[&str] = &["button", "buttons", "buttonstatus"];

pub(super) const VELOCITY_X: &[&str] = &["velocityx"];
pub(super) const VELOCITY_Y: &[&str] = &["velocityy"];
/// With the velocities, the mark of MOBISIG.
pub(super) const FINGER_AREA: &[&str] = &["fingerarea"];

/// What stands before or after x, y and z. Readings with gravity come first: they are what the sensor
/// measured, where linear acceleration is each phone's own estimate. Beside `gFx`, `ax` is linear.
#[rustfmt::skip]
pub(super) const ACCELERATION: &[&str] = &[
    "gf", "gforce", "totalacceleration", "accelerationincludinggravity", "accelerometeracceleration", "a", "ac",
    "acc", "accl", "accel", "acceleration", "accelerometer", "rawacc", "rawaccel", "accelraw", "accraw",
    "linearacceleration", "linearaccel", "linearacc", "linaccel", "linacc", "useracceleration",
    "motionuseracceleration",
];
/// The same for axes that do not say what they measure.
pub(super) const PLAIN_AXES: &[&str] = &["", "axis", "raw", "sensor"];
/// The same for gyroscopes and magnetometers, which are never read.
pub(super) const OTHER_SENSORS: &[&str] =
    &["g", "gyr", "gyro", "gyroscope", "mag", "magnetometer", "magneticfield"];
