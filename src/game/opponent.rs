use serde::{Deserialize, Serialize};

/// Who sits across the board from the visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Easy,
    Medium,
    Hard,
    Master,
    /// A second person at the same screen.
    Human,
}

impl Opponent {
    pub const ALL: [Opponent; 5] =
        [Opponent::Easy, Opponent::Medium, Opponent::Hard, Opponent::Master, Opponent::Human];

    pub fn name(self) -> &'static str {
        match self {
            Opponent::Easy => "easy",
            Opponent::Medium => "medium",
            Opponent::Hard => "hard",
            Opponent::Master => "master",
            Opponent::Human => "human",
        }
    }

    pub fn from_name(name: &str) -> Option<Opponent> {
        Opponent::ALL.into_iter().find(|opponent| opponent.name().eq_ignore_ascii_case(name))
    }
}
