//! The engine, with a fixed amount of thought for each position, so that a study can be repeated exactly.

use crate::{
    engine::{Analyst, Assessment, Limits, Position},
    game::Cell,
};

/// Up to this many stones, a node costs about the same.
const UNCROWDED: u64 = 120;

pub struct Teacher<'a> {
    engine: Analyst,
    /// Called before each search, so that the caller can put more urgent work first.
    pause: &'a dyn Fn(),
}

impl<'a> Teacher<'a> {
    pub fn new(pause: &'a dyn Fn()) -> Teacher<'a> {
        Teacher {
            engine: Analyst::new(0, 4 << 20),
            pause,
        }
    }

    /// `nodes` shrinks where nodes are dear, which keeps the time about the same on every board.
    pub fn assess(&mut self, position: &mut Position, nodes: u64, avoid: &[Cell]) -> Assessment {
        (self.pause)();
        let length = u64::from(position.rules().win_length());
        let cost =
            (position.stones() as u64).max(UNCROWDED) * if length > 6 { length / 2 } else { 1 };
        self.engine.assess(
            position,
            Limits::nodes((nodes * UNCROWDED / cost).max(20)),
            avoid,
        )
    }
}
