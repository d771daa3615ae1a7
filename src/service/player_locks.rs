//! One lock for each player, which exists only while it is held.

use std::collections::HashSet;

use parking_lot::{Condvar, Mutex};

use crate::model::PlayerId;

#[derive(Default)]
pub struct PlayerLocks {
    held: Mutex<HashSet<PlayerId>>,
    released: Condvar,
}

#[must_use]
pub struct PlayerGuard<'a> {
    locks: &'a PlayerLocks,
    player: &'a PlayerId,
}

impl PlayerLocks {
    pub fn lock<'a>(&'a self, player: &'a PlayerId) -> PlayerGuard<'a> {
        let mut held = self.held.lock();
        self.released
            .wait_while(&mut held, |held| held.contains(player));
        held.insert(player.clone());
        PlayerGuard {
            locks: self,
            player,
        }
    }
}

impl Drop for PlayerGuard<'_> {
    fn drop(&mut self) {
        self.locks.held.lock().remove(self.player);
        self.locks.released.notify_all();
    }
}
