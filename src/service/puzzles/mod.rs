//! Puzzles and the summary of a player's losses. Both rest on a digest of each finished game.

mod attempts;
mod digests;
mod selection;
mod summary;

use std::sync::Arc;

pub use attempts::{HintStep, PuzzleEvent, PuzzleTurn};
pub use selection::{PuzzleQueue, SetPuzzle, Skipped};
pub use summary::{Losses, Summary};

use super::queue::Queue;
use crate::store::Store;

pub struct Puzzles {
    store: Arc<Store>,
    queue: Arc<Queue>,
}

impl Puzzles {
    pub(super) fn new(store: Arc<Store>, queue: Arc<Queue>) -> Puzzles {
        Puzzles { store, queue }
    }
}
