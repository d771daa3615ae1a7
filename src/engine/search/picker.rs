//! Hands out a node's moves: the table's move, then the others by rank. A rank is a move's prior,
//! adjusted by its history.

use super::{history::MoveHistory, parameters::RANK_A_HISTORY};
use crate::engine::{point::Point, position::Position};

/// Most nodes are done after a few moves, so the rest are sorted only if they are reached.
const PICKS_BEFORE_SORTING: usize = 8;

pub struct Pick {
    pub point: Point,
    /// How far it ranks below the top move. Zero for the table's move.
    pub shortfall: i32,
}

/// A rank in the high half and a point in the low half, so that one comparison orders two moves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ranked(i32);

impl Ranked {
    fn new(rank: i32, point: Point) -> Ranked {
        let rank = rank.clamp(i16::MIN.into(), i16::MAX.into());
        Ranked(rank << 16 | i32::from(point.to_bits()))
    }

    fn rank(self) -> i32 {
        self.0 >> 16
    }

    fn point(self) -> Point {
        Point::from_bits(self.0 as u16)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    TableMove,
    Generate,
    Pick,
}

/// A picker is reused from node to node, so that its buffers are allocated once.
#[derive(Default)]
pub struct MovePicker {
    stage: Stage,
    table_move: Option<Point>,
    moves: Vec<Ranked>,
    points: Vec<Point>,
    is_defending: bool,
    picks: usize,
    top_rank: i32,
}

impl MovePicker {
    pub fn start(&mut self, table_move: Option<Point>) {
        self.stage = Stage::TableMove;
        self.table_move = table_move;
    }

    /// The moves are generated only if the table's move has not ended the node.
    #[inline(always)]
    pub fn next(&mut self, position: &mut Position, history: &MoveHistory) -> Option<Pick> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::Generate;
            if let Some(point) = self.table_move {
                return Some(Pick {
                    point,
                    shortfall: 0,
                });
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Pick;
            self.generate(position, history.of(position.turn()));
        }
        loop {
            let best = self.take_best()?;
            if self.picks == 1 {
                self.top_rank = best.rank();
            }
            if Some(best.point()) != self.table_move && !position.is_forbidden(best.point()) {
                return Some(Pick {
                    point: best.point(),
                    shortfall: self.top_rank - best.rank(),
                });
            }
        }
    }

    /// Whether a threat narrowed the moves to defences.
    pub fn is_defending(&self) -> bool {
        debug_assert!(self.stage == Stage::Pick);
        self.is_defending
    }

    fn generate(&mut self, position: &mut Position, history: &[i16]) {
        self.picks = 0;
        self.moves.clear();
        self.is_defending = position.moves_to_rank(&mut self.points);
        position.visit_priors(&self.points, |point, prior| {
            let rank = prior + RANK_A_HISTORY.of(history[point].into());
            self.moves.push(Ranked::new(rank, point));
        });
    }

    fn take_best(&mut self) -> Option<Ranked> {
        self.picks += 1;
        if self.picks < PICKS_BEFORE_SORTING {
            // Two passes over bare integers, since finding the greatest is then vectorised.
            let best = self.moves.iter().map(|ranked| ranked.0).max()?;
            let at = self.moves.iter().position(|ranked| ranked.0 == best)?;
            return Some(self.moves.swap_remove(at));
        }
        if self.picks == PICKS_BEFORE_SORTING {
            self.moves.sort_unstable_by_key(|ranked| ranked.0);
        }
        self.moves.pop()
    }
}
