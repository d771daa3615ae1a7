//! Why a move is strong, in terms that a player can check on the board.

use serde::{Deserialize, Serialize};

use super::{Motif, Run, Verdict};
use crate::{
    engine::Position,
    game::{Cell, Mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// Completes a line that lacked one stone.
    Completes(Run),
    /// Extends an open line so that it can be completed in two places.
    Opens(Run),
    DoubleThreat,
    /// Starts a forced win, in at most this many of its own moves.
    Forces(usize),
}

impl Reason {
    /// What `mark` would achieve at once by playing `cell`, if it is anything decisive.
    pub(super) fn at_once(position: &Position, cell: Cell, mark: Mark) -> Option<Reason> {
        let point = position.point(cell);
        let motif = Motif::at(position, point, mark)?;
        let run = || Run::of(&motif.stones(position, cell, mark));
        match motif {
            _ if position.is_foul_for(mark, point) => None,
            Motif::Four => run().map(Reason::Completes),
            Motif::OpenThree => run().map(Reason::Opens),
            Motif::Fork | Motif::DoubleFour | Motif::FourThree | Motif::DoubleThree => {
                Some(Reason::DoubleThreat)
            }
            Motif::Sequence => None,
        }
    }

    /// Why the first move of a proved win wins.
    pub(super) fn behind(position: &Position, win: &Verdict) -> Option<Reason> {
        let at_once = Reason::at_once(position, *win.best.first()?, position.turn());
        Some(at_once.unwrap_or(Reason::Forces(win.winning_moves())))
    }
}
