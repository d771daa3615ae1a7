//! Deleting a game from a player's history.

use super::{ActionRequest, Games};
use crate::{
    model::{Action, GameId, Refusal, SeatedGame, Visitor},
    service::{
        blocking::blocking,
        error::{Result, ServiceError},
    },
};

pub enum Deletable {
    Sound(Box<SeatedGame>),
    Damaged,
}

impl Games {
    /// The game that the visitor could delete, or `None` if it is no longer theirs.
    pub async fn game_to_delete(
        &self,
        visitor: &Visitor,
        id: &GameId,
    ) -> Result<Option<Deletable>> {
        let seated = match self.game(id).await {
            // A newcomer has had no game to delete.
            Err(ServiceError::NoSuchGame) if visitor.newcomer.is_none() => return Ok(None),
            Err(ServiceError::Damaged(_)) => {
                let (id, player) = (id.clone(), visitor.player.clone());
                let is_own = blocking(&self.store, move |store| Ok(store.has_seat(&id, &player)?));
                let own = is_own.await?.then_some(Some(Deletable::Damaged));
                return Ok(own.ok_or(Refusal::NotYours)?);
            }
            found => found?,
        };
        let player = Some(&visitor.player);
        let has_left = seated
            .seats
            .side_where(|seat| seat.has_left() && seat.past_or_present_person() == player);
        if has_left.is_some() {
            return Ok(None);
        }
        seated.side_held_by(&visitor.player)?;
        Ok(Some(Deletable::Sound(seated.into())))
    }

    /// Deleting a game twice is no error.
    pub async fn delete(&self, visitor: &Visitor, game: &GameId) -> Result<()> {
        let request = ActionRequest {
            visitor,
            game,
            seen: None,
        };
        match self.game_to_delete(visitor, game).await? {
            None => Ok(()),
            Some(Deletable::Damaged) => {
                let deleted = self
                    .store
                    .delete_seats(game.clone(), visitor.player.clone());
                Ok(deleted.await?)
            }
            Some(Deletable::Sound(_)) => match self.act(request, Action::Leave).await {
                Ok(_) | Err(ServiceError::NoSuchGame | ServiceError::Refused(Refusal::NoSeat)) => {
                    Ok(())
                }
                Err(error) => Err(error),
            },
        }
    }
}
