//! What the learner notices about a move, as indices into its weights.

use super::outlook::{Attack, Danger, Foresight};
use crate::{
    engine::{Line, Point, Position, Shape, Threat},
    game::{DIRECTIONS, Mark},
};

pub const LINES: usize = 0;
pub const THREATS: usize = LINES + 2 * 16;
const LEFT: usize = THREATS + 4 * Threat::COUNT;
const ATTACKS: usize = LEFT + 4 * Danger::COUNT;
pub const PAIRS: usize = ATTACKS + 2 * Attack::COUNT;
pub const CROSSINGS: usize = PAIRS + 2 * 16 * 16;
pub const RUNS: usize = CROSSINGS + Threat::COUNT * Threat::COUNT;
pub const DISTANCES: usize = RUNS + 2;
pub const FEATURE_COUNT: usize = DISTANCES + 2;

const FEATURES_A_SIDE: usize = 10;

/// The weights that apply to a move, each with its share.
pub type Features = [(u16, f32); 2 * FEATURES_A_SIDE + 1];

/// A move as the learner sees it. Each pair is for the mover, then for the other side.
#[derive(Clone, Copy)]
pub struct MoveView {
    pub lines: [[Line; 4]; 2],
    pub faces_fork: bool,
    pub left: [Danger; 2],
    pub attacks: [Attack; 2],
    /// The longest unbroken run that the stone would extend, as a share of the win length. On long
    /// lines this is all there is to see until a few stones are missing.
    pub runs: [f32; 2],
    /// From that side's last stone, between 0 and 1.
    pub distances: [f32; 2],
}

impl MoveView {
    /// The features of each of `points`, in order.
    pub fn survey(position: &mut Position, points: &[Point]) -> Vec<Features> {
        let mut foresight = Foresight::new(position);
        points
            .iter()
            .map(|&point| MoveView::of(position, point, &mut foresight).features())
            .collect()
    }

    fn of(position: &mut Position, point: Point, foresight: &mut Foresight) -> MoveView {
        let (left, attacks) = (
            Danger::after(position, point),
            foresight.after(position, point),
        );
        let (rules, cell, sides) = (
            position.rules(),
            position.cell(point),
            [position.turn(), !position.turn()],
        );
        let run = |mark: Mark| {
            let stones = |direction: (i32, i32), sign: i32| {
                let is_own = |steps: &i32| {
                    rules
                        .step(cell, direction, sign * steps)
                        .is_some_and(|next| position.stone(position.point(next)) == Some(mark))
                };
                (1..).take_while(is_own).count()
            };
            let open = (0..4)
                .filter(|&direction| position.lines(point, mark).get(direction) != Line::Dead);
            open.map(|at| stones(DIRECTIONS[at], 1) + stones(DIRECTIONS[at], -1))
                .max()
                .unwrap_or(0) as f32
                / f32::from(rules.win_length())
        };
        let distance = |back: usize| {
            position.earlier_move(back).map_or(0.0, |stone| {
                f32::from(position.cell(stone).distance(cell).min(8)) / 8.0
            })
        };
        MoveView {
            lines: sides.map(|mark| position.lines(point, mark).strongest_first()),
            faces_fork: position.faces_fork(),
            left,
            attacks,
            runs: sides.map(run),
            distances: [1, 0].map(distance),
        }
    }

    pub fn features(&self) -> Features {
        let threats = self.lines.map(|lines| Shape::of(lines).threat() as usize);
        let mut features = [(
            (CROSSINGS + threats[0] * Threat::COUNT + threats[1]) as u16,
            1.0,
        ); _];
        for (side, slots) in features.chunks_exact_mut(FEATURES_A_SIDE).enumerate() {
            let [a, b, c, d] = self.lines[side].map(|line| 16 * side + line as usize);
            let threat =
                THREATS + (2 * usize::from(self.faces_fork) + side) * Threat::COUNT + threats[side];
            let left = LEFT
                + (2 * usize::from(threats[0] >= Threat::Four as usize) + side) * Danger::COUNT
                + self.left[side] as usize;
            let attack = ATTACKS + side * Attack::COUNT + self.attacks[side] as usize;
            let pair = PAIRS + 16 * a + b % 16;
            let whole = [
                LINES + a,
                LINES + b,
                LINES + c,
                LINES + d,
                threat,
                left,
                attack,
                pair,
            ]
            .map(|index| (index, 1.0));
            let graded = [
                (RUNS + side, self.runs[side]),
                (DISTANCES + side, self.distances[side]),
            ];
            slots
                .iter_mut()
                .zip(whole.into_iter().chain(graded))
                .for_each(|(slot, (index, share))| *slot = (index as u16, share));
        }
        features
    }
}
