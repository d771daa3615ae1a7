//! A computer player's move, and what a lesson had to do with it.

use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    pub lesson_effect: Option<LessonEffect>,
}

/// How a lesson from a lost game bore on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonEffect {
    /// The lesson kept the computer from playing this cell.
    Instead(Cell),
    /// The lost game passed through this position, and went wrong later.
    LostFromHere,
}

impl Decision {
    pub(super) fn plain(cell: Cell) -> Decision {
        Decision {
            cell,
            lesson_effect: None,
        }
    }
}
