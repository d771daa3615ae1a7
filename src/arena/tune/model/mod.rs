//! The weights in floating point, with their gradients. These are written out here because a
//! position touches few rows of large tables, which a tensor library would multiply whole.

mod arithmetic;
mod factored;
mod head;
mod kernel;
mod parameters;
mod policy;
mod trunk;

use arithmetic::{Row, add_scaled, choice_loss, dot};
use fearless_simd::{Level, Simd, dispatch};
use head::HeadModel;
use policy::PolicyModel;
use trunk::TrunkModel;

use super::sample::Sample;
use crate::{
    engine::{
        network::{Network, WIDTH},
        weights::Trained,
    },
    game::Rules,
};

/// How much a wrong move counts beside a wrong value.
const POLICY_WEIGHT: f32 = 0.25;
/// Keeps the logarithm of a chance finite.
const LEAST_CHANCE: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    total: f64,
    count: u32,
}

impl Mean {
    pub fn get(self) -> f64 {
        self.total / f64::from(self.count.max(1))
    }

    fn add(&mut self, number: f32) {
        self.total += f64::from(number);
        self.count += 1;
    }
}

/// Cross-entropies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: Mean,
    pub policy: Mean,
    pub shape_policy: Mean,
}

pub struct Model {
    win_length: u8,
    trunk: TrunkModel,
    head: HeadModel,
    shape_policy: PolicyModel,
    /// Of the latest sample's moves: their logits, and then their errors.
    move_errors: Vec<f32>,
}

impl Model {
    pub fn new(start: &Trained, rules: Rules) -> Model {
        Model {
            win_length: start.network.win_length,
            trunk: TrunkModel::new(&start.network.trunk, rules),
            head: HeadModel::new(&start.network.head),
            shape_policy: PolicyModel::new(&start.policy),
            move_errors: Vec::new(),
        }
    }

    pub fn to_integers(&self) -> Trained {
        Trained {
            network: Network {
                win_length: self.win_length,
                trunk: self.trunk.to_integers(),
                head: self.head.to_integers(),
            },
            policy: self.shape_policy.to_integers(),
        }
    }

    /// Adds the sample's losses to `loss`, and its gradient to what the next `step` follows.
    pub fn observe(&mut self, sample: &Sample, loss: &mut Loss) {
        if !sample.moves.is_empty() {
            loss.shape_policy
                .add(self.shape_policy.observe(&sample.moves));
        }
        dispatch!(Level::new(), simd => self.observe_with_network(simd, sample, loss));
    }

    /// The log odds of winning, and those of each move.
    #[cfg(test)]
    pub fn opinion(&mut self, sample: &Sample) -> (f32, Vec<f32>) {
        let pool = dispatch!(Level::new(), simd => self.trunk.forward(simd, &sample.outlooks));
        let seen = self.head.forward(&pool);
        let prior = |&(cell, _): &_| dot(&seen.query, self.trunk.mixed(cell));
        (seen.logit, sample.moves.iter().map(prior).collect())
    }

    /// `rate_share` is a share of the full learning rate.
    pub fn step(&mut self, rate_share: f32) {
        dispatch!(Level::new(), _ => {
            self.trunk.step(rate_share);
            self.head.step(rate_share);
            self.shape_policy.step(rate_share);
        });
    }

    #[inline(always)]
    fn observe_with_network<S: Simd>(&mut self, simd: S, sample: &Sample, loss: &mut Loss) {
        let pool = self.trunk.forward(simd, &sample.outlooks);
        let seen = self.head.forward(&pool);
        let logit_error = value_error(seen.logit, sample, loss);
        let query_errors = self.observe_moves(&seen.query, sample, loss);
        let pool_errors = self.head.backward(&seen, logit_error, &query_errors);
        self.trunk.backward(simd, &sample.outlooks, &pool_errors);
    }

    /// Gives each move's cell its errors, and returns the query's.
    #[inline(always)]
    fn observe_moves(&mut self, query: &Row, sample: &Sample, loss: &mut Loss) -> Row {
        let mut query_errors = [0.0; WIDTH];
        if sample.moves.is_empty() {
            return query_errors;
        }
        self.move_errors.clear();
        for &(cell, _) in &sample.moves {
            self.move_errors.push(dot(query, self.trunk.mixed(cell)));
        }
        loss.policy.add(choice_loss(&mut self.move_errors));
        for (&(cell, _), error) in sample.moves.iter().zip(&self.move_errors) {
            let error = POLICY_WEIGHT * error;
            add_scaled(&mut query_errors, self.trunk.mixed(cell), error);
            add_scaled(self.trunk.errors_mut(cell), query, error);
        }
        query_errors
    }
}

fn value_error(logit: f32, sample: &Sample, loss: &mut Loss) -> f32 {
    let Some(target) = sample.chance else {
        return 0.0;
    };
    let chance = (1.0 / (1.0 + (-logit).exp())).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    loss.value
        .add(-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln());
    chance - target
}
