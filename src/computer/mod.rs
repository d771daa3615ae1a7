//! Every computer player, behind one enum.

mod attention;
mod draw;
mod equipment;
mod focus;
mod foresight;
mod greedy;
mod instinct;
mod learner;
mod mind;
mod opening;
pub mod pace;
mod setup;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use attention::Attention;
pub use draw::{accepts_draw, offers_draw};
pub use equipment::Equipment;
use focus::Focus;
pub use focus::{ceiling, worth};
pub use learner::Learner;

pub use crate::model::Level;
use crate::model::NotALevel;
use mind::Mind;
pub use opening::{balanced_opening, better_side, swap2_opening};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use setup::Setup;

pub use crate::engine::{Limits, pause_searches_with, table_bytes_for};
use crate::{
    game::{Cell, Game, Mark},
    learn::{Ideas, Lessons, Rival},
};

type Random = Xoshiro256PlusPlus;

/// A computer player by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level(Level),
    Learner,
    Greedy,
}

impl FromStr for Kind {
    type Err = NotALevel;

    fn from_str(name: &str) -> Result<Kind, NotALevel> {
        match name.to_ascii_lowercase().as_str() {
            "learner" => Ok(Kind::Learner),
            "greedy" => Ok(Kind::Greedy),
            level => level.parse().map(Kind::Level),
        }
    }
}

pub enum Computer {
    Level(Box<Mind>),
    Learner(Box<Learner>),
    Greedy(Random),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    pub recollection: Option<Recollection>,
}

/// What the memory of a lost game had to do with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recollection {
    /// It kept the computer from playing this cell.
    Instead(Cell),
    /// That game passed through this position, and went wrong later.
    LostFromHere,
}

impl Computer {
    /// A player that has learned nothing yet.
    pub fn new(kind: Kind, seed: u64, table_bytes: usize) -> Computer {
        match kind {
            Kind::Level(level) => Computer::level(level, Lessons::new(), seed, table_bytes),
            Kind::Learner => {
                let rival = Rival::default();
                Learner::new(rival, Lessons::new(), None, seed, table_bytes).into()
            }
            Kind::Greedy => Computer::Greedy(Random::seed_from_u64(seed)),
        }
    }

    /// It keeps off the moves that `lessons` warn of. What it overlooks follows from `seed`, which
    /// must stay the same through a game.
    pub fn level(level: Level, lessons: Lessons, seed: u64, table_bytes: usize) -> Computer {
        let attention = Attention {
            focus: Focus::of(level),
            ideas: Ideas::all(),
            minds_lone_lines: false,
            seed,
        };
        Computer::Level(Box::new(Mind::new(attention, lessons, table_bytes)))
    }

    /// A level with other weights or more threads. Other players stay as they are.
    pub fn equipped(mut self, equipment: Equipment) -> Computer {
        if let Computer::Level(mind) = &mut self {
            mind.equip(equipment);
        }
        self
    }

    /// `None` only with no legal move.
    pub fn choose(&mut self, setup: &Setup, limits: Limits) -> Option<Decision> {
        match self {
            Computer::Level(mind) => mind.choose(setup, limits),
            Computer::Learner(learner) => learner.mind.choose(setup, limits),
            Computer::Greedy(random) => greedy::choose(setup, random).map(Decision::plain),
        }
    }

    /// Whether less time can make it play worse. The lower levels make no search that takes any.
    pub fn heeds_time(&self) -> bool {
        match self {
            Computer::Level(mind) => mind.attention.focus.nodes > 0,
            Computer::Learner(learner) => learner.mind.attention.focus.nodes > 0,
            Computer::Greedy(_) => false,
        }
    }

    /// Ends a game in which it played `side` after the first `given` moves. A learner studies it.
    pub fn finish(&mut self, game: &Game, side: Mark, given: usize) {
        match self {
            Computer::Level(mind) => mind.attention.seed = mind.attention.seed.wrapping_add(1),
            Computer::Learner(learner) => _ = learner.study(game, side, given, None),
            Computer::Greedy(_) => {}
        }
    }
}

impl From<Learner> for Computer {
    fn from(learner: Learner) -> Computer {
        Computer::Learner(Box::new(learner))
    }
}

impl Decision {
    fn plain(cell: Cell) -> Decision {
        Decision {
            cell,
            recollection: None,
        }
    }
}
