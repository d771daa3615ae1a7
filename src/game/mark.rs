use std::{fmt, ops::Not};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// One of the two sides. X moves first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    /// Whose turn it is once `moves` moves have been played.
    pub fn after(moves: usize) -> Mark {
        Mark::BOTH[moves % 2]
    }

    pub fn index(self) -> usize {
        self as usize
    }

    /// The lower-case name used in forms, records and the database.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn from_name(name: &str) -> Option<Mark> {
        name.parse().ok()
    }
}

impl Not for Mark {
    type Output = Mark;

    fn not(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().to_ascii_uppercase())
    }
}
