use super::*;

fn trace(points: u32) -> Trace {
    let x: Vec<f64> = (0..points).map(f64::from).collect();
    Trace { y: x.iter().map(|x| x * x).collect(), x, ..Trace::default() }
}

fn timed(t: &[f64]) -> Trace {
    Trace { t: Some(t.to_vec()), ..trace(t.len() as u32) }
}

fn refusal(trace: Trace) -> String {
    Pen::new(trace).unwrap_err().to_string()
}

#[test]
fn faulty_traces_are_refused_with_the_cause() {
    assert_eq!(refusal(trace(0)), "there are no points");
    assert_eq!(refusal(trace(500_001)), "there are 500001 points, and the limit is 500000");
    assert_eq!(refusal(Trace { y: vec![1.0], ..trace(2) }), "y has 1 values for 2 points");
    assert_eq!(refusal(timed(&[0.0, f64::NAN])), "point 2: t is NaN, which is not a finite number");
    assert_eq!(refusal(timed(&[0.0, 1e30])), "point 2: t is 1e30, which is too large");
    assert_eq!(
        refusal(Trace { down: Some(vec![false; 2]), ..trace(2) }),
        "the pen never touches the surface"
    );
    assert!(refusal(timed(&[0.0, 500.0, 10.0])).starts_with("point 3: time runs back by 490 ms"));
}

#[test]
fn points_without_pressure_are_in_the_air() {
    let pen = Pen::new(Trace { pressure: Some(vec![0.0, 3.0, 4.0, 0.0, -1.0, 5.0]), ..trace(6) }).unwrap();
    assert_eq!((pen.x(), pen.strokes()), (&[1.0, 2.0, 5.0][..], &[0..2, 2..3][..]));
    assert_eq!((pen.recorded_points(), pen.repairs()), (6, &[Repair::DroppedHovering(3)][..]));
}

#[test]
fn pressure_that_is_only_on_or_off_is_absent() {
    for (pressure, stroke) in
        [([0.5; 3], None), ([100.0, 0.0, 100.0], None), ([0.5, 0.5, 0.0], Some(vec![1; 3]))]
    {
        let pen = Pen::new(Trace { pressure: Some(pressure.to_vec()), stroke, ..trace(3) }).unwrap();
        assert_eq!(pen.pressure(), None, "{pressure:?}");
    }
}

#[test]
fn time_starts_at_zero_and_jitter_is_held() {
    let pen = Pen::new(timed(&[1000.0, 1010.0, 1005.0, 1020.0])).unwrap();
    assert_eq!(pen.t(), Some(&[0.0, 10.0, 10.0, 20.0][..]));
    assert_eq!((pen.rate_hz(), pen.repairs()), (Some(100.0), &[Repair::HeldBackwardTime(1)][..]));
}

#[test]
fn gaps_part_strokes_only_where_none_are_marked() {
    let gapped = timed(&[0.0, 10.0, 20.0, 200.0, 210.0]);
    assert_eq!(Pen::new(gapped.clone()).unwrap().strokes(), [0..3, 3..5]);
    assert_eq!(Pen::new(Trace { stroke: Some(vec![7; 5]), ..gapped }).unwrap().strokes().len(), 1);
}

#[test]
fn strokes_are_put_in_time_order() {
    let stroke = Some(vec![0, 0, 1, 1]);
    let sorted = Pen::new(Trace { stroke: stroke.clone(), ..timed(&[500.0, 510.0, 0.0, 10.0]) }).unwrap();
    assert_eq!((sorted.x(), sorted.repairs()), (&[2.0, 3.0, 0.0, 1.0][..], &[Repair::SortedStrokes][..]));
    let joined = Pen::new(Trace { stroke, ..timed(&[0.0, 300.0, 0.0, 200.0]) }).unwrap();
    assert_eq!(joined.t(), Some(&[0.0, 300.0, 340.0, 540.0][..]));
}

#[test]
fn short_strokes_with_their_own_clocks_keep_their_timing() {
    let pen = Pen::new(Trace { stroke: Some(vec![0, 0, 1, 1]), ..timed(&[0.0, 80.0, 0.0, 50.0]) }).unwrap();
    assert_eq!(pen.t(), Some(&[0.0, 80.0, 120.0, 170.0][..]));
}

#[test]
fn a_pen_survives_the_trip_through_a_trace() {
    let pen = Pen::new(timed(&[0.0, 10.0, 20.0, 200.0, 210.0])).unwrap();
    let again = Pen::new(pen.to_trace()).unwrap();
    assert_eq!(
        (again.x(), again.y(), again.t(), again.strokes()),
        (pen.x(), pen.y(), pen.t(), pen.strokes())
    );
}

#[test]
fn motion_needs_time_that_advances() {
    let axes = || [vec![1.0, 2.0], vec![3.0, 4.0], vec![5.0, 6.0]];
    let motion = Motion::new(axes(), vec![50.0, 54.0]).unwrap();
    assert_eq!((motion.duration_s(), motion.rate_hz()), (0.004, Some(250.0)));
    assert_eq!(Motion::new(axes(), vec![5.0, 5.0]).unwrap_err().to_string(), "time never advances");
}

#[test]
fn debug_output_holds_no_signature() {
    assert_eq!(format!("{:?}", Pen::new(trace(3)).unwrap()), "Pen { points: 3, strokes: 1, .. }");
}
