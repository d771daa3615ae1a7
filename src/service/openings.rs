//! The computer's part in an opening, and a person's choice in swap2.

use std::sync::Arc;

use super::{
    Acted, Actor, GameReport, Result, Service, ServiceError,
    queue::{JobKind, Turn},
};
use crate::{
    computer::{Setup, balanced_opening, better_side, swap2_opening},
    game::{Game, Rules},
    model::{Deed, PlayerId, SeatedGame, SwapChoice, SwapStep},
};

impl Service {
    /// Stores the choice, then the computer's move if it is left with O.
    pub async fn choose(self: &Arc<Self>, actor: Actor<'_>, choice: SwapChoice) -> Result<Acted> {
        let mut seated = self.game(actor.game).await?;
        if seated.is_between_friends() {
            return self.act_in(seated, actor, Deed::Choose(choice)).await;
        }
        let revision = seated.revision;
        let before = seated.game.moves().to_vec();
        seated.choose(actor.visitor, actor.seen, choice)?;
        let ticket = self.reserve_reply(&seated)?;
        self.save(&seated, None, revision).await?;
        let report = self.await_reply(GameReport::bare(seated), ticket).await;
        let report = self.complete(report).await?;
        Ok(Acted { report, before })
    }

    pub(super) async fn balanced_position(&self, player: &PlayerId, rules: Rules) -> Result<Game> {
        let search = move |turn: &Turn| {
            let limits = turn.limits(turn.time());
            Ok(balanced_opening(rules, rand::random(), limits)?)
        };
        self.queue.reserve(JobKind::Move, player)?.run(search).await
    }
}

/// In a job of the queue: does the computer's step of swap2, if one is due. It never adds two stones.
pub(super) fn take_swap_step(seated: &mut SeatedGame, turn: &Turn) -> Result<()> {
    let time = turn.time();
    let seed = rand::random();
    let taken = match seated.swap_step() {
        None => Ok(()),
        Some(SwapStep::PlaceThree) => {
            let opening = swap2_opening(seated.game.rules(), seed, turn.limits(time))?;
            opening
                .moves()
                .iter()
                .try_for_each(|&cell| seated.reply(cell))
        }
        Some(SwapStep::FirstChoice | SwapStep::LastChoice) => {
            // The other half is for its move, should it take O.
            let limits = turn.limits(time / 2);
            seated.reply_with_side(better_side(&Setup::of(&seated.game), seed, limits)?)
        }
        Some(SwapStep::PlaceTwo) => return Err(ServiceError::SearchFailed),
    };
    taken.map_err(|_| ServiceError::SearchFailed)
}
