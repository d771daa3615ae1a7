//! The ladder of fixed opponents.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

const OLD_NAMES: [(&str, u8); 4] = [("easy", 2), ("medium", 5), ("hard", 8), ("master", 12)];

#[derive(Debug, thiserror::Error)]
#[error("a level is level-1 to level-12, easy, medium, hard or master")]
pub struct NotALevel;

impl Level {
    pub const MASTER: Level = Level(12);

    /// The nearest level, if there is none with this number.
    pub fn new(number: u8) -> Level {
        Level(number.clamp(1, Level::MASTER.0))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(name: &str) -> Result<Level, NotALevel> {
        let name = name.to_ascii_lowercase();
        if let Some(&(_, number)) = OLD_NAMES.iter().find(|(old, _)| *old == name) {
            return Ok(Level(number));
        }
        (1..=Level::MASTER.0)
            .find(|number| name == format!("level-{number}"))
            .map(Level)
            .ok_or(NotALevel)
    }
}
