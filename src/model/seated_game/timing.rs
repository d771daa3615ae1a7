//! What time does to a game between friends: its clocks, and a friend who does not move.

use jiff::{SignedDuration, Timestamp};

use super::SeatedGame;
use crate::{
    game::Mark,
    model::{Clock, Settlement},
};

/// How long a friend may take over a move before the other may end the game.
const MOVE_LIMIT_WITHOUT_CLOCK: SignedDuration = SignedDuration::from_hours(72);
/// The same for the first moves of a clocked game, once both players are present.
const MOVE_LIMIT_BEFORE_CLOCK: SignedDuration = SignedDuration::from_mins(5);

impl SeatedGame {
    pub fn clock(&self) -> Option<&Clock> {
        self.friends()?.clock.as_ref()
    }

    pub fn clock_mut(&mut self) -> Option<&mut Clock> {
        self.friends_mut()?.clock.as_mut()
    }

    /// When the running clock will run out.
    pub fn deadline(&self) -> Option<Timestamp> {
        Some(self.clock()?.running?.deadline)
    }

    /// Whether `apply_time` would change the game.
    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
            || self.offer.is_some_and(|offer| offer.has_expired(now))
    }

    /// Ends the game if a flag has fallen, and drops an offer that has expired.
    pub fn apply_time(&mut self, now: Timestamp) {
        if let Some(side) = self.clock().and_then(|clock| clock.fallen(now)) {
            self.forfeit(Settlement::OutOfTime, side, now);
        } else if self.is_overdue(now) {
            self.set_offer(None);
        }
    }

    /// From when `side` may end the game because the other side does not move. `None` while a clock
    /// runs, since that ends the game by itself.
    pub fn claimable_from(&self, side: Mark) -> Option<Timestamp> {
        let is_waiting = !self.is_over() && !self.is_to_act(side) && self.seats.are_both_held();
        let friends = self
            .friends()
            .filter(|_| is_waiting && self.deadline().is_none())?;
        friends.turn_since.checked_add(self.move_limit()).ok()
    }

    pub fn can_claim(&self, side: Mark, now: Timestamp) -> bool {
        self.claimable_from(side).is_some_and(|from| from <= now)
    }

    /// How long a move may take while no clock runs.
    pub fn move_limit(&self) -> SignedDuration {
        if self.clock().is_some() && self.are_both_present() {
            MOVE_LIMIT_BEFORE_CLOCK
        } else {
            MOVE_LIMIT_WITHOUT_CLOCK
        }
    }

    /// Ends a game in which `side` took too long. The other side wins only if it could still make a line.
    pub(super) fn forfeit(&mut self, loss: fn(Mark) -> Settlement, side: Mark, now: Timestamp) {
        if self.game.has_line_left(!side) {
            self.end(loss(side), now);
        } else {
            self.end(Settlement::DrawnOnTime(side), now);
        }
    }

    /// The clocks start once each side has had a turn and both are present, and then run to the end.
    pub(super) fn run_clock(&mut self, now: Timestamp) {
        let Some(has_started) = self.clock().map(Clock::has_started) else {
            return;
        };
        let is_timed = has_started || self.was_played() && self.are_both_present();
        let next_move = (is_timed && !self.is_over()).then_some(self.game.moves().len());
        match (self.clock_mut(), next_move) {
            (Some(clock), Some(ply)) => clock.start(ply, now),
            (Some(clock), None) => clock.stop(now),
            (None, _) => {}
        }
    }

    pub(super) fn press_clock(&mut self, now: Timestamp) {
        if let (Some(control), Some(clock)) = (self.options.clock, self.clock_mut()) {
            clock.press(control, now);
        }
    }

    /// For a takeback that leaves `kept` moves on the board.
    pub(super) fn remove_increments(&mut self, kept: usize, now: Timestamp) {
        let taken_back = kept..self.game.moves().len();
        if let (Some(control), Some(clock)) = (self.options.clock, self.clock_mut()) {
            taken_back.for_each(|ply| clock.take_back(ply, control, now));
        }
    }

    pub(super) fn restart_wait(&mut self, now: Timestamp) {
        if let Some(friends) = self.friends_mut() {
            friends.turn_since = now;
        }
    }

    fn are_both_present(&self) -> bool {
        self.seats.x.is_present && self.seats.o.is_present
    }
}
