//! The ladder of fixed opponents.

use std::str::FromStr;

/// Weakest first.
const NAMES: [&str; 12] = [
    "level-1", "level-2", "level-3", "level-4", "level-5", "level-6", "level-7", "level-8",
    "level-9", "level-10", "level-11", "level-12",
];

/// Other names that are read as levels. Nothing writes them.
const ALIASES: [(&str, u8); 4] = [("easy", 2), ("medium", 5), ("hard", 8), ("master", 12)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Debug, thiserror::Error)]
#[error("a level is level-1 to level-12, easy, medium, hard or master")]
pub struct NotALevel;

impl Level {
    pub const MASTER: Level = Level(NAMES.len() as u8);

    /// The nearest level, if there is none with this number.
    pub fn new(number: u8) -> Level {
        Level(number.clamp(1, Level::MASTER.0))
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (1..=Level::MASTER.0).map(Level)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0) - 1]
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Level, NotALevel> {
        let aliases = ALIASES.map(|(name, number)| (name, Level(number)));
        let mut names = Level::all().map(|it| (it.name(), it)).chain(aliases);
        let found = names.find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, level)| level).ok_or(NotALevel)
    }
}
