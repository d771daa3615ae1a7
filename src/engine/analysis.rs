//! The engine as a teacher: scores and proofs rather than moves to play.

use super::{
    Advice, Choice, Engine, Level, Limits, Point, Position,
    budget::Budget,
    position::Standing,
    prover::{Means, Proof, prove},
    score::{Score, is_decided, is_loss, is_win, win_in},
    search::{RootMove, Search, safest},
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

impl Assessment {
    pub fn is_proved_win(&self) -> bool {
        self.is_proved && is_win(self.score)
    }
}

impl Engine {
    /// Proves the position's value if `limits` allow, and otherwise estimates it. An engine used for
    /// this must not also play: it would take the narrower findings in its table for proofs.
    pub fn assess(
        &mut self,
        position: &mut Position,
        limits: Limits,
        advice: &Advice,
    ) -> Assessment {
        let mut budget = Budget::new(limits);
        self.table.age();
        let (points, score, is_proved) = match position.standing() {
            Standing::Wins { by, length } => (vec![by], win_in(length.into()), true),
            Standing::Lost(block) => (vec![block], -win_in(2), true),
            Standing::Drawn => (Vec::new(), 0, true),
            // In play only defences near the stones are tried, which is not enough for a proof.
            standing => position.with_wide_candidates(|position| {
                let points = match standing {
                    Standing::MustBlock(block) => vec![block],
                    _ => self.moves_on_offer(position, advice),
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

    /// The best move by plain search, with a meaningful score even when the move is forced.
    pub fn analyse(&mut self, position: &mut Position, limits: Limits) -> Option<Choice> {
        self.analyse_to_depth(position, limits, Level::Master.style().depth)
    }

    pub fn analyse_to_depth(
        &mut self,
        position: &mut Position,
        limits: Limits,
        deepest: i32,
    ) -> Option<Choice> {
        let points = match position.standing() {
            Standing::Open => self.moves_on_offer(position, &Advice::default()),
            Standing::MustBlock(block) => vec![block],
            Standing::Drawn => return None,
            Standing::Wins { .. } | Standing::Lost(_) => {
                return self.choose(position, Level::Master, limits, &Advice::default());
            }
        };
        let mut budget = Budget::new(limits);
        self.table.age();
        let moves = search(position, &mut self.table, &mut budget, &points, deepest);
        Some(Choice {
            cell: position.cell(moves[0].point),
            score: moves[0].score,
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
        let deepest = Level::Master.style().depth;
        let best = safest(&search(position, &mut self.table, budget, points, deepest));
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

/// The moves, the best first. `points` must not be empty.
fn search(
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
