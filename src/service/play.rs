//! What a person can do in a game: load it, let the model decide, and store what changed.

use std::sync::Arc;

use super::{GameReport, Remark, Result, Service, ServiceError, Tally, TypedCell, queue::JobKind};
use crate::{
    analysis::Hint,
    game::Cell,
    model::{Deed, GameId, PlayerId, Proposal, Refusal, SeatedGame},
};

/// The move and the reply may each be stored while a withdrawal is on its way.
const WITHDRAWAL_RETRIES: usize = 2;

/// Who acts, in which game, and on what they saw of it.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub visitor: Option<&'a PlayerId>,
    pub game: &'a GameId,
    /// The revision that they had before them, if they say.
    pub seen: Option<u32>,
}

/// What every action comes to.
pub struct Acted {
    pub report: GameReport,
    /// The moves that the actor had before them.
    pub before: Vec<Cell>,
}

impl Service {
    /// Stores a move, then the computer's reply.
    pub async fn play(self: &Arc<Self>, actor: Actor<'_>, typed: TypedCell) -> Result<Acted> {
        let (mut seated, score) = self.game_and_shared_score(actor.game).await?;
        let revision = seated.revision;
        let before = seated.game.moves().to_vec();
        let cell = typed.on_board(seated.game.rules())?;
        if seated.is_between_friends() {
            return self.act_in(seated, actor, Deed::Move(cell)).await;
        }
        let mover = actor.visitor.ok_or(Refusal::NotYours)?;
        seated.play(Some(mover), actor.seen, cell)?;
        let ticket = self.reserve_reply(&seated)?;
        if !self.store.record_move(&seated, mover, revision).await? {
            // The other half of a double click may have been stored first, and the model tells that.
            let mut stored = self.game(actor.game).await?;
            stored.play(Some(mover), Some(revision), cell)?;
            return Err(Refusal::Stale.into());
        }
        self.note_change(&seated);
        let mut report = self.await_reply(GameReport::bare(seated), ticket).await;
        match score {
            Some(unchanged) if !report.seated.is_over() => report.tally = unchanged,
            _ => report = self.complete(report).await?,
        }
        Ok(Acted { report, before })
    }

    /// At one screen the score is all that a report adds, and reading it now saves a change of thread.
    async fn game_and_shared_score(
        self: &Arc<Self>,
        id: &GameId,
    ) -> Result<(SeatedGame, Option<Tally>)> {
        let id = id.clone();
        self.read(move |service| {
            let seated = service.load(&id)?;
            let mut score = None;
            if seated.seats.are_shared() {
                score = Some(service.score_at_one_screen(&seated)?);
            }
            Ok((seated, score))
        })
        .await
    }

    /// Between friends it is an offer, which `answer` accepts or declines.
    pub async fn undo(self: &Arc<Self>, actor: Actor<'_>, answer: Option<bool>) -> Result<Acted> {
        let seated = self.game(actor.game).await?;
        if seated.is_between_friends() {
            let deed = Deed::about(Proposal::Takeback, answer);
            return self.act_in(seated, actor, deed).await;
        }
        self.change(actor.game, |seated| seated.undo(actor.visitor, actor.seen))
            .await
    }

    /// Cancels the move on `typed`, whether or not it has arrived.
    pub async fn withdraw(self: &Arc<Self>, actor: Actor<'_>, typed: TypedCell) -> Result<Acted> {
        let seen = actor.seen.ok_or(Refusal::Stale)?;
        let seated = self.game(actor.game).await?;
        let cell = typed.on_board(seated.game.rules())?;
        if seated.is_between_friends() {
            return self.act_in(seated, actor, Deed::Withdraw(cell)).await;
        }
        let withdraw = |seated: &mut SeatedGame| seated.withdraw(actor.visitor, seen, cell);
        for _ in 0..WITHDRAWAL_RETRIES {
            match self.change(actor.game, withdraw).await {
                Err(ServiceError::Refused(Refusal::Stale)) => {}
                settled => return settled,
            }
        }
        self.change(actor.game, withdraw).await
    }

    pub async fn hint(self: &Arc<Self>, actor: Actor<'_>) -> Result<Acted> {
        let mut seated = self.game(actor.game).await?;
        seated.take_hint(actor.visitor, actor.seen)?;
        let game = seated.game.clone();
        let ticket = self.queue.reserve(JobKind::Answer, &seated.owner)?;
        let search = ticket.about(actor.game).run(move |turn| {
            let time = turn.time_on_core();
            Hint::find(&game, time, rand::random(), turn.control())?
                .ok_or(ServiceError::SearchFailed)
        });
        let remark = Some(Remark::Hint(search.await?));
        self.save(&seated, remark.clone(), seated.revision).await?;
        self.with_same_moves(GameReport::with_remark(seated, remark))
            .await
    }

    pub async fn resign(self: &Arc<Self>, actor: Actor<'_>) -> Result<Acted> {
        let seated = self.game(actor.game).await?;
        if seated.is_between_friends() {
            return self.act_in(seated, actor, Deed::Resign).await;
        }
        self.change(actor.game, |seated| {
            seated.resign(actor.visitor, actor.seen)
        })
        .await
    }

    /// The game, if the actor may act in it. Nothing is changed.
    pub async fn admit(self: &Arc<Self>, actor: Actor<'_>) -> Result<SeatedGame> {
        let seated = self.game(actor.game).await?;
        seated.admit(actor.visitor, actor.seen)?;
        Ok(seated)
    }

    /// An action that needs no thought.
    async fn change(
        self: &Arc<Self>,
        id: &GameId,
        action: impl FnOnce(&mut SeatedGame) -> std::result::Result<(), Refusal>,
    ) -> Result<Acted> {
        let mut seated = self.game(id).await?;
        let revision = seated.revision;
        let before = seated.game.moves().to_vec();
        action(&mut seated)?;
        self.save(&seated, None, revision).await?;
        let report = self.complete(GameReport::bare(seated)).await?;
        Ok(Acted { report, before })
    }

    /// The outcome of an action that put no stone down and took none away.
    pub(super) async fn with_same_moves(self: &Arc<Self>, report: GameReport) -> Result<Acted> {
        Ok(Acted {
            before: report.seated.game.moves().to_vec(),
            report: self.complete(report).await?,
        })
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
