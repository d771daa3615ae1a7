//! Chooses moves: a position, limits and advice in, a move out. Synchronous, and repeatable from its
//! seed when limited by nodes.

mod analysis;
mod budget;
mod level;
mod line;
mod position;
mod prover;
pub mod score;
mod search;
mod shape;
mod solver;
mod table;
#[cfg(test)]
mod tests;
pub mod weights;

use std::{cmp::Reverse, time::Duration};

pub use analysis::Assessment;
use budget::Budget;
pub use budget::Limits;
pub use level::Level;
use level::Style;
pub use line::Line;
pub use position::{Point, Position, Standing};
pub use prover::Means;
use prover::{Proof, prove};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use score::{Score, is_loss, is_win, win_in};
use search::{RootMove, Search, safest};
pub use shape::{Shape, Threat};
use table::Table;

use crate::game::Cell;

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

/// What is known about the position from outside the search.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// Moves that have lost before. They are played only if nothing else is legal or they force a win.
    pub avoid: Vec<Cell>,
}

pub struct Engine {
    table: Table,
    random: Xoshiro256PlusPlus,
}

impl Engine {
    /// A table that a search of this length just fills. A larger one would only cost cache misses.
    pub fn memory_for(time: Duration) -> usize {
        (time.as_millis().saturating_mul(20 << 10)).clamp(1 << 18, 32 << 20) as usize
    }

    pub fn new(seed: u64, table_bytes: usize) -> Engine {
        Engine {
            table: Table::new(table_bytes),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// `None` only on a full board.
    pub fn choose(
        &mut self,
        position: &mut Position,
        level: Level,
        limits: Limits,
        advice: &Advice,
    ) -> Option<Choice> {
        let style = level.style();
        let mut budget = Budget::new(Limits {
            nodes: limits.nodes.min(style.nodes),
            ..limits
        });
        self.table.age();
        let (point, score) = match position.standing() {
            _ if level == Level::Easy
                && let Some(point) = level::glance(position, &mut self.random) =>
            {
                (point, 0)
            }
            Standing::Wins { by, length } => (by, win_in(length.into())),
            Standing::Lost(block) => (block, -win_in(2)),
            Standing::MustBlock(block) => (block, 0),
            Standing::Drawn => (position.empty_points().next()?, 0),
            Standing::Open
                if position.stones() == 0
                    && advice.avoid.is_empty()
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
            Standing::Open => self.think(position, &style, &mut budget, advice)?,
        };
        Some(Choice {
            cell: position.cell(point),
            score,
            nodes: budget.spent(),
        })
    }

    fn think(
        &mut self,
        position: &mut Position,
        style: &Style,
        budget: &mut Budget,
        advice: &Advice,
    ) -> Option<(Point, Score)> {
        let mut points = self.moves_on_offer(position, advice);
        let own = position.turn();
        let attempts = [
            (Means::Fours, 15),
            (Means::FoursAndThrees, 3),
            (Means::AnyMove, 30),
        ];
        for (means, percent) in attempts.into_iter().filter(|_| style.proves) {
            let proof = budget.share(percent, u64::MAX, |budget| {
                prove(position, &mut self.table, budget, own, means)
            });
            match proof {
                Proof::Win { by, length } => {
                    return Some(self.hasten(position, budget, &points, by, length));
                }
                Proof::NoWin if means == Means::AnyMove => {
                    if let Some(held) = self.hold(position, budget, &mut points) {
                        return Some(held);
                    }
                }
                _ => {}
            }
        }
        let variety = style.noise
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
        Search::new(position, &mut self.table, budget, style.proves).deepen(
            &mut moves,
            style.depth,
            false,
        );
        let best = safest(&moves);
        Some((best.point, best.score))
    }

    /// The moves worth searching, the most promising first, so that one is ready however soon time ends.
    fn moves_on_offer(&mut self, position: &Position, advice: &Advice) -> Vec<Point> {
        let advised = |point: &Point| !advice.avoid.contains(&position.cell(*point));
        let mut points = Vec::new();
        position.defences(&mut points);
        points.retain(advised);
        if points.is_empty() {
            points.extend(position.candidates().filter(advised));
        }
        if points.is_empty() {
            points.extend(
                position
                    .empty_points()
                    .filter(|&point| position.is_live(point))
                    .filter(advised),
            );
        }
        if points.is_empty() {
            points.extend(position.empty_points());
        }
        let promise = position.move_promise();
        points.shuffle(&mut self.random);
        points.sort_by_cached_key(|&point| -promise(point));
        points
    }

    /// Given a proved win, looks briefly for a shorter one that starts with a quieter move.
    fn hasten(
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
    fn hold(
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
