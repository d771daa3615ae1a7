//! A computer player's move, and whether a lesson had to do with it.

use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    /// The Rival knows the position from a lost game, or a lesson from one changed a level's move.
    pub is_remembered: bool,
}

impl Decision {
    pub(super) fn plain(cell: Cell) -> Decision {
        Decision {
            cell,
            is_remembered: false,
        }
    }
}
