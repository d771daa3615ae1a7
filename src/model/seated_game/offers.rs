//! Offers of a draw, a takeback or a rematch, and their answers.

use jiff::Timestamp;

use super::SeatedGame;
use crate::{
    game::{Game, Mark, Outcome},
    model::{GameId, Offer, Proposal, Refusal, Settlement},
};

/// An accepted rematch gives the new game.
type Answered = Result<Option<SeatedGame>, Refusal>;

impl SeatedGame {
    /// The offer that waits for an answer.
    pub fn standing_offer(&self) -> Option<Offer> {
        self.offer.filter(|offer| !offer.is_declined)
    }

    pub fn is_offered_by(&self, side: Mark, proposal: Proposal) -> bool {
        self.standing_offer()
            .is_some_and(|offer| offer.by == side && offer.proposal == proposal)
    }

    pub fn rematch(&self) -> Option<&GameId> {
        self.friends()?.rematch.as_ref()
    }

    pub fn may_be_rematched(&self) -> bool {
        self.is_between_friends() && self.seats.are_both_held() && self.rematch().is_none()
    }

    /// A new offer replaces any other. Making the same one twice changes nothing.
    pub(super) fn propose(&mut self, side: Mark, proposal: Proposal, now: Timestamp) -> Answered {
        if self.is_offered_by(!side, proposal) {
            return self.carry_out(!side, proposal, now);
        }
        if self.rematch().is_some() || self.is_offered_by(side, proposal) {
            return Ok(None);
        }
        self.check_offer(side, proposal)?;
        // The computer grants every takeback, and two people at one screen have already agreed.
        let is_granted = proposal == Proposal::Takeback && self.bot().is_some();
        if is_granted || self.seats.are_shared() {
            return self.carry_out(side, proposal, now);
        }
        self.set_offer(Some(Offer {
            proposal,
            by: side,
            made_at: now,
            is_declined: false,
        }));
        Ok(None)
    }

    /// A late yes must not reach a friend as a new offer.
    pub(super) fn accept(&mut self, side: Mark, proposal: Proposal, now: Timestamp) -> Answered {
        let stands = self
            .standing_offer()
            .is_some_and(|it| it.proposal == proposal);
        if self.is_between_friends() && !stands && self.rematch().is_none() {
            return Err(Refusal::NoOffer);
        }
        self.propose(side, proposal, now)
    }

    pub(super) fn decline(&mut self, side: Mark, proposal: Proposal) {
        let offer = self.standing_offer();
        if let Some(offer) = offer.filter(|offer| offer.proposal == proposal) {
            let declined = Offer {
                is_declined: true,
                ..offer
            };
            self.set_offer((offer.by != side).then_some(declined));
        }
    }

    /// Only a friend's page has to be told of an offer, so only there does it raise the revision.
    pub(super) fn set_offer(&mut self, offer: Option<Offer>) {
        self.offer = offer;
        self.revision += u32::from(self.is_between_friends());
    }

    fn check_offer(&self, side: Mark, proposal: Proposal) -> Result<(), Refusal> {
        if self.is_between_friends() && !self.seats.are_both_held() {
            return Err(Refusal::NoFriend);
        }
        match proposal {
            Proposal::Draw => {
                self.check_sides_chosen()?;
                // Against the computer, draws are offered and answered while the person is to move.
                match self.bot() {
                    Some(_) => self.check_turn(self.seats.creator_side()),
                    None => Ok(()),
                }
            }
            Proposal::Takeback => self
                .undo_point(side)
                .map(drop)
                .ok_or(Refusal::NothingToUndo),
            Proposal::Rematch => Ok(()),
        }
    }

    fn carry_out(&mut self, asker: Mark, proposal: Proposal, now: Timestamp) -> Answered {
        match proposal {
            Proposal::Draw => self.end(Settlement::DrawAgreed, now),
            Proposal::Takeback => {
                let ply = self.undo_point(asker).ok_or(Refusal::NothingToUndo)?;
                self.remove_increments(ply, now);
                self.game = self.game.at(ply);
                self.assisted = true;
                self.begin_turn(now);
            }
            Proposal::Rematch => return Ok(Some(self.begin_rematch(asker, now))),
        }
        Ok(None)
    }

    /// The same options and position, with each player in the seat that the other began in.
    fn begin_rematch(&mut self, asker: Mark, now: Timestamp) -> SeatedGame {
        let mut position = self.game.at(self.given);
        if position.outcome() != Outcome::Playing {
            position = Game::new(position.rules());
        }
        let mut seats = self.starting_seats().swapped();
        for side in Mark::BOTH {
            // The asker may have gone away since making the offer.
            let is_asker = seats[side].occupant == self.seats[asker].occupant;
            seats[side].is_present = !is_asker || self.clock().is_none();
        }
        let mut next = SeatedGame::with_seats(self.options, seats, position, now);
        next.touched = true;
        if let Some(friends) = self.friends_mut() {
            friends.rematch = Some(next.id.clone());
        }
        self.set_offer(None);
        next
    }
}
