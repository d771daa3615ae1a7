//! A game between two people at different screens: its seats, and what time does to it.

mod deeds;
#[cfg(test)]
mod tests;

use jiff::{SignedDuration, Timestamp};

pub use deeds::Deed;

use super::{
    Clock, GameId, Name, Offer, PlayerId, Refusal, Seat, SeatedGame, Settlement, TimeControl,
};
use crate::game::Mark;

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
        let is_kept_waiting = self.seat_to_act() != side && self.seats.are_both_held();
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

    /// In swap2 each has had a turn by the time that the sides are chosen.
    pub(super) fn have_both_played(&self) -> bool {
        match self.swap2 {
            Some(_) => self.are_sides_chosen(),
            None => self.game.moves().len() >= self.given + 2,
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
