//! Who plays each side.

use super::{Name, Names, PlayerId, Sides};
use crate::game::Mark;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    Person(PlayerId),
    Computer,
    /// The seat waits for a friend.
    Free,
    /// A person who has deleted the game. The id is `None` once that player is deleted too.
    Left(Option<PlayerId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub occupant: Occupant,
    pub name: Option<Name>,
    /// Whether this is the seat of the player who started the game. It may change sides in swap2.
    pub is_creator: bool,
    /// False while a clocked game has an opponent that this player has not yet seen.
    pub is_present: bool,
}

impl Seat {
    pub fn new(occupant: Occupant, is_creator: bool) -> Seat {
        Seat {
            occupant,
            name: None,
            is_creator,
            is_present: true,
        }
    }

    pub fn person(&self) -> Option<&PlayerId> {
        match &self.occupant {
            Occupant::Person(player) => Some(player),
            Occupant::Computer | Occupant::Free | Occupant::Left(_) => None,
        }
    }

    /// The person who sits here, or who did before deleting the game.
    pub fn past_or_present_person(&self) -> Option<&PlayerId> {
        match &self.occupant {
            Occupant::Left(player) => player.as_ref(),
            _ => self.person(),
        }
    }

    pub fn is_held_by(&self, player: &PlayerId) -> bool {
        self.person() == Some(player)
    }

    pub fn has_left(&self) -> bool {
        matches!(self.occupant, Occupant::Left(_))
    }
}

pub type Seats = Sides<Seat>;

impl Seats {
    pub fn names(&self) -> Names {
        Names::from_fn(|side| self[side].name.clone())
    }

    pub fn set_names(&mut self, names: Names) {
        (self.x.name, self.o.name) = (names.x, names.o);
    }

    /// Whether a person holds each seat.
    pub fn are_both_held(&self) -> bool {
        self.x.person().is_some() && self.o.person().is_some()
    }

    /// Whether one player moves for both sides, as two people at one screen do.
    pub fn are_shared(&self) -> bool {
        self.x.occupant == self.o.occupant
    }

    /// The side that `player` holds; X if they hold both.
    pub fn side_of(&self, player: &PlayerId) -> Option<Mark> {
        self.side_where(|seat| seat.is_held_by(player))
    }

    /// The side of the player who started the game; X if they hold both.
    pub fn creator_side(&self) -> Mark {
        if self.o.is_creator && !self.are_shared() {
            Mark::O
        } else {
            Mark::X
        }
    }

    pub fn side_where(&self, is_wanted: impl Fn(&Seat) -> bool) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&side| is_wanted(&self[side]))
    }
}
