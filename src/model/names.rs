//! What the people in a game are called.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::Serialize;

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

    /// `None` for blank text.
    pub fn read(text: &str) -> Result<Option<Name>, NameError> {
        let text = text.trim();
        if text.chars().count() > Name::LONGEST {
            return Err(NameError::TooLong);
        }
        if text.chars().any(is_control) {
            return Err(NameError::ControlCharacter);
        }
        Ok((!text.is_empty()).then(|| Name(text.into())))
    }

    /// As much of `text` as a name can hold, for a record must not be refused over one.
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
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// With the characters that would break the line, or reverse the sentence, that a name stands in.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Each side's name, where one was given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Names {
    pub x: Option<Name>,
    pub o: Option<Name>,
}

impl Names {
    /// The same people on the other sides.
    #[must_use]
    pub fn swapped(&self) -> Names {
        Names {
            x: self.o.clone(),
            o: self.x.clone(),
        }
    }

    pub fn are_given(&self) -> bool {
        self.x.is_some() || self.o.is_some()
    }

    /// Empty for a side with no name.
    pub fn text(&self, mark: Mark) -> &str {
        self[mark].as_ref().map_or("", Name::as_str)
    }
}

impl Index<Mark> for Names {
    type Output = Option<Name>;

    fn index(&self, mark: Mark) -> &Option<Name> {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl IndexMut<Mark> for Names {
    fn index_mut(&mut self, mark: Mark) -> &mut Option<Name> {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
