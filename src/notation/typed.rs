//! A cell typed with the keyboard still set to Russian.

use crate::game::{Cell, Rules};

/// The Latin letter on the same key.
const BY_KEY: (&str, &str) = ("фисвуапршолдьтщзйкыегмцчня", "abcdefghijklmnopqrstuvwxyz");
/// The Latin letter that it looks like or, for the first few of the alphabet, stands for.
const BY_LOOK: (&str, &str) = ("авсенкмортхубгд", "abcehkmoptxybgd");

pub fn has_cyrillic(text: &str) -> bool {
    text.chars()
        .any(|letter| ('\u{400}'..='\u{4ff}').contains(&letter))
}

/// Every cell of the board that `text` could mean.
pub fn cyrillic_readings(text: &str, rules: Rules) -> Vec<Cell> {
    let read = |(cyrillic, latin): (&str, &str)| {
        let convert = |letter: char| {
            cyrillic
                .chars()
                .zip(latin.chars())
                .find(|&(from, _)| from == letter)
                .map_or(letter, |(_, to)| to)
        };
        text.to_lowercase()
            .chars()
            .map(convert)
            .collect::<String>()
            .parse()
            .ok()
    };
    let mut cells: Vec<Cell> = [BY_LOOK, BY_KEY]
        .into_iter()
        .filter_map(read)
        .filter(|&cell| rules.contains(cell))
        .collect();
    cells.dedup();
    cells
}
