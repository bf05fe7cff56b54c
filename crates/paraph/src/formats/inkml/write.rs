//! Writes one context, and a trace of absolute values for each stroke.

use crate::Pen;
use crate::formats::join_rows;

pub(in crate::formats) fn write(pen: &Pen) -> String {
    let time = pen.t().map(|t| (r##"name="T" units="ms" respectTo="#start""##, t));
    let force = pen.pressure().map(|pressure| (r#"name="F""#, pressure));
    let channels = [(r#"name="X""#, pen.x()), (r#"name="Y""#, pen.y())].into_iter().chain(time).chain(force);
    let (channels, columns): (String, Vec<_>) = channels
        .map(|(attributes, values)| (format!("        <channel {attributes} type=\"decimal\"/>\n"), values))
        .unzip();
    let trace = |stroke: &std::ops::Range<usize>| {
        format!("  <trace contextRef=\"#pen\">{}</trace>\n", join_rows(&columns, stroke.clone(), " ", ", "))
    };
    let traces: String = pen.strokes().iter().map(trace).collect();
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<ink xmlns="http://www.w3.org/2003/InkML">
  <definitions>
    <timestamp xml:id="start" time="0"/>
    <context xml:id="pen" timestampRef="#start">
      <traceFormat>
{channels}      </traceFormat>
    </context>
  </definitions>
{traces}</ink>
"##
    )
}
