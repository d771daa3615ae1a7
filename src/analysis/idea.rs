//! The ways to win that the Rival can learn. A "four" lacks one stone and a "three" two, whatever the
//! win length.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Motif;
use crate::game::Cell;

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
    /// A sequence of threats that has threes as well as fours.
    ThreatSequence,
    LongSequence,
    LookAhead,
    DeepLook,
    FarSight,
}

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

    /// The idea behind a motif of two threats at once. `None` for the other motifs.
    pub fn of_double_threat(motif: Motif) -> Option<Idea> {
        match motif {
            Motif::Fork | Motif::DoubleFour => Some(Idea::DoubleFour),
            Motif::FourThree => Some(Idea::FourThree),
            Motif::DoubleThree => Some(Idea::DoubleThree),
            Motif::Four | Motif::OpenThree | Motif::Sequence => None,
        }
    }
}
