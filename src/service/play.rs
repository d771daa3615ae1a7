//! What a person can do in a game.

use std::sync::Arc;

use jiff::Timestamp;

use super::{
    GameId, PlayerId, Remark, Result, Service, ServiceError, StoredGame, json, thinkers::Ticket,
};
use crate::{
    analysis::Hint,
    game::{Cell, Game, IllegalMove, Mark, Opponent},
    notation::Record,
};

pub struct NewGame {
    pub game: Game,
    pub opponent: Opponent,
    /// `None` tosses a coin.
    pub side: Option<Mark>,
}

impl NewGame {
    pub fn seat(self, owner: &PlayerId) -> StoredGame {
        let side = self
            .side
            .unwrap_or_else(|| Mark::BOTH[rand::random_range(0..2)]);
        StoredGame {
            id: GameId::random(),
            owner: owner.clone(),
            seats: Mark::BOTH.map(|mark| {
                (mark == side || self.opponent == Opponent::Human).then(|| owner.clone())
            }),
            opponent: self.opponent,
            given: self.game.moves().len(),
            revision: self.game.moves().len() as u32,
            game: self.game,
            resigned: None,
            assisted: false,
            touched: false,
            created_at: Timestamp::now(),
            remark: None,
        }
    }
}

impl Service {
    /// Starts a game, and lets the computer move if it is its turn.
    pub async fn start_game(self: &Arc<Self>, player: &PlayerId, new: NewGame) -> Result<GameId> {
        let stored = new.seat(player);
        let ticket = self.ticket_for(&stored)?;
        self.store.insert_game(&stored).await?;
        self.note_change(&stored);
        Ok(self.await_reply_or_not(stored, ticket).await.id)
    }

    /// Stores a record as a game between two people.
    pub async fn import(&self, player: &PlayerId, record: Record) -> Result<GameId> {
        let new = NewGame {
            game: record.game,
            opponent: Opponent::Human,
            side: None,
        };
        let remark = record
            .has_more
            .then(|| json::write(&Remark::FirstOfSeveral));
        let stored = StoredGame {
            resigned: record.resigned,
            touched: true,
            remark,
            ..new.seat(player)
        };
        self.store.insert_game(&stored).await?;
        Ok(stored.id)
    }

    /// The game as its visitor should see it. If its owner left it on the computer's turn, it carries on.
    pub async fn open(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
    ) -> Result<StoredGame> {
        let stored = self.game(id)?;
        let ticket = if visitor == Some(&stored.owner) {
            self.ticket_for(&stored).unwrap_or(None)
        } else {
            None
        };
        Ok(self.await_reply_or_not(stored, ticket).await)
    }

    /// Stores a move, then the computer's reply. Also returns how many moves there were before.
    pub async fn play(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
        cell: Cell,
        revision: Option<u32>,
    ) -> Result<(StoredGame, usize)> {
        let mut stored = self.own_turn(visitor, id, revision)?;
        let before = stored.game.moves().len();
        place(&mut stored.game, cell)?;
        let ticket = self.ticket_for(&stored)?;
        self.save(&mut stored).await?;
        Ok((self.await_reply_or_not(stored, ticket).await, before))
    }

    /// Goes back to the player's previous turn.
    pub async fn undo(
        &self,
        visitor: Option<&PlayerId>,
        id: &GameId,
        revision: Option<u32>,
    ) -> Result<()> {
        let mut stored = self.own_unfinished(visitor, id, revision)?;
        let ply = stored.undo_point().ok_or(ServiceError::NothingToUndo)?;
        (stored.game, stored.given, stored.assisted) =
            (stored.game.at(ply), stored.given.min(ply), true);
        self.save(&mut stored).await
    }

    /// The position stays as it is, and so does its revision.
    pub async fn hint(&self, visitor: Option<&PlayerId>, id: &GameId) -> Result<StoredGame> {
        let mut stored = self.own_turn(visitor, id, None)?;
        let game = stored.game.clone();
        let hint = self.thinkers.reserve(&stored.owner)?.run(move |time| {
            Hint::find(&game, time, rand::random()).ok_or(ServiceError::SearchFailed)
        });
        (stored.remark, stored.assisted, stored.touched) =
            (Some(json::write(&Remark::Hint(hint.await?))), true, true);
        if self.store.update_game(&stored, stored.revision).await? {
            Ok(stored)
        } else {
            Err(ServiceError::Stale)
        }
    }

    pub async fn resign(&self, visitor: Option<&PlayerId>, id: &GameId) -> Result<()> {
        let mut stored = self.own_unfinished(visitor, id, None)?;
        stored.resigned = Some(if stored.opponent == Opponent::Human {
            stored.game.turn()
        } else {
            stored.side()
        });
        self.save(&mut stored).await
    }

    pub async fn delete(&self, visitor: Option<&PlayerId>, id: &GameId) -> Result<()> {
        Ok(self.store.delete_game(&self.own(visitor, id)?.id).await?)
    }

    pub fn own(&self, visitor: Option<&PlayerId>, id: &GameId) -> Result<StoredGame> {
        Some(self.game(id)?)
            .filter(|stored| visitor == Some(&stored.owner))
            .ok_or(ServiceError::NotOwner)
    }

    fn own_unfinished(
        &self,
        visitor: Option<&PlayerId>,
        id: &GameId,
        revision: Option<u32>,
    ) -> Result<StoredGame> {
        match self.own(visitor, id)? {
            stored if revision.is_some_and(|seen| seen != stored.revision) => {
                Err(ServiceError::Stale)
            }
            stored if stored.is_over() => Err(ServiceError::Finished),
            stored => Ok(stored),
        }
    }

    fn own_turn(
        &self,
        visitor: Option<&PlayerId>,
        id: &GameId,
        revision: Option<u32>,
    ) -> Result<StoredGame> {
        Some(self.own_unfinished(visitor, id, revision)?)
            .filter(|stored| !stored.awaits_computer())
            .ok_or(ServiceError::NotYourTurn)
    }

    async fn save(&self, stored: &mut StoredGame) -> Result<()> {
        (stored.revision, stored.touched, stored.remark) = (stored.revision + 1, true, None);
        if !self.store.update_game(stored, stored.revision - 1).await? {
            return Err(ServiceError::Stale);
        }
        self.note_change(stored);
        Ok(())
    }

    fn ticket_for(&self, stored: &StoredGame) -> Result<Option<Ticket>> {
        stored
            .awaits_computer()
            .then(|| self.thinkers.reserve(&stored.owner))
            .transpose()
    }

    /// What came before is already stored, so a failed reply only leaves the game on the computer's turn.
    async fn await_reply_or_not(
        self: &Arc<Self>,
        stored: StoredGame,
        ticket: Option<Ticket>,
    ) -> StoredGame {
        let Some(ticket) = ticket else { return stored };
        let (service, id) = (self.clone(), stored.id.clone());
        ticket
            .run(move |time| service.reply(&id, time))
            .await
            .unwrap_or_else(|error| {
                log::warn!("the computer could not reply: {error}");
                stored
            })
    }
}

pub fn place(game: &mut Game, cell: Cell) -> Result<()> {
    game.play(cell).map_err(|fault| match fault {
        IllegalMove::OffBoard => ServiceError::OffBoard(cell, game.rules()),
        IllegalMove::Taken => ServiceError::Taken(cell),
        IllegalMove::GameOver => ServiceError::Finished,
    })
}
