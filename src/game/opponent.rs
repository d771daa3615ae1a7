use serde::{Deserialize, Serialize};

/// Who sits across the board from the visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Master,
    /// A second person at the same screen.
    Human,
}

impl Opponent {
    pub const ALL: [Opponent; 2] = [Opponent::Master, Opponent::Human];

    pub fn name(self) -> &'static str {
        match self {
            Opponent::Master => "master",
            Opponent::Human => "human",
        }
    }

    pub fn from_name(name: &str) -> Option<Opponent> {
        Opponent::ALL.into_iter().find(|opponent| opponent.name().eq_ignore_ascii_case(name))
    }
}
