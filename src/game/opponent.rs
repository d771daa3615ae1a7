use serde::{Deserialize, Serialize};

/// Who sits across the board from the visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Learner,
    Easy,
    Medium,
    Hard,
    Master,
    /// A second person at the same screen.
    Human,
}

impl Opponent {
    pub const ALL: [Opponent; 6] = [
        Opponent::Learner,
        Opponent::Easy,
        Opponent::Medium,
        Opponent::Hard,
        Opponent::Master,
        Opponent::Human,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Opponent::Learner => "learner",
            Opponent::Easy => "easy",
            Opponent::Medium => "medium",
            Opponent::Hard => "hard",
            Opponent::Master => "master",
            Opponent::Human => "human",
        }
    }

    /// Whether games against it are studied, and it heeds the lessons.
    pub fn learns(self) -> bool {
        matches!(self, Opponent::Learner | Opponent::Hard | Opponent::Master)
    }

    pub fn from_name(name: &str) -> Option<Opponent> {
        Opponent::ALL
            .into_iter()
            .find(|opponent| opponent.name().eq_ignore_ascii_case(name))
    }
}
