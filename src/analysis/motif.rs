//! The one classification of threats. A hint's `Reason` and the Rival's `Idea` are built from it.

use serde::{Deserialize, Serialize};

use super::stones_in_line;
use crate::{
    engine::{Line, Point, Position, Threat},
    game::{Cell, DIRECTIONS, Mark},
};

/// Plainest first. A "four" lacks one stone and a "three" two, whatever the win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Motif {
    /// The stone completes a four, and wins.
    Four,
    /// The stone turns an open three into an open four.
    OpenThree,
    /// With three in a row, any two threats at once.
    Fork,
    DoubleFour,
    FourThree,
    DoubleThree,
    /// Any longer win.
    Sequence,
}

/// The winner's moves in a win by two threats at once: that stone, an open four, and the last.
const DOUBLE_THREAT_MOVES: usize = 3;

impl Motif {
    /// The motif that a stone of `mark` at `point` carries out at once. It is never a `Sequence`.
    pub fn at(position: &Position, point: Point, mark: Mark) -> Option<Motif> {
        // With three in a row, a "three" is a lone stone, which nobody would call a threat.
        let has_threes = position.rules().win_length() > 3;
        let best_line = || position.lines(point, mark).strongest_first()[0];
        match position.threat(point, mark) {
            Threat::Five => Some(Motif::Four),
            Threat::Fork if !has_threes => Some(Motif::Fork),
            Threat::Fork if best_line() == Line::ClosedFour => Some(Motif::DoubleFour),
            Threat::Fork => Some(Motif::OpenThree),
            Threat::FourThree if has_threes => Some(Motif::FourThree),
            Threat::DoubleThree if has_threes => Some(Motif::DoubleThree),
            _ => None,
        }
    }

    /// The motif of the side to move's win in `moves` that starts at `first`.
    pub fn of(position: &Position, first: Cell, moves: usize) -> Motif {
        match Motif::at(position, position.point(first), position.turn()) {
            Some(Motif::FourThree | Motif::DoubleThree) if moves > DOUBLE_THREAT_MOVES => {
                Motif::Sequence
            }
            motif => motif.unwrap_or(Motif::Sequence),
        }
    }

    /// The stones of `mark` that `first` joins into this motif. A sequence has none.
    pub fn stones(self, position: &Position, first: Cell, mark: Mark) -> Vec<Cell> {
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
        let lines = position.lines(position.point(first), mark);
        (0..DIRECTIONS.len())
            .filter(|&direction| lines.get(direction) >= least)
            .take(most_lines)
            .flat_map(|direction| stones_in_line(position, first, direction, mark))
            .collect()
    }
}
