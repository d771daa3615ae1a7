//! Selective alpha-beta search. `Search::search` lists the steps of a node.

mod history;
mod moves;
mod parallel;
mod parameters;
mod picker;
mod quiescence;
mod root;

use history::MoveHistory;
pub use parallel::{Task, best_move};
use parameters::{
    FORCED_REPLY_EXTENSION, FORK_OVERTIME, INTERNAL_REDUCTION_DEPTH, PLY, RAZOR_DEPTH,
    futility_margin, razor_margin,
};
use picker::MovePicker;
pub use root::{Goal, RootMove, safest, search_to_depth};

use super::{
    budget::SearchBudget,
    point::Point,
    position::{FOUR_THREE_LENGTH, LOST_LENGTH, Position, Tactics},
    score::{DRAW, INFINITE, Score, is_decided, loss_in, nearer, win_in},
    transposition::{Bound, Entry, TranspositionTable},
};

const DEEPEST_PLY: usize = 120;
/// What a node returns once the budget has run out. No caller uses it.
const ABORTED: Score = 0;

pub struct Search<'a> {
    position: &'a mut Position,
    table: TranspositionTable<'a>,
    budget: &'a mut SearchBudget,
    root_stones: usize,
    /// By ply.
    pickers: Vec<MovePicker>,
    /// The static estimates along the current line, by ply.
    estimates: [Score; DEEPEST_PLY + 1],
    history: MoveHistory,
    /// The fours that quiescence has yet to try, as a stack.
    fours: Vec<Point>,
}

/// What is asked of one node.
#[derive(Clone, Copy, Debug)]
struct Node {
    alpha: Score,
    beta: Score,
    /// In `PLY` units.
    depth: i32,
    /// Whether some move is expected to reach `beta`.
    is_cut_node: bool,
}

impl Node {
    /// Whether it may lie on the principal variation, so that its exact score matters.
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

impl<'a> Search<'a> {
    pub fn new(
        position: &'a mut Position,
        table: TranspositionTable<'a>,
        budget: &'a mut SearchBudget,
    ) -> Search<'a> {
        Search {
            root_stones: position.stones(),
            history: MoveHistory::new(position.point_limit()),
            pickers: (0..=DEEPEST_PLY).map(|_| MovePicker::default()).collect(),
            estimates: [0; DEEPEST_PLY + 1],
            fours: Vec::new(),
            position,
            table,
            budget,
        }
    }

    fn ply(&self) -> usize {
        self.position.stones() - self.root_stones
    }

    /// Scores the position just reached for the side that moved into it, whose bounds these are.
    fn search_child(&mut self, alpha: Score, beta: Score, depth: i32, is_cut_node: bool) -> Score {
        -self.search(Node {
            alpha: -beta,
            beta: -alpha,
            depth,
            is_cut_node,
        })
    }

    fn search(&mut self, mut node: Node) -> Score {
        debug_assert!(node.alpha < node.beta, "{node:?}");
        debug_assert!(-INFINITE <= node.alpha && node.beta <= INFINITE, "{node:?}");
        let ply = self.ply();

        // Step 1. Pay for the node.
        if !self.budget.spend() {
            return ABORTED;
        }

        // Step 2. Threats that end the game or force the move.
        match self.position.tactics() {
            Tactics::Wins { length, .. } => return win_in(ply + usize::from(length)),
            Tactics::Lost(_) => return loss_in(ply + LOST_LENGTH),
            Tactics::Drawn => return DRAW,
            _ if ply >= DEEPEST_PLY => return self.position.evaluate(),
            Tactics::MustBlock(block) => return self.search_blocks(node, block),
            Tactics::Open => {}
        }

        // Step 3. Mate distance pruning: step 2 has found any quicker win.
        if node.alpha >= win_in(ply + usize::from(FOUR_THREE_LENGTH)) {
            return node.alpha;
        }

        // Step 4. Quiescence at the horizon.
        let faces_fork = self.position.faces_fork();
        let horizon = if faces_fork { -FORK_OVERTIME } else { 0 };
        if node.depth <= horizon {
            let estimate = self.position.evaluate();
            return self.quiescence(estimate, node.beta);
        }

        // Step 5. Transposition table cutoff.
        let stored = self.probe(ply);
        if let Some(entry) = &stored
            && is_cutoff(entry, node)
        {
            return entry.score;
        }

        // Step 6. Static evaluation, corrected by a stored score that is known to be nearer the truth.
        let estimate = self.position.evaluate();
        self.estimates[ply] = estimate;
        let improving = ply < 2 || estimate > self.estimates[ply - 2];
        let corrected = match &stored {
            Some(entry) if is_bound_for(entry, estimate) && !is_decided(entry.score) => entry.score,
            _ => estimate,
        };

        if !node.is_pv() && !is_decided(node.beta) {
            // Step 7. Reverse futility pruning: too good to need a move.
            if corrected - futility_margin(node.depth, improving, faces_fork) >= node.beta {
                return corrected;
            }

            // Step 8. Razoring: too bad for anything but continuous fours.
            if node.depth < RAZOR_DEPTH && corrected + razor_margin(node.depth) < node.alpha {
                return self.quiescence(corrected, node.beta);
            }
        }

        // Step 9. Internal iterative reduction. Two positions may share a key, so check the move.
        let table_move = match stored {
            Some(Entry {
                best: Some(point), ..
            }) if self.position.is_empty(point) && !self.position.is_forbidden(point) => {
                Some(point)
            }
            _ => None,
        };
        if table_move.is_none() && node.depth >= INTERNAL_REDUCTION_DEPTH {
            node.depth -= PLY;
        }

        // Steps 10 to 15. The moves.
        let (score, best) = self.search_moves(node, table_move, improving);

        // Step 16. Store the result.
        if !self.budget.is_exhausted() {
            self.store(node, ply, score, best);
        }
        score
    }

    fn search_blocks(&mut self, mut node: Node, block: Point) -> Score {
        let score = self.search_forced_reply(node, block);
        match self.position.other_block(block) {
            Some(other) if score < node.beta => {
                node.alpha = node.alpha.max(score);
                score.max(self.search_forced_reply(node, other))
            }
            _ => score,
        }
    }

    /// A forced reply costs no depth, and takes over its side's last estimate.
    fn search_forced_reply(&mut self, node: Node, block: Point) -> Score {
        let ply = self.ply();
        self.estimates[ply] = self.estimates[ply.saturating_sub(2)];
        let depth = node.depth + FORCED_REPLY_EXTENSION;
        self.position.play(block);
        let score = self.search_child(node.alpha, node.beta, depth, !node.is_cut_node);
        self.position.undo();
        score
    }

    /// The table counts a win from its position, and the search counts it from the root.
    fn probe(&self, ply: usize) -> Option<Entry> {
        let mut entry = self.table.probe(self.position.key())?;
        entry.score = nearer(entry.score, -(ply as i32));
        Some(entry)
    }

    fn store(&mut self, node: Node, ply: usize, score: Score, best: Option<Point>) {
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let entry = Entry {
            best,
            score: nearer(score, ply as i32),
            depth: node.depth,
            bound,
        };
        self.table.store(self.position.key(), entry);
    }
}

/// Whether the true score is known to lie on the same side of `value` as the stored one.
fn is_bound_for(entry: &Entry, value: Score) -> bool {
    if entry.score >= value {
        entry.bound != Bound::Upper
    } else {
        entry.bound != Bound::Lower
    }
}

fn is_cutoff(entry: &Entry, node: Node) -> bool {
    let is_proved = is_decided(entry.score) && is_bound_for(entry, DRAW);
    let is_deep_enough = entry.depth >= node.depth && !node.is_pv();
    let is_outside = entry.score >= node.beta || entry.score <= node.alpha;
    (is_proved || is_deep_enough) && is_outside && is_bound_for(entry, node.beta)
}
