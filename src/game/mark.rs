use std::{fmt, ops::Not};

use serde::{Deserialize, Serialize};

/// One of the two sides. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
        ["x", "o"][self.index()]
    }

    pub fn from_name(name: &str) -> Option<Mark> {
        Mark::BOTH
            .into_iter()
            .find(|mark| mark.name().eq_ignore_ascii_case(name))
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
        f.write_str(["X", "O"][self.index()])
    }
}
