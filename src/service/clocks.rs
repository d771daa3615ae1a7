//! Time in games between friends: a game is settled when it is read, and a heartbeat is kept while
//! any clock runs.

use std::{thread, time::Duration};

use jiff::Timestamp;

use super::{Result, Service, ServiceError};
use crate::{model::SeatedGame, store::FriendlyChange};

/// After a crash, the side to move gains up to this much.
const HEARTBEAT: Duration = Duration::from_secs(1);

impl Service {
    /// Nobody is told of a fallen flag until it is stored, so a move that races it gives one result.
    pub(super) fn settled(&self, mut seated: SeatedGame) -> Result<SeatedGame> {
        loop {
            let expected = seated.revision;
            if !seated.is_between_friends() || !seated.settle(Timestamp::now()) {
                return Ok(seated);
            }
            let change = FriendlyChange {
                seated: seated.clone(),
                expected,
                mover: None,
                rematch: None,
            };
            if self.store.update_friendly(change).wait()? {
                self.note_change(&seated);
                return Ok(seated);
            }
            let stored = self.store.game(&seated.id)?;
            seated = stored.ok_or(ServiceError::NoSuchGame)?;
        }
    }

    /// Ends the games whose flag has fallen with nobody looking, for lists and totals to be right.
    pub(super) fn settle_overdue(&self, now: Timestamp) -> Result<()> {
        for id in self.store.overdue_games(now)? {
            match self.load(&id) {
                // A damaged game is named to whoever opens it, and holds up no other.
                Ok(_) | Err(ServiceError::NoSuchGame | ServiceError::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// In the background: one heartbeat, if any clock runs.
    pub(super) fn keep_time(&self) -> Result<bool> {
        if self.is_closing() {
            return Ok(false);
        }
        let now = Timestamp::now();
        self.settle_overdue(now)?;
        if !self.store.is_any_clock_running(now)? {
            return Ok(false);
        }
        self.store.record_heartbeat().wait()?;
        thread::sleep(HEARTBEAT);
        Ok(true)
    }
}
