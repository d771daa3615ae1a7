//! The engine as an analyst: scores and proofs rather than moves to play.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    budget::{Limits, SearchBudget, Share},
    player::DEEPEST,
    point::Point,
    position::{LOST_LENGTH, Position, Tactics},
    prover::{Means, Proof, Win, prove},
    root_moves::root_moves,
    score::{DRAW, Score, is_decided, loss_in, win_in},
    search::{safest, search_to_depth},
    solver,
    transposition::TableMemory,
};
use crate::game::{Cell, Mark};

// Each is a share of what the steps before it have left.
const OWN_THREATS: Share = Share::percent(35);
const OWN_ENDGAME: Share = Share::percent(40);
const DEFENCES: Share = Share::percent(70);
const OTHER_THREATS: Share = Share::percent(30);
/// Alpha-beta nodes cost more than the prover's, so spending all that is left would make a review slow.
const ESTIMATE: Share = Share::percent(60);
/// The share of a look at threats that goes to fours alone.
const FOURS: Share = Share::percent(70);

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
    fn proved(position: &Position, best: &[Point], score: Score) -> Assessment {
        Assessment {
            best: best.iter().map(|&point| position.cell(point)).collect(),
            score,
            is_proved: true,
        }
    }
}

/// Assesses positions. It tries every defence, so a win or loss in its table is a proof.
pub struct Analyst {
    memory: TableMemory,
    random: Xoshiro256PlusPlus,
}

impl Analyst {
    pub fn new(seed: u64, table_bytes: usize) -> Analyst {
        Analyst {
            memory: TableMemory::new(table_bytes),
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
        let mut budget = SearchBudget::new(limits);
        self.memory.age();
        match position.tactics() {
            Tactics::Wins { by, length } => {
                Assessment::proved(position, &[by], win_in(length.into()))
            }
            Tactics::Lost(block) => Assessment::proved(position, &[block], loss_in(LOST_LENGTH)),
            Tactics::Drawn => Assessment::proved(position, &[], DRAW),
            // In play only defences near the stones are tried, which is not enough for a proof.
            tactics => position.with_wide_candidates(|position| {
                let points = match tactics {
                    Tactics::MustBlock(block) => position.blocks(block),
                    _ => root_moves(position, avoid, &mut self.random),
                };
                if points.is_empty() {
                    return Assessment::proved(position, &[], DRAW);
                }
                self.assess_moves(position, &mut budget, &points)
            }),
        }
    }

    /// The shorter of the wins by fours alone and by all threats, where `assess` takes the first found.
    pub fn quickest_win(&mut self, position: &mut Position, limits: Limits) -> Option<Win> {
        let attacker = position.turn();
        position.with_wide_candidates(|position| {
            let wins = [Means::Fours, Means::FoursAndThrees].map(|means| {
                let mut budget = SearchBudget::new(limits.clone());
                prove(position, self.memory.table(), &mut budget, attacker, means).win()
            });
            wins.into_iter().flatten().min_by_key(|win| win.moves)
        })
    }

    fn assess_moves(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        points: &[Point],
    ) -> Assessment {
        let own = position.turn();

        // A win for the side to move; or, if it is proved to have none, its best defence.
        match self.prove_by_any_means(position, budget, own) {
            Proof::Win { by, length } => {
                return Assessment::proved(position, &[by], win_in(length));
            }
            Proof::NoWin => {
                let defence = budget.share(DEFENCES, |budget| {
                    solver::best_defence(position, self.memory.table(), budget, points)
                });
                if let Some(defence) = defence
                    && defence.is_proved
                {
                    return Assessment::proved(position, &defence.points, defence.score);
                }
            }
            Proof::Unknown => {}
        }

        // A win for the other side, whatever is played now.
        let threat = budget.share(OTHER_THREATS, |budget| {
            self.prove_by_threats(position, budget, !own)
        });
        if let Proof::Win { by, length } = threat
            && points.contains(&by)
        {
            return Assessment::proved(position, &[by], loss_in(length));
        }

        let moves = budget.share(ESTIMATE, |budget| {
            search_to_depth(position, self.memory.table(), budget, points, DEEPEST)
        });
        let best = safest(&moves);
        Assessment {
            best: vec![position.cell(best.point)],
            score: best.score,
            is_proved: is_decided(best.score),
        }
    }

    /// `NoWin` only when that holds whatever moves the attacker makes.
    fn prove_by_any_means(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        attacker: Mark,
    ) -> Proof {
        let by_threats = budget.share(OWN_THREATS, |budget| {
            self.prove_by_threats(position, budget, attacker)
        });
        if by_threats.is_win() {
            return by_threats;
        }
        budget.share(OWN_ENDGAME, |budget| {
            prove(
                position,
                self.memory.table(),
                budget,
                attacker,
                Means::AnyMove,
            )
        })
    }

    fn prove_by_threats(
        &mut self,
        position: &mut Position,
        budget: &mut SearchBudget,
        attacker: Mark,
    ) -> Proof {
        let table = self.memory.table();
        let by_fours = budget.share(FOURS, |budget| {
            prove(position, table, budget, attacker, Means::Fours)
        });
        if by_fours.is_win() {
            return by_fours;
        }
        prove(position, table, budget, attacker, Means::FoursAndThrees)
    }
}
