//! Reviews a game's moves. A move is blamed only for a proved win that it allowed or missed.

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{
    Blunder, Consequence, GameEvaluation, Judge, MOST_TESTED, SearchEffort, Value, WinningLine,
};
use crate::{
    engine::{
        Cancelled, Control,
        score::{Score, winning_chance},
    },
    game::{Game, Mark},
};

const MOST_EXAMINED: usize = 40;
/// A review ends after the nodes of this many deep searches. A usual one needs a few.
const MOST_DEEP_SEARCHES: u64 = 60;
/// Of a game with more plain mistakes than this, the last ones are kept.
const MOST_PLAIN: usize = 200;

/// Where a game was decided for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    /// The losing move with this number.
    Blunder(usize),
    /// The win was there after `ply` moves, and no move of the loser's is proved to have let it in.
    Foregone {
        ply: usize,
        winner: Mark,
        /// Whether the loser never had a chance: X wins by force from its first move on.
        is_from_start: bool,
        line: WinningLine,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// For X, before the first move and after each.
    pub scores: Vec<Score>,
    /// In the order played.
    pub blunders: Vec<Blunder>,
    /// `None` unless the game ends in a win, or in a position proved won.
    pub decider: Option<Decider>,
    /// How many first moves of a very long game got less than a full look.
    pub skimmed: usize,
    /// How many first moves still wait for their verdict. A review goes from the end.
    pub unjudged: usize,
}

impl Review {
    /// Raise this when a stored review should be worked out again.
    pub const FORMAT: u32 = 3;

    pub fn blunder_at(&self, ply: usize) -> Option<&Blunder> {
        self.blunders.iter().find(|blunder| blunder.ply == ply)
    }

    /// X's expected share of the point after `ply` moves.
    pub fn chance(&self, ply: usize) -> f32 {
        winning_chance(self.scores.get(ply).copied().unwrap_or(0))
    }

    /// Ends a review early. The moves that it has not reached were checked only for plain mistakes.
    fn cut_short(self) -> Review {
        Review {
            skimmed: self.skimmed.max(self.unjudged),
            unjudged: 0,
            ..self
        }
    }

    /// `progress` is shown the review as it grows, and never a step that was cancelled.
    pub fn of(
        game: &Game,
        control: &Control,
        progress: &dyn Fn(&Review),
    ) -> Result<Review, Cancelled> {
        let nodes = MOST_DEEP_SEARCHES * Judge::new(game, control).deep_nodes();
        Review::within(nodes, game, control, progress)
    }

    /// The limit is in nodes, so a busy or sleeping server stores the same review as an idle one.
    fn within(
        nodes: u64,
        game: &Game,
        control: &Control,
        progress: &dyn Fn(&Review),
    ) -> Result<Review, Cancelled> {
        let so_far = Mutex::new(Review::default());
        let noting = |review: &Review| {
            so_far.lock().clone_from(review);
            progress(review);
        };
        let review = Review::since(game, 0, &control.ending_after(nodes), &noting);
        control.finish(review.unwrap_or_else(|Cancelled| so_far.into_inner().cut_short()))
    }

    /// Leaves out the first `since` moves.
    fn since(
        game: &Game,
        since: usize,
        control: &Control,
        progress: &dyn Fn(&Review),
    ) -> Result<Review, Cancelled> {
        let moves = game.moves().len();
        let mut plain = Blunder::plain_ones(game, since);
        let mut review = Review {
            blunders: plain.split_off(plain.len().saturating_sub(MOST_PLAIN)),
            unjudged: moves,
            ..Review::default()
        };
        progress(&review);

        let mut evaluation = GameEvaluation::of(game, since, control)?;
        review.skimmed = evaluation.first();
        review.note_scores(&evaluation);
        evaluation.look_at(moves, SearchEffort::Deep);
        let mut examined = 0;
        for ply in (since..moves).rev() {
            let is_skimmed = ply < evaluation.first();
            evaluation.look_at(
                ply,
                if is_skimmed {
                    SearchEffort::Glance
                } else {
                    SearchEffort::Steady
                },
            );
            if evaluation.is_suspect(ply) && examined == MOST_EXAMINED {
                review.skimmed = review.skimmed.max(ply + 1);
            } else if evaluation.is_suspect(ply) {
                examined += 1;
                review.examine(&mut evaluation, ply);
            }
            control.check()?;
            review.note_prospects(&evaluation, ply);
            review.unjudged = ply;
            if !is_skimmed {
                review.note_scores(&evaluation);
                progress(&review);
            }
        }
        review.note_scores(&evaluation);
        review.decider = review.find_decider(&mut evaluation);
        control.finish(review)
    }

    /// Records the move made after `before` others as a blunder, if the judge proves it one.
    fn examine(&mut self, evaluation: &mut GameEvaluation<'_>, before: usize) {
        let Some(mistake) = evaluation.examine(before, MOST_TESTED) else {
            return;
        };
        let Some(blunder) = Blunder::of_mistake(mistake, self.blunder_at(mistake.ply), evaluation)
        else {
            return;
        };
        let known = &mut self.blunders;
        match known.binary_search_by_key(&mistake.ply, |it| it.ply) {
            Ok(at) => known[at] = blunder,
            Err(at) => known.insert(at, blunder),
        }
    }

    /// Records in a plain mistake whether the game was already decided before it.
    fn note_prospects(&mut self, evaluation: &GameEvaluation<'_>, before: usize) {
        if let Some(blunder) = self.blunders.iter_mut().find(|it| it.ply == before + 1) {
            blunder.had = evaluation.verdict(before).value;
        }
    }

    fn note_scores(&mut self, evaluation: &GameEvaluation<'_>) {
        let for_x = |ply| match Mark::after(ply) {
            Mark::X => evaluation.verdict(ply).score,
            Mark::O => -evaluation.verdict(ply).score,
        };
        self.scores = (0..=evaluation.game().moves().len()).map(for_x).collect();
    }

    fn find_decider(&self, evaluation: &mut GameEvaluation<'_>) -> Option<Decider> {
        let game = evaluation.game();
        let winner_after = |ply: usize| match evaluation.verdict(ply).value {
            Value::Win => Some(Mark::after(ply)),
            Value::Loss => Some(!Mark::after(ply)),
            Value::Draw | Value::Unknown => None,
        };
        let moves = game.moves().len();
        let winner = winner_after(moves)?;
        let decided = (0..=moves).rev();
        let first = decided
            .take_while(|&ply| winner_after(ply) == Some(winner))
            .last()?;
        let consequence = self
            .blunder_at(first)
            .and_then(|blunder| blunder.consequence);
        if consequence == Some(Consequence::Losing) {
            return Some(Decider::Blunder(first));
        }

        let is_from_start = winner == Mark::X && first <= 1;
        // The line starts at the first position in which the loser has made a move.
        let winners_turns = (first.max(1)..=moves).filter(|&ply| Mark::after(ply) == winner);
        winners_turns.take(2).find_map(|ply| {
            let proved = *evaluation.verdict(ply).best.first()?;
            Some(Decider::Foregone {
                ply,
                winner,
                is_from_start,
                line: evaluation.judge_at(ply).winning_line(proved)?,
            })
        })
    }
}

#[cfg(test)]
mod tests;
