//! Why a move is strong, in terms that a player can check on the board.

use serde::{Deserialize, Serialize};

use super::{Ruling, Run, stones_in_line};
use crate::{
    engine::{Line, Position, Threat},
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
        let run = |line: Line| {
            let lines = position.lines(point, mark);
            let direction = (0..4).find(|&direction| lines.get(direction) == line)?;
            Run::of(&stones_in_line(position, cell, direction, mark))
        };
        match position.threat(point, mark) {
            _ if position.is_foul_for(mark, point) => None,
            Threat::Five => run(Line::Five).map(Reason::Completes),
            Threat::Fork => match run(Line::OpenFour) {
                Some(run) if run.stones > 1 => Some(Reason::Opens(run)),
                _ => Some(Reason::DoubleThreat),
            },
            // With three in a row, a "three" is a lone stone, which nobody would call a threat.
            Threat::FourThree | Threat::DoubleThree if position.rules().win_length() > 3 => {
                Some(Reason::DoubleThreat)
            }
            _ => None,
        }
    }

    /// Why the first move of a proved win wins.
    pub(super) fn behind(position: &Position, win: &Ruling) -> Option<Reason> {
        let at_once = Reason::at_once(position, *win.best.first()?, position.turn());
        Some(at_once.unwrap_or(Reason::Forces(win.winning_moves())))
    }
}
