//! A cell typed with the keyboard still set to Russian.

use crate::game::{Cell, Rules};

/// Pairs the letters of two alphabets by position.
struct Transliteration {
    cyrillic: &'static str,
    latin: &'static str,
}

/// The Latin letter on the same key.
const BY_KEY: Transliteration = Transliteration {
    cyrillic: "фисвуапршолдьтщзйкыегмцчня",
    latin: "abcdefghijklmnopqrstuvwxyz",
};
/// The Latin letter that it looks like or, for the first few of the alphabet, stands for.
const BY_LOOK: Transliteration = Transliteration {
    cyrillic: "авсенкмортхубгд",
    latin: "abcehkmoptxybgd",
};

impl Transliteration {
    fn apply(&self, text: &str) -> String {
        text.chars().map(|letter| self.letter(letter)).collect()
    }

    fn letter(&self, letter: char) -> char {
        let mut pairs = self.cyrillic.chars().zip(self.latin.chars());
        match pairs.find(|&(cyrillic, _)| cyrillic == letter) {
            Some((_, latin)) => latin,
            None => letter,
        }
    }
}

pub fn has_cyrillic(text: &str) -> bool {
    text.chars()
        .any(|letter| ('\u{400}'..='\u{4ff}').contains(&letter))
}

/// Every cell of the board that `text` could mean.
pub fn cyrillic_readings(text: &str, rules: Rules) -> Vec<Cell> {
    let text = text.to_lowercase();
    let mut cells: Vec<Cell> = [BY_LOOK, BY_KEY]
        .into_iter()
        .filter_map(|transliteration| transliteration.apply(&text).parse().ok())
        .filter(|&cell| rules.contains(cell))
        .collect();
    cells.dedup();
    cells
}
