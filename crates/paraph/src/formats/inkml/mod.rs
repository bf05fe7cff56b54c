//! The W3C's Ink Markup Language (2011).

mod context;
mod layout;
mod values;
mod write;
mod xml;

use context::{Context, Contexts};
use layout::{Layout, T, USED, X, Y};
use roxmltree::Node;
use values::{Decoder, next_token};
pub(super) use write::write;

use super::{Format, ReadOptions, Reading, check_room, steady_times, unsupported};
use crate::{Error, Pen, Result, Trace};

/// A title such as `<Signature 1>` above a table is not XML, and HTML seldom is.
pub(super) fn recognises(text: &str) -> bool {
    let text = text.trim();
    let first_name = text.split(['>', ' ', '\t', '\r', '\n']).next().unwrap_or_default();
    text.starts_with('<')
        && !first_name.eq_ignore_ascii_case("<html")
        && (text.ends_with('>') || matches!(first_name, "<?xml" | "<ink") || first_name.ends_with(":ink"))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let document = xml::parse(text.trim_start())?;
    let root = document.root_element();
    if xml::name(root) != "ink" {
        return Err(unsupported("XML or HTML other than InkML"));
    }
    let mut ink = Ink::default();
    ink.add_group(root, Context::default(), &Contexts::read(root)?, options)?;

    let points = ink.stroke.len();
    let [x, y, t, force, touch] = ink.channels;
    if !t.is_empty() && t.len() != points {
        return Err(Error::invalid("only some traces have times"));
    }
    let whole = |values: Vec<f64>| (values.len() == points).then_some(values);
    let (pressure, touch) = (whole(force), whole(touch));
    let down = touch.map(|touch| touch.into_iter().map(|touch| touch > 0.0).collect());
    let mut trace = Trace { x, y, t: whole(t), pressure, stroke: Some(ink.stroke), down };
    let assumption = options.supply_times(&mut trace);
    Ok(Reading::new(Pen::new(trace)?, Format::InkMl, assumption.into_iter().collect()))
}

#[derive(Default)]
struct Ink {
    channels: [Vec<f64>; USED],
    stroke: Vec<i64>,
    strokes: i64,
    /// Kept from one trace to the next, which may continue it.
    decoders: [Decoder; USED],
}

impl Ink {
    /// Traces anywhere else, as in `<definitions>`, are not ink. The limit on nesting bounds the recursion.
    fn add_group(
        &mut self,
        group: Node<'_, '_>,
        mut context: Context,
        contexts: &Contexts<'_>,
        options: &ReadOptions,
    ) -> Result<()> {
        for node in group.children().filter(Node::is_element) {
            let own = || contexts.named_by(node).map(|named| named.unwrap_or(context));
            match xml::name(node) {
                "trace" if node.attribute("type") == Some("penUp") => {}
                "trace" => self.add_trace(node, &own()?, options)?,
                "traceGroup" => self.add_group(node, own()?, contexts, options)?,
                _ => context = contexts.set_by(node).unwrap_or(context),
            }
        }
        Ok(())
    }

    fn add_trace(&mut self, node: Node<'_, '_>, context: &Context, options: &ReadOptions) -> Result<()> {
        let factors = context.layout.factors(&context.device, options.time_unit)?;
        if !matches!(node.attribute("continuation"), Some("middle" | "end")) {
            self.strokes += 1;
            self.decoders = Default::default();
        }
        let text: String = node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        let mut channels: [Vec<f64>; USED] = Default::default();
        for (point, number) in text.split(',').filter(|point| !point.trim().is_empty()).zip(1..) {
            let fault = |cause| xml::fault(node, format!("at point {number} of the trace, {cause}"));
            check_room(self.stroke.len()).map_err(fault)?;
            if !self.decode(point, &context.layout).map_err(fault)? {
                continue;
            }
            self.stroke.push(self.strokes);
            let points = channels[X].len() + 1;
            for (index, values) in channels.iter_mut().enumerate() {
                let default = context.layout.channels[index].and_then(|channel| channel.default);
                // A channel's first known value stands for the points before it too.
                if let Some(value) = self.decoders[index].value.or(default) {
                    values.resize(points, value * factors[index]);
                }
            }
        }
        if let Some(rate) = context.device.rate_hz.filter(|_| channels[T].is_empty()) {
            channels[T] = steady_times(channels[X].len(), rate);
        }
        let origin = time_origin(node, context, channels[T].first().copied())?;
        channels[T].iter_mut().for_each(|time| *time += origin);
        self.channels.iter_mut().zip(channels).for_each(|(all, values)| all.extend(values));
        Ok(())
    }

    /// Reads one point into the decoders, and tells whether its position is known.
    fn decode(&mut self, mut point: &str, layout: &Layout) -> Result<bool, String> {
        let (mut place, mut is_known) = (0, true);
        while let Some(token) = next_token(&mut point)? {
            if place == layout.most {
                return Err(format!("there are more values than the {place} channels of its format"));
            }
            let used =
                layout.channels.iter().position(|channel| channel.is_some_and(|found| found.place == place));
            if let Some(index) = used {
                is_known &= self.decoders[index].advance(token)? || index > Y;
            }
            place += 1;
        }
        if place < layout.regular {
            return Err(format!(
                "there are {place} values for the {} channels of its format",
                layout.regular
            ));
        }
        Ok(is_known && self.decoders[X].value.is_some() && self.decoders[Y].value.is_some())
    }
}

/// Milliseconds to the moment that a trace's times, which begin at `first`, count from.
fn time_origin(trace: Node<'_, '_>, context: &Context, first: Option<f64>) -> Result<f64> {
    if let Some(origin) = context.layout.channels[T].and_then(|channel| channel.origin) {
        return Ok(origin);
    }
    // Times that have reached the trace's offset at its first point include it already.
    let offset =
        xml::number(trace, "timeOffset")?.filter(|&offset| first.is_some_and(|first| first < offset.floor()));
    Ok(context.start + offset.unwrap_or(0.0))
}
