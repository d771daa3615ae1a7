//! The computer's move. This runs on a thinking thread, with no lock held.

use std::time::{Duration, Instant};

use super::{GameId, Remark, Result, Service, ServiceError, StoredGame, json};
use crate::{
    computer::{Computer, Kind, Level, Limits, Setup, table_bytes_for},
    game::Opponent,
    learn::Knowledge,
};

/// What the visitor's computer knows that bears on the position on the board.
#[derive(Default)]
struct Memory {
    knowledge: Knowledge,
    taught_by: Option<GameId>,
}

impl Service {
    /// Moves if it is still the computer's turn, and returns the game as it then stands.
    pub(super) fn reply(&self, id: &GameId, time: Duration) -> Result<StoredGame> {
        let start = Instant::now();
        let mut stored = self.game(id)?;
        let Some(kind) = kind(stored.opponent).filter(|_| stored.awaits_computer()) else {
            return Ok(stored);
        };
        let setup = Setup::of(&stored.game);
        let memory = if stored.opponent.learns() {
            self.recall(&stored, &setup)?
        } else {
            Memory::default()
        };
        // Catching up on studies may have used up the time, and a move still deserves some.
        let limits = Limits::time(time.saturating_sub(start.elapsed()).max(time / 4));
        let mut computer = Computer::knowing(
            kind,
            memory.knowledge,
            rand::random(),
            table_bytes_for(time),
        );
        let decision = computer
            .choose(&setup, limits)
            .ok_or(ServiceError::SearchFailed)?;
        stored
            .game
            .play(decision.cell)
            .map_err(|_| ServiceError::SearchFailed)?;
        stored.remark = decision.instead_of.map(|instead_of| {
            json::write(&Remark::Lesson {
                instead_of,
                played: decision.cell,
                taught_by: memory.taught_by,
            })
        });
        stored.revision += 1;
        // After an undo or a resignation the reply answers nothing, and is dropped.
        if !self
            .store
            .update_game(&stored, stored.revision - 1)
            .wait()?
        {
            return self.game(id);
        }
        self.note_change(&stored);
        Ok(stored)
    }

    fn recall(&self, stored: &StoredGame, setup: &Setup) -> Result<Memory> {
        self.catch_up(&stored.owner)?;
        let mut memory = Memory::default();
        if stored.opponent == Opponent::Learner {
            memory.knowledge.judgement = self.shapes(stored)?;
        }
        let position = setup.key().hash;
        if let Some(row) = self.store.lesson(&stored.owner, position)?
            && let Some(lesson) = json::read(&row.lesson)
        {
            memory.knowledge.lessons.insert(position, lesson);
            memory.taught_by = row.game;
        }
        Ok(memory)
    }
}

fn kind(opponent: Opponent) -> Option<Kind> {
    match opponent {
        Opponent::Learner => Some(Kind::Learner),
        Opponent::Easy => Some(Kind::Level(Level::Easy)),
        Opponent::Medium => Some(Kind::Level(Level::Medium)),
        Opponent::Hard => Some(Kind::Level(Level::Hard)),
        Opponent::Master => Some(Kind::Level(Level::Master)),
        Opponent::Human => None,
    }
}
