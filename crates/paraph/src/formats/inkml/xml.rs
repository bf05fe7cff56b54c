//! XML within limits, and its attributes.

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use crate::table::text::{excerpt, quote};
use crate::{Error, MAX_POINTS, Place, Result};

/// Office nests ten deep.
const MAX_DEPTH: usize = 64;
/// The parser compares an element's attributes in pairs, and likewise the namespaces in force.
const MAX_ATTRIBUTES: usize = 64;
const MAX_NAMESPACES: usize = 32;
/// Room for an element, its text and a line end for each point.
const MAX_NODES: u32 = 4 * MAX_POINTS as u32;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    check_limits(text)?;
    let options = ParsingOptions { allow_dtd: false, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::DtdDetected => {
            Error::invalid("this is HTML, or XML with a DTD, which InkML never needs")
        }
        roxmltree::Error::NodesLimitReached => over(MAX_NODES as usize, "nodes"),
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            Error::invalid("the file is cut: its XML does not end")
        }
        other => damaged(other),
    })
}

/// Streams through the text before any tree is built.
fn check_limits(text: &str) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(text);
    // The parser reports these better.
    reader.config_mut().check_end_names = false;
    let mut namespaces_by_depth: Vec<usize> = Vec::new();
    loop {
        let (tag, is_open) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::End(_) => {
                namespaces_by_depth.pop();
                continue;
            }
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let mut namespaces = namespaces_by_depth.last().copied().unwrap_or(0);
        for (count, attribute) in tag.attributes().with_checks(false).enumerate() {
            if count == MAX_ATTRIBUTES {
                return Err(over(MAX_ATTRIBUTES, "attributes on an element"));
            }
            namespaces +=
                usize::from(attribute.is_ok_and(|found| found.key.as_namespace_binding().is_some()));
        }
        if namespaces_by_depth.len() == MAX_DEPTH {
            return Err(over(MAX_DEPTH, "levels of nesting"));
        }
        if namespaces > MAX_NAMESPACES {
            return Err(over(MAX_NAMESPACES, "namespaces in force"));
        }
        namespaces_by_depth.extend(is_open.then_some(namespaces));
    }
}

pub(super) fn over(limit: usize, what: &str) -> Error {
    Error::invalid(format!("the XML has over {limit} {what}, which is the limit"))
}

fn damaged(error: impl ToString) -> Error {
    Error::invalid(format!("the XML is cut or damaged: {}", excerpt(&error.to_string())))
}

/// An element's name without its prefix. Files in the wild misspell the namespace, or have none.
pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn children<'a, 'x>(node: Node<'a, 'x>, called: &str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |&child| name(child) == called)
}

pub(super) fn number(node: Node<'_, '_>, attribute: &str) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        value.ok_or_else(|| {
            fault(node, format!("{attribute} is {}, which is not a finite number", quote(text)))
        })
    };
    node.attribute(attribute).map(parse).transpose()
}

pub(super) fn fault(node: Node<'_, '_>, cause: impl Into<String>) -> Error {
    Error::at(Place::Line(node.document().text_pos_at(node.range().start).row as usize), cause)
}
