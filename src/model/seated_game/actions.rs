//! Who may do what in a game, and what each action changes.

use std::mem;

use jiff::Timestamp;

use super::SeatedGame;
use crate::{
    game::{Cell, Mark},
    model::{
        Action, Actor, Name, Occupant, PlayerId, Proposal, Refusal, RuleSource, Settlement, place,
    },
};

impl SeatedGame {
    /// Applies any action of any player to any kind of game. A refusal changes nothing.
    /// An accepted rematch returns the new game.
    ///
    /// The caller first brings the game up to `now` with `apply_time`.
    pub fn apply(
        &mut self,
        actor: Actor<'_>,
        action: Action,
        now: Timestamp,
    ) -> Result<Option<SeatedGame>, Refusal> {
        let side = self.admit(actor, &action)?;
        let revision = self.revision;
        let is_activity = !matches!(action, Action::CancelMove(_) | Action::Arrive);
        // Whatever a player does shows that they have the game on screen.
        let was_present = mem::replace(&mut self.seats[side].is_present, true);
        let performed = self.perform(actor, side, action, now);
        let rematch = performed.inspect_err(|_| self.seats[side].is_present = was_present)?;
        let has_changed = self.revision != revision;
        self.touched |= has_changed && is_activity && matches!(actor, Actor::Person { .. });
        if !was_present {
            self.restart_wait(now);
            self.run_clock(now);
            // The other player's page has to learn that a clock has started.
            self.revision += u32::from(!has_changed && self.deadline().is_some());
        }
        Ok(rematch)
    }

    fn perform(
        &mut self,
        actor: Actor<'_>,
        side: Mark,
        action: Action,
        now: Timestamp,
    ) -> Result<Option<SeatedGame>, Refusal> {
        match action {
            Action::Move(cell) => {
                self.check_turn(side)?;
                self.place(cell)?;
                self.press_clock(now);
                self.begin_turn(now);
            }
            Action::CancelMove(cell) if self.has_arrived(actor, side, cell) => {
                return self.propose(side, Proposal::Takeback, now);
            }
            // The new revision refuses the move when it arrives.
            Action::CancelMove(_) if self.is_to_act(side) => self.outdate_board(),
            // Out of turn, a new revision would only refuse the other side's move.
            Action::CancelMove(_) | Action::Arrive => {}
            Action::Choose(choice) => {
                if self.is_choosing() {
                    self.check_turn(side)?;
                }
                self.choose(choice)?;
                self.begin_turn(now);
            }
            Action::TakeHint => self.take_hint(side)?,
            Action::UseHelp => self.assisted = true,
            Action::ReadAs(rules) => self.read_as(rules, RuleSource::Named)?,
            Action::Resign => self.end(Settlement::Resigned(side), now),
            Action::Claim if self.can_claim(side, now) => {
                self.forfeit(Settlement::Abandoned, !side, now)
            }
            Action::Claim => return Err(Refusal::NotAbandoned),
            Action::Propose(proposal) => return self.propose(side, proposal, now),
            Action::Accept(proposal) => return self.accept(side, proposal, now),
            Action::Decline(proposal) => self.decline(side, proposal),
            Action::Join(name) => self.join(actor, side, name, now),
            Action::CancelInvitation if self.seats[!side].occupant != Occupant::Free => {
                return Err(Refusal::FriendHasJoined);
            }
            Action::Leave | Action::CancelInvitation => self.leave(side, now),
        }
        Ok(None)
    }

    /// The side that the actor acts for, if they have a seat, have seen the present board, and the
    /// state of the game allows the action.
    pub fn admit(&self, actor: Actor<'_>, action: &Action) -> Result<Mark, Refusal> {
        let (side, seen) = match actor {
            Actor::Person { player, .. } if matches!(action, Action::Join(_)) => {
                return self.side_to_join(player);
            }
            Actor::Person { player, seen } => (self.side_held_by(player)?, seen),
            Actor::Computer { seen } => {
                let side = self
                    .seats
                    .side_where(|it| it.occupant == Occupant::Computer);
                (side.ok_or(Refusal::NoSeat)?, Some(seen))
            }
        };
        let is_about_rematch = action.proposal() == Some(Proposal::Rematch);
        if (is_about_rematch || *action == Action::Claim) && !self.is_between_friends() {
            return Err(Refusal::NotBetweenFriends);
        }
        let oldest_current = match *action {
            Action::Arrive | Action::ReadAs(_) | Action::Leave | Action::CancelInvitation => {
                return Ok(side);
            }
            Action::Move(cell) if self.has_arrived(actor, side, cell) => {
                return Err(Refusal::Repeated);
            }
            Action::CancelMove(cell) if self.has_arrived(actor, side, cell) => 0,
            // Asking for a takeback must not accept a request that the player has not seen.
            Action::Propose(Proposal::Takeback) => self.revision,
            _ => self.friends().map_or(self.revision, |it| it.board_revision),
        };
        match (self.is_over(), is_about_rematch) {
            (true, false) => Err(Refusal::Finished),
            (false, true) => Err(Refusal::RematchTooSoon),
            _ if seen.is_some_and(|seen| !(oldest_current..=self.revision).contains(&seen)) => {
                Err(Refusal::Stale)
            }
            _ => Ok(side),
        }
    }

    /// A player who holds both seats acts for the one whose turn it is.
    pub fn side_held_by(&self, player: &PlayerId) -> Result<Mark, Refusal> {
        match self.seats.side_of(player) {
            Some(_) if self.seats.are_shared() => Ok(self.seat_to_act()),
            Some(side) => Ok(side),
            None if self.is_between_friends() => Err(Refusal::NoSeat),
            None => Err(Refusal::NotYours),
        }
    }

    fn side_to_join(&self, player: &PlayerId) -> Result<Mark, Refusal> {
        if self.seats.side_of(player).is_some() {
            return Err(Refusal::AlreadySeated);
        }
        if self.is_over() {
            return Err(Refusal::Finished);
        }
        self.free_side().ok_or(Refusal::Full)
    }

    /// Whether the only changes since the revision that the actor saw are their move on `cell` and
    /// the reply to it.
    fn has_arrived(&self, actor: Actor<'_>, side: Mark, cell: Cell) -> bool {
        let (
            Actor::Person {
                seen: Some(seen), ..
            },
            Some(ply),
        ) = (actor, self.undo_point(side))
        else {
            return false;
        };
        let since = &self.game.moves()[ply..];
        since.first() == Some(&cell) && self.revision.checked_sub(seen) == Some(since.len() as u32)
    }

    pub(super) fn check_turn(&self, side: Mark) -> Result<(), Refusal> {
        match self.is_to_act(side) {
            true => Ok(()),
            false if self.is_between_friends() => Err(Refusal::FriendsTurn),
            false => Err(Refusal::NotYourTurn),
        }
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.is_choosing() {
            return Err(Refusal::ChoiceDue);
        }
        place(&mut self.game, cell)
    }

    fn take_hint(&mut self, side: Mark) -> Result<(), Refusal> {
        if self.is_between_friends() {
            return Err(Refusal::NoHints);
        }
        self.check_sides_chosen()?;
        self.check_turn(side)?;
        self.assisted = true;
        self.touched = true;
        self.offer = None;
        Ok(())
    }

    fn join(&mut self, actor: Actor<'_>, side: Mark, name: Option<Name>, now: Timestamp) {
        if let Actor::Person { player, .. } = actor {
            self.seats[side].occupant = Occupant::Person(player.clone());
            self.seats[side].name = name;
        }
        self.seats[!side].is_present = self.clock().is_none();
        self.restart_wait(now);
        self.revision += 1;
    }

    /// A game in play is resigned, so that nobody waits for the player who has left.
    fn leave(&mut self, side: Mark, now: Timestamp) {
        if !self.is_over() {
            self.end(Settlement::Resigned(side), now);
        }
        let left = Occupant::Left(self.seats[side].person().cloned());
        if self.seats.are_shared() {
            self.seats[!side].occupant = left.clone();
        }
        self.seats[side].occupant = left;
        self.offer = None;
        self.revision += 1;
    }

    /// Follows a move, a choice or a takeback.
    pub(super) fn begin_turn(&mut self, now: Timestamp) {
        self.offer = None;
        self.run_clock(now);
        self.restart_wait(now);
        self.outdate_board();
    }

    pub(super) fn end(&mut self, settlement: Settlement, now: Timestamp) {
        self.settlement = Some(settlement);
        self.offer = None;
        self.run_clock(now);
        self.restart_wait(now);
        self.revision += 1;
    }

    /// Makes every action that was sent with an earlier revision stale.
    pub(super) fn outdate_board(&mut self) {
        self.revision += 1;
        let revision = self.revision;
        if let Some(friends) = self.friends_mut() {
            friends.board_revision = revision;
        }
    }
}
