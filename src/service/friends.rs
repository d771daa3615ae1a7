//! Playing a friend by link. Two people act at once here, so a change that loses the race for the
//! commit is put to the model again.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Acted, Actor, GameReport, Result, Service, Tally};
use crate::{
    model::{Deed, GameId, Name, PlayerId, SeatedGame},
    store::FriendlyChange,
};

impl Service {
    /// Takes the free seat.
    pub async fn join(
        self: &Arc<Self>,
        player: &PlayerId,
        id: &GameId,
        name: Option<Name>,
    ) -> Result<GameReport> {
        loop {
            let mut seated = self.game(id).await?;
            let revision = seated.revision;
            seated.join(player, name.clone(), Timestamp::now())?;
            if self.store.record_join(&seated, revision).await? {
                self.note_change(&seated);
                return Ok(GameReport::bare(seated));
            }
        }
    }

    /// For a deed that only friends can do.
    pub async fn act(self: &Arc<Self>, actor: Actor<'_>, deed: Deed) -> Result<Acted> {
        let seated = self.game(actor.game).await?;
        self.act_in(seated, actor, deed).await
    }

    /// As `act`, in a game that has just been read.
    pub(super) async fn act_in(
        self: &Arc<Self>,
        mut seated: SeatedGame,
        actor: Actor<'_>,
        deed: Deed,
    ) -> Result<Acted> {
        loop {
            let before = seated.game.moves().to_vec();
            if self.try_deed(&mut seated, actor, deed).await? {
                let report = self.complete(GameReport::bare(seated)).await?;
                return Ok(Acted { report, before });
            }
            seated = self.game(actor.game).await?;
        }
    }

    /// Says whether it stands. If not, `seated` was out of date.
    async fn try_deed(
        &self,
        seated: &mut SeatedGame,
        actor: Actor<'_>,
        deed: Deed,
    ) -> Result<bool> {
        let now = Timestamp::now();
        let expected = seated.revision;
        if seated.settle(now) {
            return Ok(false);
        }
        seated.turn_to(actor.visitor);
        let rematch = seated.act(actor.visitor, actor.seen, deed, now)?;
        if seated.revision == expected {
            return Ok(true);
        }
        let change = FriendlyChange {
            seated: seated.clone(),
            expected,
            mover: matches!(deed, Deed::Move(_)).then(|| seated.owner.clone()),
            rematch,
        };
        let is_stored = self.store.update_friendly(change).await?;
        if is_stored {
            self.note_change(seated);
        }
        Ok(is_stored)
    }

    /// The games in which a friend waits for the visitor's move or answer.
    pub async fn games_waiting_for(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
    ) -> Result<Vec<SeatedGame>> {
        let Some(player) = visitor.cloned() else {
            return Ok(Vec::new());
        };
        self.read(move |service| {
            service.settle_overdue(Timestamp::now())?;
            Ok(service.store.games_waiting_for(&player)?)
        })
        .await
    }

    /// The owner's running score against the friend in `seated`, on all boards under its rule.
    pub(super) fn score_with_friend(&self, seated: &SeatedGame) -> Result<Tally> {
        let mut tally = Tally::default();
        if let Some(friend) = seated.seats[!seated.owner_side()].occupant() {
            let rule = seated.game.rules().rule();
            for (result, games) in self
                .store
                .results_with_friend(&seated.owner, friend, rule)?
            {
                tally.add(result, games);
            }
        }
        Ok(tally)
    }
}
