//! The engine as a teacher: scores and proofs rather than moves to play.

use super::{
    Advice, Choice, Engine, Level, Limits, Position,
    budget::Budget,
    position::Standing,
    prover::{Means, Proof, prove},
    score::win_in,
    search::{RootMove, Search},
};

impl Engine {
    /// The best move by plain search, with a meaningful score even when the move is forced.
    pub fn analyse(&mut self, position: &mut Position, limits: Limits, advice: &Advice) -> Option<Choice> {
        self.search(position, limits, Level::Master.style().depth, advice)
    }

    pub fn nodes_to_depth(&mut self, position: &mut Position, depth: i32) -> u64 {
        self.search(position, Limits::nodes(u64::MAX), depth, &Advice::default())
            .map_or(0, |choice| choice.nodes)
    }

    fn search(
        &mut self,
        position: &mut Position,
        limits: Limits,
        deepest: i32,
        advice: &Advice,
    ) -> Option<Choice> {
        let points = match position.standing() {
            Standing::Open => self.moves_on_offer(position, advice),
            Standing::MustBlock(block) => vec![block],
            Standing::Wins { by, length } => {
                return Some(Choice {
                    cell: position.cell(by),
                    score: win_in(length.into()),
                    depth: 0,
                    nodes: 0,
                });
            }
            Standing::Lost(block) => {
                return Some(Choice { cell: position.cell(block), score: -win_in(2), depth: 0, nodes: 0 });
            }
            Standing::Drawn => return None,
        };
        let (mut budget, score) = (Budget::new(limits), position.evaluate());
        let mut moves: Vec<RootMove> =
            points.into_iter().map(|point| RootMove { point, bias: 0, score }).collect();
        self.table.age();
        let depth =
            Search::new(position, &mut self.table, &mut budget, true).deepen(&mut moves, deepest, true);
        Some(Choice {
            cell: position.cell(moves[0].point),
            score: moves[0].score,
            depth,
            nodes: budget.spent(),
        })
    }

    /// Whether the side to move is soon seen to win by unbroken fours.
    pub fn wins_by_fours(&mut self, position: &mut Position) -> bool {
        let (mut budget, own) = (Budget::new(Limits::nodes(200)), position.turn());
        matches!(prove(position, &mut self.table, &mut budget, own, Means::Fours), Proof::Win { .. })
    }
}
