//! The shapes that people have names for, and what a learner makes of them.

use serde::{Deserialize, Serialize};

use super::{
    features::MoveView,
    judgement::Judgement,
    outlook::{Attack, Danger},
};
use crate::engine::{Line, Shape};

/// Named as in five in a row: a "four" lacks one stone, whatever the win length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    OpenTwo,
    DoubleTwo,
    ClosedThree,
    OpenThree,
    DoubleThree,
    ClosedFour,
    FourThree,
    OpenFour,
    DoubleFour,
}

/// How a learner's regard for a shape has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attitude {
    pub motif: Motif,
    /// Whether this is about taking the cell where the other side would make the shape.
    pub stopping: bool,
    /// The natural logarithm of how much likelier it now finds such a move.
    pub change: f32,
}

/// A smaller change is not worth a word.
const NOTICEABLE: f32 = 0.4;

impl Motif {
    const ALL: [Motif; 9] = {
        use Motif::*;
        [
            OpenTwo,
            DoubleTwo,
            ClosedThree,
            OpenThree,
            DoubleThree,
            ClosedFour,
            FourThree,
            OpenFour,
            DoubleFour,
        ]
    };

    /// For each of its lines, the stones missing and whether it is open.
    pub fn parts(self) -> &'static [(u8, bool)] {
        match self {
            Motif::OpenTwo => &[(3, true)],
            Motif::DoubleTwo => &[(3, true), (3, true)],
            Motif::ClosedThree => &[(2, false)],
            Motif::OpenThree => &[(2, true)],
            Motif::DoubleThree => &[(2, true), (2, true)],
            Motif::ClosedFour => &[(1, false)],
            Motif::FourThree => &[(1, false), (2, true)],
            Motif::OpenFour => &[(1, true)],
            Motif::DoubleFour => &[(1, false), (1, false)],
        }
    }

    /// A move that makes or stops the shape, and an idle move in the same position.
    fn sights(self, untouched: Line, stopping: bool) -> [MoveView; 2] {
        let (lines, idle) = (self.lines(untouched), [untouched; 4]);
        let double = Danger::able_to_make(Shape::of(lines).threat());
        let threatened = if stopping { double } else { Danger::Nothing };
        let plain = MoveView {
            lines: [idle; 2],
            faces_fork: threatened == Danger::Fork,
            left: [Danger::Nothing; 2],
            attacks: [Attack::Nothing; 2],
            runs: [0.0; 2],
            distances: [0.0; 2],
        };
        let made = match self {
            Motif::OpenThree | Motif::DoubleThree | Motif::FourThree => Danger::Fork,
            Motif::OpenFour | Motif::DoubleFour => Danger::OneWin,
            _ => Danger::Nothing,
        };
        let with = if stopping {
            MoveView {
                lines: [idle, lines],
                ..plain
            }
        } else {
            let attacks = [Attack::given(double), Attack::Nothing];
            MoveView {
                lines: [lines, idle],
                left: [made, Danger::Nothing],
                attacks,
                ..plain
            }
        };
        let attacks = [Attack::Nothing, Attack::given(threatened)];
        [
            with,
            MoveView {
                left: [Danger::Nothing, threatened],
                attacks,
                ..plain
            },
        ]
    }

    fn lines(self, untouched: Line) -> [Line; 4] {
        let mut lines = std::array::from_fn(|at| match self.parts().get(at) {
            None => untouched,
            Some((1, true)) => Line::OpenFour,
            Some((1, false)) => Line::ClosedFour,
            Some((2, true)) => Line::WideThree,
            Some((2, false)) => Line::ClosedThree,
            Some(_) => Line::WideTwo,
        });
        lines.sort_unstable_by(|a, b| b.cmp(a));
        lines
    }
}

impl Judgement {
    /// The noticeable changes since `earlier`, the largest first.
    pub fn attitudes(&self, earlier: &Judgement, win_length: u8) -> Vec<Attitude> {
        let untouched = Line::untouched(win_length.into());
        let change = |motif: Motif, stopping: bool| {
            let [with, without] = motif.sights(untouched, stopping);
            let regard = |shapes: &Judgement| {
                shapes.worth(&with.features()) - shapes.worth(&without.features())
            };
            regard(self) - regard(earlier)
        };
        // A lone stone is no shape, and a shape never met has no reputation.
        let possible = Motif::ALL.into_iter().filter(|motif| {
            motif
                .parts()
                .iter()
                .all(|&(missing, _)| missing + 2 <= win_length)
        });
        let mut attitudes: Vec<Attitude> = possible
            .flat_map(|motif| {
                [false, true].map(|stopping| Attitude {
                    motif,
                    stopping,
                    change: change(motif, stopping),
                })
            })
            .filter(|attitude| {
                attitude.change.abs() >= NOTICEABLE
                    && self.has_met(earlier, attitude.motif.lines(untouched), attitude.stopping)
            })
            .collect();
        attitudes.sort_by(|a, b| b.change.abs().total_cmp(&a.change.abs()));
        attitudes
    }
}
