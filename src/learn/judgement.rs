//! The learner's whole judgement: a weight for each thing that a move can make, stop or leave.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::features::{
    CROSSINGS, DISTANCES, FEATURE_COUNT, Features, LINES, MoveView, PAIRS, RUNS, THREATS,
};
use crate::{
    engine::{Line, Point, Position, Shape, Threat},
    game::Cell,
};

/// One visitor's weights for one win length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub(super) weights: Vec<f32>,
    /// How much evidence stands behind each weight. The more there is, the less one game moves it.
    pub(super) certainty: Vec<f32>,
}

impl Default for Judgement {
    /// A new learner likes to lengthen its own lines near the play, and values nothing else.
    fn default() -> Judgement {
        const LIKING: [f32; 16] = [
            0.0, 0.05, 0.08, 0.1, 0.3, 0.3, 0.5, 0.5, 0.5, 0.9, 0.9, 1.2, 1.2, 1.8, 2.2, 0.0,
        ];
        let mut weights = vec![0.0; FEATURE_COUNT];
        weights[LINES..LINES + 16].copy_from_slice(&LIKING);
        weights[RUNS] = 0.5;
        weights[DISTANCES..].copy_from_slice(&[-0.2, -0.8]);
        // The finer the feature, the more evidence it takes to move it.
        let certainty = (0..FEATURE_COUNT).map(|index| match index {
            ..PAIRS => 0.4,
            PAIRS..CROSSINGS => 1.0,
            _ => 2.0,
        });
        Judgement {
            weights,
            certainty: certainty.collect(),
        }
    }
}

impl Judgement {
    pub fn worth(&self, features: &Features) -> f32 {
        features
            .iter()
            .map(|&(index, share)| self.weights[usize::from(index)] * share)
            .sum()
    }

    /// Whether a move with the threat of these lines has been weighed since `earlier`.
    pub(super) fn has_met(
        &self,
        earlier: &Judgement,
        lines: [Line; 4],
        by_other_side: bool,
    ) -> bool {
        let threat =
            usize::from(by_other_side) * Threat::COUNT + Shape::of(lines).threat() as usize;
        [THREATS + threat, THREATS + 2 * Threat::COUNT + threat]
            .into_iter()
            .any(|index| self.certainty[index] > earlier.certainty[index])
    }

    /// Takes a win, blocks a win, and otherwise plays what it values most. `None` on a full board.
    pub fn choose(&self, position: &mut Position, random: &mut impl Rng) -> Option<Cell> {
        let forced = [position.turn(), !position.turn()]
            .into_iter()
            .find_map(|mark| position.find(mark, Threat::Five));
        if let Some(point) = forced {
            return Some(position.cell(point));
        }
        let points = options(position);
        let worths = MoveView::survey(position, &points)
            .into_iter()
            .map(|features| self.worth(&features));
        let rated: Vec<(Point, f32)> = points.into_iter().zip(worths).collect();
        let top = rated
            .iter()
            .map(|&(_, worth)| worth)
            .fold(f32::MIN, f32::max);
        let best: Vec<Point> = rated
            .into_iter()
            .filter(|&(_, worth)| worth >= top - 1e-4)
            .map(|(point, _)| point)
            .collect();
        best.choose(random).map(|&point| position.cell(point))
    }
}

/// The moves that the learner looks at.
pub fn options(position: &Position) -> Vec<Point> {
    let near: Vec<Point> = position.candidates().collect();
    if near.is_empty() {
        position.empty_points().collect()
    } else {
        near
    }
}
