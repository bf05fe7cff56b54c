//! Each format, on tiny synthetic files.
#![cfg(test)]

use paraph::{
    Assumption, Channel, Format, Kind, MAX_FILE_BYTES, MAX_POINTS, Pen, ReadOptions, Sample, TimeUnit,
};

fn pen_with(options: ReadOptions, text: &str) -> Pen {
    match options.parse(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}")).sample {
        Sample::Pen(pen) => pen,
        other => panic!("{other:?}"),
    }
}

fn pen(text: &str) -> Pen {
    pen_with(ReadOptions::default(), text)
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    ReadOptions::default().parse(bytes.as_ref()).unwrap_err().to_string()
}

/// A table of 101 points whose times are spelled by `time`.
fn timed(heading: &str, time: impl Fn(u32) -> String) -> String {
    (0..=100).fold(format!("x,y,{heading}\n"), |text, point| text + &format!("{point},1,{}\n", time(point)))
}

#[test]
fn svc2004_starts_a_stroke_at_each_even_button() {
    let pen = pen("4\r\n1 5 1000 0 9 9 30\r\n2 6 1010 1 9 9 0\r\n3 7 1100 4 9 9 50\r\n4 8 1110 5 9 9 60\r\n");
    assert_eq!((pen.x(), pen.y()), (&[1.0, 2.0, 3.0, 4.0][..], &[-5.0, -6.0, -7.0, -8.0][..]));
    assert_eq!((pen.strokes(), pen.duration_s()), (&[0..2, 2..4][..], Some(0.11)));
    assert_eq!(pen.pressure(), Some(&[30.0, 0.0, 50.0, 60.0][..]));
    assert_eq!(self::pen("2\n1 5 0 0\n2 6 10 1").pressure(), None);
}

#[test]
fn sigcomp_is_timed_by_its_rate_and_lifts_at_zero() {
    let bare = "9 9 0\n1 5 30\n2 6 40\n9 9 0\n9 9 0\n3 7 50\n";
    let headed = "AB-1 6\n\t9 9 0 1 1\n\t1 5 30 1 1\n\t2 6 40 1 1\n\t0 0 7 1 1\n\t9 9 -1 1 1\n\t3 7 50 1 1\n";
    let pen = pen(bare);
    assert_eq!((pen.y(), pen.t()), (&[-5.0, -6.0, -7.0][..], Some(&[0.0, 5.0, 20.0][..])));
    assert_eq!(self::pen(headed), pen);
    let slower = ReadOptions { rate_hz: Some(100.0), ..ReadOptions::default() };
    assert_eq!(pen_with(slower, bare).duration_s(), Some(0.04));
}

#[test]
fn other_bare_columns_are_not_taken_for_sigcomp() {
    let unbroken = "1 5 30\n2 6 40\n3 7 20\n";
    assert!(refusal(unbroken).contains("--kind pen"));
    assert_eq!(pen_with(ReadOptions { kind: Some(Kind::Pen), ..Default::default() }, unbroken).x().len(), 3);
    assert!(refusal("1,5,0\n2,6,0\n3,7,10\n4,8,20\n").contains("needs a header"));
}

#[test]
fn all_versions_of_signature_pad_agree() {
    let (a, b) = (r#"{"x":1,"y":"2.5","time":1000}"#, r#"{"x":-3,"y":4,"time":1016,"color":"red"}"#);
    let v2 = pen(&format!("[[{a}],[{b}]]"));
    assert_eq!((v2.y(), v2.t(), v2.strokes()), (&[2.5, 4.0][..], Some(&[0.0, 16.0][..]), &[0..1, 1..2][..]));
    assert_eq!(pen(&format!(r#"[{{"color":"red","points":[{a}]}},{{"points":[]}},{{"points":[{b}]}}]"#)), v2);
    let v5 = r#"[{"points":[{"x":1,"y":2,"time":0,"pressure":0.2},{"x":3,"y":4,"time":9,"pressure":0.4}]}]"#;
    assert_eq!(pen(v5).pressure(), Some(&[0.2, 0.4][..]));
}

#[test]
fn tables_as_people_save_them_give_the_clean_result() {
    let clean = pen("x,y,t,pressure,stroke\n1.5,2,0,0.25,0\n3,4,125,0.5,0\n5,6,250,0.75,1\n");
    for text in [
        "My x, y trace\n\nForce;Time [s];Pos_Y;POS_X;stroke_id;note\n0,25;0;2;1,5;a;\n0,5;0,125;4;3;a;hm\n0,75;0,25;6;5;b;",
        "x\ty\tt\tp\tstroke\npx\tpx\t[s]\t-\t-\n1.5\t2\t0\t.25\t1\n3\t4\t.125\t.5\t1\n5\t6\t.25\t.75\t2\n",
        "\"x\",\"y\",\"t_us\",\"p\",\"stroke\",,\n\"1,5\",2,0,\"0,25\",0,,\n3,4,125000,\"0,5\",0,,\n5,6,250000,\"0,75\",1,,\n",
    ] {
        assert_eq!(pen(text), clean, "{text:?}");
    }
}

#[test]
fn a_reading_says_what_each_column_was_taken_as() {
    let reading = ReadOptions::default().parse(b"ax,X,Y,time\n9,1,2,0\n9,3,4,10\n").unwrap();
    let channels: Vec<_> = reading.columns.iter().map(|column| column.channel).collect();
    assert_eq!(channels, [None, Some(Channel::X), Some(Channel::Y), Some(Channel::Time)]);
    assert_eq!(reading.format, Format::Csv);
    assert_eq!(reading.assumptions, [Assumption::TimeUnit(TimeUnit::Milliseconds)]);
}

#[test]
fn strokes_come_from_whichever_column_marks_them() {
    let lengths = |heading: &str, cells: &str| {
        let rows: String = cells.split(' ').map(|cell| format!("1,2,{cell}\n")).collect();
        pen(&format!("x,y,{heading}\n{rows}")).strokes().iter().map(|stroke| stroke.len()).collect::<Vec<_>>()
    };
    assert_eq!(lengths("idx", "0 0 1 1 1"), [2, 3]);
    assert_eq!(lengths("index", "0 1 2 3 4"), [5]);
    assert_eq!(lengths("pen_down", "TRUE true 0 1 1"), [2, 2]);
    assert_eq!(lengths("pen_up", "0 1 0 0 0"), [1, 3]);
    assert_eq!(lengths("button", "0 1 0 1 1"), [2, 3]);
    assert_eq!(lengths("button", "1 0 0 0 1"), [1, 1]);
    assert_eq!(lengths("fingerarea,velocityx,velocityy", "1,0,0 1,0,2 1,0.0,0.0 1,3,0"), [2, 2]);
    assert_eq!(lengths("velocityx,velocityy", "0,0 0,2 0,0 3,0"), [4]);
}

#[test]
fn time_is_read_in_the_one_unit_that_fits() {
    for step in [0.01, 10.0, 1e4, 1e7] {
        let text = timed("t", |point| (step * f64::from(100_000 + point)).to_string());
        assert!((pen(&text).duration_s().unwrap() - 1.0).abs() < 1e-9, "{step}");
    }
    for (date, zone) in
        [("2025-01-31T09", "+01:00"), ("2025-01-31 09", ""), ("1/2/2025 9", " AM"), ("09", "")]
    {
        let text = timed("time", |point| format!("{date}:30:{:02}.{:02}{zone}", point / 100, point % 100));
        assert_eq!(pen(&text).duration_s(), Some(1.0), "{date}");
    }
}

#[test]
fn doubtful_time_is_refused_until_an_option_settles_it() {
    let doubtful = timed("t", |point| (point * 1000).to_string());
    assert!(refusal(&doubtful).contains("give --time-unit"));
    let options = ReadOptions { time_unit: Some("us".parse().unwrap()), ..ReadOptions::default() };
    assert_eq!(pen_with(options, &doubtful).duration_s(), Some(0.1));
    assert_eq!(pen_with(options, &timed("t_ms", |point| point.to_string())).duration_s(), Some(0.1));
    assert!(refusal(timed("t", |point| (point / 60).to_string())).contains("has rounded it"));
    assert!(refusal(timed("t_ns", |point| point.to_string())).contains("cannot be its unit"));
    assert!(refusal(timed("t (min)", |point| point.to_string())).contains("give --time-unit"));
    assert!(refusal(timed("t", |_| "1.72244E+12".into())).contains("has rounded it"));
}

#[test]
fn wacom_strokes_start_in_milliseconds_and_count_on_in_seconds() {
    let rows = (0..40).map(|n| format!("{},{n},1,{}.{:02}\n", n / 20, 5000 + n / 20 * 900, n % 20));
    let pen = pen(&format!("idx,SPLINE_X,SPLINE_Y,SENSOR_TIMESTAMP\n{}", rows.collect::<String>()));
    assert!((pen.duration_s().unwrap() - 1.09).abs() < 1e-6);
}

#[test]
fn a_table_without_time_is_untimed() {
    assert_eq!(pen("x,y\n1,2\n3,4\n").t(), None);
    let stopped = ReadOptions { rate_hz: Some(0.0), ..ReadOptions::default() };
    assert!(stopped.parse(b"x,y\n1,2\n").unwrap_err().to_string().starts_with("--rate is 0"));
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, message) in [
        (" \n", "the file is empty"),
        ("3\n1 5 0 0\n2 6 10 1\n", "line 3: the file is cut: line 1 announces 3 points, and there are 2"),
        ("1\n1 5 0 0\n2 6 10 1\n", "line 3: the file has too many rows"),
        ("2\n1 5 0 0\n2 6", "line 3: the row is cut before t"),
        ("2\nabc 5 0 0\n2 6 10 1", "line 2: x is \"abc\", which is not a finite number"),
        ("2\n1 5 900 0\n\n2 6 10 1", "line 4: time runs back by 890 ms"),
        ("A 2\n1 5 3 0 0\n", "line 2: the file is cut"),
        ("1 5 0\n2 NaN 0\n", "line 2: y is \"NaN\""),
        ("x,y,t\n", "line 1: there are no rows below the header"),
        ("x,y,t\n1,2,0\n\n1,nan,10\n", "line 4: y is \"nan\", which is not a finite number"),
        ("x,y,t\n1,2,0\n\n1,1e30,10\n", "line 4: y is 1e30, which is too large"),
        ("x,y,t,tilt\n1,2,0,5\n1,2,1", "line 3: the file is cut"),
        ("x (mm),y (px)\n1,2\n", "line 1: x is in mm and y is in px"),
        ("[]", "there are no points"),
        ("[[\n{\"x\":1,\"y\":2},\n{\"x\":1,", "line 3: the file is cut"),
        ("[[\n{\"x\":NaN,\"y\":2}]]", "line 2: NaN is not a finite number"),
        ("[[{\"x\":1}]]", "line 1: missing field `y`"),
        (r#"[[{"x":1,"y":2,"time":3},{"x":1,"y":2}]]"#, "line 1: only some points have a `time`"),
        (r#"[{"compositeOperation":"destination-out"}]"#, "line 1: a stroke is an eraser's"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn foreign_files_are_called_so() {
    for bytes in [&b"GIF89a"[..], b"\x01\0\xff", b"<html>", b"{}", b"Dear Ann,\n"] {
        assert!(refusal(bytes).contains("not a format that Paraph reads"), "{bytes:?}");
    }
}

#[test]
fn limits_are_enforced() {
    assert!(
        refusal("1 1 0\n".repeat(MAX_POINTS + 1)).starts_with("line 500001: there are over 500000 points")
    );
    assert!(
        refusal(format!("[[{}", r#"{"x":1,"y":1},"#.repeat(MAX_POINTS + 1))).contains("over 500000 points")
    );
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("oversized.csv");
    std::fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    let message = paraph::read(&path).unwrap_err().to_string();
    std::fs::remove_file(&path).unwrap();
    assert_eq!(message, format!("{}: the file is over 64 MiB, which is the limit", path.display()));
    #[cfg(unix)]
    assert!(paraph::read("/dev/zero").unwrap_err().to_string().contains("over 64 MiB"));
}
