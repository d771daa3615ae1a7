//! How good a position and its moves look without a search.

use super::{Path, Point, Position, grid::Grid};
use crate::{
    engine::{
        score::{LARGEST_ESTIMATE, Score},
        shape::Shape,
        weights::NEARNESS_CLASSES,
    },
    game::Mark,
};

/// All that move ordering knows about a move. Each pair is for the mover, then for the other side.
#[derive(Clone, Copy, Debug)]
pub struct MoveFeatures {
    pub shapes: [Shape; 2],
    /// How near the move is to that side's last stone; zero is far.
    pub nearness: [u8; 2],
    pub faces_fork: bool,
}

impl Position {
    /// The estimate for the side to move.
    pub fn evaluate(&mut self) -> Score {
        let (own, other) = (self.turn, !self.turn);
        let estimate = match &self.path {
            Path::Patterns(_) => {
                self.catch_up_sums();
                let sums = &self.sums[self.frames.len()];
                self.weights
                    .evaluate(&sums[own.index()], &sums[other.index()])
                    .into()
            }
            Path::Windows(windows) => (windows.total(own) - windows.total(other)) / 8,
        };
        estimate.clamp((-LARGEST_ESTIMATE).into(), LARGEST_ESTIMATE.into()) as Score
    }

    /// Gives the features of any move in this position.
    pub fn move_features(&self) -> impl Fn(Point) -> MoveFeatures {
        let sides = [self.turn.index(), (!self.turn).index()];
        // Point zero is in the border, too far from the board to count as near.
        let last_stones = [1, 0].map(|back| self.earlier_move(back).unwrap_or(0));
        let faces_fork = self.faces_fork();
        let nearness = |point: Point, stone: Point| {
            self.nearness[point.abs_diff(stone).min(self.nearness.len() - 1)]
        };
        move |point| MoveFeatures {
            shapes: [
                self.spots[point].shapes[sides[0]],
                self.spots[point].shapes[sides[1]],
            ],
            nearness: [
                nearness(point, last_stones[0]),
                nearness(point, last_stones[1]),
            ],
            faces_fork,
        }
    }

    /// Gives the promise of any move in this position, on the scale of `weights::POLICY_UNIT`.
    pub fn policy(&self) -> impl Fn(Point) -> i32 {
        let features = self.move_features();
        move |point| match &self.path {
            Path::Patterns(_) => self.weights.promise(&features(point)),
            Path::Windows(windows) => {
                let prospects = 5 * windows.prospects(point, self.turn)
                    + 4 * windows.prospects(point, !self.turn);
                let threats = features(point).shapes.map(|shape| shape.threat() as i32);
                (200.0 * (prospects as f32).ln_1p()) as i32 + 12 * threats[0] + 8 * threats[1]
            }
        }
    }

    /// How many more cells give `mark` each shape than on the empty board, by shape number.
    pub fn shape_counts(&self, mark: Mark) -> Vec<i16> {
        let mut counts = vec![0; Shape::COUNT];
        for change in &self.journal {
            counts[change.before.shapes[mark.index()].number()] -= 1;
            counts[change.after[mark.index()].number()] += 1;
        }
        counts
    }

    fn catch_up_sums(&mut self) {
        for frame in self.sums.len() - 1..self.frames.len() {
            let end = self
                .frames
                .get(frame + 1)
                .map_or(self.journal.len(), |next| next.journal);
            let changes = &self.journal[self.frames[frame].journal..end];
            let mut sums = self.sums[frame];
            for (side, sums) in sums.iter_mut().enumerate() {
                for change in changes {
                    self.weights
                        .replace(sums, change.before.shapes[side], change.after[side]);
                }
            }
            self.sums.push(sums);
        }
    }
}

/// The nearness class of two points by the difference between them; the last entry stands for all beyond.
pub fn nearness_table(grid: &Grid) -> Vec<u8> {
    const RANGE: isize = NEARNESS_CLASSES as isize / 2;
    let mut table = vec![0; grid.offset(RANGE, RANGE) as usize + 2];
    for (across, up) in (0..=RANGE).flat_map(|up| (-RANGE..=RANGE).map(move |across| (across, up)))
    {
        if let Ok(difference @ 1..) = usize::try_from(grid.offset(across, up)) {
            let in_line = across == 0 || up == 0 || across.abs() == up;
            table[difference] = (across.abs().max(up) + if in_line { 0 } else { RANGE }) as u8;
        }
    }
    table
}
