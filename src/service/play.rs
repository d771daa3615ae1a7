//! What a person can do in a game: load it, let the model decide, and store what changed.

use std::sync::Arc;

use super::{GameReport, Remark, Result, Service, ServiceError, TypedCell};
use crate::{
    analysis::Hint,
    game::Cell,
    model::{GameId, PlayerId, Refusal, SeatedGame},
};

pub struct Played {
    pub report: GameReport,
    /// How many moves the game had before this one.
    pub moves_before: usize,
}

impl Played {
    pub fn last_move(&self) -> Option<Cell> {
        self.report.seated.game.moves().last().copied()
    }
}

impl Service {
    /// Stores a move, then the computer's reply. `seen` is the revision that the player had before them.
    pub async fn play(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
        seen: Option<u32>,
        typed: TypedCell,
    ) -> Result<Played> {
        let mut seated = self.game(id).await?;
        let revision = seated.revision;
        let moves_before = seated.game.moves().len();
        let cell = typed.on_board(seated.game.rules())?;
        seated.play(visitor, seen, cell)?;
        let ticket = self.reserve_reply(&seated)?;
        self.save(&seated, None, revision).await?;
        let report = self.await_reply(GameReport::bare(seated), ticket).await;
        Ok(Played {
            report: self.complete(report).await?,
            moves_before,
        })
    }

    pub async fn undo(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
        seen: Option<u32>,
    ) -> Result<()> {
        let mut seated = self.game(id).await?;
        let revision = seated.revision;
        seated.undo(visitor, seen)?;
        self.save(&seated, None, revision).await
    }

    pub async fn hint(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
    ) -> Result<GameReport> {
        let mut seated = self.game(id).await?;
        seated.take_hint(visitor)?;
        let game = seated.game.clone();
        let ticket = self.thinkers.reserve(&seated.owner)?;
        let search = ticket.run(move |time| {
            Hint::find(&game, time, rand::random()).ok_or(ServiceError::SearchFailed)
        });
        let remark = Some(Remark::Hint(search.await?));
        self.save(&seated, remark.clone(), seated.revision).await?;
        self.complete(GameReport::with_remark(seated, remark)).await
    }

    pub async fn resign(self: &Arc<Self>, visitor: Option<&PlayerId>, id: &GameId) -> Result<()> {
        let mut seated = self.game(id).await?;
        let revision = seated.revision;
        seated.resign(visitor)?;
        self.save(&seated, None, revision).await
    }

    /// Refuses if another request has changed the game since it was loaded at `revision`.
    pub(super) async fn save(
        &self,
        seated: &SeatedGame,
        remark: Option<Remark>,
        revision: u32,
    ) -> Result<()> {
        if !self.store.update_game(seated, remark, revision).await? {
            return Err(Refusal::Stale.into());
        }
        self.note_change(seated);
        Ok(())
    }
}
