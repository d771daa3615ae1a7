//! Positions in which the side to move has a proved win.

mod digest;
mod shipped;

pub use digest::{Digest, WinFound};
use serde::{Deserialize, Serialize};

use super::{Answer, Judge, Motif, SearchEffort, Value};
use crate::{
    engine::{Cancelled, Control},
    game::{Cell, Game},
};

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

    /// The solution from `board`, which is the puzzle or a later position with the solver to move.
    pub fn solution_at(
        &self,
        board: &Game,
        control: &Control,
    ) -> Result<Option<Solution>, Cancelled> {
        if *board == self.game {
            return Ok(Some(self.solution));
        }
        let mut judge = Judge::new(board, control);
        let solution = judge.solution(SearchEffort::Steady).or_else(|| {
            let verdict = judge.verdict(SearchEffort::Deep);
            let first = *verdict.best.first()?;
            let is_won = verdict.value == Value::Win;
            is_won.then(|| judge.name_win(first, verdict.winning_moves()))
        });
        control.finish(solution)
    }

    /// Judges the empty `cell` of such a `board`, and says how many moves a win needed before it.
    /// A slower win is not the answer.
    pub fn judge(
        &self,
        board: &Game,
        cell: Cell,
        control: &Control,
    ) -> Result<(Answer, Option<usize>), Cancelled> {
        let solution = self.solution_at(board, control)?;
        let needed = solution.map(|solution| solution.wins_in);
        let answer_to = |cell| Answer::to_win(board, cell, needed.unwrap_or(usize::MAX), control);
        let answer = match (answer_to(cell)?, solution) {
            // The defender's own fours can lengthen the solution's line too, so the two are compared.
            (Answer::Wins(line), Some(solution)) if line.wins_in() > solution.wins_in => {
                match answer_to(solution.first)? {
                    Answer::Wins(best) if best.wins_in() < line.wins_in() => {
                        Answer::WinsSlowly(line)
                    }
                    _ => Answer::Wins(line),
                }
            }
            (answer, _) => answer,
        };
        Ok((answer, needed))
    }
}

impl Judge {
    /// The side to move's quickest win by threats.
    pub fn solution(&mut self, effort: SearchEffort) -> Option<Solution> {
        let (first, wins_in) = self.quickest_win(effort)?;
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
