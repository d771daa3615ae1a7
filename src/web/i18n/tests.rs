use std::{collections::BTreeSet, fs, path::Path};

use fluent_bundle::FluentResource;
use strum::VariantArray;

use super::*;

/// In two halves, so that this file is not taken for a caller.
const CALL: &str = concat!(".say", "(");

fn defined_keys(language: Language) -> BTreeSet<String> {
    language
        .source()
        .lines()
        .filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()))
        .map(|line| line.split_once(" =").unwrap().0.to_owned())
        .collect()
}

/// The messages that other messages quote, as in `{ move-count }`.
fn quoted_keys(language: Language) -> BTreeSet<String> {
    let source = language.source();
    let placeables = source.split("{ ").skip(1);
    placeables
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
        .map(|rest| rest.split_once(" }").unwrap().0.to_owned())
        .collect()
}

fn said_keys() -> BTreeSet<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut keys = BTreeSet::new();
    collect_said_keys(&root.join("src/web"), &mut keys);
    collect_said_keys(&root.join("templates"), &mut keys);
    keys
}

fn collect_said_keys(path: &Path, keys: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            collect_said_keys(&entry.unwrap().path(), keys);
        }
        return;
    }
    for call in fs::read_to_string(path).unwrap().split(CALL).skip(1) {
        let Some(literal) = call.trim_start().strip_prefix('"') else {
            panic!("{} says a key that is not written out", path.display());
        };
        keys.insert(literal.split_once('"').unwrap().0.to_owned());
    }
}

#[test]
fn every_language_parses() {
    for language in Language::VARIANTS {
        let parsed = FluentResource::try_new(language.source());
        assert!(parsed.is_ok(), "{language:?}");
    }
}

#[test]
fn every_language_defines_the_keys_that_are_used_and_no_others() {
    let said = said_keys();
    for &language in Language::VARIANTS {
        let used = &said | &quoted_keys(language);
        let defined = defined_keys(language);
        let missing = &used - &defined;
        let unused = &defined - &used;
        assert!(missing.is_empty(), "{language:?} lacks {missing:?}");
        assert!(unused.is_empty(), "{language:?} has no use for {unused:?}");
    }
}

#[test]
fn a_russian_message_needs_no_argument_that_the_english_one_does_not() {
    let arguments = |language: Language, key: &str| -> BTreeSet<String> {
        let bundle = language.bundle();
        let pattern = bundle.get_message(key).unwrap().value().unwrap();
        let mut faults = Vec::new();
        bundle.format_pattern(pattern, None, &mut faults);
        faults.iter().map(ToString::to_string).collect()
    };
    for key in said_keys() {
        let russian = arguments(Language::Russian, &key);
        let english = arguments(Language::English, &key);
        assert!(russian.is_subset(&english), "{key}");
    }
}

#[test]
fn russian_counts_take_their_three_forms() {
    for (count, expected) in [
        (1_usize, "1 ход"),
        (2, "2 хода"),
        (5, "5 ходов"),
        (11, "11 ходов"),
        (21, "21 ход"),
        (104, "104 хода"),
    ] {
        let phrase = Phrase::new(Language::Russian, "move-count").with("count", count);
        assert_eq!(phrase.to_string(), expected);
    }
}
