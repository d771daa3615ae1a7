//! Moves the weights towards the teacher's choices, as far as the evidence so far lets them go.
//!
//! This is logistic regression done one game at a time: the old weights and their certainty are the
//! prior, and the game's curvature is added to the certainty afterwards.

use super::{
    features::{Features, MoveView},
    judgement::{Judgement, options},
};
use crate::{engine::Position, game::Cell};

const ITERATIONS: usize = 40;
/// A move's features rise and fall together, so each takes only part of the step that it would alone.
const DAMPING: f32 = 8.0;
const LONGEST_STEP: f32 = 0.15;
/// On a crowded board the good move is compared with its nearest rivals only.
const MOST_MOVES: usize = 250;

/// The moves of one position; the first `good` of them are the teacher's.
pub struct Example {
    moves: Vec<Features>,
    good: usize,
}

impl Example {
    /// `None` if there is nothing to tell apart.
    pub fn of(position: &mut Position, good: &[Cell]) -> Option<Example> {
        let (mut points, first) = (options(position), *good.first()?);
        points.sort_by_cached_key(|&point| {
            (
                !good.contains(&position.cell(point)),
                position.cell(point).distance(first),
            )
        });
        points.truncate(MOST_MOVES);
        let good = points
            .iter()
            .filter(|&&point| good.contains(&position.cell(point)))
            .count();
        (0 < good && good < points.len()).then(|| Example {
            moves: MoveView::survey(position, &points),
            good,
        })
    }
}

impl Judgement {
    pub(super) fn fit(&mut self, examples: &[Example]) {
        let prior = self.weights.clone();
        for _ in 0..ITERATIONS {
            let slopes = self.slopes(examples);
            for (index, (gradient, curvature)) in slopes.into_iter().enumerate() {
                let (weight, certainty) = (&mut self.weights[index], self.certainty[index]);
                let step = (gradient + certainty * (*weight - prior[index]))
                    / (DAMPING * curvature + 2.0 * certainty);
                *weight -= step.clamp(-LONGEST_STEP, LONGEST_STEP);
            }
        }
        let slopes = self.slopes(examples);
        self.certainty
            .iter_mut()
            .zip(slopes)
            .for_each(|(certainty, (_, curvature))| *certainty += curvature);
    }

    /// For each weight, the gradient and the curvature of the examples' cross-entropy.
    fn slopes(&self, examples: &[Example]) -> Vec<(f32, f32)> {
        let mut slopes = vec![(0.0, 0.0); self.weights.len()];
        let mut moments = vec![(0.0_f32, 0.0_f32); self.weights.len()];
        for example in examples {
            let worths: Vec<f32> = example
                .moves
                .iter()
                .map(|features| self.worth(features))
                .collect();
            let (chances, among_good) = (softmax(&worths), softmax(&worths[..example.good]));
            for (at, features) in example.moves.iter().enumerate() {
                // Equal lines lie side by side and share one weight.
                for same in features.chunk_by(|a, b| a.0 == b.0) {
                    let (index, share) = (usize::from(same[0].0), same[0].1 * same.len() as f32);
                    slopes[index].0 += share * (chances[at] - among_good.get(at).unwrap_or(&0.0));
                    moments[index].0 += share * chances[at];
                    moments[index].1 += share * share * chances[at];
                }
            }
            for (slope, moments) in slopes.iter_mut().zip(&mut moments) {
                let (mean, square) = std::mem::take(moments);
                slope.1 += (square - mean * mean).max(0.0);
            }
        }
        slopes
    }
}

fn softmax(worths: &[f32]) -> Vec<f32> {
    let top = worths.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = worths.iter().map(|worth| (worth - top).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
