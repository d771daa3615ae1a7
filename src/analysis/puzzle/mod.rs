//! Positions in which the side to move has a proved win.

mod digest;
mod shipped;

pub use digest::{Digest, Find};
use serde::{Deserialize, Serialize};

use super::{Answer, Judge, Look, Motif, Value};
use crate::game::{Cell, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub game: Game,
    pub solution: Solution,
}

/// The quickest win that was proved. Other moves may win as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub first: Cell,
    /// The winner's moves, against the longest defence.
    pub wins_in: usize,
    pub motif: Motif,
}

impl Puzzle {
    /// No puzzle asks for a longer win.
    pub const LONGEST: usize = 7;

    /// How to go on from `board`, which is the puzzle or a later position with the solver to move.
    pub fn solution_at(&self, board: &Game, pause: &dyn Fn()) -> Option<Solution> {
        if *board == self.game {
            return Some(self.solution);
        }
        let mut judge = Judge::new(board, pause);
        judge.solution(Look::Steady).or_else(|| {
            let ruling = judge.rule(Look::Deep);
            let first = *ruling.best.first()?;
            let is_won = ruling.value == Value::Win;
            is_won.then(|| judge.name_win(first, ruling.winning_moves()))
        })
    }

    /// Judges the empty `cell` of such a `board`. With the answer come the moves that a win needed.
    pub fn judge(&self, board: &Game, cell: Cell, pause: &dyn Fn()) -> (Answer, Option<usize>) {
        let needed = self
            .solution_at(board, pause)
            .map(|solution| solution.wins_in);
        let answer = Answer::to_win(board, cell, needed.unwrap_or(usize::MAX), pause);
        (answer, needed)
    }
}

impl Judge<'_> {
    /// The side to move's quickest win by threats.
    pub fn solution(&mut self, look: Look) -> Option<Solution> {
        let (first, wins_in) = self.quickest_win(look)?;
        Some(self.name_win(first, wins_in))
    }

    fn name_win(&self, first: Cell, wins_in: usize) -> Solution {
        Solution {
            first,
            wins_in,
            motif: Motif::of(self.position(), first, wins_in),
        }
    }
}
