//! Gradient descent over games.

use indicatif::ProgressBar;
use rand::{Rng, seq::SliceRandom};

use super::{
    episode::Episode,
    model::{Loss, Model},
    sample::visit_samples,
};
use crate::engine::Position;

/// A game gives one in so many of its positions at a time, so that a batch holds many games.
const PASSES_AN_EPOCH: u32 = 8;
const BATCH: usize = 512;
/// The share of a fit over which the rate climbs, before it falls to nothing.
const WARM_UP: f32 = 0.03;

/// The mean loss over all positions. `board` is empty.
pub fn loss(
    mut model: Model,
    episodes: &[Episode],
    board: &mut Position,
    random: &mut impl Rng,
) -> Loss {
    let mut loss = Loss::default();
    for episode in episodes {
        visit_samples(episode, board, 1.0, random, |_, sample| {
            model.observe(sample, &mut loss);
        });
    }
    loss
}

/// Shows the model each position about `epochs` times. `board` is empty.
pub fn fit(
    model: &mut Model,
    episodes: &[Episode],
    epochs: u32,
    board: &mut Position,
    random: &mut impl Rng,
    progress: &ProgressBar,
) {
    let passes = epochs * PASSES_AN_EPOCH;
    let share = 1.0 / f64::from(PASSES_AN_EPOCH);
    let all_visits = u64::from(passes) * episodes.len() as u64;
    progress.reset();
    progress.set_length(all_visits);
    let mut order: Vec<&Episode> = episodes.iter().collect();
    let mut visits = 0;
    let mut batched = 0;
    for _ in 0..passes {
        order.shuffle(random);
        for episode in &order {
            visit_samples(episode, board, share, random, |_, sample| {
                model.observe(sample, &mut Loss::default());
                batched += 1;
            });
            visits += 1;
            if batched >= BATCH {
                model.step(rate_share(visits as f32 / all_visits as f32));
                progress.set_position(visits);
                batched = 0;
            }
        }
    }
}

/// The share of the full learning rate, once this share of the fit is done.
fn rate_share(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done)
}
