//! Iterative deepening over the moves on offer.

use super::{PLY, Search, Window, late_move_reduction};
use crate::engine::{
    budget::Budget,
    point::Point,
    position::Position,
    score::{INFINITE, Score, is_decided, is_loss, is_win, moves_to_end},
    table::Table,
};

/// Iterations after the result is known, spent on a faster win or a longer defence.
const ITERATIONS_AFTER_DECISION: i32 = 3;
const ASPIRATION: Score = 30;

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub point: Point,
    /// Added to the move's estimate, to vary the choice between near equals.
    pub bias: Score,
    /// Exact for the best move, and an upper bound for the others.
    pub score: Score,
}

/// The move to play after `deepen`. That is the first, unless the budget ended just after it was found
/// to lose, with others still open. `moves` must not be empty.
pub fn safest(moves: &[RootMove]) -> RootMove {
    *moves
        .iter()
        .find(|found| !is_loss(found.score))
        .unwrap_or(&moves[0])
}

/// Searches `points`, which must not be empty, and returns them with the best first.
pub fn search_to_depth(
    position: &mut Position,
    table: &mut Table,
    budget: &mut Budget,
    points: &[Point],
    deepest: i32,
) -> Vec<RootMove> {
    let score = position.evaluate();
    let mut moves: Vec<RootMove> = points
        .iter()
        .map(|&point| RootMove {
            point,
            bias: 0,
            score,
        })
        .collect();
    Search::new(position, table, budget, true).deepen(&mut moves, deepest, true);
    moves
}

impl Search<'_> {
    /// Puts the best of `moves` first. Unless `wants_score`, it stops as soon as the choice is forced.
    pub fn deepen(&mut self, moves: &mut [RootMove], deepest: i32, wants_score: bool) {
        let mut decided_for = 0;
        self.estimates[0] = self.position.evaluate();
        for depth in 1..=deepest {
            self.aspire(moves, depth);
            if self.budget.is_exhausted() {
                return;
            }
            let score = moves[0].score;
            decided_for = if is_decided(score) {
                decided_for + 1
            } else {
                0
            };
            let settled = decided_for > ITERATIONS_AFTER_DECISION
                || is_decided(score) && moves_to_end(score) <= depth as usize;
            let forced = !is_decided(score) && moves[1..].iter().all(|other| is_loss(other.score));
            if settled || forced && !wants_score {
                return;
            }
        }
    }

    /// Searches in a narrow window around the last score, widening it as needed.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let last = moves[0].score;
        let mut margin = if depth < 4 || is_decided(last) {
            2 * INFINITE
        } else {
            ASPIRATION
        };
        let (mut alpha, mut beta) = (last - margin, last + margin);
        loop {
            let window = Window {
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                depth: (depth - 1) * PLY,
                expects_cutoff: false,
            };
            let score = self.search_root(moves, window);
            margin = if is_decided(score) {
                2 * INFINITE
            } else {
                margin * 2
            };
            match score {
                _ if self.budget.is_exhausted() => return,
                _ if score <= window.alpha => alpha = score - margin,
                _ if score >= window.beta => beta = score + margin,
                _ => return,
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window) -> Score {
        let mut best = -INFINITE;
        for at in 0..moves.len() {
            let RootMove {
                point,
                bias,
                score: earlier,
            } = moves[at];
            if is_loss(earlier) && !is_loss(best) {
                continue;
            }
            let unbiased = |bound: Score| {
                if is_decided(bound) {
                    bound
                } else {
                    bound - bias
                }
            };
            let shifted = Window {
                alpha: unbiased(window.alpha),
                beta: unbiased(window.beta),
                ..window
            };
            let reduction = if at < 2 {
                0
            } else {
                late_move_reduction(window.depth + PLY, at as i32)
            };
            let score = self.try_move(point, shifted, at == 0, reduction);
            if self.budget.is_exhausted() {
                break;
            }
            let score = if is_decided(score) {
                score
            } else {
                score + bias
            };
            // A win once found stands, even if a later, differently pruned pass overlooks it.
            let score = if is_win(earlier) {
                score.max(earlier)
            } else {
                score
            };
            moves[at].score = score;
            best = best.max(score);
            if score > window.alpha || is_loss(moves[0].score) && score > moves[0].score {
                moves[..=at].rotate_right(1);
            }
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                break;
            }
        }
        best
    }
}
