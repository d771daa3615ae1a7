//! Trains the engine's weights on its own games, in rounds: play with the current weights, then fit.
//! The result depends on the plan alone, not on the clock, the threads or any stop on the way.

mod episode;
mod fit;
mod folder;
mod model;
mod plan;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;
mod untrained;

use std::{ops::Range, thread};

use episode::Episode;
pub use folder::{Folder, FolderError};
use indicatif::ProgressBar;
use model::{Loss, Model};
pub use plan::TuningPlan;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use untrained::{RuleOfThumb, random_weights};

use crate::engine::{
    Position,
    weights::{Trained, Weights},
};

/// Older games come from weaker play, so a fit takes only this many for each of the latest round.
const GAMES_KEPT_A_GAME: usize = 4;
/// A thread plays so many games between two writes to the folder.
const GAMES_A_TURN: u32 = 50;
/// The losses are taken over no more games than these.
const MOST_MEASURED: usize = 2000;

/// What a round played, and how well the weights that it started with foretold that.
pub struct RoundReport {
    pub positions: usize,
    pub loss: Loss,
}

pub struct Tuner<'a> {
    pub plan: TuningPlan,
    pub folder: Folder,
    /// The latest weights; `None` before there are any.
    pub trained: Option<Trained>,
    pub progress: &'a ProgressBar,
}

impl Tuner<'_> {
    /// Does what the folder lacks of a round. `None` if that is nothing.
    pub fn round(&mut self, round: u32) -> Result<Option<RoundReport>, FolderError> {
        if let Some(trained) = self.folder.weights(round)? {
            self.trained = Some(trained);
            return Ok(None);
        }
        let weights = match &self.trained {
            Some(trained) => trained.clone().into(),
            None => Weights::linear(&RuleOfThumb),
        };
        self.progress.set_message(format!("round {round}, playing"));
        let episodes = self.play(round, &weights)?;

        self.progress.set_message(format!("round {round}, fitting"));
        let TuningPlan { rules, epochs, .. } = self.plan;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed(round, u32::MAX));
        let mut board = Position::empty(rules, weights);
        let start = self.trained.take();
        let start = start.unwrap_or_else(|| random_weights(rules.win_length(), &mut random));
        let measured = &episodes[..episodes.len().min(MOST_MEASURED)];
        let report = RoundReport {
            positions: episodes.iter().map(|episode| episode.steps.len()).sum(),
            loss: fit::loss(Model::new(&start, rules), measured, &mut board, &mut random),
        };
        let episodes = self.with_earlier(round, episodes)?;
        let mut model = Model::new(&start, rules);
        fit::fit(
            &mut model,
            &episodes,
            epochs,
            &mut board,
            &mut random,
            self.progress,
        );

        let trained = self.trained.insert(model.to_integers());
        self.folder.add_weights(round, trained)?;
        Ok(Some(report))
    }

    /// All the round's games, with those that the folder already holds.
    fn play(&self, round: u32, weights: &Weights) -> Result<Vec<Episode>, FolderError> {
        let games = round * self.plan.games;
        let mut episodes = self.folder.episodes(round)?;
        self.progress.set_length(games.into());
        self.progress.set_position(episodes.len() as u64);
        self.progress.reset_eta();
        while episodes.len() < games as usize {
            let first = episodes.len() as u32;
            let end = games.min(first + self.plan.threads * GAMES_A_TURN);
            let new = self.play_on_threads(round, first..end, weights);
            self.folder.add_episodes(round, &new)?;
            episodes.extend(new);
        }
        Ok(episodes)
    }

    fn play_on_threads(&self, round: u32, games: Range<u32>, weights: &Weights) -> Vec<Episode> {
        let seeds: Vec<u64> = games.map(|game| self.seed(round, game)).collect();
        let play = |&seed: &u64| {
            self.progress.inc(1);
            selfplay::play(&self.plan, weights, seed)
        };
        let parts = seeds.chunks(seeds.len().div_ceil(self.plan.threads as usize));
        let mut played = vec![Vec::new(); parts.len()];
        thread::scope(|scope| {
            for (seeds, episodes) in parts.zip(&mut played) {
                scope.spawn(|| episodes.extend(seeds.iter().map(play)));
            }
        });
        played.concat()
    }

    /// Adds the latest games of the rounds before.
    fn with_earlier(
        &self,
        round: u32,
        mut episodes: Vec<Episode>,
    ) -> Result<Vec<Episode>, FolderError> {
        let most = GAMES_KEPT_A_GAME * episodes.len();
        for earlier in (1..round).rev() {
            let room = most - episodes.len();
            if room > 0 {
                episodes.extend(self.folder.episodes(earlier)?.into_iter().take(room));
            }
        }
        Ok(episodes)
    }

    fn seed(&self, round: u32, game: u32) -> u64 {
        self.plan.seed << 48 ^ u64::from(round) << 32 ^ u64::from(game)
    }
}
