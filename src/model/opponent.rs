//! Whom a player can choose to play.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Level;

const LOWEST_LEARNING_LEVEL: u8 = 8;

/// A computer player that can take a seat. How it moves is no concern of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Rival,
    Level(Level),
}

impl Bot {
    /// Whether it trains on its games, and avoids the moves that lost them.
    pub fn learns(self) -> bool {
        match self {
            Bot::Rival => true,
            Bot::Level(level) => level.number() >= LOWEST_LEARNING_LEVEL,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Opponent {
    Computer(Bot),
    /// A second person at the same screen.
    Human,
    /// A person at another screen, who came by the game's link.
    Friend,
}

impl Opponent {
    pub const RIVAL: Opponent = Opponent::Computer(Bot::Rival);

    /// In the order in which pages list them.
    pub fn all() -> impl Iterator<Item = Opponent> {
        let levels = Level::all().map(|level| Opponent::Computer(Bot::Level(level)));
        let people = [Opponent::Human, Opponent::Friend];
        [Opponent::RIVAL].into_iter().chain(levels).chain(people)
    }

    pub fn bot(self) -> Option<Bot> {
        match self {
            Opponent::Computer(bot) => Some(bot),
            Opponent::Human | Opponent::Friend => None,
        }
    }

    /// As addresses, forms and JSON write it.
    pub fn name(self) -> &'static str {
        match self {
            Opponent::Computer(Bot::Rival) => "learner",
            Opponent::Computer(Bot::Level(level)) => level.name(),
            Opponent::Human => "human",
            Opponent::Friend => "friend",
        }
    }
}

impl From<Opponent> for &str {
    fn from(opponent: Opponent) -> &'static str {
        opponent.name()
    }
}

impl FromStr for Opponent {
    type Err = String;

    fn from_str(name: &str) -> Result<Opponent, String> {
        let named = Opponent::all().find(|opponent| opponent.name().eq_ignore_ascii_case(name));
        let opponent = named.or_else(|| Some(Opponent::Computer(Bot::Level(name.parse().ok()?))));
        opponent.ok_or_else(|| format!("{name:?} is no opponent"))
    }
}

impl TryFrom<String> for Opponent {
    type Error = String;

    fn try_from(name: String) -> Result<Opponent, String> {
        name.parse()
    }
}
