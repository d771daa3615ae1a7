//! Playing to win where sound play only draws. A search expects the best defence and so sees no use
//! in building lines; an ambitious side counts its own for more than they are worth.

use std::sync::{Arc, LazyLock};

use super::{Position, zobrist};
use crate::{
    engine::{
        evaluator::ByShapes,
        score::Score,
        weights::{ShapeValues, Valuation},
    },
    game::Mark,
};

/// With fewer in a row, a win can be forced. With more there is no network.
const WIN_LENGTH: u8 = 6;
/// Log odds for each unit of `Line::worth` that an empty cell offers.
const AMBITION: f32 = 0.003;

#[derive(Clone)]
pub struct Ambition {
    side: Mark,
    lines: ByShapes,
}

impl Ambition {
    fn of(side: Mark) -> Ambition {
        static OWN_LINES: LazyLock<Arc<ShapeValues>> = LazyLock::new(|| {
            Arc::new(ShapeValues::new(0.0, |side, lines| match side {
                0 => AMBITION * lines.iter().map(|line| line.worth()).sum::<f32>(),
                _ => 0.0,
            }))
        });
        Ambition {
            side,
            lines: ByShapes::new(Arc::clone(&OWN_LINES)),
        }
    }

    pub fn truncate(&mut self, moves: usize) {
        self.lines.truncate(moves);
    }
}

impl Position {
    /// Runs `work` with the side to move ambitious, if these rules and weights call for that.
    pub fn with_ambition<T>(&mut self, work: impl FnOnce(&mut Position) -> T) -> T {
        let has_network = matches!(self.weights.valuation, Valuation::Network(_));
        if self.rules().win_length() != WIN_LENGTH || !has_network {
            return work(self);
        }
        // Its estimates must not be taken from a table for anybody else's.
        let key = zobrist::ambition_key(self.turn);
        self.key ^= key;
        self.ambition = Some(Ambition::of(self.turn));
        let result = work(self);
        self.ambition = None;
        self.key ^= key;
        result
    }

    /// What to add to the estimate for the side to move.
    #[inline(always)]
    pub(super) fn ambition_bias(&mut self) -> Score {
        let Some(Ambition { side, lines }) = &mut self.ambition else {
            return 0;
        };
        super::evaluation::show_shapes(lines, &self.frames, &self.journal);
        let worth = lines.value(*side);
        if *side == self.turn { worth } else { -worth }
    }
}
