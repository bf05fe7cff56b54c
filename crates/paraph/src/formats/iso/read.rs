use super::channel::{self, DT, F, S, T, X, Y};
use super::{BIAS, MAGIC, VERSION, flag, scale_of};
use crate::formats::bare::flipped;
use crate::formats::{Assumption, Format, ReadOptions, Reading, check_room, steady_times, unsupported};
use crate::{Error, Pen, Result, Trace};

const VERSION_2014: &[u8] = b"020\0";
const HAS_EXTENDED_DATA: usize = 0x80;

#[derive(Default)]
struct Channel {
    scale: Option<f64>,
    is_constant: bool,
    /// As stored; `None` if the channel is absent or constant.
    values: Option<Vec<f64>>,
}

pub(in crate::formats) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let mut record = Record(bytes);
    record.take(MAGIC.len())?;
    match record.take(VERSION.len())? {
        VERSION => {}
        VERSION_2014 => return Err(unsupported("the 2014 edition (version 020) of ISO/IEC 19794-7")),
        _ => return Err(unsupported("a version of ISO/IEC 19794-7 other than that of 2007")),
    }
    let mut channels = record.descriptions()?;
    record.body(&mut channels)?;

    let (Some(x), Some(y)) = (channels[X].values.take(), channels[Y].values.take()) else {
        return Err(Error::invalid("the record lacks the X or the Y channel"));
    };
    // Scales are in units a metre. One alone says nothing of the shape.
    let scales = channels[X].scale.zip(channels[Y].scale).map_or([1.0; 2], |(x, y)| [x / 1e3, y / 1e3]);
    let position = |stored: Vec<f64>, scale| stored.into_iter().map(|value| (value - BIAS) / scale).collect();
    let force_scale = channels[F].scale.unwrap_or(1.0);
    let mut trace = Trace {
        t: times(&mut channels, x.len(), options)?,
        x: position(x, scales[0]),
        y: flipped(position(y, scales[1])),
        pressure: channels[F].values.take().map(|f| f.into_iter().map(|f| f / force_scale).collect()),
        stroke: None,
        down: channels[S].values.take().map(|s| s.into_iter().map(|s| s != 0.0).collect()),
    };
    keep_marked_points(&mut trace);
    let assumptions = [Assumption::YUp].into_iter().chain(options.supply_times(&mut trace)).collect();
    Ok(Reading::new(Pen::new(trace)?, Format::Iso, assumptions))
}

/// A pad that cannot see the air marks a lift by S = 0 on one point of ink: a stroke's first, or its last. That
/// point joins the nearer stroke. One that repeats the point before it is only a mark.
fn keep_marked_points(trace: &mut Trace) {
    let Some(down) = &mut trace.down else { return };
    if down.len() < 2 || down.windows(2).any(|pair| pair == [false, false]) {
        return;
    }
    let apart = |a: usize, b: Option<usize>| match b.filter(|&b| b < trace.x.len()) {
        Some(b) => crate::numbers::norm(trace.x[a] - trace.x[b], trace.y[a] - trace.y[b]),
        None => f64::INFINITY,
    };
    let mut starts = vec![false; down.len() + 1];
    for (point, touches) in down.iter_mut().enumerate().filter(|(_, touches)| !**touches) {
        let (before, after) = (apart(point, point.checked_sub(1)), apart(point, Some(point + 1)));
        *touches = before > 0.0;
        starts[point + usize::from(before < after)] = true;
    }
    trace.stroke = Some(crate::formats::number_strokes(starts.into_iter().take(down.len())));
}

/// Milliseconds, from T, else from DT: the time since the point before.
fn times(channels: &mut [Channel], points: usize, options: &ReadOptions) -> Result<Option<Vec<f64>>> {
    let (stored, scale) = if let Some(t) = channels[T].values.take() {
        (t, channels[T].scale)
    } else if let Some(mut t) = channels[DT].values.take() {
        (1..points).for_each(|point| t[point] += t[point - 1]);
        (t, channels[DT].scale)
    } else {
        let rate = channels[DT].scale.filter(|_| channels[DT].is_constant);
        return Ok(rate.map(|rate| steady_times(points, rate)));
    };
    let to_ms = |time: f64| match scale {
        Some(per_second) => Ok(time * 1e3 / per_second),
        None => options.time_unit.map(|unit| unit.to_ms(time)).ok_or_else(|| {
            Error::invalid("the record's time has no scale; give --time-unit s, ms, us or ns")
        }),
    };
    stored.into_iter().map(to_ms).collect::<Result<_>>().map(Some)
}

/// The bytes that are yet to be read.
struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8]> {
        self.0.split_off(..bytes).ok_or_else(|| Error::invalid("the ISO/IEC 19794-7 record is cut"))
    }

    fn number(&mut self, bytes: usize) -> Result<usize> {
        Ok(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn descriptions(&mut self) -> Result<[Channel; channel::COUNT]> {
        let mask = self.number(2)? as u16;
        let mut channels: [Channel; channel::COUNT] = Default::default();
        for index in (0..channel::COUNT).filter(|&index| mask & channel::bit(index) != 0) {
            let flags = self.number(1)? as u8;
            let scale = if flags & flag::SCALE != 0 { Some(scale_of(self.number(2)? as u16)) } else { None };
            self.take(2 * (flags & flag::STATISTICS).count_ones() as usize)?;
            if flags & flag::DETRENDED != 0 && matches!(index, X | Y) {
                return Err(Error::invalid("the trend was removed from X or Y, so the shape is lost"));
            }
            let is_constant = flags & flag::CONSTANT != 0;
            channels[index] = Channel { scale, is_constant, values: (!is_constant).then(Vec::new) };
        }
        Ok(channels)
    }

    fn body(&mut self, channels: &mut [Channel]) -> Result<()> {
        let (_reserved, preamble, points) = (self.take(1)?, self.number(1)?, self.number(3)?);
        check_room(points.saturating_sub(1)).map_err(Error::invalid)?;
        for _ in 0..points {
            for (index, channel) in channels.iter_mut().enumerate() {
                if let Some(values) = &mut channel.values {
                    values.push(self.number(if index == S { 1 } else { 2 })? as f64);
                }
            }
        }
        if preamble & HAS_EXTENDED_DATA != 0 {
            let length = self.number(2)?;
            self.take(length)?;
        }
        // Databases pad with zeros. Anything else means a wrong count, or a second record.
        if self.0.iter().any(|&byte| byte != 0) {
            return Err(Error::invalid(format!(
                "{} bytes follow the record's {points} points",
                self.0.len()
            )));
        }
        Ok(())
    }
}
