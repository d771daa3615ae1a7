//! Random stones around one cell, from which every made-up opening starts.

use rand::{Rng, RngExt};

use crate::game::{Cell, Game, Outcome};

pub struct Scatter {
    pub centre: Cell,
    /// How far from the centre a stone may lie, in columns and in rows.
    pub spread: i32,
    /// How many stones the game is to have.
    pub stones: usize,
    /// How many cells are drawn at most. One that is taken or off the board uses up a try.
    pub tries: usize,
}

impl Scatter {
    pub fn onto(self, mut game: Game, random: &mut impl Rng) -> Game {
        for _ in 0..self.tries {
            if game.moves().len() >= self.stones || game.outcome() != Outcome::Playing {
                break;
            }
            let offset = [(); 2].map(|()| random.random_range(-self.spread..=self.spread));
            if let Some(cell) = game.rules().step(self.centre, offset.into(), 1) {
                let _ = game.play(cell);
            }
        }
        game
    }
}
