//! The computer's move. This runs on a thinking thread, with no lock held.

use std::time::Duration;

use super::{GameId, Remark, Result, Service, ServiceError, StoredGame, json};
use crate::{
    engine::{Advice, Engine, Level, Limits, Position},
    game::{Cell, Opponent},
    learn::{Lesson, PositionKey},
};

/// What the visitor's computer remembers of the position on the board.
#[derive(Default)]
struct Memory {
    avoid: Vec<Cell>,
    prefer: Vec<Cell>,
    taught_by: Option<GameId>,
}

/// The move to play, and the one that would have been played with no memory.
type Decision = Option<(Cell, Cell)>;

impl Service {
    /// Moves if it is still the computer's turn, and returns the game as it then stands.
    pub(super) fn reply(&self, id: &GameId, time: Duration) -> Result<StoredGame> {
        let limits = Limits::time(time);
        let mut stored = self.game(id)?;
        if !stored.awaits_computer() {
            return Ok(stored);
        }
        let memory = if stored.opponent.learns() {
            self.recall(&stored)?
        } else {
            Memory::default()
        };
        let mut position = Position::of(&stored.game);
        let decision = match level(stored.opponent) {
            Some(level) => search(&mut position, level, limits, time, &memory),
            None => self
                .shapes(&stored)?
                .choose(&mut position, &mut rand::rng())
                .map(|own| {
                    (
                        memory
                            .prefer
                            .first()
                            .copied()
                            .filter(|_| !memory.prefer.contains(&own))
                            .unwrap_or(own),
                        own,
                    )
                }),
        };
        let (played, instead_of) = decision
            .filter(|&(cell, _)| stored.game.play(cell).is_ok())
            .ok_or(ServiceError::SearchFailed)?;
        stored.remark = (played != instead_of).then(|| {
            json::write(&Remark::Lesson {
                instead_of,
                played,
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

    fn recall(&self, stored: &StoredGame) -> Result<Memory> {
        self.catch_up(&stored.owner)?;
        let key = PositionKey::of(stored.game.rules(), stored.game.moves());
        let memory = self.store.lesson(&stored.owner, key.hash)?.and_then(|row| {
            let lesson: Lesson = json::read(&row.lesson)?;
            Some(Memory {
                avoid: lesson.avoid(&key),
                prefer: lesson.prefer(&key),
                taught_by: row.game,
            })
        });
        Ok(memory.unwrap_or_default())
    }
}

/// `None` for an opponent that does not search.
fn level(opponent: Opponent) -> Option<Level> {
    match opponent {
        Opponent::Easy => Some(Level::Easy),
        Opponent::Medium => Some(Level::Medium),
        Opponent::Hard => Some(Level::Hard),
        Opponent::Master => Some(Level::Master),
        Opponent::Learner | Opponent::Human => None,
    }
}

/// With a lesson at hand it first decides without it, so that it never claims a change that was none.
fn search(
    position: &mut Position,
    level: Level,
    limits: Limits,
    time: Duration,
    memory: &Memory,
) -> Decision {
    let mut engine = Engine::new(rand::random(), Engine::memory_for(time));
    // Catching up on studies may have used up the time, and a move still deserves some.
    let limits = Limits {
        deadline: limits.deadline.max(Limits::time(time / 4).deadline),
        ..limits
    };
    let first = if memory.avoid.is_empty() {
        limits
    } else {
        Limits {
            deadline: limits.deadline.min(Limits::time(time / 2).deadline),
            ..limits
        }
    };
    let own = engine
        .choose(position, level, first, &Advice::default())?
        .cell;
    if !memory.avoid.contains(&own) {
        return Some((own, own));
    }
    Some((
        engine
            .choose(
                position,
                level,
                limits,
                &Advice {
                    avoid: memory.avoid.clone(),
                },
            )?
            .cell,
        own,
    ))
}
