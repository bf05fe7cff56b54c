//! The page that explains a verdict.
#![cfg(test)]

mod signers;

use paraph::{Method, Sample, Template};
use signers::{changed, enrolled, forgery, genuine, motion, motions, references};

const CALM: &str = "#1b2f5e";

fn page(template: &Template, sample: &Sample) -> String {
    let explanation = template.explain(sample, None).unwrap();
    assert_eq!(explanation.verdict, template.verify(sample).unwrap());
    let page = explanation.to_html("title");
    assert!(explanation.verdict.reasons.iter().all(|reason| page.contains(reason)));
    assert!(!page.contains("NaN") && !page.contains("inf,"));
    page
}

fn captions(page: &str) -> Vec<&str> {
    page.split("<figcaption>").skip(1).map(|rest| rest.split(['<', ':']).next().unwrap()).collect()
}

/// The colour and the first x of each line of the sample's ink.
fn ink(page: &str) -> Vec<(&str, f64)> {
    let lines = page.split("</svg>").next().unwrap().split("<polyline stroke=\"").skip(1);
    let first_x =
        |line: &str| line.split_once("points=\"").unwrap().1.split(',').next().unwrap().parse().unwrap();
    lines.map(|line| (&line[..7], first_x(line))).collect()
}

#[test]
fn genuine_samples_look_calm_and_forgeries_do_not() {
    let share = |sample: fn(u64, u64) -> Sample| {
        (1..9)
            .map(|seed| enrolled(seed).explain(&sample(seed, 0), None).unwrap().differing_share())
            .sum::<f64>()
            / 8.0
    };
    let (own, forged) = (share(genuine), share(forgery));
    assert!(own < 0.1 && forged > 2.0 * own, "{own} {forged}");
}

#[test]
fn the_colour_is_where_the_difference_is() {
    let spoilt = changed(&genuine(1, 3), |trace| {
        let (count, height) =
            (trace.y.len(), trace.y.iter().fold(0.0, |most: f64, y| most.max(y - trace.y[0])));
        (count * 3 / 4..count * 7 / 8)
            .for_each(|point| trace.y[point] += 0.3 * height * (point as f64 / 1.5).sin());
    });
    assert_eq!(enrolled(1).explain(&spoilt, None).unwrap().reference, 2);
    let page = page(&enrolled(1), &spoilt);
    let coloured: Vec<_> = ink(&page).into_iter().filter(|(colour, _)| *colour != CALM).collect();
    assert!(!coloured.is_empty() && coloured.iter().all(|(_, x)| *x > 400.0), "{coloured:?}");
}

#[test]
fn a_copy_is_shown_beside_what_it_copies_be_that_adapted() {
    let mut template = enrolled(1);
    let joined = (10..40).map(|n| genuine(1, n)).find(|sample| template.adapt(sample, None).unwrap().adapted);
    for (sample, name) in [(genuine(1, 4), "enrolled sample 4"), (joined.unwrap(), "adapted sample 1")] {
        let page = page(&template, &sample);
        assert!(page.contains(&format!("Nearest reference: {name}")));
        assert!(!ink(&page).is_empty() && ink(&page).iter().all(|(colour, _)| *colour == CALM));
    }
}

#[test]
fn each_kind_gets_the_curves_that_both_signatures_have() {
    let bare = |sample: &Sample| changed(sample, |trace| trace.pressure = None);
    let without = paraph::enroll(&references(1, 3).iter().map(bare).collect::<Vec<_>>()).unwrap();
    let plain = ["The sample", "Nearest reference", "Speed", "Difference", "Pace"];
    assert_eq!(captions(&page(&enrolled(1), &bare(&genuine(1, 0)))), plain);
    assert_eq!(captions(&page(&without, &genuine(1, 0))), plain);
    assert_eq!(captions(&page(&enrolled(1), &genuine(1, 0)))[3], "Pressure");
    let page = page(&paraph::enroll(&motions(1, 3)).unwrap(), &motion(1, 0));
    assert_eq!(captions(&page), ["Speed", "Acceleration", "Difference", "Pace"]);
}

#[test]
fn published_methods_get_their_own_verdict_unless_they_keep_no_signature() {
    for method in Method::all().into_iter().filter(|method| method.thresholds(paraph::Kind::Pen).is_ok()) {
        let template = method.enroll(&references(1, 5)).unwrap();
        if method == Method::Compact {
            let error = template.explain(&genuine(1, 0), None).unwrap_err();
            assert!(error.to_string().contains("keeps no signatures"));
        } else {
            assert!(!ink(&page(&template, &forgery(1, 0))).is_empty());
        }
    }
}

#[test]
fn ink_without_timing_is_shown_and_said_to_be_so() {
    let untimed = |sample: &Sample| changed(sample, |trace| trace.t = None);
    let references: Vec<_> = references(1, 3).iter().map(untimed).collect();
    let template = "velocity-dp".parse::<Method>().unwrap().enroll(&references).unwrap();
    let page = page(&template, &untimed(&genuine(1, 0)));
    assert!(page.contains("has no timing") && page.contains("comparison is the default method"));
}

#[test]
fn a_title_stays_text_and_debug_output_holds_no_signature() {
    let explanation = enrolled(1).explain(&genuine(1, 0), None).unwrap();
    let page = explanation.to_html("</title><script>");
    assert!(
        page.contains("&lt;script&gt;")
            && ["<script", "href", "src=", "url("].iter().all(|bad| !page.contains(bad))
    );
    assert!(format!("{explanation:?}").len() < 500);
}
