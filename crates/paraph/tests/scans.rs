//! Scans, from synthetic signatures laid on synthetic paper.
#![cfg(test)]

mod paper;

use paper::{Paper, ink, refs, scan};
use paraph::synth::Signer;
use paraph::{
    Decision, Gallery, Kind, Method, Model, OutputFormat, ReadOptions, Region, Sample, Scan, SixtyFeatures,
    SixtyPoints, Template,
};

fn read(paper: &Paper) -> paraph::Result<Sample> {
    Ok(ReadOptions::default().parse(&paper.png())?.sample)
}

fn alone(ink: &Scan) -> Paper {
    Paper::new(1000, 600).with(ink, [90.0, 80.0], 1.0, 0.0)
}

fn ada() -> Template {
    paraph::enroll(&refs(1)).unwrap()
}

#[test]
fn a_signer_outscores_forgers_and_strangers_with_every_method() {
    let moments = Method::SixtyPoints(SixtyPoints { features: SixtyFeatures::Moments, seed: 0 });
    for method in [Method::Default, Method::Classical, "sixty-points".parse().unwrap(), moments] {
        let template = Template::from_bytes(&method.enroll(&refs(1)).unwrap().to_bytes().unwrap()).unwrap();
        let total = |sample: &dyn Fn(u64) -> Sample| {
            (10..16).map(|n| template.verify(&sample(n)).unwrap().score).sum::<f64>()
        };
        let own = total(&|n| ink(1, n).into());
        assert!(own > total(&|n| scan(Signer::new(1).forge(n)).into()), "{method}");
        assert!(own > total(&|n| ink(n, 0).into()) + 6.0, "{method}");
        assert_eq!((template.kind(), template.method()), (Kind::Scan, &method));
    }
    assert_eq!(ada().verify(&ink(1, 0).into()).unwrap().decision, Decision::Accept);
    assert_eq!(ada().verify(&ink(2, 0).into()).unwrap().decision, Decision::Reject);
}

#[test]
fn paper_light_and_scanner_leave_the_score_alone() {
    let (template, probe) = (ada(), ink(1, 0));
    let clean = template.verify(&read(&alone(&probe)).unwrap()).unwrap().score;
    let cases = [
        ("grey paper", alone(&probe).lit(|_, _, grey| 0.55 * grey)),
        ("faint ink", alone(&probe).lit(|_, _, grey| 255.0 - 0.25 * (255.0 - grey))),
        ("light on dark", alone(&probe).lit(|_, _, grey| 270.0 - grey)),
        (
            "a shadow's edge",
            alone(&probe).lit(|x, y, grey| grey * (0.72 + 0.25 * ((x + y - 600.0) / 30.0).tanh())),
        ),
        ("wide margins", Paper::new(2400, 1900).with(&probe, [1400.0, 1300.0], 1.0, 0.0)),
        ("half the resolution", Paper::new(500, 300).with(&probe, [45.0, 40.0], 0.5, 0.0)),
        ("twice the resolution", Paper::new(2000, 1200).with(&probe, [180.0, 160.0], 2.0, 0.0)),
        (
            "ruled",
            (1..7).fold(alone(&probe), |paper, n| {
                paper.line([0.0, n as f32 * 85.0], [1000.0, n as f32 * 85.0], 2.0)
            }),
        ),
        ("a signing line", alone(&probe).line([30.0, 230.0], [970.0, 230.0], 2.5)),
        (
            "specks",
            (1..9).fold(alone(&probe), |paper, n| {
                paper.line([n as f32 * 110.0, 560.0], [n as f32 * 110.0 + 2.0, 560.0], 2.0)
            }),
        ),
    ];
    for (name, paper) in cases {
        let score = template.verify(&read(&paper).unwrap()).unwrap().score;
        assert!((score - clean).abs() < 0.5, "{name}: {score} for {clean}");
    }
}

#[test]
fn a_skewed_box_is_rubbed_out_and_its_signature_levelled() {
    let (probe, (sine, cosine)) = (ink(1, 0), 7.0_f32.to_radians().sin_cos());
    let at = |x: f32, y: f32| [150.0 + cosine * x - sine * y, 80.0 + sine * x + cosine * y];
    let corners = [at(-40.0, -40.0), at(850.0, -40.0), at(850.0, 420.0), at(-40.0, 420.0)];
    let paper = Paper::new(1100, 700).with(&probe, at(0.0, 0.0), 1.0, 7.0);
    let Sample::Scan(found) =
        read(&(0..4).fold(paper, |paper, n| paper.line(corners[n], corners[(n + 1) % 4], 3.0))).unwrap()
    else {
        panic!("no scan")
    };
    assert!(
        found.ink().size().iter().zip(probe.ink().size()).all(|(a, b)| a.abs_diff(b) <= 6),
        "{found:?} for {probe:?}"
    );
}

#[test]
fn a_copy_of_a_reference_is_rejected_however_it_was_pasted() {
    for (scale, turn) in [(1.0, 0.0), (0.6, 0.0), (1.4, 4.0), (0.8, -15.0)] {
        let copy = read(&Paper::new(1400, 1000).with(&ink(1, 3), [130.0, 230.0], scale, turn)).unwrap();
        let verdict = ada().verify(&copy).unwrap();
        assert_eq!((verdict.decision, verdict.copy_of), (Decision::Reject, Some(2)), "{scale} {turn}");
    }
}

#[test]
fn a_stranger_among_the_references_is_named() {
    let mixed = [ink(1, 1), ink(2, 1), ink(1, 2), ink(1, 3)].map(Sample::from);
    assert!(paraph::enroll(&mixed).unwrap_err().to_string().starts_with("sample 2: plainly not the same"));
}

#[test]
fn a_trimmed_copy_is_a_copy() {
    let trimmed = read(&alone(&ink(1, 3)).lit(|x, _, grey| if x < 140.0 { 255.0 } else { grey })).unwrap();
    assert_eq!(ada().verify(&trimmed).unwrap().copy_of, Some(2));
}

#[test]
fn signing_lines_part_signatures_and_squared_paper_does_not() {
    let count =
        |paper: Paper| ReadOptions::default().inspect_bytes(&paper.png()).unwrap().signatures.unwrap().len();
    let signed = |paper: Paper, x: f32| {
        paper.with(&ink(1, x as u64), [x, 80.0], 1.0, 0.0).line([x, 330.0], [x + 780.0, 330.0], 2.0)
    };
    assert_eq!(count([50.0, 900.0].into_iter().fold(Paper::new(1750, 600), signed)), 2);
    let square =
        |paper: Paper, at: f32| paper.line([at, 0.0], [at, 600.0], 0.5).line([0.0, at], [1000.0, at], 0.5);
    assert_eq!(count((1..20).map(|n| 50.0 * n as f32 + 0.5).fold(alone(&ink(1, 0)), square)), 1);
}

#[test]
fn format_1_opens_whole() {
    let default = Template::from_bytes(include_bytes!("fixtures/synthetic-default-scan.v1")).unwrap();
    assert_eq!([1, 2, 3].map(|n| default.verify(&ink(1, n).into()).unwrap().copy_of), [0, 1, 2].map(Some));
    let sixty = Template::from_bytes(include_bytes!("fixtures/synthetic-sixty-points.v1")).unwrap();
    for template in [default, sixty] {
        let decisions = [1, 2].map(|signer| template.verify(&ink(signer, 6).into()).unwrap().decision);
        assert_eq!(decisions, [Decision::Accept, Decision::Reject]);
    }
}

#[test]
fn a_second_scan_of_a_reference_counts_once_and_the_same_picture_is_refused() {
    let again = read(&Paper::new(1000, 600).with(&ink(1, 1), [90.0, 80.0], 0.8, 1.0)).unwrap();
    let ([first, second], probe) = ([1, 2].map(|n| Sample::from(ink(1, n))), ink(1, 0).into());
    let repeating = paraph::enroll(&[first.clone(), again, second.clone()]).unwrap();
    assert_eq!(repeating.repeated_references(), [1]);
    assert_eq!(
        repeating.verify(&probe).unwrap(),
        paraph::enroll(&[first.clone(), second.clone()]).unwrap().verify(&probe).unwrap()
    );
    assert_eq!(repeating.verify(&second).unwrap().copy_of, Some(2));
    assert!(paraph::enroll(&[first.clone(), second, first]).unwrap_err().to_string().contains("copy"));
}

#[test]
fn several_signatures_are_listed_and_chosen_but_never_guessed() {
    let card = Paper::card(&(1..=4).map(|n| ink(1, n)).collect::<Vec<_>>()).png();
    let with = |region| ReadOptions { region, ..Default::default() };
    let error = with(None).parse(&card).unwrap_err().to_string();
    assert!(error.contains("4 signatures") && error.contains("region 4 at"), "{error}");

    let (template, all) = (ada(), with(Some(Region::All)).parse_all(&card).unwrap());
    let places: Vec<_> = all.iter().map(|reading| reading.location.unwrap()).collect();
    assert_eq!(with(None).inspect_bytes(&card).unwrap().signatures.unwrap(), places);
    for (index, place) in places.iter().enumerate() {
        let around = Region::Within([place.x - 20, place.y - 20, place.width + 40, place.height + 40]);
        for region in [Region::Number(index + 1), around] {
            let chosen = with(Some(region)).parse(&card).unwrap();
            assert_eq!(template.verify(&chosen.sample).unwrap().copy_of, Some(index));
            assert!(chosen.location.unwrap().x.abs_diff(place.x) <= 2);
        }
    }
    let refusal = |options: ReadOptions| options.parse(&card).unwrap_err().to_string();
    assert!(refusal(with(Some(Region::Number(5)))).contains("no region 5"));
    assert!(refusal(with(Some(Region::Within([9000, 0, 5, 5])))).contains("outside the page"));
    assert!(refusal(with(Some(Region::Within([0, 0, 30, 30])))).contains("no signature"));
    assert!(refusal(ReadOptions { page: Some(2), ..with(None) }).contains("no page 2"));
}

#[test]
fn any_signature_of_a_document_may_be_the_signers() {
    let verdict = |inks: &[Scan]| {
        let all = ReadOptions { region: Some(Region::All), ..Default::default() }
            .parse_all(&Paper::card(inks).png())
            .unwrap();
        let best = ada().verify_any(&all, None).unwrap();
        (best.verdict.decision, best.location.unwrap().region, best.verdict.copy_of)
    };
    assert_eq!(verdict(&[ink(2, 0), ink(1, 0), ink(3, 0)]), (Decision::Accept, Some(2), None));
    assert_eq!(verdict(&[ink(2, 0), ink(3, 0), ink(1, 1)]), (Decision::Reject, Some(3), Some(0)));
}

#[test]
fn blank_ruled_and_noisy_paper_is_an_error() {
    let grain = |x: f32, y: f32| ((x * 12.9898 + y * 78.233).sin() * 43758.547).fract();
    let cases = [
        Paper::new(1, 1),
        Paper::new(800, 500),
        Paper::new(800, 500).lit(|_, _, _| 0.0),
        Paper::new(800, 500).lit(|x, y, _| 200.0 - x / 10.0 + 8.0 * grain(x, y)),
        Paper::new(800, 500).lit(|x, y, _| 128.0 + 127.0 * grain(x, y)),
        Paper::new(800, 500).line([50.0, 300.0], [750.0, 310.0], 3.0),
        Paper::card(&[]),
    ];
    for (case, paper) in cases.iter().enumerate() {
        assert!(read(paper).unwrap_err().to_string().contains("no signature"), "{case}");
    }
}

#[test]
fn a_cross_is_too_simple_to_enrol_and_a_scan_never_adapts() {
    let cross =
        Paper::new(300, 300).line([50.0, 50.0], [250.0, 240.0], 3.0).line([240.0, 60.0], [60.0, 250.0], 3.0);
    assert!(paraph::enroll(&[cross.as_ink().into()]).unwrap_err().to_string().contains("too simple"));
    assert!(ada().adapt(&ink(1, 0).into(), None).unwrap_err().to_string().contains("do not adapt"));
}

#[test]
fn cleaned_ink_is_a_transparent_png_that_reads_back() {
    let sample = Sample::from(ink(1, 4));
    let png = sample.to_bytes(OutputFormat::Png).unwrap();
    let picture = tiny_skia::Pixmap::decode_png(&png).unwrap();
    assert_eq!(picture.pixel(0, 0).unwrap().alpha(), 0);
    assert!(picture.pixels().iter().any(|pixel| pixel.alpha() == 255));
    assert_eq!(ada().verify(&ReadOptions::default().parse(&png).unwrap().sample).unwrap().copy_of, Some(3));
    for format in OutputFormat::ALL.into_iter().filter(|&format| format != OutputFormat::Png) {
        assert!(sample.to_bytes(format).unwrap_err().to_string().contains("write png"));
    }
}

#[test]
fn an_explanation_marks_more_of_a_stranger_and_draws_the_sixty_points() {
    let [own, other] = [1, 2].map(|signer| ada().explain(&ink(signer, 0).into(), None).unwrap());
    assert!(
        own.differing_share() < 0.15 && other.differing_share() > 0.4,
        "{} {}",
        own.differing_share(),
        other.differing_share()
    );
    assert_eq!(other.to_html("x").matches("data:image/png").count(), 4);
    let sixty = "sixty-points".parse::<Method>().unwrap().enroll(&refs(1)).unwrap();
    assert_eq!(
        sixty.explain(&ink(1, 0).into(), None).unwrap().to_html("x").matches("class=\"point\"").count(),
        120
    );
}

#[test]
fn a_gallery_too_large_to_search_whole_finds_the_signer() {
    let mut gallery = Gallery::new();
    let enrolled = |signer: u64| {
        Some((signer.to_string(), paraph::enroll(&[ink(signer, 1).into()]).ok()?.to_bytes().unwrap()))
    };
    gallery.insert_stored((1..).filter_map(enrolled).take(Gallery::SEARCHED_WHOLE + 2)).unwrap();
    for signer in [1, 2, 3] {
        assert_eq!(gallery.identify(&ink(signer, 0).into(), 1).unwrap()[0].signer, signer.to_string());
    }
}

#[test]
fn a_model_is_for_one_kind() {
    let (pens, scans) = (Model::shipped().unwrap(), Model::shipped_for(Kind::Scan).unwrap());
    assert_eq!(Model::from_bytes(scans.as_bytes()).unwrap().kind(), Kind::Scan);
    assert!(
        Method::Custom(pens).enroll(&refs(1)).unwrap_err().to_string().contains("for pen samples, not scan")
    );
    assert!(!scans.was_fitted_on(&ink(1, 0).into()));
}

#[test]
fn ink_of_any_shape_is_judged_or_refused_without_a_panic() {
    let template = ada();
    for (width, height) in [(16, 1), (1, 16), (5000, 2), (3, 4000), (40, 40), (700, 700), (3000, 1000)] {
        let fills: [&dyn Fn(usize) -> bool; 4] =
            [&|_| true, &|i| i % 7 == 0, &|i| i == 0 || i == width * height - 1, &|i| i % (width + 1) == 0];
        for fill in fills {
            let Ok(scan) = Scan::new(width, height, (0..width * height).map(|i| u8::from(fill(i))).collect())
            else {
                continue;
            };
            let verdict = template.verify(&scan.into()).unwrap();
            assert!(verdict.score.is_finite() && verdict.decision == Decision::Reject, "{width} {height}");
        }
    }
}
