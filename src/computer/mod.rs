//! Every computer player, behind one enum.

mod attention;
mod decision;
mod draw;
mod engine_options;
mod greedy;
mod heuristic;
mod move_chooser;
mod opening;
pub mod pace;
mod rival;
mod scatter;
mod setup;
mod skill;
#[cfg(test)]
mod tests;
mod win_finder;

use std::str::FromStr;

use attention::Attention;
pub use decision::Decision;
pub use draw::{accepts_draw, offers_draw};
pub use engine_options::EngineOptions;
use move_chooser::MoveChooser;
pub use opening::{balanced_opening, better_side, swap2_opening};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Random};
pub use rival::RivalPlayer;
pub use scatter::Scatter;
pub use setup::Setup;
use skill::Skill;
pub use skill::{ceiling, worth};

pub use crate::{
    engine::{Cancelled, Control, Limits, table_bytes_for},
    model::Level,
};
use crate::{
    game::{Game, Mark},
    learn::{Ideas, Lessons, Rival},
    model::NotALevel,
};

/// Which computer player to make, as the command line names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComputerKind {
    Level(Level),
    Rival,
    Greedy,
}

impl FromStr for ComputerKind {
    type Err = NotALevel;

    fn from_str(name: &str) -> Result<ComputerKind, NotALevel> {
        match name.to_ascii_lowercase().as_str() {
            "learner" => Ok(ComputerKind::Rival),
            "greedy" => Ok(ComputerKind::Greedy),
            level => level.parse().map(ComputerKind::Level),
        }
    }
}

pub enum Computer {
    Level(Box<MoveChooser>),
    Rival(Box<RivalPlayer>),
    Greedy(Random),
}

impl Computer {
    /// A player that has learned nothing yet.
    pub fn new(kind: ComputerKind, seed: u64, table_bytes: usize) -> Computer {
        match kind {
            ComputerKind::Level(level) => Computer::level(level, Lessons::new(), seed, table_bytes),
            ComputerKind::Rival => {
                let rival = Rival::default();
                RivalPlayer::new(rival, Lessons::new(), None, seed, table_bytes).into()
            }
            ComputerKind::Greedy => Computer::Greedy(Random::seed_from_u64(seed)),
        }
    }

    /// A level of the ladder, which avoids the moves that `lessons` warn of. What it overlooks follows
    /// from `seed`, which must stay the same through a game.
    pub fn level(level: Level, lessons: Lessons, seed: u64, table_bytes: usize) -> Computer {
        let attention = Attention {
            skill: Skill::of(level),
            ideas: Ideas::all(),
            always_sees_lone_lines: false,
            seed,
        };
        Computer::Level(Box::new(MoveChooser::new(attention, lessons, table_bytes)))
    }

    /// A level with other weights or more threads. Other players stay as they are.
    pub fn with_options(mut self, options: EngineOptions) -> Computer {
        if let Computer::Level(chooser) = &mut self {
            chooser.set_options(options);
        }
        self
    }

    /// Chooses a move. `None` means that there is no legal one.
    pub fn choose(&mut self, setup: &Setup, limits: Limits) -> Result<Option<Decision>, Cancelled> {
        let decision = match self {
            Computer::Level(chooser) => chooser.choose(setup, &limits),
            Computer::Rival(rival) => rival.chooser.choose(setup, &limits),
            Computer::Greedy(random) => greedy::choose(setup, random).map(Decision::plain),
        };
        limits.control.finish(decision)
    }

    /// Whether less time can make it play worse. The lower levels make no search that takes noticeable
    /// time.
    pub fn heeds_time(&self) -> bool {
        match self {
            Computer::Level(chooser) => chooser.attention.skill.nodes > 0,
            Computer::Rival(rival) => rival.chooser.attention.skill.nodes > 0,
            Computer::Greedy(_) => false,
        }
    }

    /// Ends a game in which it played `side` after the first `given` moves. The Rival trains on it.
    pub fn finish(&mut self, game: &Game, side: Mark, given: usize) {
        match self {
            Computer::Level(chooser) => {
                chooser.attention.seed = chooser.attention.seed.wrapping_add(1)
            }
            Computer::Rival(rival) => _ = rival.train(game, side, given, None),
            Computer::Greedy(_) => {}
        }
    }
}

impl From<RivalPlayer> for Computer {
    fn from(rival: RivalPlayer) -> Computer {
        Computer::Rival(Box::new(rival))
    }
}
