//! The words of the interface. A key is always written out in a call of `Page::say`, so that a
//! search finds it and the tests can match the code against the locales.

#[cfg(test)]
mod tests;

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    game::{Cell, Mark},
    model::Name,
};

type Bundle = FluentBundle<FluentResource>;

/// All of one language's messages. There is a file for each part of the site.
macro_rules! messages {
    ($code:literal) => {
        concat!(
            include_str!(concat!("locales/", $code, "/board.ftl")),
            include_str!(concat!("locales/", $code, "/actions.ftl")),
            include_str!(concat!("locales/", $code, "/friends.ftl")),
            include_str!(concat!("locales/", $code, "/help.ftl")),
            include_str!(concat!("locales/", $code, "/history.ftl")),
            include_str!(concat!("locales/", $code, "/learning.ftl")),
            include_str!(concat!("locales/", $code, "/names.ftl")),
            include_str!(concat!("locales/", $code, "/play.ftl")),
            include_str!(concat!("locales/", $code, "/player.ftl")),
            include_str!(concat!("locales/", $code, "/players.ftl")),
            include_str!(concat!("locales/", $code, "/puzzles.ftl")),
            include_str!(concat!("locales/", $code, "/records.ftl")),
            include_str!(concat!("locales/", $code, "/refusals.ftl")),
            include_str!(concat!("locales/", $code, "/review.ftl")),
            include_str!(concat!("locales/", $code, "/rules.ftl")),
            include_str!(concat!("locales/", $code, "/settings.ftl")),
            include_str!(concat!("locales/", $code, "/site.ftl")),
            include_str!(concat!("locales/", $code, "/study-board.ftl")),
        )
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ru")]
    Russian,
}

impl Language {
    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn own_name(self) -> &'static str {
        match self {
            Language::English => "English",
            Language::Russian => "Русский",
        }
    }

    /// The one that the switch offers.
    pub fn other(self) -> Language {
        match self {
            Language::English => Language::Russian,
            Language::Russian => Language::English,
        }
    }

    fn source(self) -> &'static str {
        match self {
            Language::English => messages!("en"),
            Language::Russian => messages!("ru"),
        }
    }

    fn bundle(self) -> &'static Bundle {
        static BUNDLES: LazyLock<Vec<Bundle>> =
            LazyLock::new(|| Language::VARIANTS.iter().map(Language::load).collect());
        &BUNDLES[self as usize]
    }

    fn load(&self) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.code().parse().into_iter().collect());
        // Isolation marks would show as rubbish in text browsers and break searching a page.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source().into());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(parsed, _)| parsed));
        bundle
    }
}

/// A message and its arguments. It displays as plain text, which templates escape like any other.
pub struct Phrase {
    language: Language,
    key: &'static str,
    arguments: FluentArgs<'static>,
}

impl Phrase {
    pub(super) fn new(language: Language, key: &'static str) -> Phrase {
        Phrase {
            language,
            key,
            arguments: FluentArgs::new(),
        }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Argument) -> Phrase {
        self.arguments.set(name, value.value());
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bundle = self.language.bundle();
        let message = bundle.get_message(self.key);
        let Some(pattern) = message.and_then(|message| message.value()) else {
            log::error!("no {} message for {}", self.language.code(), self.key);
            return f.write_str(self.key);
        };
        let mut faults = Vec::new();
        f.write_str(&bundle.format_pattern(pattern, Some(&self.arguments), &mut faults))?;
        for fault in faults {
            log::error!("in the message {}: {fault}", self.key);
        }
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
arguments!(to_string: str, String, Cell, Mark, Name, Phrase);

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
