//! Every computer player, behind one enum.

mod draw;
mod greedy;
mod learner;
mod level;
mod setup;

use std::str::FromStr;

pub use draw::{accepts_draw, offers_draw};
use learner::Learner;
pub use level::Level;
use level::Searcher;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use setup::Setup;

pub use crate::engine::{Limits, table_bytes_for};
use crate::{
    game::{Cell, Game, Mark},
    learn::Knowledge,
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
    type Err = String;

    fn from_str(name: &str) -> Result<Kind, String> {
        match name.to_ascii_lowercase().as_str() {
            "learner" => Ok(Kind::Learner),
            "greedy" => Ok(Kind::Greedy),
            level => clap::ValueEnum::from_str(level, true).map(Kind::Level),
        }
    }
}

pub enum Computer {
    Level(Searcher),
    Learner(Learner),
    Greedy(Random),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    /// The move that it would have played, if a lesson changed its mind.
    pub instead_of: Option<Cell>,
}

impl Computer {
    /// A player that has learned nothing yet.
    pub fn new(kind: Kind, seed: u64, table_bytes: usize) -> Computer {
        Computer::knowing(kind, Knowledge::default(), seed, table_bytes)
    }

    pub fn knowing(kind: Kind, knowledge: Knowledge, seed: u64, table_bytes: usize) -> Computer {
        match kind {
            Kind::Level(level) => {
                Computer::Level(Searcher::new(level, knowledge, seed, table_bytes))
            }
            Kind::Learner => Computer::Learner(Learner::new(knowledge, seed)),
            Kind::Greedy => Computer::Greedy(Random::seed_from_u64(seed)),
        }
    }

    /// `None` only on a full board.
    pub fn choose(&mut self, setup: &Setup, limits: Limits) -> Option<Decision> {
        match self {
            Computer::Level(searcher) => searcher.choose(setup, limits),
            Computer::Learner(learner) => learner.choose(setup),
            Computer::Greedy(random) => greedy::choose(setup, random).map(Decision::plain),
        }
    }

    /// Lets a learner study a finished game in which it played `side` after the first `given` moves.
    pub fn learn(&mut self, game: &Game, side: Mark, given: usize) {
        if let Computer::Learner(learner) = self {
            learner.knowledge.study(game, side, given);
        }
    }
}

impl Decision {
    fn plain(cell: Cell) -> Decision {
        Decision {
            cell,
            instead_of: None,
        }
    }
}

#[cfg(test)]
pub fn greedy_move(game: &Game, random: &mut Random) -> Option<Cell> {
    greedy::choose(&Setup::of(game), random)
}
