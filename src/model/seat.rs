//! Who plays each side.

use std::ops::{Index, IndexMut};

use super::{Bot, Opponent, PlayerId};
use crate::game::Mark;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(PlayerId),
    Computer(Bot),
    /// Waits for a friend.
    Free,
    /// A friend who has deleted the game. The seat is theirs no more, and nobody else's.
    Former(PlayerId),
}

impl Seat {
    pub fn person(&self) -> Option<&PlayerId> {
        match self {
            Seat::Person(player) => Some(player),
            Seat::Computer(_) | Seat::Free | Seat::Former(_) => None,
        }
    }

    /// The person who sits here, or did.
    pub fn occupant(&self) -> Option<&PlayerId> {
        match self {
            Seat::Person(player) | Seat::Former(player) => Some(player),
            Seat::Computer(_) | Seat::Free => None,
        }
    }

    pub fn bot(&self) -> Option<Bot> {
        match self {
            Seat::Person(_) | Seat::Free | Seat::Former(_) => None,
            Seat::Computer(bot) => Some(*bot),
        }
    }

    pub fn is_held_by(&self, player: &PlayerId) -> bool {
        self.person() == Some(player)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub x: Seat,
    pub o: Seat,
}

impl Seats {
    /// `player` takes `side`, and `opponent` the other.
    pub fn new(player: &PlayerId, side: Mark, opponent: Opponent) -> Seats {
        let own = Seat::Person(player.clone());
        let other = match opponent {
            Opponent::Computer(bot) => Seat::Computer(bot),
            Opponent::Human => own.clone(),
            Opponent::Friend => Seat::Free,
        };
        match side {
            Mark::X => Seats { x: own, o: other },
            Mark::O => Seats { x: other, o: own },
        }
    }

    /// The computer player, if one has a seat.
    pub fn bot(&self) -> Option<Bot> {
        self.x.bot().or(self.o.bot())
    }

    pub fn opponent(&self) -> Opponent {
        match self.bot() {
            Some(bot) => Opponent::Computer(bot),
            None if self.are_shared() => Opponent::Human,
            None => Opponent::Friend,
        }
    }

    /// The same players on the other sides.
    #[must_use]
    pub fn swapped(&self) -> Seats {
        Seats {
            x: self.o.clone(),
            o: self.x.clone(),
        }
    }

    pub fn were_left_by(&self, player: &PlayerId) -> bool {
        [&self.x, &self.o].contains(&&Seat::Former(player.clone()))
    }

    /// Whether a person holds each of them.
    pub fn are_both_held(&self) -> bool {
        self.x.person().is_some() && self.o.person().is_some()
    }

    /// Whether one player moves for both sides, as two people at one screen do.
    pub fn are_shared(&self) -> bool {
        self.x == self.o
    }

    /// The side that `player` holds; X if they hold both.
    pub fn side_of(&self, player: &PlayerId) -> Option<Mark> {
        Mark::BOTH
            .into_iter()
            .find(|&mark| self[mark].is_held_by(player))
    }
}

impl Index<Mark> for Seats {
    type Output = Seat;

    fn index(&self, mark: Mark) -> &Seat {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl IndexMut<Mark> for Seats {
    fn index_mut(&mut self, mark: Mark) -> &mut Seat {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
