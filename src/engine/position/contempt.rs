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
const CONTEMPT: f32 = 0.003;

#[derive(Clone)]
pub struct Contempt {
    side: Mark,
    lines: ByShapes,
}

impl Contempt {
    fn of(side: Mark) -> Contempt {
        static OWN_LINES: LazyLock<Arc<ShapeValues>> = LazyLock::new(|| {
            Arc::new(ShapeValues::new(0.0, |side, lines| match side {
                0 => CONTEMPT * lines.iter().map(|line| line.worth()).sum::<f32>(),
                _ => 0.0,
            }))
        });
        Contempt {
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
    pub fn with_contempt<T>(&mut self, work: impl FnOnce(&mut Position) -> T) -> T {
        let has_network = matches!(self.weights.valuation, Valuation::Network(_));
        if self.rules().win_length() != WIN_LENGTH || !has_network {
            return work(self);
        }
        // Its estimates must not be taken from a table for anybody else's.
        let key = zobrist::contempt_key(self.turn);
        self.key ^= key;
        self.contempt = Some(Contempt::of(self.turn));
        let result = work(self);
        self.contempt = None;
        self.key ^= key;
        result
    }

    /// What to add to the estimate for the side to move.
    #[inline(always)]
    pub(super) fn contempt_bias(&mut self) -> Score {
        let Some(Contempt { side, lines }) = &mut self.contempt else {
            return 0;
        };
        super::evaluation::show_shapes(lines, &self.frames, &self.journal);
        let worth = lines.value(*side);
        if *side == self.turn { worth } else { -worth }
    }
}
