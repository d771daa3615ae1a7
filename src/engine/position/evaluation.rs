//! How good a position and its moves look without a search: by the weights where there is a
//! pattern table, and otherwise by the open windows.

use super::{
    Frame, LineReader, Position,
    contempt::Contempt,
    spot::{Change, Spot},
    windows::WindowCounts,
    zobrist,
};
use crate::{
    engine::{
        evaluator::{ByShapes, Evaluator, Instructions, ShapeChange},
        network::{Outlook, ViewTable},
        point::Point,
        score::{LARGEST_ESTIMATE, Score},
        shape::Shape,
        weights::{MoveFeatures, ShapePolicy, Valuation},
    },
    game::{Cell, Mark},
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
            LineReader::Patterns(_) => (self.value() + self.contempt_bias()).into(),
            LineReader::Windows(windows) => {
                (windows.total(self.turn) - windows.total(!self.turn)) / WORTH_PER_SCORE
            }
        };
        estimate.clamp((-LARGEST_ESTIMATE).into(), LARGEST_ESTIMATE.into()) as Score
    }

    /// Runs `work` with contempt for the side to move, if these rules and weights call for that.
    pub fn with_contempt<T>(&mut self, work: impl FnOnce(&mut Position) -> T) -> T {
        let has_network = matches!(self.weights.valuation, Valuation::Network(_));
        if self.rules().win_length() != Contempt::WIN_LENGTH || !has_network {
            return work(self);
        }
        // The key changes so that the table keeps these biased estimates apart from all others.
        let key = zobrist::contempt_key(self.turn);
        self.key ^= key;
        self.contempt = Some(Contempt::of(self.turn));
        let result = work(self);
        self.contempt = None;
        self.key ^= key;
        result
    }

    /// What to add to the estimate for the side to move.
    #[inline(always)]
    fn contempt_bias(&mut self) -> Score {
        let Some(Contempt { side, lines }) = &mut self.contempt else {
            return 0;
        };
        show_shapes(lines, &self.frames, &self.journal);
        let worth = lines.value(*side);
        if *side == self.turn { worth } else { -worth }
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

    pub fn shape_policy(&self) -> &ShapePolicy {
        &self.weights.policy
    }

    /// Gives a prior for any move in this position without running the network, on the scale of
    /// `score::POLICY_UNIT`.
    pub fn quick_policy(&self) -> impl Fn(Point) -> i32 {
        let features = self.move_features();
        move |point| match &self.reader {
            LineReader::Patterns(_) => self.weights.policy.prior(&features(point)),
            LineReader::Windows(windows) => self.prior_by_windows(windows, point),
        }
    }

    /// Gives `visit` each of `points` with the best prior that there is, on the same scale.
    #[inline(always)]
    pub fn visit_priors(&mut self, points: &[Point], mut visit: impl FnMut(Point, i32)) {
        let turn = self.turn;
        if let LineReader::Patterns(_) = self.reader
            && let Evaluator::Network(evaluator) = self.updated_evaluator()
        {
            return evaluator.visit_priors(turn, points, visit);
        }
        let prior = self.quick_policy();
        for &point in points {
            visit(point, prior(point));
        }
    }

    /// The network's input: every empty cell that has a stone within reach.
    pub fn outlooks(&self) -> Vec<(Cell, Outlook)> {
        let LineReader::Patterns(patterns) = self.reader else {
            return Vec::new();
        };
        let views = patterns.views(self.rules().win_length());
        let seen = |cell| Some((cell, outlook(views, &self.spots[self.point(cell)])?));
        self.rules().cells().filter_map(seen).collect()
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

    pub fn evaluate_on(&mut self, instructions: Instructions) {
        if let Evaluator::Network(evaluator) = self.updated_evaluator() {
            evaluator.run_on(instructions);
        }
    }

    fn prior_by_windows(&self, windows: &WindowCounts, point: Point) -> i32 {
        let own = self.turn;
        let prospects = PROSPECT_WEIGHTS[0] * windows.prospects(point, own)
            + PROSPECT_WEIGHTS[1] * windows.prospects(point, !own);
        let threats = THREAT_WEIGHTS[0] * self.threat(point, own) as i32
            + THREAT_WEIGHTS[1] * self.threat(point, !own) as i32;
        (PRIOR_PER_LOG_PROSPECT * (prospects as f32).ln_1p()) as i32 + threats
    }

    fn value(&mut self) -> Score {
        let turn = self.turn;
        let key = self.key();
        if let Some(Evaluator::Network(evaluator)) = &self.evaluator
            && let Some(known) = evaluator.recall(key)
        {
            return known;
        }
        match self.updated_evaluator() {
            Evaluator::Network(evaluator) => evaluator.value(key, turn),
            Evaluator::Shapes(evaluator) => evaluator.value(turn),
        }
    }

    /// Brings the evaluator up to date with the moves played since its last use.
    fn updated_evaluator(&mut self) -> &mut Evaluator {
        let evaluator = self.evaluator.get_or_insert_with(|| {
            Evaluator::new(&self.weights.valuation, self.spots.len(), self.grid.stride)
        });
        match evaluator {
            Evaluator::Network(evaluator) => {
                if let LineReader::Patterns(patterns) = self.reader
                    && let Some(unseen) = self.frames.get(evaluator.moves_seen())
                {
                    let views = patterns.views(evaluator.win_length());
                    let changes = &self.journal[unseen.journal_length..];
                    let changed = changes.iter().map(|change| change.before.point);
                    let spots = &self.spots[..];
                    evaluator.update(
                        self.frames.len(),
                        changed,
                        #[inline(always)]
                        |point| outlook(views, &spots[point]),
                    );
                }
            }
            Evaluator::Shapes(evaluator) => show_shapes(evaluator, &self.frames, &self.journal),
        }
        evaluator
    }
}

/// Brings `evaluator` up to date with the moves played since its last use.
pub(super) fn show_shapes(evaluator: &mut ByShapes, frames: &[Frame], journal: &[Change]) {
    for unseen in evaluator.moves_seen()..frames.len() {
        let start = frames[unseen].journal_length;
        let end = frames
            .get(unseen + 1)
            .map_or(journal.len(), |next| next.journal_length);
        evaluator.push(journal[start..end].iter().map(shape_change));
    }
}

/// `None` for a stone, whose patterns are empty.
#[inline(always)]
fn outlook(views: &ViewTable, spot: &Spot) -> Option<Outlook> {
    views.outlook(&spot.patterns, spot.shapes)
}

#[inline(always)]
fn shape_change(change: &Change) -> ShapeChange<'_> {
    ShapeChange {
        before: &change.before.shapes,
        after: &change.after,
    }
}
