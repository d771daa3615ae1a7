//! Verdicts on a game's moves. Each rests on a proved win: the one let in, or the one let go.

use serde::{Deserialize, Serialize};

use super::{Fault, Judge, Look, MOST_TESTED, Reason, Survey, Value, Verdict};
use crate::{
    engine::score::{Score, winning_chance},
    game::{Cell, Game, Mark},
};

const MOST_EXAMINED: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blunder {
    /// Counted from one.
    pub ply: usize,
    pub verdict: Verdict,
    pub better: Cell,
    /// Whether `better` is a proved win, so that a second try has to win too.
    pub had_win: bool,
    /// Why the first move of `line` wins.
    pub idea: Reason,
    /// The forced win: after the move if it is losing, instead of it if it missed one.
    pub line: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// For X, before the first move and after each.
    pub scores: Vec<Score>,
    /// In the order played.
    pub blunders: Vec<Blunder>,
    /// How many first moves of a very long game got less than a full look.
    pub skimmed: usize,
}

impl Review {
    /// Raise this when a stored review should be worked out again.
    pub const FORMAT: u32 = 1;

    pub fn blunder_at(&self, ply: usize) -> Option<&Blunder> {
        self.blunders.iter().find(|blunder| blunder.ply == ply)
    }

    /// X's expected share of the point after `ply` moves.
    pub fn chance(&self, ply: usize) -> f32 {
        winning_chance(self.scores.get(ply).copied().unwrap_or(0))
    }

    /// `progress` is told how many moves are done; `pause` is called before each search.
    pub fn of(game: &Game, pause: &dyn Fn(), progress: &dyn Fn(usize)) -> Review {
        Review::since(game, 0, pause, progress)
    }

    /// Leaves out the first `since` moves.
    fn since(game: &Game, since: usize, pause: &dyn Fn(), progress: &dyn Fn(usize)) -> Review {
        let moves = game.moves().len();
        let mut survey = Survey::of(game, since, pause);
        let mut review = Review {
            skimmed: survey.first(),
            ..Review::default()
        };
        let mut examined = 0;
        survey.look_at(moves, Look::Deep);
        for ply in (since..moves).rev() {
            let look = if ply < survey.first() {
                Look::Glance
            } else {
                Look::Steady
            };
            survey.look_at(ply, look);
            if survey.is_suspect(ply) && examined == MOST_EXAMINED {
                review.skimmed = review.skimmed.max(ply + 1);
            } else if survey.is_suspect(ply) {
                examined += 1;
                if let Some(fault) = survey.examine(ply, MOST_TESTED) {
                    review.blunders.extend(Blunder::explain(fault, &mut survey));
                }
            }
            progress(moves - ply);
        }
        review.blunders.reverse();
        review.scores = (0..=moves)
            .map(|ply| match Mark::after(ply) {
                Mark::X => survey.ruling(ply).score,
                Mark::O => -survey.ruling(ply).score,
            })
            .collect();
        review
    }
}

impl Blunder {
    fn explain(fault: Fault, survey: &mut Survey<'_>) -> Option<Blunder> {
        let before = fault.ply - 1;
        let won_after = match fault.verdict {
            Verdict::Losing => fault.ply,
            Verdict::MissedWin => before,
        };
        let had_win = survey.ruling(before).value == Value::Win;
        let win = survey.ruling(won_after).clone();
        let judge = survey.judge_at(won_after);
        Some(Blunder {
            ply: fault.ply,
            verdict: fault.verdict,
            better: fault.better,
            had_win,
            idea: Reason::behind(judge.position(), &win)?,
            line: judge.winning_line(*win.best.first()?),
        })
    }

    pub fn mover(&self) -> Mark {
        Mark::after(self.ply - 1)
    }

    /// Whether `cell`, which must be empty, passes the test that the better move passed.
    pub fn accepts(&self, game: &Game, cell: Cell) -> bool {
        // The review has ruled on these two, knowing how the game went on.
        if cell == self.better {
            return true;
        }
        if game.moves().get(self.ply - 1) == Some(&cell) {
            return false;
        }
        let mut judge = Judge::new(&game.at(self.ply - 1), &|| ());
        if self.had_win {
            judge.rule_move(cell, Look::Deep).value == Value::Win
        } else {
            judge.survives(cell, Look::Deep)
        }
    }
}

#[cfg(test)]
mod tests;
