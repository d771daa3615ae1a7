//! How good a position and its moves look without a search: by the evaluator where there is a
//! pattern table, and otherwise by the open windows.

use super::{LineReader, Position, spot::Change, windows::WindowCounts};
use crate::{
    engine::{
        evaluator::ShapeChange,
        point::Point,
        score::{LARGEST_ESTIMATE, Score},
        shape::Shape,
        weights::MoveFeatures,
    },
    game::Mark,
};

/// The worth of windows that makes one unit of score.
const WORTH_PER_SCORE: i64 = 8;

// A move's prior from windows. Each pair is for the mover, then for the other side.
const PROSPECT_WEIGHTS: [i32; 2] = [5, 4];
const THREAT_WEIGHTS: [i32; 2] = [12, 8];
const PRIOR_PER_LOG_PROSPECT: f32 = 200.0;

impl Position {
    /// The estimate for the side to move.
    pub fn evaluate(&mut self) -> Score {
        let estimate = match &self.reader {
            LineReader::Patterns(_) => {
                self.update_evaluator();
                self.evaluator.evaluate(self.turn).into()
            }
            LineReader::Windows(windows) => {
                (windows.total(self.turn) - windows.total(!self.turn)) / WORTH_PER_SCORE
            }
        };
        estimate.clamp((-LARGEST_ESTIMATE).into(), LARGEST_ESTIMATE.into()) as Score
    }

    /// Gives the features of any move in this position.
    pub fn move_features(&self) -> impl Fn(Point) -> MoveFeatures {
        let own = self.turn.index();
        let other = (!self.turn).index();
        let own_last = self.earlier_move(1).unwrap_or(Point::NOWHERE);
        let other_last = self.earlier_move(0).unwrap_or(Point::NOWHERE);
        let faces_fork = self.faces_fork();
        move |point| {
            let shapes = &self.spots[point].shapes;
            MoveFeatures {
                shapes: [shapes[own], shapes[other]],
                nearness: [
                    self.nearness.class(point, own_last),
                    self.nearness.class(point, other_last),
                ],
                faces_fork,
            }
        }
    }

    /// Gives the prior of any move in this position, on the scale of `weights::POLICY_UNIT`.
    pub fn policy(&self) -> impl Fn(Point) -> i32 {
        let features = self.move_features();
        move |point| match &self.reader {
            LineReader::Patterns(_) => self.evaluator.prior(&features(point)),
            LineReader::Windows(windows) => self.prior_by_windows(windows, point),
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

    fn prior_by_windows(&self, windows: &WindowCounts, point: Point) -> i32 {
        let own = self.turn;
        let prospects = PROSPECT_WEIGHTS[0] * windows.prospects(point, own)
            + PROSPECT_WEIGHTS[1] * windows.prospects(point, !own);
        let threats = THREAT_WEIGHTS[0] * self.threat(point, own) as i32
            + THREAT_WEIGHTS[1] * self.threat(point, !own) as i32;
        (PRIOR_PER_LOG_PROSPECT * (prospects as f32).ln_1p()) as i32 + threats
    }

    /// Shows the evaluator the moves that it has not seen.
    fn update_evaluator(&mut self) {
        for unseen in self.evaluator.moves_seen()..self.frames.len() {
            let start = self.frames[unseen].journal_length;
            let end = match self.frames.get(unseen + 1) {
                Some(next) => next.journal_length,
                None => self.journal.len(),
            };
            let changes = self.journal[start..end].iter().map(shape_change);
            self.evaluator.push(changes);
        }
        debug_assert_eq!(self.evaluator.moves_seen(), self.frames.len());
    }
}

#[inline(always)]
fn shape_change(change: &Change) -> ShapeChange<'_> {
    ShapeChange {
        before: &change.before.shapes,
        after: &change.after,
    }
}
