//! One search on several threads (lazy SMP). Each runs the whole search on its own copy of the
//! position. They share only the table, through which each spares the others what it has done.

use std::{panic::resume_unwind, thread};

use super::{Goal, RootMove, Search, safest};
use crate::engine::{
    budget::SearchBudget,
    control::Control,
    position::Position,
    score::{is_decided, is_win},
    transposition::TranspositionTable,
};

/// What one thread found.
#[derive(Clone, Copy)]
struct ThreadResult {
    best: RootMove,
    /// The iterations that it completed.
    depth: i32,
}

impl ThreadResult {
    /// A win beats any estimate, and a deeper look a shallower one.
    fn beats(self, other: ThreadResult) -> bool {
        if is_win(self.best.score) || is_win(other.best.score) {
            return self.best.score > other.best.score;
        }
        self.depth > other.depth && !is_decided(self.best.score)
    }
}

/// How a search is to run.
#[derive(Clone, Copy)]
pub struct Task {
    pub deepest: i32,
    pub goal: Goal,
    pub threads: usize,
}

/// The best of `moves`, which must not be empty. The helpers stop when this thread does, and
/// `budget` is charged for their nodes afterwards.
pub fn best_move(
    position: &mut Position,
    table: TranspositionTable<'_>,
    budget: &mut SearchBudget,
    moves: &[RootMove],
    task: Task,
) -> RootMove {
    let find = |position: &mut Position, budget: &mut SearchBudget| {
        let mut moves = moves.to_vec();
        let depth =
            Search::new(position, table, budget).deepen(&mut moves, task.deepest, task.goal);
        ThreadResult {
            best: safest(&moves),
            depth,
        }
    };
    let helper_control = Control::default();
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for _ in 1..task.threads {
            let mut position = position.clone();
            let mut budget = budget.for_helper(&helper_control);
            let help = move || (find(&mut position, &mut budget), budget.spent());
            // If the system refuses a thread, the search goes on with one helper fewer.
            helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
        }
        let mut chosen = find(position, budget);
        helper_control.stop();
        for helper in helpers {
            let (result, nodes) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            budget.charge(nodes);
            if result.beats(chosen) {
                chosen = result;
            }
        }
        chosen.best
    })
}
