//! InkML as the recommendation and other programs write it.
#![cfg(test)]

use paraph::{Pen, ReadOptions, Sample};

const XYT: &str = r#"<channel name="X"/><channel name="Y"/><channel name="T"/>"#;

fn parse(xml: &str) -> paraph::Result<Pen> {
    let Sample::Pen(pen) = ReadOptions::default().parse(xml.as_bytes())?.sample else { panic!() };
    Ok(pen)
}

fn ink(inside: &str) -> Pen {
    parse(&format!("<ink>{inside}</ink>")).unwrap()
}

#[test]
fn a_prefix_holds_for_its_channel_until_it_is_changed() {
    let pen = ink(r#"<trace>100 200,'5'-4,"1"2,**,0-1,!7'3,*-1,#A!-.5e1</trace><trace>1 2,3 4</trace>"#);
    assert_eq!(pen.x(), [100.0, 105.0, 111.0, 118.0, 125.0, 7.0, 7.0, 10.0, 1.0, 3.0]);
    assert_eq!(pen.y(), [200.0, 196.0, 194.0, 194.0, 193.0, 196.0, 195.0, -5.0, 2.0, 4.0]);
    assert_eq!((pen.strokes(), pen.t()), (&[0..8, 8..10][..], None));
}

#[test]
fn intermittent_values_hold_and_unknown_positions_are_left_out() {
    let pen = ink(
        r#"<traceFormat><channel name="Y" orientation="-ve"/><channel name="X"/><intermittentChannels>
        <channel name="B1" type="boolean"/><channel name="F" default="3"/></intermittentChannels></traceFormat>
        <trace>1 2, 3 4 T 5, ? 0, 5 6 F, 7 8 ? ?, 9 9 * 2</trace>"#,
    );
    assert_eq!(pen.y(), [-1.0, -3.0, -5.0, -7.0, -9.0]);
    assert_eq!(pen.pressure().unwrap(), [3.0, 5.0, 5.0, 5.0, 2.0]);
}

#[test]
fn groups_hand_down_a_context_whose_axes_differ_in_resolution() {
    let pen = parse(
        r##"<i:ink xmlns:i="http://www.w3.org/2003/InkML"><i:definitions>
        <i:context xml:id="a" inkSourceRef="#s"/><i:context xml:id="b" contextRef="#a"/>
        <i:inkSource xml:id="s"><i:traceFormat><i:channel name="X"/><i:channel name="Y"/></i:traceFormat>
        <i:sampleRate value="50"/><i:channelProperties>
        <i:channelProperty channel="X" name="resolution" value="20" units="1/cm"/>
        <i:channelProperty channel="Y" name="resolution" value="4" units="1/mm"/>
        </i:channelProperties></i:inkSource><i:trace>9 9</i:trace></i:definitions>
        <i:traceGroup contextRef="#b"><i:traceGroup><i:trace continuation="begin">4 4,8 8</i:trace></i:traceGroup>
        <i:trace continuation="end" timeOffset="40">'4'4</i:trace><i:trace type="penUp">5 5</i:trace>
        <i:trace timeOffset="200">0 0</i:trace></i:traceGroup></i:ink>"##,
    )
    .unwrap();
    assert_eq!((pen.x(), pen.y()), (&[2.0, 4.0, 6.0, 0.0][..], &[1.0, 2.0, 3.0, 0.0][..]));
    assert_eq!((pen.t().unwrap(), pen.strokes()), (&[0.0, 20.0, 40.0, 200.0][..], &[0..3, 3..4][..]));
}

#[test]
fn times_count_from_the_trace_unless_they_say_otherwise() {
    let stamps = r##"<timestamp xml:id="a" timeString="2025-01-01T00:00:00"/>
        <timestamp xml:id="b" timestampRef="#a" timeOffset="500"/>"##;
    for (channel, first, second) in [
        ("", "0 0 0,1 1 10", r#"<trace timeOffset="500">2 2 0</trace>"#),
        ("", "0 0 0,1 1 10", r#"<trace timeOffset="500">2 2 500</trace>"#),
        ("", "0 0 0,1 1 10", r##"<context timestampRef="#b"/><trace>2 2 0</trace>"##),
        (r#"units="s""#, "0 0 0,1 1 0.01", "<trace>2 2 0.5</trace>"),
        (r##"respectTo="#a""##, "0 0 0,1 1 10", r#"<trace timeOffset="900">2 2 500</trace>"#),
    ] {
        let channels = XYT.replace(r#""T""#, &format!(r#""T" {channel}"#));
        let context =
            format!(r##"<context timestampRef="#a"><traceFormat>{channels}</traceFormat></context>"##);
        let pen = ink(&format!("<definitions>{stamps}</definitions>{context}<trace>{first}</trace>{second}"));
        assert_eq!(pen.t().unwrap(), [0.0, 10.0, 500.0], "{channel} {second}");
    }
}

#[test]
fn faults_and_limits_are_named() {
    let many = |name: &str| (0..65).map(|n| format!(" {name}{n}='u'")).collect::<Vec<_>>();
    for (inside, expected) in [
        ("\n<trace>1 2, 3</trace>".to_owned(), "line 2: at point 2 of the trace, there are 1 values"),
        ("<trace>1 2 3</trace>".into(), "more values than the 2 channels"),
        ("<trace>'1 2</trace>".into(), "a difference has no value before it"),
        ("<trace>1 NaN</trace>".into(), "\"NaN\" is not a finite number"),
        ("<context xml:id='a' contextRef='#a'/>".into(), "no <context> above has that id"),
        ("<definitions><trace>1 2</trace></definitions>".into(), "there are no points"),
        (format!("<trace>1 2</trace><traceFormat>{XYT}</traceFormat><trace>1 2 3</trace>"), "only some"),
        ("<traceGroup>".repeat(100_000), "over 64 levels of nesting"),
        (format!("<a{}/>", many("a").concat()), "over 64 attributes"),
        (format!("<a{}/>", many("xmlns:a")[..33].concat()), "over 32 namespaces"),
        ("<context/>".repeat(10_001), "over 10000 <context> elements"),
        (format!("<trace>{}</trace>", "1 2,".repeat(500_001)), "over 500000 points"),
    ] {
        let error = parse(&format!("<ink>{inside}</ink>")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(parse("<!DOCTYPE ink [<!ENTITY a '1'>]><ink/>").unwrap_err().to_string().contains("DTD"));
    assert!(parse("<ink><trace>1 2, 3").unwrap_err().to_string().contains("cut"));
}
