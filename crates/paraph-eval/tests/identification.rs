//! The identification benchmark, scaled down.
#![cfg(test)]

mod crowd;

use crowd::{TEST_SETS, Tally, add, degraded, real, synthetic_templates, unchanged};
use paraph::Gallery;

#[test]
#[ignore = "needs PARAPH_DATA"]
fn real_writers_are_found_in_a_crowd_and_strangers_are_nobody() {
    let writers: Vec<_> = TEST_SETS.iter().flat_map(|set| real(set, "test").unwrap()).collect();
    let mut gallery = Gallery::new();
    gallery.insert_stored(synthetic_templates(0..1500).unwrap()).unwrap();
    add(&mut gallery, &writers).unwrap();

    let plain: Vec<_> = writers.iter().map(|writer| writer.probed(8, unchanged).unwrap()).collect();
    let found = Tally::of(&gallery, &plain).unwrap();
    assert!(found.percent(found.first) >= 99.5 && found.percent(found.named) >= 60.0, "{found:?}");

    let coarse: Vec<_> = writers.iter().map(|writer| writer.probed(3, degraded).unwrap()).collect();
    let found = Tally::of(&gallery, &coarse).unwrap();
    assert!(found.percent(found.listed) >= 99.0, "{found:?}");

    let few: Vec<_> = writers.iter().map(|writer| writer.probed(3, unchanged).unwrap()).collect();
    let strangers = Tally::of_strangers(&mut gallery, &few).unwrap();
    assert_eq!((strangers.listed, strangers.misnamed), (0, 0), "{strangers:?}");
}
