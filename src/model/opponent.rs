//! Whom a visitor can choose to play.

use serde::{Serialize, Serializer};

/// The ladder's levels by name, weakest first.
const LEVEL_NAMES: [&str; Bot::TOP_LEVEL as usize] = [
    "level-1", "level-2", "level-3", "level-4", "level-5", "level-6", "level-7", "level-8",
    "level-9", "level-10", "level-11", "level-12",
];

const LOWEST_LEARNING_LEVEL: u8 = 8;

/// A computer player that can take a seat. How it moves is no concern of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Learner,
    /// From 1 to `TOP_LEVEL`.
    Level(u8),
    Easy,
    Medium,
    Hard,
    Master,
}

impl Bot {
    pub const TOP_LEVEL: u8 = 12;

    /// Other names for four of the levels. A game keeps the name that it was started with.
    pub const ALIASES: [Bot; 4] = [Bot::Easy, Bot::Medium, Bot::Hard, Bot::Master];

    /// Weakest first.
    pub fn ladder() -> impl Iterator<Item = Bot> {
        (1..=Bot::TOP_LEVEL).map(Bot::Level)
    }

    /// Its step on the ladder. The learner has none.
    pub fn level(self) -> Option<u8> {
        match self {
            Bot::Learner => None,
            Bot::Level(level) => Some(level),
            Bot::Easy => Some(2),
            Bot::Medium => Some(5),
            Bot::Hard => Some(8),
            Bot::Master => Some(Bot::TOP_LEVEL),
        }
    }

    /// Whether games against it are studied, and it heeds the lessons.
    pub fn learns(self) -> bool {
        self.level()
            .is_none_or(|level| level >= LOWEST_LEARNING_LEVEL)
    }

    fn name(self) -> &'static str {
        match self {
            Bot::Learner => "learner",
            Bot::Level(level) => LEVEL_NAMES[usize::from(level) - 1],
            Bot::Easy => "easy",
            Bot::Medium => "medium",
            Bot::Hard => "hard",
            Bot::Master => "master",
        }
    }
}

/// The kind of game, as forms, records and the history name it. For who plays a side, ask its `Seat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Bot),
    /// A second person at the same screen.
    Human,
    /// A person at another screen, who came by the game's link.
    Friend,
}

impl Opponent {
    /// In the order in which pages list them.
    pub fn all() -> impl Iterator<Item = Opponent> {
        let bots = [Bot::Learner]
            .into_iter()
            .chain(Bot::ladder())
            .chain(Bot::ALIASES);
        bots.map(Opponent::Computer)
            .chain([Opponent::Human, Opponent::Friend])
    }

    /// Those that pages offer: each of them once, under its listed name.
    pub fn offered() -> impl Iterator<Item = Opponent> {
        Opponent::all().filter(|&opponent| opponent.listed() == opponent)
    }

    /// The same opponent, with a level in place of its alias.
    pub fn listed(self) -> Opponent {
        match self {
            Opponent::Computer(bot) => Opponent::Computer(bot.level().map_or(bot, Bot::Level)),
            Opponent::Human | Opponent::Friend => self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Opponent::Computer(bot) => bot.name(),
            Opponent::Human => "human",
            Opponent::Friend => "friend",
        }
    }

    pub fn from_name(name: &str) -> Option<Opponent> {
        Opponent::all().find(|opponent| opponent.name().eq_ignore_ascii_case(name))
    }
}

impl Serialize for Opponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
