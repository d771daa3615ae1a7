//! The ways to win that have names. As everywhere, a "four" lacks one stone and a "three" two,
//! whatever the win length.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    engine::{Line, Point, Position, Threat},
    game::Cell,
};

/// Simplest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
pub enum Idea {
    OpenThree,
    /// An open three with a gap in it.
    BrokenThree,
    /// Two winning cells from one stone. With three in a row, that is any fork.
    DoubleFour,
    DoubleThree,
    FourThree,
    RunOfFours,
    /// Threes among the fours.
    ThreatSequence,
    LongSequence,
    LookAhead,
    DeepLook,
    FarSight,
}

/// The winner's moves in a win by two threats at once: that stone, an open four, and the last.
const DOUBLE_THREAT_MOVES: usize = 3;

impl Idea {
    /// The ideas that there are at one win length. With three in a row, a "three" is a lone stone.
    pub fn path(win_length: u8) -> &'static [Idea] {
        match win_length {
            3 => &[Idea::DoubleFour, Idea::RunOfFours],
            _ => Idea::VARIANTS,
        }
    }

    /// For an idea that is a matter of length, the winner's moves in the shortest win that shows it.
    pub fn fewest_moves(self) -> Option<usize> {
        match self {
            Idea::RunOfFours => Some(3),
            Idea::ThreatSequence => Some(4),
            Idea::LongSequence => Some(6),
            Idea::LookAhead => Some(7),
            Idea::DeepLook => Some(8),
            Idea::FarSight => Some(10),
            _ => None,
        }
    }

    /// Which kind of three `stones` are, given in their order along the line.
    pub fn of_three(stones: &[Cell]) -> Idea {
        if stones.windows(2).all(|pair| pair[0].distance(pair[1]) == 1) {
            Idea::OpenThree
        } else {
            Idea::BrokenThree
        }
    }

    /// The two threats that the side to move makes at `point`, if they win within `moves`.
    pub fn of_double_threat(position: &Position, point: Point, moves: usize) -> Option<Idea> {
        let own = position.turn();
        let has_threes = position.rules().win_length() > 3;
        let is_quick = has_threes && moves <= DOUBLE_THREAT_MOVES;
        let best_line = position.lines(point, own).strongest_first()[0];
        match position.threat(point, own) {
            Threat::Fork if !has_threes || best_line == Line::ClosedFour => Some(Idea::DoubleFour),
            Threat::FourThree if is_quick => Some(Idea::FourThree),
            Threat::DoubleThree if is_quick => Some(Idea::DoubleThree),
            _ => None,
        }
    }
}
