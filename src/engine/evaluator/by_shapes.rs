//! A plain sum over the shapes on the board.

use std::sync::Arc;

use crate::{
    engine::{score::Score, shape::Shape, weights::ShapeValues},
    game::Mark,
};

/// A point's shapes, for X and for O, before a stone and after it.
#[derive(Clone, Copy)]
pub struct ShapeChange<'a> {
    pub before: &'a [Shape; 2],
    pub after: &'a [Shape; 2],
}

#[derive(Clone)]
pub struct ByShapes {
    values: Arc<ShapeValues>,
    /// With X to move and with O to move: on the empty board, and then after each move seen.
    sums: Vec<[i32; 2]>,
}

impl ByShapes {
    pub fn new(values: Arc<ShapeValues>) -> ByShapes {
        ByShapes {
            values,
            sums: vec![[0; 2]],
        }
    }

    pub fn moves_seen(&self) -> usize {
        self.sums.len() - 1
    }

    /// Adds the next move, given as the shapes that it changed.
    pub fn push<'a>(&mut self, changes: impl Iterator<Item = ShapeChange<'a>>) {
        let mut sums = self.sums[self.moves_seen()];
        for ShapeChange { before, after } in changes {
            for (mover, sum) in Mark::BOTH.into_iter().zip(&mut sums) {
                *sum += self.values.of(after, mover) - self.values.of(before, mover);
            }
        }
        self.sums.push(sums);
    }

    pub fn truncate(&mut self, moves: usize) {
        self.sums.truncate(moves + 1);
    }

    pub fn value(&self, turn: Mark) -> Score {
        self.values
            .score(self.sums[self.moves_seen()][turn.index()])
    }
}
