//! Synthetic motion tables, under the headers that phones and loggers write.
#![cfg(test)]

use paraph::{Assumption, Kind, Motion, OutputFormat, ReadOptions, Sample};

const MOTION: ReadOptions =
    ReadOptions { kind: Some(Kind::Motion), rate_hz: None, time_unit: None, page: None, region: None };
const ROWS: usize = 200;

fn expected() -> Motion {
    let axis = |step: usize| (0..ROWS).map(|row| (row * step % 17) as f64 / 4.0 - 1.0).collect();
    Motion::new([axis(5), axis(7), axis(11)], (0..ROWS).map(|row| row as f64 * 10.0).collect()).unwrap()
}

/// `cells` names what each column holds: an axis, time in a unit, or something to ignore.
fn table(header: &str, cells: &str) -> String {
    let motion = expected();
    let row = |row: usize| {
        let cell = |name| match name {
            "x" => motion.axes()[0][row].to_string(),
            "y" => motion.axes()[1][row].to_string(),
            "z" => motion.axes()[2][row].to_string(),
            "s" => (row as f64 / 100.0).to_string(),
            "ms" => (5000 + row * 10).to_string(),
            "us" => (row * 10_000).to_string(),
            "ns" => (1_700_000_000_000_000_000 + row as u64 * 10_000_000).to_string(),
            _ => (row % 3 + 40).to_string(),
        };
        cells.split(' ').map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    format!("{header}\n{}", (0..ROWS).map(row).collect::<String>())
}

#[track_caller]
fn assert_reads(options: ReadOptions, text: &str) {
    let start = &text[..80];
    let reading = options.parse(text.as_bytes()).unwrap_or_else(|error| panic!("{start}: {error}"));
    let Sample::Motion(motion) = reading.sample else { panic!("{start}: not motion") };
    assert_eq!(motion.axes(), expected().axes(), "{start}");
    assert!(motion.t().iter().zip(expected().t()).all(|(a, b)| (a - b).abs() < 1e-3), "{start}");
}

fn refusal(options: ReadOptions, text: &str) -> String {
    options.parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn phones_and_loggers_give_the_same_motion() {
    let phyphox = |name: &str| {
        let axes = ["x", "y", "z"].map(|axis| format!("\"{name} {axis} (m/s^2)\"")).join(",");
        format!("\"Time (s)\",{axes},\"Absolute acceleration (m/s^2)\"")
    };
    for (header, cells) in [
        (&*phyphox("Acceleration"), "s x y z -"),
        (&*phyphox("Linear Acceleration"), "s x y z -"),
        ("Time (s),X (m/s^2),Y (m/s²),Z [m/s2]", "s x y z"),
        ("time,gFx,gFy,gFz,ax,ay,az,wx,wy,wz", "s x y z - - - - - -"),
        ("t,lin_acc_x,lin_acc_y,lin_acc_z,acc_z,acc_y,acc_x", "ns - - - z y x"),
        ("t,ax,ay,linacc_x,linacc_y,linacc_z", "ms - - x y z"),
        ("micros,gX,gY,gZ,aX,aY,aZ,mX,mY,mZ", "us - - - x y z - - -"),
        ("accel_x_m_s2,accel_y_m_s2,accel_z_m_s2,timestamp", "x y z us"),
        ("t,x_g,y_g,z_g", "ms x y z"),
        ("t,x,y,z\nms,g,g,g", "ms x y z"),
        ("millis,AcX (mG),AcY (mG),AcZ (mG)", "ms x y z"),
    ] {
        assert_reads(ReadOptions::default(), &table(header, cells));
    }
    let written = Sample::from(expected()).to_bytes(OutputFormat::Csv).unwrap();
    assert_reads(ReadOptions::default(), &String::from_utf8(written).unwrap());
}

#[test]
fn plain_axes_are_a_pen_until_the_kind_is_given() {
    for text in [table("time,seconds_elapsed,z,y,x", "ns s z y x"), table("t,x,y,z", "ms x y z")] {
        let reading = ReadOptions::default().parse(text.as_bytes()).unwrap();
        assert_eq!(reading.sample.kind(), Kind::Pen);
        assert!(reading.assumptions.contains(&Assumption::ZIgnored));
        assert_reads(MOTION, &text);
    }
    let both = table("t,x,y,ax,ay,az", "ms - - x y z");
    assert_eq!(ReadOptions::default().parse(both.as_bytes()).unwrap().sample.kind(), Kind::Pen);
    assert_reads(MOTION, &both);
}

#[test]
fn bare_rows_need_the_kind_and_untimed_ones_the_rate() {
    let rated = ReadOptions { rate_hz: Some(100.0), ..MOTION };
    for (options, cells) in [(MOTION, "s x y z"), (MOTION, "x y z ms"), (rated, "x y z")] {
        let text = table("", cells);
        assert!(refusal(ReadOptions::default(), &text).contains("--kind motion"));
        for text in [text.replace(',', "  "), text.replace(',', ";").replace('.', ","), text] {
            assert_reads(options, &text);
        }
    }
    assert!(refusal(MOTION, &table("", "x y z")).contains("give --rate"));
    assert!(refusal(ReadOptions::default(), &table("ax,ay,az", "x y z")).contains("give --rate"));
    assert_reads(rated, &table("ax,ay,az", "x y z"));
}

#[test]
fn what_is_not_three_axes_is_refused_by_its_cause() {
    for (text, cause) in [
        (table("t,ax,ay", "ms x y"), "three axes"),
        (table("t,x,y", "ms x y"), "three axes"),
        (table("t,gyro_x,gyro_y,gyro_z", "ms x y z"), "one accelerometer's"),
        (table("", "ns s x y"), "add a header"),
        ("n/a,1,2,3".to_owned() + &table("", "ms x y z"), "line 1: column 1 is \"n/a\""),
        (table("", "ms x y"), "add a header"),
        (table("", "x y z -"), "add a header"),
        (table("t,ax (g),ay (g),az (m/s^2)", "ms x y z"), "x is in g and z is in m/s2"),
        (table("t,ax,ay,az", "ms x y z") + "7000,1,nan,2\n", "line 202: ay is \"nan\""),
        (table("t,ax,ay,az", "ms x y z") + "5000,1,1,2\n", "line 202: time runs back"),
        ("t,ax,ay,az\n".to_owned(), "no rows"),
    ] {
        let message = refusal(MOTION, &text);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn text_is_read_as_it_gets_pasted() {
    let json = String::from_utf8(Sample::from(expected()).to_bytes(OutputFormat::Json).unwrap()).unwrap();
    let versions = ["1.0", "\"1\""].map(|one| json.replace("\"paraph\":1", &format!("\"paraph\":{one}")));
    let wrapped = [format!("```json\n{json}```\n"), format!("// Ada\r\n\r\n# today\n{json}")];
    assert_reads(ReadOptions::default(), &format!("```csv\n{}```", table("# t,ax,ay,az", "ms x y z")));
    for text in versions.iter().chain(&wrapped) {
        assert_ne!(text, &json);
        assert_reads(ReadOptions::default(), text);
    }
    assert!(refusal(MOTION, "```\n{\"paraph\": 1,\n!}\n```").starts_with("line 3:"));
}
