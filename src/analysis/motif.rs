//! What to call a win, by its first move.

use serde::{Deserialize, Serialize};

use super::{Idea, stones_in_line};
use crate::{
    engine::{Line, Position, Threat},
    game::{Cell, DIRECTIONS},
};

/// Plainest first. A "four" lacks one stone and a "three" two, whatever the win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motif {
    /// It is completed.
    Four,
    /// It becomes an open four.
    OpenThree,
    /// With three in a row, any two threats at once.
    Fork,
    DoubleFour,
    FourThree,
    DoubleThree,
    /// Any longer win.
    Sequence,
}

impl Motif {
    /// Of the side to move's win in `moves` that starts at `first`.
    pub fn of(position: &Position, first: Cell, moves: usize) -> Motif {
        let point = position.point(first);
        let threat = position.threat(point, position.turn());
        match Idea::of_double_threat(position, point, moves) {
            _ if threat == Threat::Five => Motif::Four,
            Some(_) if position.rules().win_length() == 3 => Motif::Fork,
            Some(Idea::DoubleFour) => Motif::DoubleFour,
            Some(Idea::FourThree) => Motif::FourThree,
            Some(_) => Motif::DoubleThree,
            None if threat == Threat::Fork => Motif::OpenThree,
            None => Motif::Sequence,
        }
    }

    /// The side to move's stones that `first` joins into this motif. A sequence has none.
    pub fn stones(self, position: &Position, first: Cell) -> Vec<Cell> {
        let least = match self {
            Motif::Four => Line::Five,
            Motif::OpenThree => Line::OpenFour,
            Motif::Fork | Motif::DoubleFour => Line::ClosedFour,
            Motif::FourThree | Motif::DoubleThree => Line::OpenThree,
            Motif::Sequence => return Vec::new(),
        };
        let most_lines = match self {
            Motif::Four | Motif::OpenThree => 1,
            _ => DIRECTIONS.len(),
        };
        let own = position.turn();
        let lines = position.lines(position.point(first), own);
        (0..DIRECTIONS.len())
            .filter(|&direction| lines.get(direction) >= least)
            .take(most_lines)
            .flat_map(|direction| stones_in_line(position, first, direction, own))
            .collect()
    }
}
