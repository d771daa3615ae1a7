//! A player in a match: a built-in one, or an outside Gomocup brain.

use std::time::Duration;

use super::{allowance::Allowance, failure::Failure, peer::Peer};
use crate::{
    computer::{Computer, Setup, table_bytes_for},
    game::{Cell, Game, Mark, Rules},
};

pub enum Contestant {
    BuiltIn(Box<Computer>),
    Brain(Peer),
}

impl Contestant {
    /// A name that is no built-in player's is the command of a Gomocup brain.
    pub fn named(name: &str, seed: u64, time: Duration) -> Contestant {
        match name.parse() {
            Ok(kind) => {
                Contestant::BuiltIn(Box::new(Computer::new(kind, seed, table_bytes_for(time))))
            }
            Err(_) => Contestant::Brain(Peer::new(name)),
        }
    }

    /// Errors say what the contestant did wrong.
    pub fn prepare(&mut self, rules: Rules, allowance: Allowance) -> Result<(), String> {
        match self {
            Contestant::BuiltIn(_) => {
                Setup::of(&Game::new(rules)).warm_up();
                Ok(())
            }
            Contestant::Brain(peer) => peer.prepare(rules, allowance),
        }
    }

    /// Waits until a brain can take a command. This comes before each move, and is not counted as
    /// thinking time.
    pub fn rest(&self) {
        if let Contestant::Brain(peer) = self {
            peer.rest();
        }
    }

    pub fn choose(&mut self, game: &Game, allowance: Allowance) -> Result<Cell, Failure> {
        match self {
            Contestant::BuiltIn(computer) => {
                let decision = computer.choose(&Setup::of(game), allowance.limits());
                Ok(decision
                    .ok()
                    .flatten()
                    .ok_or("found no move".to_owned())?
                    .cell)
            }
            Contestant::Brain(peer) => peer.choose(game, allowance.time + allowance.grace),
        }
    }

    /// Shows it a finished game in which it played `side` after the first `given` moves.
    pub fn learn(&mut self, game: &Game, side: Mark, given: usize) {
        if let Contestant::BuiltIn(computer) = self {
            computer.finish(game, side, given);
        }
    }
}
