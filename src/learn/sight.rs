//! What the learner notices about a move, as indices into its weights.

use crate::{
    engine::{Line, Point, Position, Shape, Threat},
    game::{DIRECTIONS, Mark},
};

pub const LINES: usize = 0;
pub const THREATS: usize = LINES + 2 * 16;
const LEFT: usize = THREATS + 4 * Threat::COUNT;
pub const PAIRS: usize = LEFT + 4 * Left::COUNT;
pub const CROSSINGS: usize = PAIRS + 2 * 16 * 16;
pub const RUNS: usize = CROSSINGS + Threat::COUNT * Threat::COUNT;
pub const DISTANCES: usize = RUNS + 2;
pub const FEATURE_COUNT: usize = DISTANCES + 2;

/// The weights that apply to a move, each with its share.
pub type Features = [(u16, f32); 19];

/// The strongest double threat that a move leaves a side able to make, or has already let it make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Left {
    Nothing,
    DoubleThree,
    FourThree,
    Fork,
    OneWin,
    TwoWins,
}

impl Left {
    const COUNT: usize = Left::TwoWins as usize + 1;

    pub fn able_to_make(threat: Threat) -> Left {
        match threat {
            Threat::Five => Left::OneWin,
            Threat::Fork => Left::Fork,
            Threat::FourThree => Left::FourThree,
            Threat::DoubleThree => Left::DoubleThree,
            _ => Left::Nothing,
        }
    }

    /// A four and the block that it forces count as one move.
    fn after(position: &mut Position, point: Point) -> [Left; 2] {
        let own = position.turn();
        position.play(point);
        let block = position.find(own, Threat::Five);
        block.into_iter().for_each(|block| position.play(block));
        let left = [own, !own].map(|mark| {
            let threats = [Threat::Five, Threat::Fork, Threat::FourThree, Threat::DoubleThree];
            match threats.into_iter().find(|&threat| position.count(mark, threat) > 0) {
                Some(Threat::Five) if position.count(mark, Threat::Five) > 1 => Left::TwoWins,
                threat => threat.map_or(Left::Nothing, Left::able_to_make),
            }
        });
        block.into_iter().for_each(|_| position.undo());
        position.undo();
        left
    }
}

/// A move as the learner sees it. Each pair is for the mover, then for the other side.
#[derive(Clone, Copy)]
pub struct Sight {
    pub lines: [[Line; 4]; 2],
    pub faces_fork: bool,
    pub left: [Left; 2],
    /// The longest unbroken run that the stone would extend, as a share of the win length. On long
    /// lines this is all there is to see until a few stones are missing.
    pub runs: [f32; 2],
    /// From that side's last stone, between 0 and 1.
    pub distances: [f32; 2],
}

impl Sight {
    pub fn of(position: &mut Position, point: Point) -> Sight {
        let left = Left::after(position, point);
        let (rules, cell, sides) =
            (position.rules(), position.cell(point), [position.turn(), !position.turn()]);
        let run = |mark: Mark| {
            let stones = |direction: (i32, i32), sign: i32| {
                let is_own = |steps: &i32| {
                    rules
                        .step(cell, direction, sign * steps)
                        .is_some_and(|next| position.stone(position.point(next)) == Some(mark))
                };
                (1..).take_while(is_own).count()
            };
            let open = (0..4).filter(|&direction| position.lines(point, mark).get(direction) != Line::Dead);
            open.map(|at| stones(DIRECTIONS[at], 1) + stones(DIRECTIONS[at], -1)).max().unwrap_or(0) as f32
                / f32::from(rules.win_length())
        };
        let distance = |back: usize| {
            position
                .earlier_move(back)
                .map_or(0.0, |stone| f32::from(position.cell(stone).distance(cell).min(8)) / 8.0)
        };
        Sight {
            lines: sides.map(|mark| position.lines(point, mark).strongest_first()),
            faces_fork: position.faces_fork(),
            left,
            runs: sides.map(run),
            distances: [1, 0].map(distance),
        }
    }

    pub fn features(&self) -> Features {
        let threats = self.lines.map(|lines| Shape::of(lines).threat() as usize);
        let mut features = [((CROSSINGS + threats[0] * Threat::COUNT + threats[1]) as u16, 1.0); 19];
        for (side, slots) in features.chunks_exact_mut(9).enumerate() {
            let [a, b, c, d] = self.lines[side].map(|line| 16 * side + line as usize);
            let threat = THREATS + (2 * usize::from(self.faces_fork) + side) * Threat::COUNT + threats[side];
            let left = LEFT
                + (2 * usize::from(threats[0] >= Threat::Four as usize) + side) * Left::COUNT
                + self.left[side] as usize;
            let whole = [LINES + a, LINES + b, LINES + c, LINES + d, threat, left, PAIRS + 16 * a + b % 16]
                .map(|index| (index, 1.0));
            let graded = [(RUNS + side, self.runs[side]), (DISTANCES + side, self.distances[side])];
            slots
                .iter_mut()
                .zip(whole.into_iter().chain(graded))
                .for_each(|(slot, (index, share))| *slot = (index as u16, share));
        }
        features
    }
}
