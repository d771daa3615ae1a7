//! Who can take part in a match.

use std::time::Duration;

use clap::ValueEnum;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{greedy::greedy_move, peer::Peer};
use crate::{
    engine::{Advice, Engine, Level, Limits, Position},
    game::{Cell, Game, Rules},
};

#[derive(Clone, Debug)]
pub enum Contestant {
    Level(Level),
    Greedy,
    /// The command that starts a Gomocup brain.
    Brain(String),
}

impl Contestant {
    pub fn named(name: &str) -> Contestant {
        match Level::from_str(name, true) {
            Ok(level) => Contestant::Level(level),
            Err(_) if name == "greedy" => Contestant::Greedy,
            Err(_) => Contestant::Brain(name.into()),
        }
    }
}

/// What a player may spend on one move.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    /// When set, the built-in levels ignore the clock and so play repeatably.
    pub nodes: Option<u64>,
    /// How far past its time a brain may run before it loses.
    pub grace: Duration,
}

pub enum Player {
    Level(Level, Engine),
    Greedy(Xoshiro256PlusPlus),
    Brain(Peer),
}

impl Player {
    pub fn new(contestant: &Contestant, seed: u64, time: Duration) -> Player {
        match contestant {
            Contestant::Level(level) => {
                Player::Level(*level, Engine::new(seed, Engine::memory_for(time)))
            }
            Contestant::Greedy => Player::Greedy(Xoshiro256PlusPlus::seed_from_u64(seed)),
            Contestant::Brain(command) => Player::Brain(Peer::new(command)),
        }
    }

    /// Errors say what the player did wrong.
    pub fn prepare(&mut self, rules: Rules, allowance: Allowance) -> Result<(), String> {
        if let Player::Brain(peer) = self {
            peer.prepare(rules, allowance)
        } else {
            Ok(())
        }
    }

    /// Due before each move, and no part of its thinking time.
    pub fn rest(&self) {
        if let Player::Brain(peer) = self {
            peer.rest();
        }
    }

    pub fn choose(&mut self, game: &Game, allowance: Allowance) -> Result<Cell, String> {
        let cell = match self {
            Player::Level(level, engine) => {
                let limits = allowance
                    .nodes
                    .map_or_else(|| Limits::time(allowance.time), Limits::nodes);
                engine
                    .choose(&mut Position::of(game), *level, limits, &Advice::default())
                    .map(|choice| choice.cell)
            }
            Player::Greedy(random) => greedy_move(game, random),
            Player::Brain(peer) => Some(peer.choose(game, allowance.time + allowance.grace)?),
        };
        cell.ok_or_else(|| "found no move".to_owned())
    }
}
