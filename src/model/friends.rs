//! A game between two people at different screens: joining it, its offers, and its time.

#[cfg(test)]
mod tests;

use jiff::{SignedDuration, Timestamp};

use super::{
    Clock, GameId, Name, Offer, Opponent, PlayerId, Proposal, Refusal, Seat, SeatedGame,
    Settlement, TimeControl, place,
};
use crate::game::{Cell, Game, Mark, Outcome};

/// How long a friend may take over a move before the other may end the game.
const PATIENCE_WITHOUT_CLOCK: SignedDuration = SignedDuration::from_hours(72);
/// The same for the first moves of a clocked game, which the clocks do not time.
const PATIENCE_BEFORE_CLOCK: SignedDuration = SignedDuration::from_mins(5);

/// What only a game between friends has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Friends {
    pub clock: Option<Clock>,
    pub offer: Option<Offer>,
    /// The game that an accepted rematch began.
    pub rematch: Option<GameId>,
    /// The revision at which the board last changed. An offer since then makes no move stale.
    pub board_revision: u32,
    /// Since when the side to move has had an opponent and the move.
    pub turn_since: Timestamp,
}

/// What a seated friend can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Move(Cell),
    /// Cancels a move that may still be on its way. If it has come, it asks to take it back.
    Withdraw(Cell),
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

impl Friends {
    pub(super) fn new(revision: u32, now: Timestamp) -> Friends {
        Friends {
            clock: None,
            offer: None,
            rematch: None,
            board_revision: revision,
            turn_since: now,
        }
    }
}

impl SeatedGame {
    pub fn is_between_friends(&self) -> bool {
        self.friends.is_some()
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.friends.as_ref()?.clock.as_ref()
    }

    /// When the clock that runs will run out.
    pub fn deadline(&self) -> Option<Timestamp> {
        Some(self.clock()?.running?.deadline)
    }

    pub fn rematch(&self) -> Option<&GameId> {
        self.friends.as_ref()?.rematch.as_ref()
    }

    /// The offer that waits for an answer.
    pub fn standing_offer(&self) -> Option<Offer> {
        let offer = self.friends.as_ref()?.offer;
        offer.filter(|offer| !offer.is_declined)
    }

    /// Each friend owns the game for themselves: this makes it `visitor`'s, if they have a seat.
    pub fn turn_to(&mut self, visitor: Option<&PlayerId>) {
        if let Some(player) = visitor
            && self.is_between_friends()
            && self.seats.side_of(player).is_some()
        {
            self.owner = player.clone();
        }
    }

    /// Gives a new game between friends its inviter's name and its clock.
    pub fn invite(&mut self, name: Option<Name>, control: Option<TimeControl>) {
        let side = self.owner_side();
        if let Some(friends) = &mut self.friends {
            friends.clock = control.map(Clock::new);
            self.names[side] = name;
        }
    }

    /// The side that anybody may still take.
    pub fn free_side(&self) -> Option<Mark> {
        let is_free = |&mark: &Mark| self.seats[mark] == Seat::Free && !self.is_over();
        Mark::BOTH.into_iter().find(is_free)
    }

    pub fn join(
        &mut self,
        player: &PlayerId,
        name: Option<Name>,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        if self.seats.side_of(player).is_some() {
            return Err(Refusal::AlreadySeated);
        }
        if self.is_over() {
            return Err(Refusal::Finished);
        }
        let side = self.free_side().ok_or(Refusal::Full)?;
        self.seats[side] = Seat::Person(player.clone());
        self.names[side] = name;
        if let Some(friends) = &mut self.friends {
            friends.turn_since = now;
        }
        self.note_action();
        Ok(())
    }

    /// Gives up `player`'s seat for good. A game in play is resigned, so that nobody waits for them.
    pub fn leave(&mut self, player: &PlayerId, now: Timestamp) {
        let Some(side) = self.seats.side_of(player) else {
            return;
        };
        self.settle(now);
        if !self.is_over() {
            self.end(Settlement::Resigned(side), now);
        }
        self.seats[side] = Seat::Former(player.clone());
        self.set_offer(None);
    }

    /// Applies what the passing of time alone has done, and says whether that is anything.
    pub fn settle(&mut self, now: Timestamp) -> bool {
        let Some(friends) = &self.friends else {
            return false;
        };
        if let Some(loser) = friends.clock.and_then(|clock| clock.fallen(now)) {
            self.end(Settlement::OutOfTime(loser), now);
        } else if friends.offer.is_some_and(|offer| offer.has_expired(now)) {
            self.set_offer(None);
        } else {
            return false;
        }
        true
    }

    /// From when `side` may end the game because the other does not move. A running clock ends it
    /// by itself.
    pub fn claimable_from(&self, side: Mark) -> Option<Timestamp> {
        let friends = self.friends.as_ref()?;
        let is_kept_waiting = self.game.turn() != side && self.seats.are_both_held();
        if self.is_over() || !is_kept_waiting || self.deadline().is_some() {
            return None;
        }
        friends.turn_since.checked_add(self.patience()).ok()
    }

    /// How long a move may take that no clock times.
    pub fn patience(&self) -> SignedDuration {
        match self.clock() {
            Some(_) => PATIENCE_BEFORE_CLOCK,
            None => PATIENCE_WITHOUT_CLOCK,
        }
    }

    pub fn can_claim(&self, side: Mark, now: Timestamp) -> bool {
        self.claimable_from(side).is_some_and(|from| from <= now)
    }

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
            Deed::Withdraw(_) => self.outdate_board(),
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
        if self.game.turn() != side {
            return Err(Refusal::FriendsTurn);
        }
        place(&mut self.game, cell)?;
        if let Some(clock) = self.clock_mut() {
            clock.press(now);
        }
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

    /// The same position and clock, with the seats swapped.
    fn begin_rematch(&mut self, now: Timestamp) -> SeatedGame {
        let mut position = self.game.at(self.given);
        if position.outcome() != Outcome::Playing {
            position = Game::new(position.rules());
        }
        let side = !self.owner_side();
        let mut next = SeatedGame::start(&self.owner, side, Opponent::Friend, position, now);
        next.invite(None, self.clock().map(|clock| clock.control));
        next.seats = self.seats.swapped();
        next.names = self.names.swapped();
        next.touched = true;
        if let Some(friends) = &mut self.friends {
            friends.rematch = Some(next.id.clone());
        }
        self.set_offer(None);
        next
    }

    /// After a move or a takeback. The clocks run once each side has moved.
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

    pub(super) fn have_both_played(&self) -> bool {
        self.game.moves().len() >= self.given + 2
    }

    /// Makes whatever was sent with an earlier revision stale.
    fn outdate_board(&mut self) {
        self.note_action();
        if let Some(friends) = &mut self.friends {
            friends.board_revision = self.revision;
        }
    }

    fn end(&mut self, settlement: Settlement, now: Timestamp) {
        self.settlement = Some(settlement);
        if let Some(clock) = self.clock_mut() {
            clock.stop(now);
        }
        self.set_offer(None);
    }

    fn set_offer(&mut self, offer: Option<Offer>) {
        if let Some(friends) = &mut self.friends {
            friends.offer = offer;
        }
        self.note_action();
    }

    fn clock_mut(&mut self) -> Option<&mut Clock> {
        self.friends.as_mut()?.clock.as_mut()
    }
}
