//! Which value of a point is which channel, and in what unit.

use roxmltree::Node;

use super::xml::{self, children};
use crate::formats::TimeUnit;
use crate::table::text::quote;
use crate::{Error, Result};

/// The channels that are read: position, time, force and whether the tip touches.
const NAMES: [&str; USED] = ["X", "Y", "T", "F", "S"];
pub(super) const USED: usize = 5;
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const T: usize = 2;

#[rustfmt::skip]
const MILLIMETRES: &[(&str, f64)] = &[
    ("m", 1000.0), ("cm", 10.0), ("mm", 1.0), ("himetric", 0.01), ("in", 25.4), ("pt", 25.4 / 72.0),
    ("pc", 25.4 / 6.0),
];

/// A `<traceFormat>`.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// How many values every point has.
    pub regular: usize,
    /// How many it may have, with the intermittent ones.
    pub most: usize,
    pub channels: [Option<Channel>; USED],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Channel {
    pub place: usize,
    /// What an intermittent channel holds until it is first given.
    pub default: Option<f64>,
    /// Milliseconds to the time stamp that the channel counts from, if it names one.
    pub origin: Option<f64>,
    is_reversed: bool,
    is_integer: bool,
    /// Its stated unit, in millimetres or milliseconds.
    unit: Option<f64>,
}

/// An `<inkSource>`, but for its layout.
#[derive(Clone, Copy, Default)]
pub(super) struct Device {
    /// The finest step of each channel, in millimetres or milliseconds.
    steps: [Option<f64>; USED],
    pub rate_hz: Option<f64>,
}

impl Default for Layout {
    fn default() -> Self {
        let channels =
            std::array::from_fn(|place| (place <= Y).then(|| Channel { place, ..Channel::default() }));
        Self { regular: 2, most: 2, channels }
    }
}

impl Layout {
    /// `origin` resolves a channel's reference to a time stamp.
    pub fn read(format: Node<'_, '_>, origin: impl Fn(Node<'_, '_>) -> Option<f64>) -> Result<Self> {
        let regular = children(format, "channel").count();
        let intermittent =
            children(format, "intermittentChannels").flat_map(|list| children(list, "channel"));
        let mut layout = Self { regular, most: 0, channels: [None; USED] };
        for (place, node) in children(format, "channel").chain(intermittent).enumerate() {
            layout.most += 1;
            let Some(index) = used(node.attribute("name")) else { continue };
            let units = node.attribute("units").filter(|&units| units != "dev");
            let unit = units.and_then(|units| size(index, units));
            if let (T, Some(units), None) = (index, units, unit) {
                return Err(xml::fault(node, format!("time is in {}, not in s, ms, us or ns", quote(units))));
            }
            let default = match node.attribute("default") {
                Some(truth @ ("T" | "F")) => Some(f64::from(truth == "T")),
                _ => xml::number(node, "default")?,
            };
            layout.channels[index] = Some(Channel {
                place,
                default,
                origin: origin(node),
                is_reversed: index <= Y && node.attribute("orientation") == Some("-ve"),
                is_integer: node.attribute("type") == Some("integer"),
                unit,
            });
        }
        Ok(layout)
    }

    /// What each channel's values are multiplied by.
    pub fn factors(&self, device: &Device, time_unit: Option<TimeUnit>) -> Result<[f64; USED]> {
        let (Some(x), Some(y)) = (self.channels[X], self.channels[Y]) else {
            return Err(Error::invalid("the trace format lacks the X or the Y channel"));
        };
        // Office states a unit, yet writes whole steps of the device.
        let size = |index: usize| {
            let channel = self.channels[index]?;
            let counts_steps = channel.is_integer || channel.unit.is_none();
            device.steps[index].filter(|_| counts_steps).or(channel.unit)
        };
        let (across, down) = size(X).zip(size(Y)).unwrap_or((1.0, 1.0));
        let signed = |channel: Channel, size: f64| if channel.is_reversed { -size } else { size };
        let time = size(T).or(time_unit.map(|unit| unit.to_ms(1.0))).unwrap_or(1.0);
        Ok([signed(x, across), signed(y, down), time, 1.0, 1.0])
    }
}

impl Device {
    pub fn read(source: Node<'_, '_>) -> Result<Self> {
        let mut device = Self::default();
        let properties =
            children(source, "channelProperties").flat_map(|list| children(list, "channelProperty"));
        for property in properties.filter(|property| property.attribute("name") == Some("resolution")) {
            let Some(index) = used(property.attribute("channel")) else { continue };
            let per = property.attribute("units").and_then(|units| size(index, units.strip_prefix("1/")?));
            // A resolution in no known unit still tells the shape, but never the time.
            let per = per.or((index != T).then_some(1.0));
            let resolution = xml::number(property, "value")?.filter(|&resolution| resolution > 0.0);
            device.steps[index] = per.zip(resolution).map(|(per, resolution)| per / resolution);
        }
        if let Some(rate) =
            children(source, "sampleRate").find(|rate| rate.attribute("uniform") != Some("false"))
        {
            device.rate_hz = xml::number(rate, "value")?.filter(|&rate| rate > 0.0);
        }
        Ok(device)
    }
}

fn used(name: Option<&str>) -> Option<usize> {
    NAMES.iter().position(|used| name.is_some_and(|name| used.eq_ignore_ascii_case(name)))
}

/// A unit of the channel at `index`, in milliseconds or millimetres.
fn size(index: usize, unit: &str) -> Option<f64> {
    if index == T {
        return unit.parse().ok().map(|unit: TimeUnit| unit.to_ms(1.0));
    }
    MILLIMETRES.iter().find(|(name, _)| *name == unit).map(|&(_, size)| size)
}
