//! The public interface: layouts, refusals and the calls on many series.
#![cfg(test)]

use paraph_dtw::{Dtw, Error, Series, Steps};

fn mono(values: &[f32]) -> Series {
    Series::from_channels([values]).unwrap()
}

#[test]
fn frames_and_channels_make_the_same_series() {
    let series = Series::from_frames(&[1.0, 4.0, 2.0, 5.0, 3.0, 6.0], 2).unwrap();
    assert_eq!(series, Series::from_channels([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]).unwrap());
    assert_eq!((series.len(), series.channel_count()), (3, 2));
    assert_eq!(series.channel(1), [4.0, 5.0, 6.0]);
}

#[test]
fn misshapen_series_are_refused() {
    assert_eq!(Series::from_channels([[0.0; 1]; 0]), Err(Error::Empty));
    assert_eq!(Series::from_channels([[0.0; 0]]), Err(Error::Empty));
    assert_eq!(Series::from_frames(&[], 2), Err(Error::Empty));
    assert_eq!(Series::from_frames(&[1.0], 0), Err(Error::Empty));
    assert_eq!(Series::from_frames(&[1.0; 3], 2), Err(Error::PartialFrame { values: 3, channels: 2 }));
    assert_eq!(
        Series::from_channels([vec![1.0], vec![1.0, 2.0]]),
        Err(Error::UnequalChannels { channel: 1, len: 2, expected: 1 })
    );
    assert_eq!(Series::from_frames(&vec![0.0; Series::MAX_LEN + 1], 1), Err(Error::SeriesTooLarge));
    assert_eq!(Series::from_channels(std::iter::repeat([0.0])), Err(Error::SeriesTooLarge));
}

#[test]
fn a_bad_value_is_located() {
    for bad in [f32::NAN, f32::NEG_INFINITY, Series::MAX_MAGNITUDE.next_up()] {
        let series = Series::from_channels([[0.0; 3], [0.0, 0.0, bad]]);
        assert_eq!(series, Err(Error::BadValue { channel: 1, frame: 2 }));
    }
}

#[test]
fn channel_counts_must_match() {
    let pair = [mono(&[1.0]), Series::from_frames(&[1.0, 2.0], 2).unwrap()];
    assert_eq!(Dtw::new().distance(&pair[0], &pair[1]), Err(Error::ChannelMismatch { a: 1, b: 2 }));
    assert!(Dtw::new().one_to_many(&pair[0], &pair).is_err());
    assert!(Dtw::new().all_pairs(&pair).is_err());
}

#[test]
fn too_steep_a_pair_has_no_constrained_path() {
    let dtw = Dtw::new().steps(Steps::SlopeConstrained);
    let short = mono(&[0.0; 3]);
    assert_eq!(dtw.distance(&short, &mono(&[0.0; 5])), Ok(0.0));
    assert_eq!(dtw.distance(&short, &mono(&[0.0; 6])), Ok(f32::INFINITY));
    assert_eq!(dtw.align(&short, &mono(&[0.0; 6])), Ok(None));
}

#[test]
fn a_band_admits_an_alignment_too_large_without_one() {
    let long = mono(&vec![1.0; 200_000]);
    assert_eq!(Dtw::new().align(&long, &long), Err(Error::AlignmentTooLarge { a: 200_000, b: 200_000 }));
    assert_eq!(Dtw::new().band(10).align(&long, &long).unwrap().unwrap().path.len(), 200_000);
}

#[test]
fn many_distances_come_back_in_order() {
    let series = [mono(&[0.0]), mono(&[1.0, 1.0]), mono(&[5.0])];
    assert_eq!(Dtw::new().one_to_many(&series[2], &series).unwrap(), [5.0, 8.0, 0.0]);
    assert_eq!(Dtw::new().all_pairs(&series).unwrap(), [[0.0, 2.0, 5.0], [2.0, 0.0, 8.0], [5.0, 8.0, 0.0]]);
    assert_eq!(Dtw::new().all_pairs(&[]), Ok(Vec::new()));
}
