//! The engine as an analyst: scores and proofs rather than moves to play.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    budget::{Budget, Limits},
    player::Strength,
    point::Point,
    position::{Position, Tactics},
    prover::{Means, Proof, prove},
    root_moves::root_moves,
    score::{Score, is_decided, is_loss, win_in},
    search::{safest, search_to_depth},
    solver,
    table::Table,
};
use crate::game::{Cell, Mark};

/// What a position is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// The best move, then any proved as good. Empty once no line is possible.
    pub best: Vec<Cell>,
    pub score: Score,
    /// Whether the win, draw or loss holds against every reply. A winning or losing score always does.
    pub is_proved: bool,
}

/// It tries every defence, so a win or loss in its table is a proof.
pub struct Analyst {
    table: Table,
    random: Xoshiro256PlusPlus,
}

impl Analyst {
    pub fn new(seed: u64, table_bytes: usize) -> Analyst {
        Analyst {
            table: Table::new(table_bytes),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Proves the position's value if `limits` allow, and otherwise estimates it. The cells of
    /// `avoid` are left out, unless one is forced or forces a win.
    pub fn assess(
        &mut self,
        position: &mut Position,
        limits: Limits,
        avoid: &[Cell],
    ) -> Assessment {
        let mut budget = Budget::new(limits);
        self.table.age();
        let (points, score, is_proved) = match position.tactics() {
            Tactics::Wins { by, length } => (vec![by], win_in(length.into()), true),
            Tactics::Lost(block) => (vec![block], -win_in(2), true),
            Tactics::Drawn => (Vec::new(), 0, true),
            // In play only defences near the stones are tried, which is not enough for a proof.
            standing => position.with_wide_candidates(|position| {
                let points = match standing {
                    Tactics::MustBlock(block) => vec![block],
                    _ => root_moves(position, avoid, &mut self.random),
                };
                self.assess_moves(position, &mut budget, &points)
            }),
        };
        Assessment {
            best: points
                .into_iter()
                .map(|point| position.cell(point))
                .collect(),
            score,
            is_proved,
        }
    }

    fn assess_moves(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        points: &[Point],
    ) -> (Vec<Point>, Score, bool) {
        let own = position.turn();
        match self.prove_by_any_means(position, budget, own) {
            Proof::Win { by, length } => return (vec![by], win_in(length), true),
            Proof::NoWin => {
                let values = budget.share(70, u64::MAX, |budget| {
                    solver::defensive_values(position, &mut self.table, budget, points)
                });
                if let Some((best, score)) = solver::best_of(&values)
                    .filter(|(_, score)| !is_loss(*score) || values.len() == points.len())
                {
                    return (best, score, true);
                }
            }
            Proof::Unknown => {}
        }
        if let Proof::Win { by, length } = budget.share(30, u64::MAX, |budget| {
            self.prove_by_threats(position, budget, !own)
        }) && points.contains(&by)
        {
            return (vec![by], -win_in(length), true);
        }
        let deepest = Strength::FULL.depth;
        let best = safest(&search_to_depth(
            position,
            &mut self.table,
            budget,
            points,
            deepest,
        ));
        (vec![best.point], best.score, is_decided(best.score))
    }

    /// `NoWin` only when that holds whatever moves the attacker makes.
    fn prove_by_any_means(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        attacker: Mark,
    ) -> Proof {
        match budget.share(35, u64::MAX, |budget| {
            self.prove_by_threats(position, budget, attacker)
        }) {
            win @ Proof::Win { .. } => win,
            _ => budget.share(40, u64::MAX, |budget| {
                prove(position, &mut self.table, budget, attacker, Means::AnyMove)
            }),
        }
    }

    fn prove_by_threats(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        attacker: Mark,
    ) -> Proof {
        match budget.share(70, u64::MAX, |budget| {
            prove(position, &mut self.table, budget, attacker, Means::Fours)
        }) {
            win @ Proof::Win { .. } => win,
            _ => prove(
                position,
                &mut self.table,
                budget,
                attacker,
                Means::FoursAndThrees,
            ),
        }
    }
}
