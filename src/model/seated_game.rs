//! A game with its players, and what each of them may do in it. A refusal changes nothing.

use jiff::Timestamp;

use super::{
    Bot, Effort, Ending, Friends, GameId, Names, Opening, Opponent, Origin, PlayerId, PlayerResult,
    RecordDate, Refusal, Seats, Settlement, Swap2, Variant, place,
};
use crate::game::{Cell, Game, Mark, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub struct SeatedGame {
    pub id: GameId,
    /// Whose history it is in. They hold a seat. Between friends it is either of them: see `turn_to`.
    pub owner: PlayerId,
    pub seats: Seats,
    pub names: Names,
    pub game: Game,
    /// How many of the moves were set up rather than played.
    pub given: usize,
    pub opening: Opening,
    /// `None` unless that is the opening.
    pub swap2: Option<Swap2>,
    /// `None` unless the learner has a seat.
    pub effort: Option<Effort>,
    /// Grows with every change. The number of moves would not: an undo and a move restore it.
    pub revision: u32,
    pub settlement: Option<Settlement>,
    /// Whether a person took a move back or asked for a hint.
    pub assisted: bool,
    /// Whether a busy server gave the computer less thought than its level stands for.
    pub cut_short: bool,
    /// Whether a person has done anything in the game since starting it.
    pub touched: bool,
    /// `None` unless it was imported.
    pub origin: Option<Origin>,
    pub created_at: Timestamp,
    /// `None` unless it is played by link.
    pub friends: Option<Friends>,
}

impl SeatedGame {
    pub fn start(
        owner: &PlayerId,
        side: Mark,
        opponent: Opponent,
        game: Game,
        now: Timestamp,
    ) -> SeatedGame {
        let given = game.moves().len();
        SeatedGame {
            id: GameId::random(),
            owner: owner.clone(),
            seats: Seats::new(owner, side, opponent),
            names: Names::default(),
            game,
            given,
            opening: Opening::Free,
            swap2: None,
            effort: None,
            revision: given as u32,
            settlement: None,
            assisted: false,
            cut_short: false,
            touched: false,
            origin: None,
            created_at: now,
            friends: (opponent == Opponent::Friend).then(|| Friends::new(given as u32, now)),
        }
    }

    /// A game played elsewhere. Its new owner holds both seats.
    pub fn import(
        owner: &PlayerId,
        game: Game,
        settlement: Option<Settlement>,
        origin: Origin,
        now: Timestamp,
    ) -> SeatedGame {
        SeatedGame {
            settlement,
            touched: true,
            origin: Some(origin),
            ..SeatedGame::start(owner, Mark::X, Opponent::Human, game, now)
        }
    }

    /// Names are for two people at one screen. A game against the computer takes none.
    pub fn name_players(&mut self, names: Names) {
        if self.seats.are_shared() {
            self.names = names;
        }
    }

    /// A move sent with the start. It leaves the game untouched, for a double click sends it twice.
    /// Made for the opponent's side, it is one more given move.
    pub fn open_with(&mut self, cell: Cell) -> Result<(), Refusal> {
        let is_given = !self.is_owner_to_move();
        self.place(cell)?;
        self.revision += 1;
        if is_given {
            self.given += 1;
        }
        if let Some(friends) = &mut self.friends {
            friends.board_revision = self.revision;
        }
        Ok(())
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Some(settlement) = self.settlement {
            return Some(settlement.into());
        }
        match self.game.outcome() {
            Outcome::Playing => None,
            Outcome::Won(_) if self.game.foul().is_some() => Some(Ending::Foul),
            Outcome::Won(winner) => Some(Ending::Line { winner }),
            Outcome::Draw => Some(Ending::NoLine),
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.ending().map_or(Outcome::Playing, Ending::outcome)
    }

    /// The day on which it began, unless it was imported without one.
    pub fn date(&self) -> Option<RecordDate> {
        match self.origin {
            Some(origin) => origin.date,
            None => Some(self.created_at.into()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn is_owned_by(&self, visitor: Option<&PlayerId>) -> bool {
        visitor == Some(&self.owner)
    }

    /// X when the owner plays both sides.
    pub fn owner_side(&self) -> Mark {
        self.seats.side_of(&self.owner).unwrap_or(Mark::X)
    }

    pub fn owner_result(&self) -> PlayerResult {
        PlayerResult::of(self.outcome(), self.owner_side())
    }

    pub fn is_owner_to_move(&self) -> bool {
        self.seats[self.seat_to_act()].is_held_by(&self.owner)
    }

    /// The computer player whose move the game is waiting for.
    pub fn bot_to_move(&self) -> Option<Bot> {
        if self.is_over() {
            return None;
        }
        self.seats[self.seat_to_act()].bot()
    }

    /// Not while an opponent is still being played: that would be a hint that leaves no trace.
    pub fn can_be_reviewed(&self) -> bool {
        self.is_over() || self.seats.are_shared()
    }

    pub fn is_to_be_studied(&self) -> bool {
        self.is_over() && self.has_owner_played() && self.seats.bot().is_some_and(Bot::learns)
    }

    pub fn variant(&self) -> Variant {
        self.game.rules().into()
    }

    /// Whether a person set its first stones up. Those of a balanced opening favour nobody.
    pub fn is_from_position(&self) -> bool {
        self.given > 0 && self.opening != Opening::Balanced
    }

    /// Whether it belongs in totals, scores and ratings.
    pub fn counts(&self) -> bool {
        let was_played = match self.friends {
            Some(_) => self.have_both_played(),
            None => self.has_owner_played(),
        };
        let ended_unplayed = self.is_over() && !was_played;
        !self.is_from_position() && !ended_unplayed
    }

    fn has_owner_played(&self) -> bool {
        self.are_sides_chosen() && self.undo_point(&self.owner).is_some()
    }

    /// The number of moves left after taking back `player`'s last one, if they have made one.
    /// The fixed moves are nobody's.
    pub fn undo_point(&self, player: &PlayerId) -> Option<usize> {
        (self.fixed_moves()..self.game.moves().len())
            .rev()
            .find(|&ply| self.seats[self.maker_of(ply)].is_held_by(player))
    }

    /// `seen` is the revision that the player had before them, if they say.
    pub fn play(
        &mut self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
        cell: Cell,
    ) -> Result<(), Refusal> {
        if seen.is_some_and(|seen| self.is_latest_move(visitor, seen, cell)) {
            return Err(Refusal::Repeated);
        }
        let player = self.admit(visitor, seen)?;
        self.check_turn(player)?;
        self.place(cell)?;
        self.note_action();
        Ok(())
    }

    /// The computer's move.
    pub fn reply(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.bot_to_move().is_none() {
            return Err(Refusal::NotYourTurn);
        }
        self.place(cell)?;
        self.revision += 1;
        Ok(())
    }

    /// Goes back to the player's previous turn.
    pub fn undo(&mut self, visitor: Option<&PlayerId>, seen: Option<u32>) -> Result<(), Refusal> {
        let player = self.admit(visitor, seen)?;
        let ply = self.undo_point(player).ok_or(Refusal::NothingToUndo)?;
        self.game = self.game.at(ply);
        self.assisted = true;
        self.note_action();
        Ok(())
    }

    /// Cancels a move whose answer the player has not seen, and no other. If it has not come yet,
    /// the new revision keeps it out when it does.
    pub fn withdraw(
        &mut self,
        visitor: Option<&PlayerId>,
        seen: u32,
        cell: Cell,
    ) -> Result<(), Refusal> {
        if self.is_latest_move(visitor, seen, cell) {
            return self.undo(visitor, None);
        }
        self.admit(visitor, Some(seen))?;
        self.revision += 1;
        Ok(())
    }

    /// Whether all that has happened since revision `seen` is the visitor's `cell` and any reply.
    pub(super) fn is_latest_move(&self, visitor: Option<&PlayerId>, seen: u32, cell: Cell) -> bool {
        let Some(ply) = visitor.and_then(|player| self.undo_point(player)) else {
            return false;
        };
        let since = &self.game.moves()[ply..];
        since.first() == Some(&cell) && self.revision.checked_sub(seen) == Some(since.len() as u32)
    }

    /// The position stays as it is, and so does its revision.
    pub fn take_hint(
        &mut self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
    ) -> Result<(), Refusal> {
        let player = self.admit(visitor, seen)?;
        if self.is_between_friends() {
            return Err(Refusal::NoHints);
        }
        self.check_sides_chosen()?;
        self.check_turn(player)?;
        self.assisted = true;
        self.touched = true;
        Ok(())
    }

    /// A player who holds both seats resigns for the side to move.
    pub fn resign(&mut self, visitor: Option<&PlayerId>, seen: Option<u32>) -> Result<(), Refusal> {
        let player = self.admit(visitor, seen)?;
        let turn = self.seat_to_act();
        let is_to_move = self.seats[turn].is_held_by(player);
        let loser = if is_to_move { turn } else { !turn };
        self.settlement = Some(Settlement::Resigned(loser));
        self.note_action();
        Ok(())
    }

    /// A draw is offered, or an offer answered, in one's own turn.
    pub fn check_draw_offer(
        &self,
        visitor: Option<&PlayerId>,
        seen: Option<u32>,
    ) -> Result<(), Refusal> {
        let player = self.admit(visitor, seen)?;
        self.check_sides_chosen()?;
        self.check_turn(player)
    }

    /// For when the other side is known to be willing.
    pub fn agree_to_draw(&mut self, visitor: Option<&PlayerId>) -> Result<(), Refusal> {
        self.check_draw_offer(visitor, None)?;
        self.settlement = Some(Settlement::DrawAgreed);
        self.note_action();
        Ok(())
    }

    pub fn check_owner(&self, visitor: Option<&PlayerId>) -> Result<(), Refusal> {
        if !self.is_owned_by(visitor) {
            return Err(self.refusal_of_stranger());
        }
        Ok(())
    }

    fn refusal_of_stranger(&self) -> Refusal {
        match self.friends {
            Some(_) => Refusal::NoSeat,
            None => Refusal::NotYours,
        }
    }

    /// What every action needs: a seat, an up-to-date board and a game that goes on.
    pub fn admit<'a>(
        &self,
        visitor: Option<&'a PlayerId>,
        seen: Option<u32>,
    ) -> Result<&'a PlayerId, Refusal> {
        let player = visitor.filter(|player| self.seats.side_of(player).is_some());
        let player = player.ok_or_else(|| self.refusal_of_stranger())?;
        if seen.is_some_and(|seen| seen != self.revision) {
            return Err(Refusal::Stale);
        }
        if self.is_over() {
            return Err(Refusal::Finished);
        }
        Ok(player)
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        if self.is_choosing() {
            return Err(Refusal::ChoiceDue);
        }
        place(&mut self.game, cell)
    }

    pub(super) fn check_turn(&self, player: &PlayerId) -> Result<(), Refusal> {
        if !self.seats[self.seat_to_act()].is_held_by(player) {
            return Err(Refusal::NotYourTurn);
        }
        Ok(())
    }

    pub(super) fn note_action(&mut self) {
        self.revision += 1;
        self.touched = true;
    }
}
