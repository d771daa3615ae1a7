//! The heartbeat that runs with the clocks, and ending the games whose flag has fallen.

use std::thread;

use jiff::Timestamp;

use super::Games;
use crate::{
    model::SeatedGame,
    service::error::{Result, ServiceError},
    store::{HEARTBEAT, SideEffects},
};

impl Games {
    /// Nobody is told of a fallen flag until it is stored, so a move that races it gives one result.
    /// If nothing can be stored, the game is shown as it was, and the time will be given back.
    pub(super) fn up_to_date(&self, seated: SeatedGame) -> Result<SeatedGame> {
        if !seated.is_overdue(Timestamp::now()) {
            return Ok(seated);
        }
        let only_time = |_: &mut SeatedGame, _| Ok(((), SideEffects::only(None)));
        match self.commit(&seated.id, None, only_time).wait() {
            Ok(changed) => Ok(changed.after),
            Err(ServiceError::Store(_)) => Ok(seated),
            Err(error) => Err(error),
        }
    }

    /// Ends the games whose flag has fallen with nobody looking, so that lists and totals are right.
    pub(in crate::service) fn end_overdue(&self) -> Result<()> {
        for id in self.store.games_due_by(Timestamp::now())? {
            match self.load(&id) {
                // A damaged game is named to whoever opens it, and holds up no other.
                Ok(_) | Err(ServiceError::NoSuchGame | ServiceError::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// One round of the clock thread. Returns whether any clock runs.
    pub(super) fn keep_time(&self) -> Result<bool> {
        if self.is_closing() || !self.store.is_any_clock_running()? {
            return Ok(false);
        }
        self.store.heartbeat().wait()?;
        self.end_overdue()?;
        thread::sleep(HEARTBEAT);
        Ok(true)
    }
}
