//! When studies are done: in their client's turns, for a player who is waiting, or left over.

use std::{sync::Arc, thread, time::Duration};

use tokio::time::timeout;

use super::{
    Result, Service,
    queue::{Job, JobKind, OverloadCause, Turn},
};
use crate::model::PlayerId;

/// A visitor who is waiting has this many overdue games studied first; the rest stay in the background.
const MOST_STUDIES_WAITED_FOR: usize = 3;
/// How long a move waits for its player's study on a crowded server.
const PATIENCE: Duration = Duration::from_millis(300);
const WAIT_FOR_ROOM: Duration = Duration::from_secs(1);

impl Service {
    /// Has the player's due games studied in the background, one to a job.
    pub(super) fn queue_studies(&self, player: &PlayerId) {
        if self.queue.has_training_waiting(player) {
            return;
        }
        let ticket = self.queue.reserve(JobKind::Training, player);
        let (Ok(ticket), Some(service)) = (ticket, self.itself.upgrade()) else {
            return self.study_bell.ring();
        };
        let player = player.clone();
        drop(ticket.run(move |turn| {
            match service.study_next(&player, turn.control()) {
                Ok(true) => service.queue_studies(&player),
                Ok(false) => {}
                // Whoever answers the bell tries again, and logs what goes wrong.
                Err(_) => service.study_bell.ring(),
            }
            Ok(())
        }));
    }

    /// Studies one game, if any is due, in the server's own turn. This is for those that have no job:
    /// they were due at the start, found the queue full, or failed.
    pub(super) fn study_left_over(self: &Arc<Self>) -> Result<bool> {
        let Some(due) = self.oldest_study()? else {
            return Ok(false);
        };
        let Ok(ticket) = self.queue.reserve(JobKind::Training, &due.owner) else {
            thread::sleep(WAIT_FOR_ROOM);
            return Ok(true);
        };
        let service = self.clone();
        let job = ticket.run(move |turn| service.study_next(&due.owner, turn.control()));
        job.wait()?;
        Ok(true)
    }

    /// Returns whether any study was done. If the server is busy or a study fails, it stays due.
    pub(super) async fn await_studies(self: &Arc<Self>, player: &PlayerId) -> Result<bool> {
        match self.start_catching_up(player).await? {
            Some(job) => Ok(has_succeeded(job.await)),
            None => Ok(false),
        }
    }

    /// Makes the games just finished count for the next move, unless the server is crowded.
    pub(super) async fn study_before_moving(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let Some(mut job) = self.start_catching_up(player).await? else {
            return Ok(());
        };
        loop {
            if let Ok(studied) = timeout(PATIENCE, &mut job).await {
                has_succeeded(studied);
                return Ok(());
            }
            if self.queue.is_crowded_for(player) {
                self.queue.shed(OverloadCause::TrainingPutOff);
                return Ok(());
            }
        }
    }

    /// `None` if no study is due, or there is no room to wait for one.
    async fn start_catching_up(self: &Arc<Self>, player: &PlayerId) -> Result<Option<Job<()>>> {
        let owner = player.clone();
        let due = self.read(move |service| service.next_study_of(&owner));
        let Some(due) = due.await? else {
            return Ok(None);
        };
        let Ok(ticket) = self.queue.reserve(JobKind::AwaitedTraining, player) else {
            return Ok(None);
        };
        let service = self.clone();
        let job = ticket.run(move |turn| service.catch_up(&due.owner, turn));
        Ok(Some(job))
    }

    fn catch_up(&self, player: &PlayerId, turn: &Turn) -> Result<()> {
        for _ in 0..MOST_STUDIES_WAITED_FOR {
            if !self.study_next(player, turn.control())? {
                break;
            }
        }
        Ok(())
    }
}

fn has_succeeded(studied: Result<()>) -> bool {
    if let Err(error) = &studied {
        log::warn!("a study that a visitor waited for failed: {error}");
    }
    studied.is_ok()
}
