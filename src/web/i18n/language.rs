//! The words of the interface. A key is always written out in a call of `say`, so that a
//! search finds it and the tests can match the code against the locales.

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    game::{Cell, Mark},
    model::Name,
};

type Bundle = FluentBundle<FluentResource>;

/// A folder for each language, with a file for each part of the site.
static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/i18n/locales");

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

    pub fn say(self, key: &'static str) -> Phrase {
        Phrase::new(self, key)
    }

    pub fn player_name(self, name: Option<&Name>) -> String {
        name.map_or_else(|| self.say("players-unnamed").to_string(), Name::to_string)
    }

    /// In whole minutes where it can be.
    pub fn time_span(self, seconds: u32) -> Phrase {
        match seconds {
            1.. if seconds.is_multiple_of(60) => {
                self.say("span-minutes").with("count", seconds / 60)
            }
            _ => self.say("span-seconds").with("count", seconds),
        }
    }

    pub(super) fn source(self) -> String {
        let files = LOCALES
            .get_dir(self.code())
            .into_iter()
            .flat_map(Dir::files);
        files.filter_map(|file| file.contents_utf8()).collect()
    }

    pub(super) fn bundle(self) -> &'static Bundle {
        static BUNDLES: LazyLock<Vec<Bundle>> =
            LazyLock::new(|| Language::VARIANTS.iter().map(Language::load).collect());
        &BUNDLES[self as usize]
    }

    fn load(&self) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.code().parse().into_iter().collect());
        // Isolation marks would show as rubbish in text browsers and break searching a page.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(parsed, _)| parsed));
        bundle
    }
}

/// A message and its arguments. It displays as plain text, which templates escape like any other.
#[derive(Clone)]
pub struct Phrase {
    language: Language,
    key: &'static str,
    arguments: Vec<(&'static str, FluentValue<'static>)>,
}

impl Phrase {
    pub fn new(language: Language, key: &'static str) -> Phrase {
        Phrase {
            language,
            key,
            arguments: Vec::new(),
        }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Argument) -> Phrase {
        self.arguments.push((name, value.value()));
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
        let arguments: FluentArgs<'_> = self.arguments.iter().cloned().collect();
        f.write_str(&bundle.format_pattern(pattern, Some(&arguments), &mut faults))?;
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
