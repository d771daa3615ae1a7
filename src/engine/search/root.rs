//! Iterative deepening over the moves on offer.

use super::{
    Node, Search,
    parameters::{
        ASPIRATION, FIRST_ASPIRING_ITERATION, ITERATIONS_AFTER_DECISION, PLY, UNREDUCED_ROOT_MOVES,
        late_move_reduction,
    },
};
use crate::engine::{
    budget::SearchBudget,
    point::Point,
    position::Position,
    score::{INFINITE, Score, is_decided, is_loss, is_win, moves_to_end},
    transposition::TranspositionTable,
};

/// A margin that takes in every score, from any score.
const UNBOUNDED: Score = 2 * INFINITE;

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub point: Point,
    /// Added to the move's estimate, to vary the choice between near equals.
    pub bias: Score,
    /// Exact for the best move, and an upper bound for the others.
    pub score: Score,
}

impl RootMove {
    pub fn unbiased(point: Point, score: Score) -> RootMove {
        RootMove {
            point,
            bias: 0,
            score,
        }
    }

    /// Each starts with the position's estimate.
    pub fn all_unbiased(position: &mut Position, points: &[Point]) -> Vec<RootMove> {
        let estimate = position.evaluate();
        let unbiased = |&point: &Point| RootMove::unbiased(point, estimate);
        points.iter().map(unbiased).collect()
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// It may stop as soon as the choice is forced.
    Move,
    Score,
}

/// The move to play after `deepen`. That is the first, unless the budget ended just after it was found
/// to lose, with others still open. `moves` must not be empty.
pub fn safest(moves: &[RootMove]) -> RootMove {
    let holding = moves.iter().find(|found| !is_loss(found.score));
    *holding.unwrap_or(&moves[0])
}

/// Searches `points`, which must not be empty, and returns them with the best first.
pub fn search_to_depth(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    points: &[Point],
    deepest: i32,
) -> Vec<RootMove> {
    let mut moves = RootMove::all_unbiased(position, points);
    Search::new(position, table, budget).deepen(&mut moves, deepest, Goal::Score);
    moves
}

impl Search<'_> {
    /// Puts the best of `moves` first, looking at most `deepest` whole moves ahead, and returns how
    /// far it has looked at all of them.
    pub fn deepen(&mut self, moves: &mut [RootMove], deepest: i32, goal: Goal) -> i32 {
        debug_assert!(!moves.is_empty());
        let key = self.position.key();
        let mut decided_iterations = 0;
        self.estimates[0] = self.position.evaluate();
        let deepest = deepest.min(self.budget.depth());
        for iteration in 1..=deepest {
            self.aspiration_search(moves, iteration);
            debug_assert_eq!(self.position.key(), key, "every move must be taken back");
            if self.budget.is_exhausted() {
                return iteration - 1;
            }
            let score = moves[0].score;
            if is_decided(score) {
                decided_iterations += 1;
                let sees_the_end = moves_to_end(score) <= iteration as usize;
                if sees_the_end || decided_iterations > ITERATIONS_AFTER_DECISION {
                    return iteration;
                }
            } else {
                decided_iterations = 0;
                let is_forced = moves[1..].iter().all(|other| is_loss(other.score));
                if is_forced && goal == Goal::Move {
                    return iteration;
                }
            }
        }
        deepest
    }

    /// Searches between narrow bounds around the last score, widening them as needed.
    fn aspiration_search(&mut self, moves: &mut [RootMove], iteration: i32) {
        let last = moves[0].score;
        let mut margin = if iteration < FIRST_ASPIRING_ITERATION || is_decided(last) {
            UNBOUNDED
        } else {
            ASPIRATION
        };
        let mut alpha = last - margin;
        let mut beta = last + margin;
        loop {
            let node = Node {
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                depth: (iteration - 1) * PLY,
                is_cut_node: false,
            };
            let score = self.search_root(moves, node);
            if self.budget.is_exhausted() {
                return;
            }
            margin = if is_decided(score) {
                UNBOUNDED
            } else {
                margin * 2
            };
            if score <= node.alpha {
                alpha = score - margin;
            } else if score >= node.beta {
                beta = score + margin;
            } else {
                return;
            }
        }
    }

    /// `node.depth` is the depth left after a move.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Score {
        let mut best_score = -INFINITE;
        for at in 0..moves.len() {
            let RootMove {
                point,
                bias,
                score: earlier,
            } = moves[at];
            if is_loss(earlier) && !is_loss(best_score) {
                continue;
            }
            let unbiased = Node {
                alpha: shifted(node.alpha, -bias),
                beta: shifted(node.beta, -bias),
                ..node
            };
            let reduction = if at < UNREDUCED_ROOT_MOVES {
                0
            } else {
                late_move_reduction(node.depth + PLY, at as i32)
            };
            let mut score = self.search_move(point, unbiased, at == 0, reduction);
            if self.budget.is_exhausted() {
                break;
            }
            score = shifted(score, bias);
            // A win once found stands, even if a later, differently pruned pass overlooks it.
            if is_win(earlier) {
                score = score.max(earlier);
            }
            moves[at].score = score;
            best_score = best_score.max(score);
            let outlasts_leader = is_loss(moves[0].score) && score > moves[0].score;
            if score > node.alpha || outlasts_leader {
                moves[..=at].rotate_right(1);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best_score
    }
}

/// Moves an estimate, and leaves a win or a loss as it is.
fn shifted(score: Score, by: Score) -> Score {
    if is_decided(score) { score } else { score + by }
}
