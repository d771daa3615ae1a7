//! The judge's verdicts on all positions of one game.
//!
//! Training and review start from the same evaluation, and a review only adds to it. So the Rival never
//! says of a move what the review of that game denies.

use serde::{Deserialize, Serialize};

use super::{Judge, SearchEffort, Value, Verdict};
use crate::{
    engine::{
        Cancelled, Control,
        score::{Score, win_in},
    },
    game::{Cell, Game, Outcome},
};

/// Only this many of a game's last moves are searched properly.
pub const SEARCHED_MOVES: usize = 150;
/// A win of at most this many moves, both sides counted, is plain to see.
const PLAIN_WIN: usize = 5;
/// A longer win counts as given up only if the other side is back to this score.
const BACK_IN_THE_GAME: Score = -500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    Losing,
    MissedWin,
}

/// A move that is proved to lose, or to give up a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProvedMistake {
    /// Counted from one.
    pub ply: usize,
    #[serde(rename = "verdict")]
    pub consequence: Consequence,
    pub better: Cell,
}

pub struct GameEvaluation<'a> {
    game: &'a Game,
    judge: Judge,
    /// Before the first move and after each.
    verdicts: Vec<Verdict>,
    /// The earliest position searched.
    first: usize,
    control: Control,
}

impl<'a> GameEvaluation<'a> {
    /// Takes a quick look at the positions after `since` moves or more.
    pub fn of(
        game: &'a Game,
        since: usize,
        control: &Control,
    ) -> Result<GameEvaluation<'a>, Cancelled> {
        let moves = game.moves().len();
        let mut evaluation = GameEvaluation {
            game,
            judge: Judge::new(game, control),
            verdicts: vec![Verdict::UNSEEN; moves + 1],
            first: since.max(moves.saturating_sub(SEARCHED_MOVES)),
            control: control.clone(),
        };
        match game.outcome() {
            Outcome::Won(winner) if winner == game.turn() => {
                evaluation.verdicts[moves] = Verdict::fouled()
            }
            Outcome::Won(_) => evaluation.verdicts[moves] = Verdict::beaten(),
            Outcome::Draw | Outcome::Playing => {}
        }
        // The positions go from last to first, so that the table holds the later proofs for the earlier
        // searches.
        for ply in (evaluation.first..=moves).rev() {
            evaluation.look_at(ply, SearchEffort::Quick);
        }
        control.finish(evaluation)
    }

    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// The number of moves before the earliest position searched.
    pub fn first(&self) -> usize {
        self.first
    }

    /// For the side to move after `ply` moves.
    pub fn verdict(&self, ply: usize) -> &Verdict {
        &self.verdicts[ply]
    }

    /// The judge, at the position after `ply` moves.
    pub fn judge_at(&mut self, ply: usize) -> &mut Judge {
        self.judge.go_to(self.game.moves(), ply);
        &mut self.judge
    }

    /// Looks at the position after `ply` moves, unless its value is proved already.
    pub fn look_at(&mut self, ply: usize, effort: SearchEffort) {
        if !self.verdicts[ply].is_proved() {
            self.verdicts[ply] = self.judge_at(ply).verdict(effort);
            self.learn_from_move(ply);
        }
    }

    /// Whether the move made after `ply` others seems to have let a win in, or let one go.
    pub fn is_suspect(&self, ply: usize) -> bool {
        let had = self.verdicts[ply].value;
        let left = self.verdicts[ply + 1].value;
        match had {
            Value::Loss => false,
            Value::Win => left != Value::Loss,
            Value::Draw | Value::Unknown => left == Value::Win,
        }
    }

    /// Takes a deep look at the move made after `ply` others, and at up to `tests` other moves.
    pub fn examine(&mut self, ply: usize, tests: usize) -> Option<ProvedMistake> {
        self.look_at(ply + 1, SearchEffort::Deep);
        self.learn_from_move(ply);
        if !self.is_suspect(ply) {
            return None;
        }
        let played = self.game.moves()[ply];
        if !self.verdicts[ply].is_proved() {
            // This starts from an empty table, so training and review find the same move here.
            let before = self.game.at(ply);
            self.verdicts[ply] = Judge::better_move(&before, played, tests, &self.control)?;
            if let Some(earlier) = ply.checked_sub(1) {
                self.learn_from_move(earlier);
            }
        }
        let better = *self.verdicts[ply].best.first()?;
        let consequence = consequence(&self.verdicts[ply], &self.verdicts[ply + 1])?;
        (better != played).then_some(ProvedMistake {
            ply: ply + 1,
            consequence,
            better,
        })
    }

    /// If the move played at `ply` left a lost position, it was a win, even if no search found it.
    fn learn_from_move(&mut self, ply: usize) {
        if let Some(after) = self.verdicts.get(ply + 1)
            && after.value == Value::Loss
            && self.verdicts[ply].value != Value::Win
        {
            self.verdicts[ply] = after.for_move(self.game.moves()[ply]);
        }
    }
}

/// `before` is for the side that moved, and `after` for the other.
fn consequence(before: &Verdict, after: &Verdict) -> Option<Consequence> {
    let is_given_up = after.score >= BACK_IN_THE_GAME || before.score >= win_in(PLAIN_WIN);
    match (before.value, after.value) {
        (Value::Loss, _) | (_, Value::Loss) => None,
        (_, Value::Win) => Some(Consequence::Losing),
        (Value::Win, _) if is_given_up => Some(Consequence::MissedWin),
        _ => None,
    }
}
