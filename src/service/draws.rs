//! Offering a draw, and answering the computer's offer. That offer is a remark, so it lapses with the next move.

use std::sync::Arc;

use super::{Acted, Actor, GameReport, Remark, Result, Service, queue::JobKind};
use crate::{
    computer::{Control, accepts_draw, offers_draw},
    model::{Deed, Proposal, SeatedGame},
};

/// The computer's offer to go with the reply that it has just made, if it makes one.
pub(super) fn offer_with_reply(seated: &SeatedGame, control: &Control) -> Result<Option<Remark>> {
    let offers = !seated.is_over() && offers_draw(&seated.game, control)?;
    Ok(offers.then_some(Remark::DrawOffered))
}

impl Service {
    /// Offers a draw, or gives the `answer` to an offer.
    pub async fn draw(self: &Arc<Self>, actor: Actor<'_>, answer: Option<bool>) -> Result<Acted> {
        let report = self.read_report(actor.game).await?;
        if report.seated.is_between_friends() {
            let deed = Deed::about(Proposal::Draw, answer);
            self.act_in(report.seated, actor, deed).await
        } else if answer == Some(false) {
            self.decline_draw(report, actor).await
        } else {
            self.offer_draw(report, actor).await
        }
    }

    /// Ends the game if the other side is willing. If not, only the remark changes.
    async fn offer_draw(self: &Arc<Self>, report: GameReport, actor: Actor<'_>) -> Result<Acted> {
        report.seated.check_draw_offer(actor.visitor, actor.seen)?;
        let is_accepted = self.is_draw_accepted(&report).await?;

        let mut seated = report.seated;
        let revision = seated.revision;
        let mut remark = None;
        if is_accepted {
            seated.agree_to_draw(actor.visitor)?;
        } else {
            remark = Some(Remark::DrawDeclined);
        }
        self.save(&seated, remark.clone(), revision).await?;
        self.with_same_moves(GameReport::with_remark(seated, remark))
            .await
    }

    /// With no offer standing, there is nothing to do.
    async fn decline_draw(
        self: &Arc<Self>,
        mut report: GameReport,
        actor: Actor<'_>,
    ) -> Result<Acted> {
        let seated = &report.seated;
        seated.check_draw_offer(actor.visitor, actor.seen)?;
        if let Some(Remark::DrawOffered) = report.remark {
            self.save(seated, None, seated.revision).await?;
            report.remark = None;
        }
        self.with_same_moves(report).await
    }

    async fn is_draw_accepted(&self, report: &GameReport) -> Result<bool> {
        let seated = &report.seated;
        if seated.seats.are_shared() || matches!(report.remark, Some(Remark::DrawOffered)) {
            return Ok(true);
        }
        let game = seated.game.clone();
        let ticket = self.queue.reserve(JobKind::Move, &seated.owner)?;
        ticket
            .run(move |turn| Ok(accepts_draw(&game, turn.control())?))
            .await
    }
}
