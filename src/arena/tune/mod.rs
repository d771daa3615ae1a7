//! Fits the engine's weights to its own games, in rounds: play with the current weights, then fit.
//! The result depends on the plan alone, not on the clock or the number of threads.

mod factored;
mod policy;
mod selfplay;
mod value;

use std::{collections::VecDeque, sync::Arc, thread};

use indicatif::ProgressBar;
use policy::{PolicyModel, PolicySample};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use value::{ValueModel, ValueSample};

use crate::{engine::weights::Weights, game::Rules};

/// Older samples come from weaker play, so only the latest are kept.
const MOST_VALUE_SAMPLES: usize = 2_000_000;
const MOST_POLICY_SAMPLES: usize = 500_000;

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
    let (mut value, mut policy) = (ValueModel::new(plan.rules, &mut random), PolicyModel::new());
    let (mut value_samples, mut policy_samples) = (VecDeque::new(), VecDeque::new());
    let mut weights = Arc::new(Weights::untrained());
    progress.set_length(
        (1..=plan.rounds)
            .map(|number| u64::from(number * plan.games))
            .sum(),
    );
    (1..=plan.rounds).map(move |number| {
        let (new_values, new_policies) = play_round(plan, number, &weights, progress);
        let (positions, value_loss, policy_loss) = (
            new_values.len(),
            loss(&mut value, &new_values),
            loss(&mut policy, &new_policies),
        );
        keep_latest(
            &mut value_samples,
            new_values,
            MOST_VALUE_SAMPLES.min(3 * positions),
        );
        keep_latest(
            &mut policy_samples,
            new_policies,
            MOST_POLICY_SAMPLES.min(2 * positions),
        );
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

fn play_round(
    plan: Plan,
    round: u32,
    weights: &Arc<Weights>,
    progress: &ProgressBar,
) -> (Vec<ValueSample>, Vec<PolicySample>) {
    let seeds: Vec<u64> = (0..round * plan.games)
        .map(|game| plan.seed << 48 ^ u64::from(round) << 32 ^ u64::from(game))
        .collect();
    let play = |&seed: &u64| {
        progress.inc(1);
        selfplay::play(plan, weights, seed)
    };
    let games: Vec<_> = thread::scope(|scope| {
        let parts = seeds.chunks(seeds.len().div_ceil(plan.threads as usize));
        let workers: Vec<_> = parts
            .map(|part| scope.spawn(|| part.iter().map(play).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    let (values, policies): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    (
        values.into_iter().flatten().collect(),
        policies.into_iter().flatten().collect(),
    )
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
            batch.iter().for_each(|&at| _ = model.observe(&samples[at]));
            model.step(rate);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_lowers_the_loss_and_does_not_depend_on_the_threads() {
        let plan = Plan {
            rules: Rules::GOMOKU,
            rounds: 2,
            games: 6,
            nodes: 100,
            seed: 1,
            threads: 1,
        };
        let run = |plan| rounds(plan, &ProgressBar::hidden()).collect::<Vec<_>>();
        let (alone, together) = (run(plan), run(Plan { threads: 3, ..plan }));
        assert!(alone[1].policy_loss < alone[0].policy_loss);
        assert!(alone[1].weights.to_bytes() == together[1].weights.to_bytes());
    }
}
