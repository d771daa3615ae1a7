//! When training runs: in its client's turns, for a player who is waiting, or from the backlog.

use std::{thread, time::Duration};

use tokio::time::timeout;

use super::Training;
use crate::{
    model::PlayerId,
    service::{
        blocking::blocking,
        error::Result,
        queue::{Job, JobKind, OverloadCause, Turn},
    },
};

/// A waiting player has this many of their due games trained on first. The rest stay in the background.
const MOST_GAMES_WAITED_FOR: usize = 3;
/// How long a move waits for its player's training on a crowded server.
const CROWDED_WAIT: Duration = Duration::from_millis(300);
const FULL_QUEUE_WAIT: Duration = Duration::from_secs(1);

impl Training {
    /// Trains on the player's due games in the background, with one job for each.
    pub(in crate::service) fn queue_for(&self, player: &PlayerId) {
        if self.queue.has_training_waiting(player) {
            return;
        }
        let Ok(ticket) = self.queue.reserve(JobKind::Training, player) else {
            return self.backlog.notify();
        };
        let (training, player) = (self.clone(), player.clone());
        drop(ticket.run(move |turn| {
            match training.train_next(&player, turn.control()) {
                Ok(true) => training.queue_for(&player),
                Ok(false) => {}
                // The backlog's thread tries again, and logs what goes wrong.
                Err(_) => training.backlog.notify(),
            }
            Ok(())
        }));
    }

    /// Trains on one game that has no job, because it was due at the start, found the queue full,
    /// or failed. Returns whether any was due.
    pub(super) fn train_backlog(&self) -> Result<bool> {
        let Some(due) = self.next_due(None)? else {
            return Ok(false);
        };
        let Ok(ticket) = self.queue.reserve(JobKind::Training, &due.player) else {
            thread::sleep(FULL_QUEUE_WAIT);
            return Ok(true);
        };
        let training = self.clone();
        ticket
            .run(move |turn| training.train_next(&due.player, turn.control()))
            .wait()?;
        Ok(true)
    }

    /// Returns whether any training was done. If the server is busy or training fails, it stays due.
    pub(super) async fn catch_up(&self, player: &PlayerId) -> Result<bool> {
        match self.start_catching_up(player).await? {
            Some(job) => Ok(has_succeeded(job.await)),
            None => Ok(false),
        }
    }

    /// Makes the games just finished count for the next move, unless the server is crowded.
    pub(in crate::service) async fn catch_up_before_move(&self, player: &PlayerId) -> Result<()> {
        let Some(mut job) = self.start_catching_up(player).await? else {
            return Ok(());
        };
        loop {
            if let Ok(trained) = timeout(CROWDED_WAIT, &mut job).await {
                has_succeeded(trained);
                return Ok(());
            }
            if self.queue.is_crowded_for(player) {
                self.queue.shed(OverloadCause::TrainingPutOff);
                return Ok(());
            }
        }
    }

    /// `None` if no game is due, or the queue is full.
    async fn start_catching_up(&self, player: &PlayerId) -> Result<Option<Job<()>>> {
        let own = player.clone();
        let Some(due) = blocking(self, move |training| training.next_due(Some(&own))).await? else {
            return Ok(None);
        };
        let Ok(ticket) = self.queue.reserve(JobKind::AwaitedTraining, player) else {
            return Ok(None);
        };
        let training = self.clone();
        Ok(Some(ticket.run(move |turn: &Turn| {
            for _ in 0..MOST_GAMES_WAITED_FOR {
                if !training.train_next(&due.player, turn.control())? {
                    break;
                }
            }
            Ok(())
        })))
    }
}

fn has_succeeded(trained: Result<()>) -> bool {
    if let Err(error) = &trained {
        log::warn!("training that a player waited for failed: {error}");
    }
    trained.is_ok()
}
