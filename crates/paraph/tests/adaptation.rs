//! Templates that follow their signers.
#![cfg(test)]

mod signers;

use paraph::synth::Signer;
use paraph::{
    Corpus, Decision, Existing, Hindrance, Kind, Method, Sample, Template, TemplateFile, Thresholds,
};
use signers::{changed, enrolled, forgery, genuine, motions, references};

fn hindrance(template: &Template, sample: &Sample, own: Option<Thresholds>) -> Option<Hindrance> {
    let mut offered = template.clone();
    let adaptation = offered.adapt(sample, own).unwrap();
    assert_eq!(adaptation.verdict, template.verify_at(sample, own).unwrap());
    assert_eq!(adaptation.adapted, offered.to_bytes().unwrap() != template.to_bytes().unwrap());
    adaptation.hindrance
}

/// Signer 1's template after `count` samples have joined it, and those samples.
fn adapted(count: usize) -> (Template, Vec<Sample>) {
    let mut template = enrolled(1);
    let offers = (10..80).map(|attempt| genuine(1, attempt));
    let joined: Vec<_> =
        offers.filter(|sample| template.adapt(sample, None).unwrap().adapted).take(count).collect();
    assert_eq!(joined.len(), count);
    (template, joined)
}

fn coarse(sample: &Sample) -> Sample {
    changed(sample, |trace| {
        let optional = [&mut trace.t, &mut trace.pressure].into_iter().flatten();
        for channel in [&mut trace.x, &mut trace.y].into_iter().chain(optional) {
            *channel = channel.iter().copied().step_by(2).collect();
        }
        trace.stroke = trace.stroke.take().map(|labels| labels.into_iter().step_by(2).collect());
    })
}

#[test]
fn the_oldest_adapted_samples_make_room_and_the_enrolled_never_do() {
    let (template, joined) = adapted(12);
    let (evicted, held) = joined.split_at(joined.len() - template.adapted_count());
    assert!(!evicted.is_empty() && !held.is_empty() && template.reference_count() == 5);
    for (index, sample) in references(1, 5).iter().chain(held).enumerate() {
        let verdict = template.verify(sample).unwrap();
        assert_eq!((verdict.decision, verdict.copy_of), (Decision::Reject, Some(index)));
        assert!(verdict.reasons[0].contains(if index < 5 { "enrolled sample" } else { "accepted earlier" }));
        assert_eq!(hindrance(&template, sample, None), Some(Hindrance::Copy));
    }
    assert!(evicted.iter().all(|sample| template.verify(sample).unwrap().copy_of.is_none()));
}

#[test]
fn a_later_sitting_scores_better_once_some_of_it_has_joined() {
    let gain = |seed| {
        let later = |attempt| Sample::from(Signer::new(seed).sign_in(3, attempt).unwrap());
        let (before, mut after) = (enrolled(seed), enrolled(seed));
        (10..20).for_each(|attempt| drop(after.adapt(&later(attempt), None).unwrap()));
        let score = |template: &Template, attempt| template.verify(&later(attempt)).unwrap().score;
        (20..25).map(|attempt| score(&after, attempt) - score(&before, attempt)).sum::<f64>()
    };
    assert!((1..9).map(gain).sum::<f64>() > 0.0);
}

#[test]
fn own_thresholds_make_it_stricter_and_never_laxer() {
    let (template, good) = (enrolled(1), adapted(1).1.remove(0));
    let at = |score| Some(Thresholds::new(score, score).unwrap());
    assert_eq!(hindrance(&template, &good, at(-1e3)), None);
    assert_eq!(hindrance(&template, &forgery(1, 0), at(-1e3)), Some(Hindrance::LowScore));
    let narrowly = at(template.verify(&good).unwrap().score);
    assert_eq!(hindrance(&template, &good, narrowly), Some(Hindrance::LowScore));
}

#[test]
fn another_sample_s_verdict_lets_no_forgery_in() {
    let mut template = enrolled(1);
    let verdict = template.verify(&adapted(1).1[0]).unwrap();
    assert!(!template.adapt_after(&forgery(1, 0), verdict, None).unwrap().adapted);
}

#[test]
fn a_sample_must_be_recorded_as_the_enrolled_were() {
    let bare = |sample: &Sample| changed(sample, |trace| trace.pressure = None);
    let without_pressure = paraph::enroll(&references(1, 5).iter().map(bare).collect::<Vec<_>>()).unwrap();
    let cases = [
        (enrolled(1), bare as fn(&Sample) -> Sample, Hindrance::OtherChannels),
        (without_pressure, Sample::clone, Hindrance::OtherChannels),
        (enrolled(1), coarse, Hindrance::Coarse),
    ];
    for (template, record, expected) in cases {
        let found: Vec<_> = (10..40).map(|n| hindrance(&template, &record(&genuine(1, n)), None)).collect();
        assert!(found.contains(&Some(expected)) && !found.contains(&None), "{found:?}");
    }
}

#[test]
fn small_steps_cannot_lead_a_template_away() {
    let (anchor, mut template) = (enrolled(1), enrolled(1));
    let mut held_back = 0;
    for step in 0..400 {
        let drifted = changed(&genuine(1, 10 + step), |trace| {
            let (sine, cosine) = (step as f64 * 0.004).sin_cos();
            for (x, y) in trace.x.iter_mut().zip(&mut trace.y) {
                (*x, *y) = (*x + *y * sine, *y * cosine + *x * sine * 0.3);
            }
        });
        let adaptation = template.adapt(&drifted, None).unwrap();
        assert!(!adaptation.adapted || anchor.verify(&drifted).unwrap().decision != Decision::Reject);
        held_back += usize::from(adaptation.hindrance == Some(Hindrance::FarFromEnrolled));
    }
    assert!(held_back > 0);
}

#[test]
fn no_template_outgrows_the_limit_on_references() {
    for (count, room) in [(49, 1), (50, 0)] {
        let mut template = paraph::enroll(&references(1, count)).unwrap();
        let found: Vec<_> =
            (60..66).map(|n| template.adapt(&genuine(1, n), None).unwrap().hindrance).collect();
        assert_eq!((template.adapted_count(), found.contains(&Some(Hindrance::Full))), (room, room == 0));
    }
}

#[test]
fn saving_between_samples_changes_nothing_and_forgetting_undoes_all() {
    let (mut template, joined) = adapted(8);
    let mut saved = enrolled(1).to_bytes().unwrap();
    for sample in &joined {
        let mut opened = Template::from_bytes(&saved).unwrap();
        assert!(opened.adapt(sample, None).unwrap().adapted);
        saved = opened.to_bytes().unwrap();
    }
    assert!(saved == template.to_bytes().unwrap());
    let opened = Template::from_bytes(&saved).unwrap();
    assert_eq!(opened.verify(&genuine(1, 0)).unwrap(), template.verify(&genuine(1, 0)).unwrap());

    template.forget_adapted().unwrap();
    assert!(template.to_bytes().unwrap() == enrolled(1).to_bytes().unwrap());
    assert_eq!(template.verify(&joined[7]).unwrap(), enrolled(1).verify(&joined[7]).unwrap());
}

#[test]
fn a_corpus_adapts_as_a_template_does() {
    let offers = (10..24).flat_map(|n| [genuine(1, n), forgery(1, n), coarse(&genuine(1, n + 20))]);
    let samples: Vec<_> = references(1, 5).into_iter().chain(offers).collect();
    let corpus = Corpus::new(&Method::Default, &samples).unwrap();
    let (mut enrolment, mut template) = (corpus.enroll(&[0, 1, 2, 3, 4]).unwrap(), enrolled(1));
    for (index, sample) in samples.iter().enumerate() {
        let adaptation = template.adapt(sample, None).unwrap();
        assert!((enrolment.verify(index).unwrap().0 - adaptation.verdict.score).abs() < 1e-2);
        assert_eq!(enrolment.adapt(index).unwrap(), adaptation.hindrance);
    }
    assert!(template.adapted_count() > 0 && enrolment.references().len() == 5 + template.adapted_count());
}

#[test]
fn other_methods_and_kinds_say_that_they_do_not_adapt() {
    let compact = Method::Compact.enroll(&references(1, 5)).unwrap();
    for mut template in [compact, paraph::enroll(&motions(1, 3)).unwrap()] {
        assert!(template.adapt(&genuine(1, 0), None).unwrap_err().to_string().contains("do not adapt"));
    }
    assert!("velocity-dp".parse::<Method>().unwrap().check_adapts(Kind::Pen).is_err());
}

#[test]
fn an_adapted_template_of_format_1_opens_whole() {
    let mut template = Template::from_bytes(include_bytes!("fixtures/synthetic-adapted-pen.v1")).unwrap();
    assert_eq!((template.reference_count(), template.adapted_count()), (5, 2));
    for (index, attempt) in [1, 2, 3, 4, 5, 10, 11].into_iter().enumerate() {
        assert_eq!(template.verify(&genuine(1, attempt)).unwrap().copy_of, Some(index));
    }
    template.forget_adapted().unwrap();
    assert_eq!(template.verify(&genuine(1, 10)).unwrap().decision, Decision::Accept);
}

#[test]
fn a_file_that_was_enrolled_anew_or_deleted_meanwhile_stays_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ada.paraph");
    enrolled(1).save(&path, Existing::Keep).unwrap();
    let file = TemplateFile::lock(&path).unwrap();
    enrolled(2).save(&path, Existing::Replace).unwrap();
    assert!(file.replace(&enrolled(1)).unwrap_err().to_string().contains("replaced meanwhile"));
    assert!(std::fs::read(&path).unwrap() == enrolled(2).to_bytes().unwrap());

    let file = TemplateFile::lock(&path).unwrap();
    std::fs::remove_file(&path).unwrap();
    assert!(file.replace(&enrolled(1)).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
