//! The computer's move. This runs on a thinking thread, with no lock held.

use std::time::Duration;

use super::{GameId, Result, Service, ServiceError, StoredGame};
use crate::{
    engine::{Advice, Engine, Level, Limits, Position},
    game::Opponent,
};

impl Service {
    /// Moves if it is still the computer's turn, and returns the game as it then stands.
    pub(super) fn reply(&self, id: &GameId, time: Duration) -> Result<StoredGame> {
        let limits = Limits::time(time);
        let mut stored = self.game(id)?;
        if !stored.awaits_computer() {
            return Ok(stored);
        }
        let level = match stored.opponent {
            Opponent::Easy => Level::Easy,
            Opponent::Medium => Level::Medium,
            Opponent::Hard => Level::Hard,
            _ => Level::Master,
        };
        let mut engine = Engine::new(rand::random(), Engine::memory_for(time));
        let choice = engine.choose(&mut Position::of(&stored.game), level, limits, &Advice::default());
        choice.and_then(|choice| stored.game.play(choice.cell).ok()).ok_or(ServiceError::SearchFailed)?;
        stored.revision += 1;
        // After an undo or a resignation the reply answers nothing, and is dropped.
        if self.store.update_game(&stored, stored.revision - 1).wait()? { Ok(stored) } else { self.game(id) }
    }
}
