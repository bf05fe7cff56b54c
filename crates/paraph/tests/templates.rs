//! Template files.
#![cfg(test)]

mod signers;

use std::fs;

use paraph::{Decision, Existing, Template};
use signers::{enrolled, genuine};

/// The bytes with a checksum that fits them again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn after(bytes: &[u8], key: &str) -> usize {
    bytes.windows(key.len()).rposition(|window| window == key.as_bytes()).unwrap() + key.len()
}

#[test]
fn a_saved_template_answers_exactly_as_before() {
    let (folder, template) = (tempfile::tempdir().unwrap(), enrolled(1));
    let path = folder.path().join("ada.paraph");
    template.save(&path, Existing::Keep).unwrap();
    let loaded = Template::load(&path).unwrap();
    assert_eq!(loaded.verify(&genuine(1, 0)).unwrap(), template.verify(&genuine(1, 0)).unwrap());
    assert_eq!(loaded.to_bytes().unwrap(), fs::read(&path).unwrap());
}

#[test]
fn saving_keeps_what_is_there_unless_told_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ada.paraph");
    fs::write(&path, "precious").unwrap();
    assert!(enrolled(1).save(&path, Existing::Keep).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"precious");

    enrolled(1).save(&path, Existing::Replace).unwrap();
    assert_eq!(Template::load(&path).unwrap().reference_count(), 5);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn any_changed_or_missing_byte_is_noticed() {
    let bytes = enrolled(1).to_bytes().unwrap();
    for position in (0..16).chain((16..bytes.len()).step_by(101)).chain([bytes.len() - 1]) {
        let mut damaged = bytes.clone();
        damaged[position] ^= 4;
        for bad in [&damaged, &bytes[..position]] {
            let message = Template::from_bytes(bad).unwrap_err().to_string();
            assert!(
                message.contains(if position < 7 { "not a Paraph template" } else { "damaged" }),
                "{message}"
            );
        }
    }
}

#[test]
fn a_later_format_asks_for_a_newer_version() {
    let mut bytes = enrolled(1).to_bytes().unwrap();
    bytes[7] = 2;
    assert!(Template::from_bytes(&resealed(bytes)).unwrap_err().to_string().contains("format 2"));
}

#[test]
fn a_template_from_another_matcher_is_rebuilt_from_its_references() {
    let template = enrolled(1);
    let mut bytes = template.to_bytes().unwrap();
    let (revision, end) = (after(&bytes, "revision"), bytes.len() - 4);
    bytes[end - 20..end].fill(0xC1);
    assert!(Template::from_bytes(&resealed(bytes.clone())).is_err(), "the profile is spoilt");

    // The first byte says how wide the number is.
    bytes[revision + 1] ^= 1;
    let rebuilt = Template::from_bytes(&resealed(bytes)).unwrap();
    assert_eq!(rebuilt.verify(&genuine(1, 0)).unwrap(), template.verify(&genuine(1, 0)).unwrap());
}

#[test]
fn a_malformed_body_with_a_right_checksum_opens_or_fails_cleanly() {
    let bytes = paraph::enroll(&signers::references(1, 2)).unwrap().to_bytes().unwrap();
    let lengths = after(&bytes, "stroke_lengths");
    let mut refused = 0;
    for position in (8..90).chain(lengths..bytes.len() - 4) {
        for value in [0x00, 0x7F, 0xCE, 0xDD, 0xFF] {
            let mut malformed = bytes.clone();
            malformed[position] = value;
            match Template::from_bytes(&resealed(malformed)).and_then(|opened| opened.verify(&genuine(1, 0)))
            {
                Ok(verdict) => assert!(verdict.score.is_finite()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100);
}

#[test]
fn format_1_opens_whole() {
    let template = Template::from_bytes(include_bytes!("fixtures/synthetic-default-pen.v1")).unwrap();
    assert_eq!(template.verify(&genuine(1, 0)).unwrap().decision, Decision::Accept);
    assert_eq!(template.verify(&genuine(2, 0)).unwrap().decision, Decision::Reject);
    for index in 0..5 {
        assert_eq!(template.verify(&genuine(1, index as u64 + 1)).unwrap().copy_of, Some(index));
    }
}

#[test]
fn debug_output_holds_no_signature() {
    assert_eq!(format!("{:?}", enrolled(1)), "Template { method: Default, kind: Pen, .. }");
    assert!(format!("{:?}", genuine(1, 0)).len() < 60);
}
