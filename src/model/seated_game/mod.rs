//! A game with its players. `apply` in `actions.rs` is the one way in which a player changes it.

mod actions;
mod imports;
mod offers;
mod swap2;
#[cfg(test)]
mod tests;
mod timing;

pub use imports::HistoryEntry;
use jiff::Timestamp;

use super::{
    Bot, Clock, Effort, Ending, Friends, GameId, GameKind, GameOptions, Occupant, Offer, Opening,
    Opponent, Origin, PlayerId, PlayerResult, RecordDate, Refusal, Seat, Seats, Settings,
    Settlement, Swap2, Variant,
};
use crate::game::{Cell, Game, Mark, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub struct SeatedGame {
    pub id: GameId,
    pub options: GameOptions,
    pub kind: GameKind,
    pub seats: Seats,
    pub game: Game,
    /// How many of the moves were set up rather than played.
    pub given: usize,
    /// `None` unless the opening is swap2.
    pub swap2: Option<Swap2>,
    /// Grows with every change. The number of moves would not do: an undo and a move restore it.
    pub revision: u32,
    pub offer: Option<Offer>,
    pub settlement: Option<Settlement>,
    /// Whether a person took a move back, or had help from the engine.
    pub assisted: bool,
    /// Whether a person has done anything in the game since it was started.
    pub touched: bool,
    pub created_at: Timestamp,
}

impl SeatedGame {
    /// Starts from `position`, whose rules replace those of the settings. A random side becomes X.
    pub fn start(
        creator: &PlayerId,
        settings: Settings,
        position: Game,
        now: Timestamp,
    ) -> SeatedGame {
        let side = settings.side.unwrap_or(Mark::X);
        let own = Occupant::Person(creator.clone());
        let other = match settings.options.opponent {
            Opponent::Computer(_) => Occupant::Computer,
            Opponent::Human => own.clone(),
            Opponent::Friend => Occupant::Free,
        };
        let mut seats = Seats::new(side, Seat::new(own, true), Seat::new(other, false));
        match settings.options.opponent {
            Opponent::Computer(_) => {}
            Opponent::Human => seats.set_names(settings.names),
            Opponent::Friend => seats[side].name = settings.own_name,
        }
        SeatedGame::with_seats(settings.options, seats, position, now)
    }

    fn with_seats(options: GameOptions, seats: Seats, game: Game, now: Timestamp) -> SeatedGame {
        let given = game.moves().len();
        let kind = match options.opponent {
            Opponent::Computer(_) => GameKind::Computer {
                effort: None,
                cut_short: false,
                is_restored: false,
            },
            Opponent::Human => GameKind::OneScreen,
            Opponent::Friend => GameKind::Friends(Friends {
                clock: options.clock.map(Clock::new),
                rematch: None,
                board_revision: given as u32,
                turn_since: now,
            }),
        };
        SeatedGame {
            id: GameId::random(),
            options: GameOptions {
                rules: game.rules(),
                ..options
            },
            kind,
            seats,
            game,
            given,
            swap2: (options.opening == Opening::Swap2).then(Swap2::default),
            revision: given as u32,
            offer: None,
            settlement: None,
            assisted: false,
            touched: false,
            created_at: now,
        }
    }

    /// Plays a move that was sent with the start. The game stays untouched, because a double click
    /// starts it twice. A move for the opponent's side is one more given move.
    pub fn open_with(&mut self, cell: Cell) -> Result<(), Refusal> {
        let is_given = !self.is_to_act(self.seats.creator_side());
        self.place(cell)?;
        self.given += usize::from(is_given);
        self.outdate_board();
        Ok(())
    }

    pub fn bot(&self) -> Option<Bot> {
        self.options.opponent.bot()
    }

    /// The player who started the game, unless they have left it.
    pub fn creator(&self) -> Option<&PlayerId> {
        self.seats[self.seats.creator_side()].person()
    }

    /// Whether every player has left the game, which is then deleted.
    pub fn is_deserted(&self) -> bool {
        self.seats.side_where(|it| it.person().is_some()).is_none()
    }

    /// The side that `viewer` plays. An onlooker sees the game from its creator's side.
    pub fn side_for(&self, viewer: &PlayerId) -> Mark {
        let own = self.seats.side_of(viewer);
        own.unwrap_or(self.seats.creator_side())
    }

    pub fn friends(&self) -> Option<&Friends> {
        match &self.kind {
            GameKind::Friends(friends) => Some(friends),
            _ => None,
        }
    }

    fn friends_mut(&mut self) -> Option<&mut Friends> {
        match &mut self.kind {
            GameKind::Friends(friends) => Some(friends),
            _ => None,
        }
    }

    pub fn is_between_friends(&self) -> bool {
        self.friends().is_some()
    }

    pub fn effort(&self) -> Option<Effort> {
        match self.kind {
            GameKind::Computer { effort, .. } => effort,
            _ => None,
        }
    }

    /// Does nothing unless the game is against the computer.
    pub fn set_effort(&mut self, new: Effort) {
        if let GameKind::Computer { effort, .. } = &mut self.kind {
            *effort = Some(new);
        }
    }

    pub fn is_restored(&self) -> bool {
        matches!(self.kind, GameKind::Computer { is_restored, .. } if is_restored)
    }

    pub fn is_cut_short(&self) -> bool {
        matches!(self.kind, GameKind::Computer { cut_short, .. } if cut_short)
    }

    pub fn origin(&self) -> Option<Origin> {
        match self.kind {
            GameKind::Imported(origin) => Some(origin),
            _ => None,
        }
    }

    /// The day on which the game began. `None` for an import whose record has no date.
    pub fn date(&self) -> Option<RecordDate> {
        match self.origin() {
            Some(origin) => origin.date,
            None => Some(self.created_at.into()),
        }
    }

    pub fn variant(&self) -> Variant {
        self.game.rules().into()
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Some(settlement) = self.settlement {
            return Some(Ending::Settled(settlement));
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

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn result_for(&self, side: Mark) -> PlayerResult {
        PlayerResult::of(self.outcome(), side)
    }

    /// The result of the person in a game against the computer.
    pub fn creator_result(&self) -> PlayerResult {
        self.result_for(self.seats.creator_side())
    }

    /// Whether the next move or choice is for whoever plays `side`.
    pub fn is_to_act(&self, side: Mark) -> bool {
        self.seat_to_act() == side || self.seats.are_shared()
    }

    /// The computer player whose move the game is waiting for.
    pub fn bot_to_move(&self) -> Option<Bot> {
        let is_its_turn = |_: &Bot| self.seats[self.seat_to_act()].occupant == Occupant::Computer;
        self.bot().filter(is_its_turn).filter(|_| !self.is_over())
    }

    /// The side that anybody may still take.
    pub fn free_side(&self) -> Option<Mark> {
        let free = self.seats.side_where(|it| it.occupant == Occupant::Free);
        free.filter(|_| !self.is_over())
    }

    /// Whether a friend waits for a move or an answer from `side`.
    pub fn awaits(&self, side: Mark) -> bool {
        let is_asked = || self.standing_offer().is_some_and(|offer| offer.by != side);
        self.is_between_friends()
            && self.seats.are_both_held()
            && (is_asked() || !self.is_over() && self.is_to_act(side))
    }

    /// A review of a game that is still played against an opponent would be an unrecorded hint.
    pub fn can_be_reviewed(&self) -> bool {
        self.is_over() || self.seats.are_shared()
    }

    /// Whether the computer is to train on this game.
    pub fn is_for_training(&self) -> bool {
        let learns = self.bot().is_some_and(Bot::learns) && !self.is_restored();
        learns && self.is_over() && self.was_played()
    }

    /// Whether a person set up the first stones. Those of a balanced opening favour nobody.
    pub fn is_from_position(&self) -> bool {
        self.given > 0 && self.options.opening != Opening::Balanced
    }

    /// Whether the game belongs in totals, scores and ratings.
    pub fn counts(&self) -> bool {
        !self.is_from_position() && (self.was_played() || !self.is_over())
    }

    /// Whether each person in the game has had a turn.
    fn was_played(&self) -> bool {
        match (&self.kind, self.swap2) {
            (GameKind::Friends(_), Some(_)) => self.are_sides_chosen(),
            (GameKind::Friends(_), None) => self.game.moves().len() >= self.given + 2,
            _ => self.are_sides_chosen() && self.undo_point(self.seats.creator_side()).is_some(),
        }
    }

    /// How many moves are left once the player of `side` takes back their last one.
    /// `None` if they have made no move that can be taken back.
    pub fn undo_point(&self, side: Mark) -> Option<usize> {
        let mut plies = self.fixed_moves()..self.game.moves().len();
        plies.rfind(|&ply| self.maker_of(ply) == side || self.seats.are_shared())
    }
}
