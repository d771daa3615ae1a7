//! The words of the interface.

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use crate::game::{Cell, Mark};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::Russian];

    pub fn code(self) -> &'static str {
        ["en", "ru"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Language> {
        Language::ALL
            .into_iter()
            .find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn own_name(self) -> &'static str {
        ["English", "Русский"][self as usize]
    }

    /// The one that the switch offers.
    pub fn other(self) -> Language {
        [Language::Russian, Language::English][self as usize]
    }

    fn source(self) -> &'static str {
        [
            include_str!("locales/en.ftl"),
            include_str!("locales/ru.ftl"),
        ][self as usize]
    }

    pub fn say(self, key: impl Into<String>) -> Phrase {
        Phrase {
            language: self,
            key: key.into(),
            arguments: FluentArgs::new(),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> = LazyLock::new(|| {
            let load = |language: Language| {
                let mut bundle =
                    FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
                // Isolation marks would show as rubbish in text browsers and break searching a page.
                bundle.set_use_isolating(false);
                bundle.add_resource_overriding(
                    FluentResource::try_new(language.source().into())
                        .unwrap_or_else(|(parsed, _)| parsed),
                );
                bundle
            };
            Language::ALL.map(load).into()
        });
        &BUNDLES[self as usize]
    }
}

/// A message and its arguments. It displays as plain text, which templates escape like any other.
pub struct Phrase {
    language: Language,
    key: String,
    arguments: FluentArgs<'static>,
}

impl Phrase {
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Argument) -> Phrase {
        self.arguments.set(name, value.value());
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bundle, mut faults) = (self.language.bundle(), Vec::new());
        let Some(pattern) = bundle
            .get_message(&self.key)
            .and_then(|message| message.value())
        else {
            log::error!("no {} message for {}", self.language.code(), self.key);
            return f.write_str(&self.key);
        };
        f.write_str(&bundle.format_pattern(pattern, Some(&self.arguments), &mut faults))?;
        faults
            .iter()
            .for_each(|fault| log::error!("in the message {}: {fault}", self.key));
        Ok(())
    }
}

/// A value that a message can hold. Counts stay numbers, which plural forms depend on.
pub trait Argument {
    fn value(&self) -> FluentValue<'static>;
}

macro_rules! arguments {
    ($convert:ident: $($type:ty),+) => {$(
        impl Argument for $type {
            fn value(&self) -> FluentValue<'static> {
                self.$convert().into()
            }
        }
    )+};
}

arguments!(to_owned: i8, u8, i16, u32, usize);
arguments!(to_string: str, String, Cell, Mark, Phrase);

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'static> {
        T::value(self)
    }
}

/// The start of something a person typed, short enough to quote back.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    let mut characters = text
        .trim()
        .chars()
        .map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() {
        start + "…"
    } else {
        start
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn keys(language: Language) -> BTreeSet<&'static str> {
        let messages = language
            .source()
            .lines()
            .filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
        messages
            .map(|line| line.split_once(" =").unwrap().0)
            .collect()
    }

    #[test]
    fn both_languages_parse_and_have_the_same_keys() {
        assert!(
            Language::ALL
                .iter()
                .all(|language| FluentResource::try_new(language.source().into()).is_ok())
        );
        assert_eq!(keys(Language::English), keys(Language::Russian));
    }

    #[test]
    fn a_russian_message_needs_no_argument_that_the_english_one_does_not() {
        let missing = |language: Language, key: &str| {
            let (bundle, mut faults) = (language.bundle(), Vec::new());
            bundle.format_pattern(
                bundle.get_message(key).unwrap().value().unwrap(),
                None,
                &mut faults,
            );
            faults
                .iter()
                .map(ToString::to_string)
                .collect::<BTreeSet<_>>()
        };
        for key in keys(Language::English) {
            assert!(
                missing(Language::Russian, key).is_subset(&missing(Language::English, key)),
                "{key}"
            );
        }
    }

    #[test]
    fn russian_counts_take_their_three_forms() {
        let moves = [1_usize, 2, 5, 11, 21, 104].map(|count| {
            Language::Russian
                .say("move-count")
                .with("count", count)
                .to_string()
        });
        assert_eq!(
            moves,
            [
                "1 ход",
                "2 хода",
                "5 ходов",
                "11 ходов",
                "21 ход",
                "104 хода"
            ]
        );
    }
}
