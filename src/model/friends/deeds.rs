//! What a seated friend can do: move, offer, answer, and end the game.

use jiff::Timestamp;

use crate::{
    game::{Cell, Game, Mark, Outcome},
    model::{Offer, Opponent, PlayerId, Proposal, Refusal, SeatedGame, Settlement, SwapChoice},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Move(Cell),
    /// Cancels a move that may still be on its way. If it has come, it asks to take it back.
    Withdraw(Cell),
    Choose(SwapChoice),
    Resign,
    /// Ends a game that the other has left.
    Claim,
    /// Offers it, or accepts if the other has offered the same.
    Propose(Proposal),
    Accept(Proposal),
    /// Declines the other's offer, or withdraws one's own.
    Decline(Proposal),
}

impl Deed {
    /// What a post about `proposal` means, by the yes or no that it carries.
    pub fn about(proposal: Proposal, answer: Option<bool>) -> Deed {
        match answer {
            None => Deed::Propose(proposal),
            Some(true) => Deed::Accept(proposal),
            Some(false) => Deed::Decline(proposal),
        }
    }
}

impl SeatedGame {
    /// Does `deed` for `visitor`, in a game that is settled up to `now`. An accepted rematch yields
    /// the new game.
    pub fn act(
        &mut self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
        deed: Deed,
        now: Timestamp,
    ) -> Result<Option<SeatedGame>, Refusal> {
        let side = self.admit_friend(visitor, seen, deed)?;
        match deed {
            Deed::Move(cell) => self.move_as(side, cell, now)?,
            Deed::Withdraw(cell) if self.has_arrived(visitor, seen, cell) => {
                self.offer(side, Proposal::Takeback, now)?;
            }
            Deed::Withdraw(_) if self.seat_to_act() == side => self.outdate_board(),
            // Out of turn it would only make the other's move stale.
            Deed::Withdraw(_) => {}
            Deed::Choose(choice) => self.choose_as(side, choice, now)?,
            Deed::Resign => self.end(Settlement::Resigned(side), now),
            Deed::Claim if self.can_claim(side, now) => self.end(Settlement::Abandoned(!side), now),
            Deed::Claim => return Err(Refusal::NotAbandoned),
            Deed::Propose(proposal) | Deed::Accept(proposal)
                if self.is_offered_by(!side, proposal) =>
            {
                return self.accept(!side, proposal, now);
            }
            Deed::Propose(_) | Deed::Accept(_) if self.rematch().is_some() => {}
            Deed::Propose(proposal) => self.offer(side, proposal, now)?,
            Deed::Accept(proposal) if self.is_offered_by(side, proposal) => {}
            Deed::Accept(_) => return Err(Refusal::NoOffer),
            Deed::Decline(proposal) => self.decline(side, proposal),
        }
        Ok(None)
    }

    /// The visitor's side, if they have the right board before them and the game allows the deed.
    fn admit_friend(
        &self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
        deed: Deed,
    ) -> Result<Mark, Refusal> {
        let Some(friends) = &self.friends else {
            self.check_owner(visitor)?;
            return Err(Refusal::NotBetweenFriends);
        };
        let side = visitor.and_then(|player| self.seats.side_of(player));
        let side = side.ok_or(Refusal::NoSeat)?;
        let oldest_current = match deed {
            Deed::Move(cell) if self.has_arrived(visitor, seen, cell) => {
                return Err(Refusal::Repeated);
            }
            Deed::Withdraw(cell) if self.has_arrived(visitor, seen, cell) => 0,
            // Asking for one's own move back must not grant a request that one has not seen.
            Deed::Propose(Proposal::Takeback) => self.revision,
            _ => friends.board_revision,
        };
        let is_about_rematch = matches!(
            deed,
            Deed::Propose(Proposal::Rematch)
                | Deed::Accept(Proposal::Rematch)
                | Deed::Decline(Proposal::Rematch)
        );
        match (self.is_over(), is_about_rematch) {
            (true, false) => return Err(Refusal::Finished),
            (false, true) => return Err(Refusal::RematchTooSoon),
            _ => {}
        }
        if seen.is_some_and(|seen| !(oldest_current..=self.revision).contains(&seen)) {
            return Err(Refusal::Stale);
        }
        Ok(side)
    }

    fn has_arrived(&self, visitor: Option<&PlayerId>, seen: Option<u32>, cell: Cell) -> bool {
        seen.is_some_and(|seen| self.is_latest_move(visitor, seen, cell))
    }

    fn move_as(&mut self, side: Mark, cell: Cell, now: Timestamp) -> Result<(), Refusal> {
        if self.seat_to_act() != side {
            return Err(Refusal::FriendsTurn);
        }
        self.place(cell)?;
        if let Some(clock) = self.clock_mut() {
            clock.press(now);
        }
        self.begin_turn(now);
        Ok(())
    }

    fn choose_as(&mut self, side: Mark, choice: SwapChoice, now: Timestamp) -> Result<(), Refusal> {
        if self.is_choosing() && self.seat_to_act() != side {
            return Err(Refusal::FriendsTurn);
        }
        self.apply_choice(choice)?;
        self.begin_turn(now);
        Ok(())
    }

    fn is_offered_by(&self, side: Mark, proposal: Proposal) -> bool {
        self.standing_offer()
            .is_some_and(|offer| offer.by == side && offer.proposal == proposal)
    }

    /// A new offer takes the place of any other. The same one twice changes nothing.
    fn offer(&mut self, side: Mark, proposal: Proposal, now: Timestamp) -> Result<(), Refusal> {
        if !self.seats.are_both_held() {
            return Err(Refusal::NoFriend);
        }
        if proposal == Proposal::Draw {
            self.check_sides_chosen()?;
        }
        if proposal == Proposal::Takeback {
            self.takeback_point(side)?;
        }
        if !self.is_offered_by(side, proposal) {
            self.set_offer(Some(Offer {
                proposal,
                by: side,
                made_at: now,
                is_declined: false,
            }));
        }
        Ok(())
    }

    fn decline(&mut self, side: Mark, proposal: Proposal) {
        let offer = self.standing_offer();
        if let Some(offer) = offer.filter(|offer| offer.proposal == proposal) {
            let declined = Offer {
                is_declined: true,
                ..offer
            };
            self.set_offer((offer.by != side).then_some(declined));
        }
    }

    fn accept(
        &mut self,
        asker: Mark,
        proposal: Proposal,
        now: Timestamp,
    ) -> Result<Option<SeatedGame>, Refusal> {
        match proposal {
            Proposal::Draw => self.end(Settlement::DrawAgreed, now),
            Proposal::Takeback => {
                self.game = self.game.at(self.takeback_point(asker)?);
                self.assisted = true;
                self.begin_turn(now);
            }
            Proposal::Rematch => return Ok(Some(self.begin_rematch(now))),
        }
        Ok(None)
    }

    fn takeback_point(&self, side: Mark) -> Result<usize, Refusal> {
        let player = self.seats[side].person();
        player
            .and_then(|player| self.undo_point(player))
            .ok_or(Refusal::NothingToUndo)
    }

    /// The same position, opening and clock, with each in the seat that the other began in.
    fn begin_rematch(&mut self, now: Timestamp) -> SeatedGame {
        let mut position = self.game.at(self.given);
        if position.outcome() != Outcome::Playing {
            position = Game::new(position.rules());
        }
        let side = !self.starting_side();
        let next = SeatedGame::start(&self.owner, side, Opponent::Friend, position, now);
        let mut next = next.opened_as(self.opening);
        next.invite(None, self.clock().map(|clock| clock.control));
        next.seats[!side] = self.seats[!self.owner_side()].clone();
        next.names = self.starting_names().swapped();
        next.touched = true;
        if let Some(friends) = &mut self.friends {
            friends.rematch = Some(next.id.clone());
        }
        self.set_offer(None);
        next
    }

    /// After a move, a choice or a takeback. The clocks run once each side has moved.
    fn begin_turn(&mut self, now: Timestamp) {
        let turn = self.game.turn();
        let is_timed = self.have_both_played() && !self.is_over();
        match self.clock_mut() {
            Some(clock) if is_timed => clock.start(turn, now),
            Some(clock) => clock.stop(now),
            None => {}
        }
        self.outdate_board();
        if let Some(friends) = &mut self.friends {
            friends.offer = None;
            friends.turn_since = now;
        }
    }

    /// Makes whatever was sent with an earlier revision stale.
    fn outdate_board(&mut self) {
        self.note_action();
        if let Some(friends) = &mut self.friends {
            friends.board_revision = self.revision;
        }
    }
}
