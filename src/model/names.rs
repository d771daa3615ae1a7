//! What the people in a game are called.

use std::fmt;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use serde::Serialize;

use super::Sides;
use crate::game::Mark;

/// One short line of text, with no space at either end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("the name is too long")]
    TooLong,
    #[error("the name holds a control character")]
    ControlCharacter,
}

impl Name {
    /// In characters.
    pub const LONGEST: usize = 24;

    /// `None` for text in which nothing can be seen.
    pub fn read(text: &str) -> Result<Option<Name>, NameError> {
        let text = text.trim();
        if text.chars().count() > Name::LONGEST {
            return Err(NameError::TooLong);
        }
        if text.chars().any(is_control) {
            return Err(NameError::ControlCharacter);
        }
        Ok(text.chars().any(is_visible).then(|| Name(text.into())))
    }

    /// As much of `text` as a name can hold, so that a long name does not refuse a record.
    pub fn fit(text: &str) -> Option<Name> {
        let line = text.replace(is_control, " ");
        let line = line.trim();
        Name::read(line).unwrap_or_else(|_| {
            let start: String = line.chars().take(Name::LONGEST - 1).collect();
            Some(Name(start + "…"))
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for names that differ only in case, spacing, or characters that cannot be seen.
    pub fn appearance(name: Option<&Name>) -> String {
        let text = name.map_or("", Name::as_str).to_lowercase();
        let text = ComposingNormalizerBorrowed::new_nfkc().normalize(&text);
        text.chars().filter(|&it| is_visible(it)).collect()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_visible(character: char) -> bool {
    const BRAILLE_BLANK: char = '\u{2800}';
    let is_ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character);
    !(is_ignorable || character.is_whitespace() || character == BRAILLE_BLANK)
}

/// Includes the characters that would break the line around a name, or reverse its direction.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Each side's name, where one was given.
pub type Names = Sides<Option<Name>>;

impl Names {
    pub fn are_given(&self) -> bool {
        self.x.is_some() || self.o.is_some()
    }

    /// Empty for a side with no name.
    pub fn text(&self, mark: Mark) -> &str {
        self[mark].as_ref().map_or("", Name::as_str)
    }
}
