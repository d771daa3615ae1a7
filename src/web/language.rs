//! The words of the interface.

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use crate::game::{Cell, Mark};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
}

impl Language {
    pub const ALL: [Language; 1] = [Language::English];

    pub fn code(self) -> &'static str {
        ["en"][self as usize]
    }

    fn source(self) -> &'static str {
        [include_str!("locales/en.ftl")][self as usize]
    }

    pub fn say(self, key: impl Into<String>) -> Phrase {
        Phrase { language: self, key: key.into(), arguments: FluentArgs::new() }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> = LazyLock::new(|| {
            let load = |language: Language| {
                let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
                // Isolation marks would show as rubbish in text browsers and break searching a page.
                bundle.set_use_isolating(false);
                bundle.add_resource_overriding(
                    FluentResource::try_new(language.source().into()).unwrap_or_else(|(parsed, _)| parsed),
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
        let Some(pattern) = bundle.get_message(&self.key).and_then(|message| message.value()) else {
            log::error!("no {} message for {}", self.language.code(), self.key);
            return f.write_str(&self.key);
        };
        f.write_str(&bundle.format_pattern(pattern, Some(&self.arguments), &mut faults))?;
        faults.iter().for_each(|fault| log::error!("in the message {}: {fault}", self.key));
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
    let mut characters = text.trim().chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
