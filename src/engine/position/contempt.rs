//! Contempt makes the engine play to win where sound play only draws. A search expects the best defence
//! and so sees no use in building lines, so the side with contempt overrates its own.

use std::sync::{Arc, LazyLock};

use crate::{
    engine::{evaluator::ByShapes, weights::ShapeValues},
    game::Mark,
};

/// Log odds for each unit of `Line::worth` that an empty cell offers.
const CONTEMPT: f32 = 0.003;

#[derive(Clone)]
pub struct Contempt {
    pub side: Mark,
    pub lines: ByShapes,
}

impl Contempt {
    /// The only win length with contempt. With fewer a win can be forced, and with more there is no network.
    pub const WIN_LENGTH: u8 = 6;

    pub fn of(side: Mark) -> Contempt {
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
