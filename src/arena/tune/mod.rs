//! Fits the engine's weights to its own games, in rounds: play with the current weights, then fit.
//! The result depends on the plan alone, not on the clock or the number of threads.

mod factored;
mod policy;
mod selfplay;
mod value;

use std::{collections::VecDeque, sync::Arc, thread};

use indicatif::ProgressBar;
use policy::PolicyModel;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use selfplay::Samples;
use value::ValueModel;

use crate::{engine::weights::Weights, game::Rules};

/// Older samples come from weaker play, so only the latest are kept.
const MOST_VALUE_SAMPLES: usize = 2_000_000;
const MOST_POLICY_SAMPLES: usize = 500_000;
/// Nor are more kept than this many for each position of the latest round.
const VALUE_SAMPLES_A_POSITION: usize = 3;
const POLICY_SAMPLES_A_POSITION: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rules: Rules,
    pub rounds: u32,
    /// Round n plays n times this many games.
    pub games: u32,
    pub nodes: u64,
    pub seed: u64,
    pub threads: u32,
}

/// A round's weights, and their cross-entropy on its games before they were fitted to them.
pub struct Round {
    pub number: u32,
    pub weights: Arc<Weights>,
    pub positions: usize,
    pub value_loss: f32,
    pub policy_loss: f32,
}

trait Model {
    type Sample;
    const BATCH: usize;
    const EPOCHS: usize;
    const RATE: f32;

    /// The sample's loss. Its gradient is added up until the next `step`.
    fn observe(&mut self, sample: &Self::Sample) -> f32;
    fn step(&mut self, rate: f32);
}

/// Yields each round as it ends.
pub fn rounds(plan: Plan, progress: &ProgressBar) -> impl Iterator<Item = Round> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
    let mut value = ValueModel::new(plan.rules, &mut random);
    let mut policy = PolicyModel::new();
    let mut value_samples = VecDeque::new();
    let mut policy_samples = VecDeque::new();
    let mut weights = Arc::new(Weights::untrained());
    let games = (1..=plan.rounds).map(|number| u64::from(number * plan.games));
    progress.set_length(games.sum());
    (1..=plan.rounds).map(move |number| {
        let new = play_round(plan, number, &weights, progress);
        let positions = new.values.len();
        let value_loss = loss(&mut value, &new.values);
        let policy_loss = loss(&mut policy, &new.policies);
        let most_values = MOST_VALUE_SAMPLES.min(VALUE_SAMPLES_A_POSITION * positions);
        let most_policies = MOST_POLICY_SAMPLES.min(POLICY_SAMPLES_A_POSITION * positions);
        keep_latest(&mut value_samples, new.values, most_values);
        keep_latest(&mut policy_samples, new.policies, most_policies);
        fit(&mut value, &value_samples, &mut random);
        fit(&mut policy, &policy_samples, &mut random);
        let mut fitted = Weights::zero();
        value.write(&mut fitted);
        policy.write(&mut fitted);
        // Through the file format, so that the next round plays with exactly what would be shipped.
        weights = Arc::new(Weights::from_bytes(&fitted.to_bytes()));
        Round {
            number,
            weights: weights.clone(),
            positions,
            value_loss,
            policy_loss,
        }
    })
}

fn play_round(plan: Plan, round: u32, weights: &Arc<Weights>, progress: &ProgressBar) -> Samples {
    let seeds: Vec<u64> = (0..round * plan.games)
        .map(|game| plan.seed << 48 ^ u64::from(round) << 32 ^ u64::from(game))
        .collect();
    let play_part = |seeds: &[u64]| {
        let mut samples = Samples::default();
        for &seed in seeds {
            progress.inc(1);
            samples.append(selfplay::play(plan, weights, seed));
        }
        samples
    };
    thread::scope(|scope| {
        let parts = seeds.chunks(seeds.len().div_ceil(plan.threads as usize));
        let workers: Vec<_> = parts.map(|part| scope.spawn(|| play_part(part))).collect();
        let mut samples = Samples::default();
        for worker in workers {
            match worker.join() {
                Ok(part) => samples.append(part),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        samples
    })
}

fn keep_latest<T>(samples: &mut VecDeque<T>, new: Vec<T>, most: usize) {
    samples.extend(new);
    samples.drain(..samples.len().saturating_sub(most));
}

fn loss<M: Model>(model: &mut M, samples: &[M::Sample]) -> f32 {
    let mut total = 0.0;
    for batch in samples.chunks(M::BATCH) {
        total += batch
            .iter()
            .map(|sample| model.observe(sample))
            .sum::<f32>();
        model.step(0.0);
    }
    total / samples.len().max(1) as f32
}

fn fit<M: Model>(model: &mut M, samples: &VecDeque<M::Sample>, random: &mut Xoshiro256PlusPlus) {
    let mut order: Vec<usize> = (0..samples.len()).collect();
    let steps = M::EPOCHS * samples.len().div_ceil(M::BATCH);
    let mut rates = (0..steps).map(|step| M::RATE * (1.0 - step as f32 / steps as f32));
    for _ in 0..M::EPOCHS {
        order.shuffle(random);
        for (batch, rate) in order.chunks(M::BATCH).zip(&mut rates) {
            for &at in batch {
                model.observe(&samples[at]);
            }
            model.step(rate);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAN: Plan = Plan {
        rules: Rules::GOMOKU,
        rounds: 2,
        games: 6,
        nodes: 100,
        seed: 1,
        threads: 1,
    };

    fn assert_fitting_helps<M: Model>(mut model: M, samples: Vec<M::Sample>) {
        let before = loss(&mut model, &samples);
        let samples = VecDeque::from(samples);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        // So few samples make one batch, and the few steps of a single fit can overshoot.
        for _ in 0..8 {
            fit(&mut model, &samples, &mut random);
        }
        let after = loss(&mut model, &Vec::from(samples));
        assert!(after < 0.8 * before, "from {before} to {after}");
    }

    #[test]
    fn fitting_lowers_each_models_loss_on_the_same_samples() {
        let weights = Arc::new(Weights::untrained());
        let samples = play_round(PLAN, 1, &weights, &ProgressBar::hidden());
        let value = ValueModel::new(PLAN.rules, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        assert_fitting_helps(value, samples.values);
        assert_fitting_helps(PolicyModel::new(), samples.policies);
    }

    #[test]
    fn tuning_does_not_depend_on_the_threads() {
        let run = |plan| rounds(plan, &ProgressBar::hidden()).collect::<Vec<_>>();
        let alone = run(PLAN);
        let together = run(Plan { threads: 3, ..PLAN });
        assert!(alone[1].weights.to_bytes() != alone[0].weights.to_bytes());
        assert!(alone[1].weights.to_bytes() == together[1].weights.to_bytes());
    }
}
