//! The position that a computer player is asked to move in.

use crate::{
    engine::{Position, weights::Weights},
    game::{Cell, Game, Mark, Rules},
    learn::PositionKey,
};

/// Stones on a board. Unlike a game's, they need not have alternated: a tournament manager may
/// send any. They must be on distinct cells.
#[derive(Clone, Debug)]
pub struct Setup {
    pub rules: Rules,
    /// In the order played, as far as that is known.
    pub stones: Vec<(Cell, Mark)>,
    pub turn: Mark,
}

impl Setup {
    pub fn of(game: &Game) -> Setup {
        Setup {
            rules: game.rules(),
            stones: game.stones().collect(),
            turn: game.turn(),
        }
    }

    pub fn position(&self, weights: Weights) -> Position {
        Position::with_stones(self.rules, self.stones.iter().copied(), self.turn, weights)
    }

    /// Builds the tables that the first move would otherwise have to wait for.
    pub fn warm_up(&self) {
        let mut position = self.position(Weights::shipped(self.rules.win_length()));
        let first = position.legal_points().next();
        if let Some(point) = first {
            position.play(point);
            position.evaluate();
        }
    }

    pub fn key(&self) -> PositionKey {
        PositionKey::of_stones(self.rules, &self.stones)
    }
}
