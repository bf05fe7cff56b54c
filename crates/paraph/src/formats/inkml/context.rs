//! Contexts, and what they refer to. Each element is read once, and none waits on a later one of its kind,
//! so references cannot go round in circles.

use std::collections::HashMap;

use jiff::{Timestamp, civil, tz::Offset};
use roxmltree::{Node, NodeId};

use super::layout::{Device, Layout};
use super::xml::{self, children, name};
use crate::Result;
use crate::table::text::quote;

/// Of each kind. A context for every stroke stays far below.
const MAX_DEFINITIONS: usize = 10_000;

/// How to understand a trace.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub layout: Layout,
    pub device: Device,
    /// Milliseconds to the time stamp that a trace's `timeOffset` counts from.
    pub start: f64,
}

pub(super) struct Contexts<'a>(Defined<'a, Context>);

impl<'a> Contexts<'a> {
    pub fn read(ink: Node<'a, '_>) -> Result<Self> {
        let all = |called| ink.descendants().filter(move |&node| name(node) == called);
        let mut stamps = Defined::new("timestamp", 0.0);
        for node in all("timestamp") {
            let base = stamps.referred(node, "timestampRef")?;
            let time = xml::number(node, "time")?.or_else(|| milliseconds(node.attribute("timeString")?));
            stamps
                .add(node, time.or(base).unwrap_or(0.0) + xml::number(node, "timeOffset")?.unwrap_or(0.0))?;
        }
        let mut layouts = Defined::new("traceFormat", Layout::default());
        for node in all("traceFormat") {
            layouts.add(node, Layout::read(node, |channel| stamps.referred(channel, "respectTo").ok()?)?)?;
        }
        let mut sources = Defined::new("inkSource", (None, Device::default()));
        for node in all("inkSource") {
            sources.add(node, (layouts.part_of(node)?, Device::read(node)?))?;
        }

        let mut contexts = Defined::new("context", Context::default());
        let mut current = Context::default();
        for node in ink.descendants() {
            let is_top = node.parent() == Some(ink);
            let (base, layout, source, start) = match name(node) {
                "context" => (
                    contexts.referred(node, "contextRef")?,
                    layouts.part_of(node)?,
                    sources.part_of(node)?,
                    stamps.part_of(node)?,
                ),
                // Research sets put these straight into <ink>.
                "traceFormat" if is_top => (None, layouts.at(node), None, None),
                "inkSource" if is_top => (None, None, sources.at(node), None),
                _ => continue,
            };
            let base = base.or(is_top.then_some(current)).unwrap_or_default();
            let context = Context {
                layout: layout.or(source.and_then(|(layout, _)| layout)).unwrap_or(base.layout),
                device: source.map_or(base.device, |(_, device)| device),
                start: start.unwrap_or(base.start),
            };
            contexts.add(node, context)?;
            if is_top {
                current = context;
            }
        }
        Ok(Self(contexts))
    }

    /// The context that `node` makes current, if it is one.
    pub fn set_by(&self, node: Node<'_, '_>) -> Option<Context> {
        self.0.at(node)
    }

    /// The context that a trace or a group names.
    pub fn named_by(&self, node: Node<'_, '_>) -> Result<Option<Context>> {
        self.0.referred(node, "contextRef")
    }
}

/// The elements of one kind, as they were understood.
struct Defined<'a, T> {
    element: &'static str,
    default: T,
    by_node: HashMap<NodeId, T>,
    by_id: HashMap<&'a str, NodeId>,
}

impl<'a, T: Copy> Defined<'a, T> {
    fn new(element: &'static str, default: T) -> Self {
        Self { element, default, by_node: HashMap::new(), by_id: HashMap::new() }
    }

    fn add(&mut self, node: Node<'a, '_>, value: T) -> Result<()> {
        if self.by_node.len() == MAX_DEFINITIONS {
            return Err(xml::over(MAX_DEFINITIONS, &format!("<{}> elements", self.element)));
        }
        self.by_node.insert(node.id(), value);
        let id = node.attributes().find(|attribute| attribute.name() == "id");
        self.by_id.extend(id.map(|id| (id.value(), node.id())));
        Ok(())
    }

    fn at(&self, node: Node<'_, '_>) -> Option<T> {
        self.by_node.get(&node.id()).copied()
    }

    fn referred(&self, node: Node<'_, '_>, attribute: &str) -> Result<Option<T>> {
        let Some(reference) = node.attribute(attribute).filter(|reference| !reference.is_empty()) else {
            return Ok(None);
        };
        let id = reference.trim_start_matches('#');
        let is_default =
            || id.strip_prefix("Default").is_some_and(|kind| kind.eq_ignore_ascii_case(self.element));
        match self.by_id.get(id) {
            Some(found) => Ok(self.by_node.get(found).copied()),
            None if is_default() => Ok(Some(self.default)),
            None => Err(xml::fault(
                node,
                format!("{attribute} is {}, and no <{}> above has that id", quote(reference), self.element),
            )),
        }
    }

    /// The one that `parent` holds, or else refers to.
    fn part_of(&self, parent: Node<'_, '_>) -> Result<Option<T>> {
        match children(parent, self.element).next() {
            Some(child) => Ok(self.at(child)),
            None => self.referred(parent, &format!("{}Ref", self.element)),
        }
    }
}

/// Only differences matter, so a time without a zone may be in any.
fn milliseconds(date: &str) -> Option<f64> {
    let local = || Offset::UTC.to_timestamp(date.parse::<civil::DateTime>().ok()?).ok();
    date.parse::<Timestamp>().ok().or_else(local).map(|time| time.as_microsecond() as f64 / 1e3)
}
