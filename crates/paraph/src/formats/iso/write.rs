//! Writes X, Y, DT, F and S. Only DT has a scale, as a pen's other units are not known.

use super::channel::{self, DT, F, S, X, Y};
use super::{BIAS, MAGIC, VERSION, flag, scale_of};
use crate::formats::check_room;
use crate::numbers::{Extent, power_of_two_below};
use crate::{Error, Pen, Result};

const MOST: f64 = u16::MAX as f64;
/// The scale of 1000 ticks a second. It and its doublings keep whole milliseconds exact.
const MILLISECONDS: u16 = 25 << 11 | 1952;
/// 64,000 is the last doubling that a scale can hold.
const MAX_DOUBLINGS: u16 = 6;
/// A lift's time is spread over up to this many points in the air, so that it does not coarsen the clock.
const MAX_AIR_POINTS: f64 = 64.0;

#[derive(Clone, Copy)]
struct Point {
    x: u16,
    y: u16,
    dt: u16,
    force: Option<u16>,
    touches: bool,
}

pub(in crate::formats) fn write(pen: &Pen) -> Result<Vec<u8>> {
    let time_scale = time_scale(pen);
    let points = points(pen, scale_of(time_scale) / 1e3)?;
    let channels = [X, Y, DT].into_iter().chain(pen.pressure().map(|_| F)).chain([S]);

    let mut bytes = [MAGIC, VERSION].concat();
    bytes.extend(channels.clone().map(channel::bit).sum::<u16>().to_be_bytes());
    for channel in channels {
        bytes.push(if channel == DT { flag::SCALE } else { 0 });
        bytes.extend((channel == DT).then_some(time_scale.to_be_bytes()).into_iter().flatten());
    }
    // A reserved byte, then one that announces no extended data and shares a word with the 24-bit count.
    bytes.push(0);
    bytes.extend((points.len() as u32).to_be_bytes());
    for point in points {
        bytes.extend([point.x, point.y, point.dt].into_iter().chain(point.force).flat_map(u16::to_be_bytes));
        bytes.push(point.touches.into());
    }
    Ok(bytes)
}

/// The finest scale at which the longest step fits.
fn time_scale(pen: &Pen) -> u16 {
    let longest = pen.t().map_or(0.0, |t| {
        let steps = pen.strokes().iter().flat_map(|stroke| t[stroke.clone()].windows(2));
        let lifts =
            pen.strokes()[1..].iter().map(|next| (t[next.start] - t[next.start - 1]) / MAX_AIR_POINTS);
        steps.map(|pair| pair[1] - pair[0]).chain(lifts).fold(0.0, f64::max)
    });
    let fits = |doublings: &u16| longest * f64::from(1 << doublings) < MOST;
    MILLISECONDS + ((0..=MAX_DOUBLINGS).rfind(fits).unwrap_or(0) << 11)
}

fn points(pen: &Pen, ticks_a_ms: f64) -> Result<Vec<Point>> {
    let (across, down) = (Extent::of(pen.x()), Extent::of(pen.y()));
    // Powers of two, so that a device's whole numbers are not rounded.
    let scale = power_of_two_below((MOST - 1.0) / across.span().max(down.span()));
    let force_scale = pen.pressure().map_or(1.0, |force| power_of_two_below(MOST / Extent::of(force).high));
    let centred =
        |offset: f64, span: f64| ((offset * scale).round() + BIAS - (span * scale / 2.0).round()) as u16;
    // The format needs a time channel. One that stands still reads back as none.
    let ticks = |point: usize| pen.t().map_or(0.0, |t| (t[point] * ticks_a_ms).round());

    let mut points: Vec<Point> = Vec::with_capacity(pen.x().len());
    for stroke in pen.strokes() {
        for point in stroke.clone() {
            // Rounding the stamps, not the steps, keeps errors from adding up. Casts cut an endless pause short.
            let mut step = ticks(point) - ticks(point.saturating_sub(1));
            if let Some(&last) = points.last().filter(|_| point == stroke.start) {
                let air_points = (step / MOST).ceil().clamp(1.0, MAX_AIR_POINTS);
                let dt = (step / (air_points + 1.0)) as u16;
                let air = Point { dt, force: last.force.map(|_| 0), touches: false, ..last };
                points.extend(std::iter::repeat_n(air, air_points as usize));
                step -= air_points * f64::from(dt);
            }
            check_room(points.len())
                .map_err(|cause| Error::Unusable(format!("with its pen lifts, {cause}")))?;
            points.push(Point {
                x: centred(pen.x()[point] - across.low, across.span()),
                y: centred(down.high - pen.y()[point], down.span()),
                dt: step as u16,
                force: pen.pressure().map(|force| (force[point] * force_scale).round() as u16),
                touches: true,
            });
        }
    }
    Ok(points)
}
