//! Fits the Rival's model to the judge's verdicts, one position at a time, by logistic regression with
//! Adagrad. A weight's "evidence" is the sum of its squared gradients: the larger it is, the less one
//! position moves the weight.

use serde::{Deserialize, Serialize};

use super::{
    linear_model::{LinearModel, sum},
    terms,
};
use crate::{
    engine::{
        Line, Position, Shape,
        score::{Score, winning_chance},
    },
    game::Cell,
};

const POLICY_RATE: f32 = 0.12;
const VALUE_RATE: f32 = 0.012;
/// The evidence that every weight starts with, which keeps its first steps small.
const FIRST_EVIDENCE: f32 = 1.0;
/// The policy's weights for combinations start with more, so that single lines are learned first.
const FIRST_EVIDENCE_OF_COMBINATIONS: f32 = 40.0;
/// The least gap, in log odds, between the weights of a line and of the next weaker one.
const LEAST_STEP: f32 = 0.15;
/// Two shapes, their crossing, and the nearness to each side's last stone.
const TERMS_A_MOVE: usize = 15;

/// For each weight, the sum of its squared gradients so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fitter {
    policy: Vec<f32>,
    value: Vec<f32>,
}

struct Candidate {
    terms: [usize; TERMS_A_MOVE],
    /// Its odds of being chosen, against the favourite's.
    odds: f32,
    is_good: bool,
}

impl Fitter {
    /// Makes the `good` moves likelier than the others.
    pub fn fit_policy(&mut self, model: &mut LinearModel, position: &Position, good: &[Cell]) {
        if good.is_empty() {
            return;
        }
        let candidates = candidates(model, position, good);
        let all_odds: f32 = candidates.iter().map(|it| it.odds).sum();
        let good_ones = candidates.iter().filter(|it| it.is_good);
        let good_odds: f32 = good_ones.map(|it| it.odds).sum();
        if good_odds < f32::MIN_POSITIVE {
            return;
        }
        let mut gradient = vec![0.0; terms::POLICY];
        for candidate in &candidates {
            let mut excess = candidate.odds / all_odds;
            if candidate.is_good {
                excess -= candidate.odds / good_odds;
            }
            for term in candidate.terms {
                gradient[term] += excess;
            }
        }
        if self.policy.is_empty() {
            self.policy = vec![FIRST_EVIDENCE_OF_COMBINATIONS; terms::POLICY];
            self.policy[terms::LINES..terms::THREATS].fill(FIRST_EVIDENCE);
        }
        let weights = &mut model.policy;
        descend(weights, &mut self.policy, &gradient, POLICY_RATE);
        keep_lines_in_order(weights);
    }

    /// Brings the estimate of `position` nearer to `score`.
    pub fn fit_value(&mut self, model: &mut LinearModel, position: &Position, score: Score) {
        let counts = term_counts(position);
        let products = counts.iter().zip(&model.value).map(|(a, b)| a * b);
        let logit: f32 = products.sum();
        let excess = 1.0 / (1.0 + (-logit).exp()) - winning_chance(score);
        let gradient: Vec<f32> = counts.iter().map(|count| excess * count).collect();
        descend(&mut model.value, &mut self.value, &gradient, VALUE_RATE);
    }
}

/// Good moves lie in the thick of the play, where lines are cramped. Without this constraint the fit
/// concludes that cramped lines are good, and the Rival wanders off to the edge of the board.
fn keep_lines_in_order(weights: &mut [f32]) {
    use Line::*;
    let open = [
        Dead, Faint, OpenOne, WideOne, OpenTwo, RoomyTwo, WideTwo, OpenThree, WideThree,
    ];
    let closed = [OpenOne, CrampedTwo, ClosedTwo, CrampedThree, ClosedThree];
    for side in 0..2 {
        for pair in open.array_windows().chain(closed.array_windows()) {
            let [lesser, greater] = pair.map(|line| terms::line(side, line));
            let excess = (weights[lesser] + LEAST_STEP - weights[greater]).max(0.0);
            weights[lesser] -= excess / 2.0;
            weights[greater] += excess / 2.0;
        }
    }
}

fn descend(weights: &mut [f32], evidence: &mut Vec<f32>, gradient: &[f32], rate: f32) {
    evidence.resize(weights.len(), FIRST_EVIDENCE);
    for (term, &slope) in gradient.iter().enumerate() {
        if slope != 0.0 {
            evidence[term] += slope * slope;
            weights[term] -= rate * slope / evidence[term].sqrt();
        }
    }
}

fn candidates(model: &LinearModel, position: &Position, good: &[Cell]) -> Vec<Candidate> {
    let sides = [position.turn(), !position.turn()];
    let features_of = position.move_features();
    let mut candidates = Vec::new();
    let mut worths = Vec::new();
    for point in position.candidates() {
        let features = features_of(point);
        let threats = features.shapes.map(Shape::threat);
        let mut move_terms = [terms::crossing(threats[0], threats[1]); TERMS_A_MOVE];
        for (side, slots) in move_terms.chunks_exact_mut(TERMS_A_MOVE / 2).enumerate() {
            let lines = position.lines(point, sides[side]).strongest_first();
            slots[0] = terms::nearness(side, threats[side], features.nearness[side]);
            slots[1..].copy_from_slice(&terms::shape(features.faces_fork, side, lines));
        }
        worths.push(sum(&model.policy, &move_terms));
        candidates.push(Candidate {
            terms: move_terms,
            odds: 0.0,
            is_good: good.contains(&position.cell(point)),
        });
    }
    let highest = worths.iter().copied().fold(f32::MIN, f32::max);
    for (candidate, worth) in candidates.iter_mut().zip(worths) {
        candidate.odds = (worth - highest).exp();
    }
    candidates
}

/// How often each of the value's weights counts in `position`.
fn term_counts(position: &Position) -> Vec<f32> {
    let mut counts = vec![0.0; terms::VALUE];
    counts[terms::TEMPO] = 1.0;
    for (side, mark) in [position.turn(), !position.turn()].into_iter().enumerate() {
        for (&lines, cells) in Shape::by_number().iter().zip(position.shape_counts(mark)) {
            if cells == 0 {
                continue;
            }
            for term in terms::shape(false, side, lines) {
                counts[term] += f32::from(cells);
            }
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cells, game};

    #[test]
    fn however_it_is_taught_it_likes_a_roomy_line_more_than_a_dead_one() {
        let position = Position::of(&game(15, 5, "b2 c3 b3 c2"));
        let mut model = LinearModel::default();
        let mut fitter = Fitter::default();
        for _ in 0..200 {
            fitter.fit_policy(&mut model, &position, &cells("a1"));
        }
        for side in 0..2 {
            let weight = |line| model.policy[terms::line(side, line)];
            assert!(weight(Line::Dead) < weight(Line::WideOne));
        }
    }
}
