//! The engine as a player: a position and limits in, a move out.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    budget::{Budget, Limits},
    point::Point,
    position::{Position, Tactics},
    prover::{Means, Proof, prove},
    root_moves::root_moves,
    score::{Score, is_loss, is_win, win_in},
    search::{RootMove, Search, safest, search_to_depth},
    solver,
    table::Table,
};
use crate::game::{Cell, Mark};

/// While fewer stones than this are down, near-equal moves are picked among at random.
const OPENING_STONES: usize = 4;
const OPENING_VARIETY: Score = 25;
/// On a larger board, any first move beside the centre is as good as another.
const LARGEST_SEARCHED_FROM_EMPTY: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub cell: Cell,
    /// For the side to move.
    pub score: Score,
    pub nodes: u64,
}

/// What a player allows itself on one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    pub nodes: u64,
    pub depth: i32,
    /// How far its judgement of a move may be off, at random.
    pub noise: Score,
    /// Whether it looks for forced wins beyond its depth.
    pub proves: bool,
}

impl Strength {
    pub const FULL: Strength = Strength {
        nodes: u64::MAX,
        depth: 60,
        noise: 0,
        proves: true,
    };
}

/// It tries only defences near the stones, so its scores, and its table, hold no proofs.
pub struct Player {
    table: Table,
    random: Xoshiro256PlusPlus,
}

impl Player {
    pub fn new(seed: u64, table_bytes: usize) -> Player {
        Player {
            table: Table::new(table_bytes),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// A cell of `avoid` is played only if it is forced or forces a win. `None` on a full board.
    pub fn choose(
        &mut self,
        position: &mut Position,
        strength: Strength,
        limits: Limits,
        avoid: &[Cell],
    ) -> Option<Choice> {
        let mut budget = Budget::new(Limits {
            nodes: limits.nodes.min(strength.nodes),
            ..limits
        });
        self.table.age();
        let (point, score) = match position.tactics() {
            Tactics::Wins { by, length } => (by, win_in(length.into())),
            Tactics::Lost(block) => (block, -win_in(2)),
            Tactics::MustBlock(block) => (block, 0),
            Tactics::Drawn => (position.empty_points().next()?, 0),
            Tactics::Open
                if position.stones() == 0
                    && avoid.is_empty()
                    && position.rules().size() > LARGEST_SEARCHED_FROM_EMPTY =>
            {
                let offset = (
                    self.random.random_range(-1..=1),
                    self.random.random_range(-1..=1),
                );
                (
                    position.point(
                        position
                            .rules()
                            .step(position.rules().centre(), offset, 1)?,
                    ),
                    0,
                )
            }
            Tactics::Open => self.think(position, strength, &mut budget, avoid)?,
        };
        Some(Choice {
            cell: position.cell(point),
            score,
            nodes: budget.spent(),
        })
    }

    /// The best move by plain search, with a meaningful score even when the move is forced.
    pub fn estimate(&mut self, position: &mut Position, limits: Limits) -> Option<Choice> {
        self.estimate_to_depth(position, limits, Strength::FULL.depth)
    }

    pub fn estimate_to_depth(
        &mut self,
        position: &mut Position,
        limits: Limits,
        deepest: i32,
    ) -> Option<Choice> {
        let points = match position.tactics() {
            Tactics::Open => root_moves(position, &[], &mut self.random),
            Tactics::MustBlock(block) => vec![block],
            Tactics::Drawn => return None,
            Tactics::Wins { .. } | Tactics::Lost(_) => {
                return self.choose(position, Strength::FULL, limits, &[]);
            }
        };
        let mut budget = Budget::new(limits);
        self.table.age();
        let best = search_to_depth(position, &mut self.table, &mut budget, &points, deepest)[0];
        Some(Choice {
            cell: position.cell(best.point),
            score: best.score,
            nodes: budget.spent(),
        })
    }

    /// Whether `attacker`, whoever is to move, is seen within `nodes` to win by `means`.
    pub fn sees_win(
        &mut self,
        position: &mut Position,
        attacker: Mark,
        means: Means,
        nodes: u64,
    ) -> bool {
        let mut budget = Budget::new(Limits::nodes(nodes));
        matches!(
            prove(position, &mut self.table, &mut budget, attacker, means),
            Proof::Win { .. }
        )
    }

    fn think(
        &mut self,
        position: &mut Position,
        strength: Strength,
        budget: &mut Budget,
        avoid: &[Cell],
    ) -> Option<(Point, Score)> {
        let mut points = root_moves(position, avoid, &mut self.random);
        let own = position.turn();
        let attempts = [
            (Means::Fours, 15),
            (Means::FoursAndThrees, 3),
            (Means::AnyMove, 30),
        ];
        for (means, percent) in attempts.into_iter().filter(|_| strength.proves) {
            let proof = budget.share(percent, u64::MAX, |budget| {
                prove(position, &mut self.table, budget, own, means)
            });
            match proof {
                Proof::Win { by, length } => {
                    return Some(self.shortest_win(position, budget, &points, by, length));
                }
                Proof::NoWin if means == Means::AnyMove => {
                    if let Some(held) = self.best_swindle(position, budget, &mut points) {
                        return Some(held);
                    }
                }
                _ => {}
            }
        }
        let variety = strength.noise
            + if position.stones() < OPENING_STONES {
                OPENING_VARIETY
            } else {
                0
            };
        let estimate = position.evaluate();
        let mut moves: Vec<RootMove> = points
            .iter()
            .map(|&point| RootMove {
                point,
                bias: self.random.random_range(0..=variety),
                score: estimate,
            })
            .collect();
        moves.first()?;
        Search::new(position, &mut self.table, budget, strength.proves).deepen(
            &mut moves,
            strength.depth,
            false,
        );
        let best = safest(&moves);
        Some((best.point, best.score))
    }

    /// Given a proved win, looks briefly for a shorter one that starts with a quieter move.
    fn shortest_win(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        points: &[Point],
        by: Point,
        length: usize,
    ) -> (Point, Score) {
        let others = points
            .iter()
            .filter(|&&point| point != by)
            .map(|&point| RootMove {
                point,
                bias: 0,
                score: 0,
            });
        let mut moves: Vec<RootMove> = [RootMove {
            point: by,
            bias: 0,
            score: win_in(length),
        }]
        .into_iter()
        .chain(others)
        .collect();
        budget.share(20, 20_000, |budget| {
            Search::new(position, &mut self.table, budget, true).deepen(
                &mut moves,
                length as i32 - 4,
                true,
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
    fn best_swindle(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        points: &mut Vec<Point>,
    ) -> Option<(Point, Score)> {
        let values = budget.share(60, u64::MAX, |budget| {
            solver::defensive_values(position, &mut self.table, budget, points)
        });
        let (mut sound, best) = solver::best_of(&values)?;
        if is_loss(best) && values.len() < points.len() {
            points.drain(..values.len());
            return None;
        }

        if position.stones() == 0 {
            sound.shuffle(&mut self.random);
        } else if sound.len() > 1 {
            budget.share(50, 100_000, |budget| {
                sound.sort_by_cached_key(|&point| {
                    Reverse(solver::traps(
                        position,
                        &mut self.table,
                        budget,
                        point,
                        is_loss(best),
                    ))
                });
            });
        }
        Some((*sound.first()?, best))
    }
}
