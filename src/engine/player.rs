//! The engine as a player, which chooses a move within given limits.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    budget::{Limits, SearchBudget, Share},
    point::Point,
    position::{LOST_LENGTH, Position, Tactics},
    prover::{Means, Proof, Win, prove},
    root_moves::root_moves,
    score::{DRAW, Score, is_loss, is_win, loss_in, win_in},
    search::{Goal, RootMove, Search, Task, best_move, safest, search_to_depth},
    solver,
    transposition::TableMemory,
};
use crate::game::{Cell, Rules};

/// No search goes deeper, in moves.
pub const DEEPEST: i32 = 60;

/// While fewer stones than this are down, near-equal moves are picked among at random.
const OPENING_STONES: usize = 4;
const OPENING_VARIETY: Score = 25;
/// On a larger board, any first move beside the centre is as good as another.
const LARGEST_SEARCHED_FROM_EMPTY: u8 = 8;
/// The score of a move that was played without a look ahead.
const UNSEARCHED: Score = 0;

// Each is a share of what the steps before it have left.
const PROOF_ATTEMPTS: [(Means, Share); 3] = [
    (Means::Fours, Share::percent(15)),
    (Means::FoursAndThrees, Share::percent(3)),
    (Means::AnyMove, Share::percent(30)),
];
const SHORTER_WIN: Share = Share::percent(20).at_most(20_000);
const DEFENCES: Share = Share::percent(60);
const TRAPS: Share = Share::percent(50).at_most(100_000);

/// The last moves of a win, which `Position::tactics` sees without a search.
const UNSEARCHED_TAIL: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    pub cell: Cell,
    /// For the side to move.
    pub score: Score,
    pub nodes: u64,
}

/// The nodes and the noise of one move, which set how strong it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub nodes: u64,
    /// How far the score of a move may be off, at random.
    pub noise: Score,
}

impl Strength {
    pub const FULL: Strength = Strength {
        nodes: u64::MAX,
        noise: 0,
    };
}

/// Chooses moves. It tries only defences near the stones, so neither its scores nor its table hold
/// proofs.
pub struct Player {
    memory: TableMemory,
    random: Xoshiro256PlusPlus,
    threads: usize,
    most_root_moves: usize,
}

impl Player {
    pub fn new(seed: u64, table_bytes: usize) -> Player {
        Player {
            memory: TableMemory::new(table_bytes),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            threads: 1,
            most_root_moves: usize::MAX,
        }
    }

    /// With more than one thread, a search is no longer repeatable.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Limits `estimate` to this many moves, those with the highest priors.
    pub fn with_most_root_moves(self, most_root_moves: usize) -> Player {
        Player {
            most_root_moves,
            ..self
        }
    }

    /// A cell of `avoid` is played only if it is forced or forces a win. `None` with no legal move.
    pub fn choose(
        &mut self,
        position: &mut Position,
        strength: Strength,
        limits: Limits,
        avoid: &[Cell],
    ) -> Option<ScoredMove> {
        let mut budget = SearchBudget::new(limits.at_most(strength.nodes));
        self.memory.age();
        let (point, score) = match position.tactics() {
            Tactics::Wins { by, length } => (by, win_in(length.into())),
            Tactics::Lost(block) => (block, loss_in(LOST_LENGTH)),
            Tactics::MustBlock(block) => match position.other_block(block) {
                Some(other) => {
                    let table = self.memory.table();
                    let blocks = [block, other];
                    let best = safest(&search_to_depth(
                        position,
                        table,
                        &mut budget,
                        &blocks,
                        DEEPEST,
                    ));
                    (best.point, best.score)
                }
                None => (block, UNSEARCHED),
            },
            Tactics::Drawn => (position.legal_points().next()?, DRAW),
            Tactics::Open
                if position.stones() == 0
                    && avoid.is_empty()
                    && position.rules().size() > LARGEST_SEARCHED_FROM_EMPTY =>
            {
                let cell = self.beside_centre(position.rules())?;
                (position.point(cell), UNSEARCHED)
            }
            Tactics::Open => self.think(position, strength, &mut budget, avoid)?,
        };
        Some(ScoredMove {
            cell: position.cell(point),
            score,
            nodes: budget.spent(),
        })
    }

    /// The best move by plain search, with a meaningful score even when the move is forced.
    pub fn estimate(&mut self, position: &mut Position, limits: Limits) -> Option<ScoredMove> {
        self.estimate_to_depth(position, limits, DEEPEST)
    }

    pub fn estimate_to_depth(
        &mut self,
        position: &mut Position,
        limits: Limits,
        deepest: i32,
    ) -> Option<ScoredMove> {
        let mut points = match position.tactics() {
            Tactics::Open => root_moves(position, &[], &mut self.random),
            Tactics::MustBlock(block) => position.blocks(block),
            Tactics::Drawn => return None,
            Tactics::Wins { .. } | Tactics::Lost(_) => {
                return self.choose(position, Strength::FULL, limits, &[]);
            }
        };
        if points.is_empty() {
            return None;
        }
        points.truncate(self.most_root_moves);
        let mut budget = SearchBudget::new(limits);
        self.memory.age();
        let moves = RootMove::all_unbiased(position, &points);
        let task = self.task(deepest, Goal::Score);
        let best = best_move(position, self.memory.table(), &mut budget, &moves, task);
        Some(ScoredMove {
            cell: position.cell(best.point),
            score: best.score,
            nodes: budget.spent(),
        })
    }

    /// The shortest win by `means` that `limits` let it find for the side to move.
    pub fn find_win(
        &mut self,
        position: &mut Position,
        means: Means,
        limits: Limits,
    ) -> Option<Win> {
        let mut budget = SearchBudget::new(limits);
        let attacker = position.turn();
        prove(position, self.memory.table(), &mut budget, attacker, means).win()
    }

    fn task(&self, deepest: i32, goal: Goal) -> Task {
        Task {
            deepest,
            goal,
            threads: self.threads,
        }
    }

    fn beside_centre(&mut self, rules: Rules) -> Option<Cell> {
        let across = self.random.random_range(-1..=1);
        let up = self.random.random_range(-1..=1);
        rules.step(rules.centre(), (across, up), 1)
    }

    fn think(
        &mut self,
        position: &mut Position,
        strength: Strength,
        budget: &mut SearchBudget,
        avoid: &[Cell],
    ) -> Option<(Point, Score)> {
        let mut points = root_moves(position, avoid, &mut self.random);
        if let Some(proved) = self.proved_move(position, budget, &mut points) {
            return Some(proved);
        }
        if points.is_empty() {
            return None;
        }
        let mut variety = strength.noise;
        if position.stones() < OPENING_STONES {
            variety += OPENING_VARIETY;
        }
        let estimate = position.evaluate();
        let moves: Vec<RootMove> = points
            .iter()
            .map(|&point| RootMove {
                point,
                bias: self.random.random_range(0..=variety),
                score: estimate,
            })
            .collect();
        let task = self.task(DEEPEST, Goal::Move);
        let table = self.memory.table();
        let best =
            position.with_contempt(|position| best_move(position, table, budget, &moves, task));
        Some((best.point, best.score))
    }

    /// A move of known value, if the prover finds one. It may take losing moves out of `points`.
    fn proved_move(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        points: &mut Vec<Point>,
    ) -> Option<(Point, Score)> {
        let own = position.turn();
        for (means, share) in PROOF_ATTEMPTS {
            let proof = budget.share(share, |budget| {
                prove(position, self.memory.table(), budget, own, means)
            });
            match proof {
                Proof::Win { by, length } => {
                    return Some(self.shortest_win(position, budget, points, by, length));
                }
                Proof::NoWin if means == Means::AnyMove => {
                    return self.best_defence(position, budget, points);
                }
                Proof::NoWin | Proof::Unknown => {}
            }
        }
        None
    }

    /// Given a proved win, looks briefly for a shorter one that starts with a quieter move.
    fn shortest_win(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        points: &[Point],
        by: Point,
        length: usize,
    ) -> (Point, Score) {
        let mut moves = vec![RootMove::unbiased(by, win_in(length))];
        for &point in points {
            if point != by {
                moves.push(RootMove::unbiased(point, UNSEARCHED));
            }
        }
        let deepest = length as i32 - UNSEARCHED_TAIL;
        budget.share(SHORTER_WIN, |budget| {
            Search::new(position, self.memory.table(), budget).deepen(
                &mut moves,
                deepest,
                Goal::Score,
            );
        });
        if is_win(moves[0].score) {
            (moves[0].point, moves[0].score)
        } else {
            (by, win_in(length))
        }
    }

    /// With no win to be had, picks the sound move that sets the most traps. If the budget ends before
    /// one is known, it takes the moves proved to lose out of `points` instead.
    fn best_defence(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        points: &mut Vec<Point>,
    ) -> Option<(Point, Score)> {
        let table = self.memory.table();
        let defence = budget.share(DEFENCES, |budget| {
            solver::best_defence(position, table, budget, points)
        })?;
        if !defence.is_proved {
            points.drain(..defence.solved);
            return None;
        }

        let mut sound = defence.points;
        let is_lost = is_loss(defence.score);
        if position.stones() == 0 {
            sound.shuffle(&mut self.random);
        } else if sound.len() > 1 {
            budget.share(TRAPS, |budget| {
                sound.sort_by_cached_key(|&point| {
                    Reverse(solver::traps(position, table, budget, point, is_lost))
                });
            });
        }
        Some((*sound.first()?, defence.score))
    }
}
